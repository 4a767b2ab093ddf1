"""What has been sent to WordPress."""

from sqlite3 import Connection

from pydantic import BaseModel


class Post(BaseModel):
    id: int | None = None
    digest: str = ""
    """Of the post as the site last gave it back, to tell whether it has been edited there."""
    media: dict[str, int] = {}
    """The site's number for each of our pictures."""


def get(database: Connection, story_id: str, site: str) -> Post:
    row = database.execute("SELECT post FROM posts WHERE story_id = ? AND site = ?", (story_id, site)).fetchone()
    return Post.model_validate_json(row[0]) if row else Post()


def record(database: Connection, story_id: str, site: str, post: Post) -> None:
    database.execute("INSERT OR REPLACE INTO posts VALUES (?, ?, ?)", (story_id, site, post.model_dump_json()))
