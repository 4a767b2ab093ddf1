"""What an editor should confirm before a draft is printed."""

from collections.abc import Sequence

from imagenews.story import Paragraph
from imagenews.writing.facts import Sighting
from imagenews.writing.notes import Notes
from imagenews.writing.style import capitalised


def to_confirm(sightings: Sequence[Sighting], notes: Notes, body: Sequence[Paragraph]) -> list[str]:
    """What only a model saw comes first."""
    lead, items = sightings[0], []
    if lead.scene:
        items.append(f"Does the photo show {lead.scene.subject}? A model judged the scene.")
    elif lead.description:
        items.append(f"Does the photo show {lead.description}? A model described it.")
    items += notes.doubts
    for sighting in sightings:
        photo, about = sighting.photo, f"{sighting.photo.file}: " if len(sightings) > 1 else ""
        items += [about + warning for warning in photo.warnings]
        items += [f"{about}The photo has usage instructions: {photo.instructions}"] if photo.instructions else []
    photos = [sighting.photo for sighting in sightings]
    if len(places := dict.fromkeys(photo.place.label for photo in photos if photo.place)) > 1:
        items.append(f"The photos come from different places ({'; '.join(places)}). Are they one story?")
    if len({str(photo.taken_at)[:10] for photo in photos if photo.taken_at}) > 1:
        items.append("The photos were taken on different days. Are they one story?")
    if "notes" in body[0].sources and (
        borrowed := [source for source in ("place", "time") if source in body[0].sources]
    ):
        there = " and ".join({"place": "there", "time": "then"}[source] for source in borrowed)
        items.append(f"The lead takes its {' and '.join(borrowed)} from the photo. Did it happen {there}?")
    if any("notes" in paragraph.sources and paragraph.written_by == "fallback" for paragraph in body):
        items.append("A paragraph keeps the notes' own wording, and may need a sub-editor.")
    items += [capitalised(question) for question in notes.questions]
    if notes.private:
        items.append(f"Private notes left out: {notes.private} (comments, off the record, contacts or reminders).")
    return items + list(lead.scene.to_confirm if lead.scene else ())
