"""Reads a typed date. The whole text must match one of a few formats, and be unambiguous."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from difflib import get_close_matches

from .errors import BadDeal

# The page shows a deal number as a date only from this year on.
_FIRST_YEAR = 1900
_LEAP_YEAR = 2000
_LONGEST_DAY = 60

_DAYS_FROM_TODAY = {
    **dict.fromkeys(["today", "今日", "きょう"], 0),
    **dict.fromkeys(["yesterday", "昨日", "きのう"], -1),
    **dict.fromkeys(["tomorrow", "明日", "あした"], 1),
}
_MONTHS = [
    *("january", "february", "march", "april", "may", "june", "july"),
    *("august", "september", "october", "november", "december"),
]
_MONTH_NUMBERS = {
    spelling: number for number, name in enumerate(_MONTHS, 1) for spelling in (name, name[:3])
} | {"sept": 9}
# Patterns for the weekdays, starting from Monday as `date.weekday` does.
_WEEKDAYS = [
    re.compile(rf"\(?\b(?:{english})\b\)?|\(?{japanese}曜日?\)?|\({japanese}\)")
    for english, japanese in [
        ("mon|monday", "月"),
        ("tues?|tuesday", "火"),
        ("wed|wednesday", "水"),
        ("thu|thurs?|thursday", "木"),
        ("fri|friday", "金"),
        ("sat|saturday", "土"),
        ("sun|sunday", "日"),
    ]
]
_LABEL = re.compile(r"['’]s deal$|のゲーム$")

# A date is in Japanese, in figures, or has a month's name. Each shape has a pattern that detects
# it, and the `strptime` formats that it may have after `_normalised`.
_JAPANESE = re.compile(r"[\d 年月日]*\d ?月[\d 年月日]*")
_JAPANESE_FORMATS = ["%Y年%m月%d日", "%y年%m月%d日", "%m月%d日"]
_IN_FIGURES = re.compile(r"\d+([/.-])\d+\1\d+|\d+/\d+|\d{4} \d\d? \d\d?|\d\d? \d\d? \d{4}")
_FIGURE_FORMATS = [
    *("%Y %m %d", "%d %m %Y", "%m %d %Y"),
    *("%y %m %d", "%d %m %y", "%m %d %y"),
    *("%d %m", "%m %d"),
]
_WITH_A_MONTH = re.compile(r"[\d\s,./-]*(?P<month>[a-z]+)[\d\s,./-]*")
# `_month` replaces the month's name with its number in angle brackets, because `%b` would depend on
# the machine's locale.
_MONTH_FORMATS = [
    *("<%m> %d %Y", "%d <%m> %Y", "%Y <%m> %d"),
    *("<%m> %d %y", "%d <%m> %y"),
    *("<%m> %d", "%d <%m>"),
]
_AFTER_A_NUMBER = re.compile(
    rf"\W*(?:[年月]|(?:st|nd|rd|th)?\W*(?:of)?\W*(?:{'|'.join(_MONTH_NUMBERS)})(?![a-z]))"
)


def continues_a_day(text: str) -> bool:
    """Whether a number followed by `text` could be a date, as "25" followed by " Dec" is."""
    return bool(_AFTER_A_NUMBER.match(text[:_LONGEST_DAY].lower()))


def is_day(text: str) -> bool:
    """Whether the text looks like a date, even an invalid one."""
    if len(text) > _LONGEST_DAY:
        return False
    words = _bare(text)
    if words in _DAYS_FROM_TODAY or _JAPANESE.fullmatch(words):
        return True
    if worded := _WITH_A_MONTH.fullmatch(words):
        if worded["month"] in _MONTH_NUMBERS:
            return any(map(str.isdecimal, words))
        # "Nob 21" has a misspelt month, and "Nob 617" is no day at all.
        ungrouped = re.sub(r",(?=\d{3}\b)", "", words)
        could_be_day = any(1 <= int(number) <= 31 for number in re.findall(r"\d+", ungrouped))
        return could_be_day and bool(get_close_matches(worded["month"], _MONTH_NUMBERS))
    # A deal number with dots between its thousands, such as 20.261.225, also looks like a date.
    is_number = re.fullmatch(r"\d{1,3}(?:\.\d{3})+", words)
    return bool(_IN_FIGURES.fullmatch(words)) and not is_number


def read_day(text: str, today: date | None) -> date:
    words = _bare(text)
    if words in _DAYS_FROM_TODAY:
        days = {_from_today(_DAYS_FROM_TODAY[words], _known(today, text))}
    else:
        plain, formats = _normalised(words)
        days = {_in_format(plain, each, today, text) for each in formats}
    real = {day for day in days if day and day.year >= _FIRST_YEAR}
    if not real:
        raise BadDeal("no_such_day", f'There is no day "{text}".', unreadable=[text])
    if len(real) > 1:
        raise _ambiguous(text)
    day = real.pop()
    for weekday, name in enumerate(_WEEKDAYS):
        if name.search(text.lower()) and weekday != day.weekday():
            raise BadDeal("wrong_weekday", f"{day} is not that weekday.", unreadable=[text])
    return day


def _bare(text: str) -> str:
    """Remove a suffix such as "'s deal" and any weekday, and shorten "25th of" to "25"."""
    words = _LABEL.sub("", text.lower())
    for name in _WEEKDAYS:
        words = name.sub(" ", words)
    words = re.sub(r"(?<!\d)(\d\d?)(st|nd|rd|th)\b", _without_right_ending, words)
    return words.replace(" of ", " ").strip(" ,.、")


def _without_right_ending(ordinal: re.Match[str]) -> str:
    """Remove an ordinal's suffix if it is correct. "2th" may have lost a digit, so it must fail."""
    number, ending = ordinal.groups()
    endings = {1: "st", 21: "st", 31: "st", 2: "nd", 22: "nd", 3: "rd", 23: "rd"}
    return number if ending == endings.get(int(number), "th") else ordinal[0]


