"""The desk's users, their sessions and their API tokens. Passwords and tokens are kept only as hashes."""

import hashlib
import re
import secrets
import time
import unicodedata
from sqlite3 import Connection
from typing import Literal, NamedTuple

from imagenews.errors import UsageError

Role = Literal["reporter", "editor"]
SHORTEST_PASSWORD = 10


class User(NamedTuple):
    name: str
    role: Role


def users(database: Connection) -> list[User]:
    return [User(*row) for row in database.execute("SELECT name, role FROM users ORDER BY name")]


def add(database: Connection, user: User, password: str) -> None:
    """For a user who exists, this sets the role and the password, and ends every session and token."""
    if not re.fullmatch(r"\w([\w .'@-]{0,58}\w)?", user.name):
        raise UsageError("A name has up to 60 letters, digits, spaces and the signs . ' @ -")
    if len(password) < SHORTEST_PASSWORD:
        raise UsageError(f"A password needs at least {SHORTEST_PASSWORD} characters.")
    remove(database, user.name)
    database.execute("INSERT INTO users VALUES (?, ?, ?)", (*user, _hashed(password, secrets.token_hex(16))))


def remove(database: Connection, name: str) -> bool:
    database.execute("DELETE FROM tokens WHERE name = ?", (name,))
    return bool(database.execute("DELETE FROM users WHERE name = ?", (name,)).rowcount)


def with_password(database: Connection, name: str, password: str) -> User | None:
    """An unknown name takes as long as a wrong password."""
    rows = database.execute("SELECT name, role, password FROM users WHERE name = ?", (name,)).fetchall()
    *user, kept = rows[0] if rows else ("", "", "scrypt$$")
    return User(*user) if secrets.compare_digest(_hashed(password, kept.split("$")[1]), kept) else None


def issue(database: Connection, name: str, seconds: float | None = None) -> str:
    if not database.execute("SELECT 1 FROM users WHERE name = ?", (name,)).fetchone():
        raise UsageError(f"There is no user {name}. Add one with `imagenews users add`.")
    token = secrets.token_urlsafe(32)
    database.execute("DELETE FROM tokens WHERE expires < ?", (time.time(),))
    database.execute("INSERT INTO tokens VALUES (?, ?, ?)", (_digest(token), name, seconds and time.time() + seconds))
    return token


def revoke(database: Connection, token: str) -> None:
    database.execute("DELETE FROM tokens WHERE digest = ?", (_digest(token),))


def with_token(database: Connection, token: str) -> User | None:
    query = """SELECT users.name, role FROM tokens JOIN users USING (name)
        WHERE digest = ? AND (expires IS NULL OR expires > ?)"""
    row = database.execute(query, (_digest(token), time.time())).fetchone()
    return User(*row) if row else None


def _hashed(password: str, salt: str) -> str:
    typed = unicodedata.normalize("NFKC", password).encode(errors="replace")
    return f"scrypt${salt}${hashlib.scrypt(typed, salt=salt.encode(), n=2**15, r=8, p=3, maxmem=2**26).hex()}"


def _digest(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
