"""House style, after the Associated Press: dates, times and sentences."""

import re
from datetime import date, datetime

from imagenews.story import Moment
from imagenews.wording import MONTHS, WEEKDAYS, outside_quotes
from imagenews.writing.terms import NUMBER_WORDS, SMALL, TENS

LONG_MONTH = rf"\b({MONTHS.replace(' ', '|')})(?= \d\d?\b)"
LARGE_NUMBER = (
    rf"(({'|'.join(TENS.split())})(-({'|'.join(SMALL.split()[1:10])}))?|{'|'.join(SMALL.split()[10:])})"
    r"(?![\w-]| (one|two|three|four|five|six|seven|eight|nine)\b)"
)
OPENING_FIGURE = r"^[1-9]\d?(?= (?![ap]\.m|[kcm]?m\b|kg\b|percent)[a-z])"


def day_of(moment: Moment) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def weekday(moment: Moment) -> str:
    return WEEKDAYS.split()[moment.weekday()]


def month_name(number: int) -> str:
    """As it stands before a day's number."""
    month = MONTHS.split()[number - 1]
    return month if len(month) <= 5 else f"{month[: 4 if number == 9 else 3]}."


def full_date(moment: Moment) -> str:
    return f"{month_name(moment.month)} {moment.day}, {moment.year}"


def day_phrase(moment: Moment, today: date) -> str:
    """ "on Monday" within the past week, and the full date for anything older."""
    return f"on {weekday(moment) if 0 <= (today - day_of(moment)).days < 7 else full_date(moment)}"


def part_of_day(day: str, moment: Moment) -> str:
    """ "on Monday morning". A full date takes no such word, and nor do the small hours, which belong to two nights."""
    if not isinstance(moment, datetime) or not day.endswith("day") or moment.hour < 5:
        return day
    return f"{day} {'morning' if moment.hour < 12 else 'afternoon' if moment.hour < 18 else 'evening'}"


def clock(moment: datetime) -> str:
    if (moment.hour, moment.minute) == (12, 0):
        return "noon"
    minutes = f":{moment.minute:02}" if moment.minute else ""
    return f"{moment.hour % 12 or 12}{minutes} {'a.m.' if moment.hour < 12 else 'p.m.'}"


def capitalised(text: str) -> str:
    start = len(text) - len(text.lstrip('"'))
    return text[:start] + text[start : start + 1].upper() + text[start + 1 :]


def without_articles(text: str) -> str:
    return re.sub(r"^(?i:an?|the) |(?<= )(an?|the) ", "", text)


def polished(text: str, headline: bool) -> str:
    """Put right the slips of style that need no rewriting. Quotes stay as they are."""
    text = capitalised(opening_in_words(outside_quotes(text, _dates_and_figures)))
    return re.sub(r"(?<![ap]\.m)\.$", "", text) if headline else text


def _dates_and_figures(text: str) -> str:
    text = re.sub(LONG_MONTH, lambda month: month_name(MONTHS.split().index(month[0]) + 1), text)
    text = re.sub(r"\b(?:a|the) (?=last (?:night|week|year)'s)", "", text)
    text = re.sub(rf"(?<=[a-z,] ){LARGE_NUMBER}", _figure, text)
    return re.sub(r"(?<=[a-z.] )(\d\d?, \d{4})(?= \w)", r"\1,", text)


def in_figures(text: str) -> str:
    """Numbers from ten up, at the start of a sentence too."""
    return re.sub(rf'(?i:(?<![^ "]){LARGE_NUMBER})(?! [A-Z])', _figure, text)


def _figure(words: re.Match[str]) -> str:
    return str(sum(NUMBER_WORDS[word] for word in words[0].lower().split("-")))


def opening_in_words(text: str) -> str:
    return re.sub(OPENING_FIGURE, lambda figure: _in_words(int(figure[0])), text)


def _in_words(number: int) -> str:
    small, tens = SMALL.split(), TENS.split()
    return small[number] if number < 20 else tens[number // 10 - 2] + (f"-{small[number % 10]}" if number % 10 else "")


def as_sentence(text: str) -> str:
    text = capitalised(text.strip(" ,;:-"))
    if text.rstrip('"').endswith((".", "!", "?")):
        return text
    return f'{text[:-1].rstrip(",")}."' if text.endswith('"') else f"{text}."
