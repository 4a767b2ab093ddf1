"""A new draft of a story takes nothing from what an editor has done to it."""

from imagenews.story import Fact, Paragraph, Story, StoryPhoto

FOLLOWERS = {
    "place": ("lat", "lon", "place", "position_source", "warnings"),
    "taken_at": ("taken_at", "time_source", "warnings"),
    "caption": ("caption", "caption_by"),
}
CHECK_EDITS = "A fact behind text that an editor wrote has changed. Does that text still hold?"


def as_read(photo: StoryPhoto) -> StoryPhoto:
    """Without a caption that is not the photographer's, which a draft would otherwise quote."""
    return photo if photo.caption_by == "photographer" else photo.model_copy(update={"caption": None})


def with_edits(fresh: StoryPhoto, edited: StoryPhoto) -> StoryPhoto:
    names = (name for field in edited.edited for name in FOLLOWERS.get(field, (field,)))
    return fresh.model_copy(update={name: getattr(edited, name) for name in (*names, "edited")})


def redrafted(story: Story, fresh: Story) -> Story:
    old = {photo.sha256: photo for photo in story.photos}
    taken = ("drafted_at", "scene", "topic", "to_confirm", "models", "facts", "body")
    new = story.model_copy(deep=True, update={name: getattr(fresh, name) for name in taken} | {"error": None})
    new.photos = [with_edits(photo, old[photo.sha256]) for photo in fresh.photos]
    if story.edited_by and story.body:
        new.photos.sort(key=lambda photo: list(old).index(photo.sha256))
    if story.headline_by != "editor":
        new.headline, new.headline_by = fresh.headline, fresh.headline_by
    if story.cut is not None:
        _keep_body(story, fresh, new)
    if story.headline_by == "editor" and _place_fact(story) != _place_fact(fresh):
        new.to_confirm = list(dict.fromkeys([CHECK_EDITS, *new.to_confirm]))
    if new.wording() == fresh.wording():
        ours = {language: one for language, one in story.translations.items() if one.written_by == "editor"}
        new.translations |= fresh.translations | ours
    if story.status != "spiked":
        new.status, new.approval = "draft", None
    return new


def subject(story: Story, paragraph: Paragraph) -> str | None:
    """The fact that a paragraph reports."""
    return next((fact.text for fact in story.facts if fact.id in paragraph.facts[:1]), None)


def _place_fact(story: Story) -> str | None:
    return next((fact.text for fact in story.facts if fact.source == "place"), None)


def _keep_body(story: Story, fresh: Story, new: Story) -> None:
    """The editor's order holds. Paragraphs on new facts follow the last one from the notes."""
    unused = {subject(fresh, one): one for one in fresh.body if subject(fresh, one) not in (story.cut or [])}
    old_facts, new.facts, new.body = {fact.id: fact for fact in story.facts}, list(fresh.facts), []

    def renumbered(fact: Fact) -> str:
        if not (same := next((one for one in new.facts if (one.source, one.text) == (fact.source, fact.text)), None)):
            new.facts.append(same := fact.model_copy(update={"id": f"f{len(new.facts) + 1}"}))
            if fact.source != "time":  # A weekday turns into a date as a story ages.
                new.to_confirm = list(dict.fromkeys([CHECK_EDITS, *new.to_confirm]))
        return same.id

    for paragraph in story.body:
        rewritten = unused.pop(subject(story, paragraph), None)
        if paragraph.written_by == "editor":
            facts = [renumbered(old_facts[name]) for name in paragraph.facts]
            new.body.append(paragraph.model_copy(update={"facts": facts}))
        elif rewritten:
            new.body.append(rewritten)
    news = [at for at, one in enumerate(new.body, 1) if not {"caption", "metadata", "gazetteer"} & set(one.sources)]
    at = max(news, default=0)
    new.body[at:at] = [one for one in unused.values() if "notes" in one.sources or "scene" in one.sources]
    new.body += [one for one in unused.values() if one not in new.body]
    new.body = new.body or fresh.body
