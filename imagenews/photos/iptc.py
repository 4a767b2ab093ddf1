"""Legacy IPTC (IIM) fields."""

from PIL import ImageFile, IptcImagePlugin

from imagenews.photos.record import Record, clean_text, parse_stamp, png_profile


def read_iptc(image: ImageFile.ImageFile) -> Record:
    fields = IptcImagePlugin.getiptcinfo(image) or _datasets(png_profile(image, "iptc"))

    def text(number: int) -> str | None:
        value = fields.get((2, number))
        return clean_text(b", ".join(filter(None, value)) if isinstance(value, list) else value)

    return Record(
        taken_at=parse_stamp(f"{text(55)} {text(60)}"),
        caption=text(120),
        byline=text(80),
        credit=text(110),
        copyright=text(116),
        instructions=text(40),
        city=text(90),
    )


def _datasets(block: bytes) -> dict[tuple[int, int], bytes | list[bytes]]:
    """Pillow finds IPTC only in JPEG and TIFF files. Each data set is a marker, two numbers, a length and a value."""
    fields: dict[tuple[int, int], bytes | list[bytes]] = {}
    at = 12 if block.startswith(b"8BIM") else 0
    while block[at : at + 1] == b"\x1c":
        end = at + 5 + int.from_bytes(block[at + 3 : at + 5])
        fields[block[at + 1], block[at + 2]] = block[at + 5 : end]
        at = end
    return fields
