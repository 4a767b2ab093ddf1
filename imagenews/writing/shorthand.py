"""A note's shorthand, spelled out."""

import re

from imagenews.wording import MONTHS, QUOTE, WEEKDAYS, WORDING, outside_quotes
from imagenews.writing.style import month_name

ABBREVIATION = re.compile(
    r"(?<![\w/@&'-])("
    + "|".join(map(re.escape, sorted(WORDING["abbreviations"], key=len, reverse=True)))
    + r")(?:(?<=/)(?!o\b)|(?![\w/&'-]))(?:(?<=approx)\.|(?<=incl)\.)?",
    re.IGNORECASE,
)
DAYS = {day[:3].lower(): day for day in WEEKDAYS.split()}
MONTH_NUMBERS = {name[:end].lower(): number for number, name in enumerate(MONTHS.split(), 1) for end in (3, 4, None)}
# "3 may die" and "20 march to the town hall" are no dates, so those two months need a word before the day.
DAY_AND_MONTH = re.compile(
    rf"(?:(?<=\bon )|(?<=\bby )|(?<=\buntil )|(?<=\bsince )|(?<=\bfrom )|(?<![\w,.:-])(?!\d+ ma[ry]))"
    rf"([12]?\d|3[01])(?:st|nd|rd|th)? ({'|'.join(MONTH_NUMBERS)})\b",
    re.IGNORECASE,
)
# Only before what is counted: "the 10k" is a race.
THOUSANDS = r"(?i)(?<![\w.$£€])(\d+(?:\.\d+)?)k(?= (?:people|[a-z]+ed|(?!runners)[a-z]+s)\b)"
EMOJI = re.compile("[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]")
BARE_MONTH = r"(?i)(?:(?<=\bin )|(?<=\bsince )|(?<=\buntil ))(jan|feb|apr|aug|sept?|oct|nov|dec)\b(?!\.? \d\d?\b)"
MONEY = r"((?:[$£€₹]|\b(?:rs|mur|usd|ksh)\.? ?)\d+(?:\.\d+)?) ?"


def tidy(note: str) -> str:
    """Spell out abbreviations and put times and sums in house style. Quotes stay as typed."""
    unquoted = QUOTE.sub("", note)
    shouted = unquoted.isupper() and len(unquoted.split()) > 2
    text = outside_quotes(note, lambda part: _spelled_out(part.lower() if shouted else part))
    return re.sub(r"(?<![ap]\.m)[.!]+$", "", " ".join(text.split())).strip(" ,;")


def _spelled_out(text: str) -> str:
    def expand(short: re.Match[str]) -> str:
        full = str(WORDING["abbreviations"][short[1].lower()])
        if short[1].isupper() and len(short[1]) > 1:  # An acronym: BC, NR.
            return short[0]
        return (full.capitalize() if short[1][0].isupper() else full) + " " * short[1].endswith("/")

    def time(typed: re.Match[str]) -> str:
        minutes = f":{typed[2]}" if typed[2] not in (None, "00") else ""
        return f"{int(typed[1])}{minutes} {typed[3].lower()}.m."

    text = ABBREVIATION.sub(expand, EMOJI.sub("", text)).replace(" ,", ",")
    for short, full in WORDING["notation"].items():
        text = re.sub(short, full, text, flags=re.IGNORECASE)
    text = re.sub(r"(?<=\b\d) - (?=\d\b)", "-", text)
    text = re.sub(r"(?i)(?<![\d:.])(\d\d?)(?:[:.](\d\d))? ?([ap])(?:m\b|\.m\b\.?)", time, text)
    text = re.sub(
        rf"(?i){MONEY}(m|mn|bn)\b", lambda sum_: f"{sum_[1]} {'b' if sum_[2][0] in 'bB' else 'm'}illion", text
    )
    text = re.sub(
        rf"(?i){MONEY}k\b", lambda sum_: re.sub(r"\d[\d.]*", lambda n: f"{float(n[0]) * 1000:,.0f}", sum_[1]), text
    )
    text = re.sub(rf"(?i)\b({WEEKDAYS.replace(' ', '|')})s?\b", lambda day: day[0].capitalize(), text)
    text = re.sub(
        r"(?i)\b(on|since|until|by|from|last|next) (mon|wed|thu)\b",
        lambda day: f"{day[1]} {DAYS[day[2].lower()]}",
        text,
    )
    text = DAY_AND_MONTH.sub(lambda typed: f"{month_name(MONTH_NUMBERS[typed[2].lower()])} {int(typed[1])}", text)
    text = re.sub(THOUSANDS, lambda count: f"{float(count[1]) * 1000:,.0f}", text)
    text = re.sub(BARE_MONTH, lambda month: MONTHS.split()[MONTH_NUMBERS[month[0].lower()] - 1], text)
    text = re.sub(r"(?<![\w.,#-])[1-9]\d{1,5}000\b", lambda count: f"{int(count[0]):,}", text)
    text = re.sub(r"(?i)\brs\.? ?(?=\d)", "Rs ", text)
    text = re.sub(r"(?<![\w,.-])(\d+(?:,\d{3})*)\+(?!\d)", r"at least \1", text)
    return re.sub(r"~ ?(?=[\d$£€R])", "about ", text).replace(" + ", " and ")
