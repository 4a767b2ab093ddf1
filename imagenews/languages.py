"""Languages by code and by name."""

import re

from imagenews.errors import UsageError

KREOL, ENGLISH = "mfe", "en"
# The name, and NLLB's code. Any other code is passed to the model as it is typed.
LANGUAGES = {
    "mfe": ("Kreol Morisien", "mfe_Latn"),
    "en": ("English", "eng_Latn"),
    "fr": ("French", "fra_Latn"),
    "de": ("German", "deu_Latn"),
    "ro": ("Romanian", "ron_Latn"),
    "es": ("Spanish", "spa_Latn"),
    "pt": ("Portuguese", "por_Latn"),
    "bn": ("Bengali", "ben_Beng"),
    "hi": ("Hindi", "hin_Deva"),
    "mr": ("Marathi", "mar_Deva"),
    "ta": ("Tamil", "tam_Taml"),
    "ur": ("Urdu", "urd_Arab"),
    "ar": ("Arabic", "arb_Arab"),
    "sw": ("Swahili", "swh_Latn"),
    "zh": ("Chinese", "zho_Hans"),
}
KREOL_NAMES = ("kreol", "creole", "morisien", "mauritian creole", "mauritian kreol")


def language_code(typed: str) -> str:
    wanted = KREOL if typed.strip().lower() in KREOL_NAMES else typed.strip().lower()
    for code, names in LANGUAGES.items():
        if wanted in (code, *map(str.lower, names)):
            return code
    if not re.fullmatch(r"[a-z]{2,3}(_[A-Z][a-z]{3})?", typed):
        raise UsageError(f"{typed!r} is not a language code. Give one such as mfe, fr or ben_Beng.")
    return typed


def language_name(code: str) -> str:
    return LANGUAGES.get(code, (code,))[0]
