"""Send a story to WordPress as a draft post, or bring that post up to date."""

from collections.abc import Sequence

from filelock import FileLock

from imagenews.archive import posts, stories
from imagenews.archive.posts import Post
from imagenews.errors import ConflictError
from imagenews.exports.public import PublicStory
from imagenews.exports.wordpress import WordPress, digest
from imagenews.newsroom.folder import LOCKS, WorkingFolder
from imagenews.newsroom.sharing import Report, select


def publish(folder: WorkingFolder, story_ids: Sequence[str]) -> Report:
    """With no ids, every approved story. A translation is a post of its own."""
    site = WordPress(folder.settings)
    public, report = select(folder, story_ids, only_approved=True)
    for story in public:
        try:
            report.links[story.id] = _send(folder, story, site)
        except ConflictError as error:
            report.refused.append(str(error))
    report.done = len(report.links)
    return report


def _send(folder: WorkingFolder, story: PublicStory, site: WordPress) -> str:
    """Return the address at which the post can be edited."""
    story_id, key = story.id.partition("-")[0], f"{site.site} {story.language}"
    with FileLock(folder.path / LOCKS / "publishing"):
        with folder.archive.reading() as database:
            sent = posts.get(database, story_id, key)
            pictures = [photo.sha256 for photo in stories.revision(database, story_id, story.revision).photos]

        def record() -> None:
            with folder.archive.writing() as database:
                posts.record(database, story_id, key, sent)

        there = site.post(sent.id, story)
        if there and _edited(there, sent):
            raise ConflictError(f"The post of story {story.id} has been changed in WordPress, so it was left as it is.")
        media = []
        for picture, photo in zip(pictures, story.photos, strict=True):
            media.append(site.save_picture(sent.media.get(picture), photo))
            sent.media[picture] = media[-1]["id"]
            record()
        post = site.save_post(there["id"] if there else None, story, media)
        sent.id, sent.digest = post["id"], digest(post)
        record()
        for picture in set(sent.media) - set(pictures):  # Media is public, even while its post is a draft.
            site.delete_picture(sent.media.pop(picture))
            record()
    return f"{site.site}/wp-admin/post.php?post={sent.id}&action=edit"


def _edited(there: dict[str, object], sent: Post) -> bool:
    return (
        digest(there) != sent.digest
        if sent.digest
        else there["modified"] != there["date"] or there["status"] != "draft"
    )