def _normalised(words: str) -> tuple[str, list[str]]:
    """Return the date with regular spacing, and the formats that its shape allows."""
    if _JAPANESE.fullmatch(words):
        return re.sub(" ?([年月日]) ?", r"\1", words), _JAPANESE_FORMATS
    parts = re.findall(r"\d+|[a-z]+", words)
    if _IN_FIGURES.fullmatch(words):
        return " ".join(parts), _FIGURE_FORMATS
    return " ".join(part if part.isdecimal() else _month(part) for part in parts), _MONTH_FORMATS


def _month(name: str) -> str:
    if name not in _MONTH_NUMBERS:
        raise BadDeal("unknown_month", f'"{name}" is not a month.', unreadable=[name])
    return f"<{_MONTH_NUMBERS[name]}>"


def _in_format(plain: str, form: str, today: date | None, text: str) -> date | None:
    """Parse the date in one format, and complete its year. Returns None if it does not match."""
    if "%Y" in form:
        return _parsed(plain, form)
    if "%y" in form:
        day = _parsed(plain, form)
        return day and _in_latest_century(day, today or datetime.now(UTC).date())
    day = _parsed(f"{plain} {_LEAP_YEAR}", f"{form} %Y")
    return day and _in_latest_year(day, _known(today, text))


def _parsed(plain: str, form: str) -> date | None:
    try:
        return datetime.strptime(plain, form).replace(tzinfo=UTC).date()
    except ValueError:
        return None


def _in_latest_century(day: date, today: date) -> date | None:
    """Move a date with a two-digit year to the latest such year that has begun."""
    return _in_year(day, today.year - (today.year - day.year) % 100)


def _in_latest_year(day: date, today: date) -> date | None:
    """Return the latest occurrence of a day and month. A 29 February may be eight years back."""
    for year in range(today.year, today.year - 9, -1):
        found = _in_year(day, year)
        if found and found <= today:
            return found
    return None


def _in_year(day: date, year: int) -> date | None:
    with suppress(ValueError):
        return day.replace(year=year)
    return None


def _from_today(days: int, today: date) -> date | None:
    with suppress(OverflowError):
        return today + timedelta(days)
    return None


def _known(today: date | None, text: str) -> date:
    if today is None:
        raise _ambiguous(text)
    return today


def _ambiguous(text: str) -> BadDeal:
    message = f'"{text}" could be more than one day. Write it as 2026-12-25 is written.'
    return BadDeal("ambiguous_day", message, unreadable=[text])
