"""Reading a day, as the game writes one in any of its languages, or as people do."""

import re
from datetime import date

from .errors import BadDeal

_MONTHS = (
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
)
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th)?"
_MONTH = r"(?P<month>[a-z]{3,9})\.?"
_BEFORE = r"(?:deal of )?(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?"
_AFTER = r"(?: ?\(.\)?| ?.曜日)?(?:のゲーム)?"
_FORMS = [
    re.compile(f"{_BEFORE}{form}{_AFTER}", re.IGNORECASE)
    for form in (
        r"(?P<year>\d{4}) ?[-/.年] ?(?P<month>\d\d?) ?[-/.月] ?(?P<day>\d\d?) ?日?",
        rf"{_MONTH} {_DAY},? ?(?P<year>\d{{4}})",
        rf"{_DAY}[ -](?:of )?{_MONTH},?[ -](?P<year>\d{{4}})",
    )
]
_YEAR_LAST = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.](\d{4}|\d\d)")


def day_in(text: str) -> date | None:
    """None if the text is not written as a day. Raises `BadDeal` if it is, but names no one day."""
    if figures := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, figures.groups())
        could_be_either = first != second and max(first, second) <= len(_MONTHS)
        if could_be_either or len(figures[3]) == 2:
            message = f'"{text}" could be more than one day. Write it as 2026-12-25 is written.'
            raise BadDeal("ambiguous_day", message, unreadable=[text])
        return _day(text, year, min(first, second), max(first, second))
    for form in _FORMS:
        if written := form.fullmatch(text):
            return _day(text, int(written["year"]), _month(written["month"]), int(written["day"]))
    return None


def _month(written: str) -> int:
    """Zero for a name that is no month's."""
    if written.isdecimal():
        return int(written)
    named = (name.startswith(written.lower()) for name in _MONTHS)
    return next((number for number, is_it in enumerate(named, 1) if is_it), 0)


def _day(text: str, year: int, month: int, day: int) -> date:
    try:
        return date(year, month, day)
    except ValueError:
        raise BadDeal("no_such_day", f'There is no day "{text}".', unreadable=[text]) from None
