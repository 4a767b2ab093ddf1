"""`imagenews approve`, `share`, `export` and `publish`."""

import getpass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Exit, Option

from imagenews.cli.options import open_folder, with_settings
from imagenews.errors import NotFoundError, UsageError
from imagenews.exports import FormatName
from imagenews.progress import complain, console
from imagenews.settings import Settings
from imagenews.story import Precision

if TYPE_CHECKING:
    from imagenews.newsroom.sharing import Report

Folder = Annotated[Path, Argument(metavar="DIR", help="The working folder.")]
Ids = Annotated[list[str] | None, Argument(metavar="[ID]...", help="Only these stories.")]
By = Annotated[str | None, Option(help="The editor's name, if it is not your login name.")]


def approve(
    folder: Folder, ids: Ids = None, every: Annotated[bool, Option("--all", help="Every draft.")] = False, by: By = None
) -> None:
    """Approve stories, so that they can be published."""
    from imagenews.archive import listing
    from imagenews.newsroom import editing, views

    if bool(ids) == every:
        raise UsageError("Name the stories to approve, or give --all.")
    working, failed = open_folder(folder, Settings(), must_exist=True), False
    with working.archive.reading() as database:
        ids = ids or [one.id for one in listing.find(database, listing.Filters(status="draft"))]
    for story_id in ids:
        try:
            print(f"{story_id}  {editing.approve(working, story_id, by or getpass.getuser()).headline}")
        except (NotFoundError, UsageError) as error:
            complain(error)
            failed = True
    views.refresh(working)
    raise Exit(int(failed))


def share(
    folder: Folder,
    ids: Annotated[list[str], Argument(metavar="ID...")],
    place: Annotated[Precision | None, Option(help="How exactly exports give the place.")] = None,
    credit: Annotated[bool | None, Option(help="Whether exports name the photographer.")] = None,
    by: By = None,
) -> None:
    """Choose what exports give away of a story. Like any edit, it returns an approved story to draft."""
    from imagenews.newsroom import editing, views
    from imagenews.newsroom.changes import Changes
    from imagenews.places.gazetteer import Gazetteer

    working = open_folder(folder, Settings(), must_exist=True)
    for story_id in ids:
        changes = Changes(revision=None, share_place=place, share_credit=credit)
        story = editing.edit(working, story_id, changes, by or getpass.getuser(), Gazetteer())
        credited = "given" if story.share_credit else "withheld"
        print(f"{story.id}  {story.status}, place {story.share_place}, credit {credited}")
    views.refresh(working)


@with_settings("home_country", "places", "site_url")
def export(
    settings: Settings,
    folder: Folder,
    form: Annotated[FormatName, Option("--format", help="site and rss take only approved stories.")],
    out: Annotated[Path, Option(help="A file for csv, geojson and rss, and a folder for the others.")],
    ids: Ids = None,
) -> None:
    """Write stories in a form that may leave the newsroom: no notes, no camera data, and positions rounded."""
    from imagenews.newsroom import sharing

    report = sharing.export(open_folder(folder, settings, must_exist=True), form, out, ids or ())
    _finish(report, f"{report.done} exported to {out}.")


@with_settings("home_country", "places", "wordpress", "wordpress_user")
def publish(settings: Settings, folder: Folder, ids: Ids = None) -> None:
    """Send approved stories to WordPress as draft posts, or update the posts."""
    from imagenews.newsroom import publishing

    report = publishing.publish(open_folder(folder, settings, must_exist=True), ids or ())
    for story_id, link in report.links.items():
        print(f"{story_id}  {link}")
    _finish(report, f"{report.done} sent to WordPress.")


def _finish(report: "Report", done: str) -> None:
    for refusal in report.refused:
        complain(refusal)
    console.print(
        " ".join([done, *report.left_out, *["Use `imagenews approve`, or the desk."] * bool(report.unapproved)])
    )
    raise Exit(int(bool(report.refused)))
