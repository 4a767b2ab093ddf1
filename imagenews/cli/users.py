"""`imagenews users`."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Option, Typer, prompt

from imagenews.archive import Archive, accounts
from imagenews.archive.accounts import Role, User
from imagenews.cli.options import Data, open_folder
from imagenews.errors import UsageError
from imagenews.progress import console
from imagenews.settings import Settings

users = Typer(help="Manage the desk's accounts.", no_args_is_help=True)


def _archive(data: Path) -> Archive:
    return open_folder(data, Settings(), must_exist=True).archive


@users.command()
def add(
    name: str,
    role: Annotated[Role, Option(help="Only editors approve, export, publish and delete.")] = "reporter",
    data: Data = Path("stories"),
) -> None:
    """Add a user, or give one a new role and password. The password is asked for, or read from standard input."""

    asked = sys.stdin.isatty()
    password = (
        prompt("Password", hide_input=True, confirmation_prompt=True, err=True) if asked else sys.stdin.readline()
    )
    with open_folder(data, Settings()).archive.writing() as database:
        accounts.add(database, User(name, role), password.rstrip("\r\n"))
    console.print(f"{name} can log in to the desk on {data}, as {'an' if role == 'editor' else 'a'} {role}.")


@users.command()
def remove(name: str, data: Data = Path("stories")) -> None:
    """Remove a user, with every session and token."""
    with _archive(data).writing() as database:
        if not accounts.remove(database, name):
            raise UsageError(f"There is no user {name}.")


@users.command("list")
def show(data: Data = Path("stories")) -> None:
    """List the users and their roles."""
    with _archive(data).reading() as database:
        for user in accounts.users(database):
            print(f"{user.name}\t{user.role}")


@users.command()
def token(name: str, data: Data = Path("stories")) -> None:
    """Print a new API token that acts as this user. It is not shown again."""
    with _archive(data).writing() as database:
        print(accounts.issue(database, name))
