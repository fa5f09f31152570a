"""Reading a day, as the game writes one in any of its languages, or as people do."""

import re
from contextlib import suppress
from datetime import date, timedelta
from difflib import get_close_matches

from .errors import BadDeal

_NAMES = "january february march april may june july august september october november december"
_MONTHS = {name[:end]: at for at, name in enumerate(_NAMES.split(), 1) for end in range(3, 10)}
_DAYS_AGO = {"today": 0, "今日": 0, "きょう": 0, "yesterday": 1, "昨日": 1, "きのう": 1}
_DAYS_AGO |= {"tomorrow": -1, "明日": -1, "あした": -1}
_WEEKDAY = r"\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|.曜日|\(.\)?"
_FILLER = re.compile(rf"{_WEEKDAY}|(?<=\d)(?:st|nd|rd|th)|deal|of|['’]s|のゲーム")
_YEAR, _MONTH, _NUMBER = r"\d{4}(?!\d)|\d\d年", r"\d\d?月|[a-z]{3,}", r"\d\d?"
_TOKEN = re.compile(rf"(?P<Y>{_YEAR})|(?P<M>{_MONTH})|(?P<n>{_NUMBER})|[^\s,./年月日-]")
# Each shape of years (Y), named months (M) and small numbers (n), and the orders it may be in.
_ORDERS = {"Ynn": "ymd", "YMn": "ymd", "nMY": "dmy", "nMn": "dmy", "MnY": "mdy", "Mnn": "mdy"}
_ORDERS |= {"Mn": "md", "nM": "dm", "nn": "dm md", "nnY": "dmy mdy", "nnn": "ymd dmy mdy"}


def day_in(text: str, today: date | None) -> date | None:
    """None if the text is not written as a day. Raises `BadDeal` if it is, but names no one day."""
    message = f'"{text}" could be more than one day. Write it as 2026-12-25 is written.'
    ambiguous = BadDeal("ambiguous_day", message, unreadable=[text])
    words = _FILLER.sub(" ", text.lower()).strip()
    if words in _DAYS_AGO and today:
        return today - timedelta(_DAYS_AGO[words])
    if words in _DAYS_AGO:
        raise ambiguous
    tokens = list(_TOKEN.finditer(words))
    shape = "".join(token.lastgroup or "?" for token in tokens)
    if shape not in _ORDERS or (shape == "nn" and "/" not in text):
        return None
    parts = [token[0].rstrip("年月") for token in tokens]
    if unknown := [part for part in parts if part.isalpha() and part not in _MONTHS]:
        if "Y" in shape or get_close_matches(unknown[0], _MONTHS, cutoff=0.7):
            raise BadDeal("unknown_month", f'"{unknown[0]}" is not a month.', unreadable=unknown)
        return None
    numbers = [_MONTHS.get(part) or int(part) for part in parts]
    ways = [dict(zip(order, numbers, strict=True)) for order in _ORDERS[shape].split()]
    if not (days := {_day(way, today or date.max) for way in ways} - {None}):
        raise BadDeal("no_such_day", f'There is no day "{text}".', unreadable=[text])
    if len(days) > 1 or not (today or "y" in ways[0]):
        raise ambiguous
    return days.pop()


def _day(way: dict[str, int], today: date) -> date | None:
    """Without a year, the latest that has come. A 29 February may be eight years back."""
    for year in [way["y"]] if "y" in way else range(today.year, today.year - 9, -1):
        with suppress(ValueError):
            day = date(year if year > 99 else 2000 + year, way["m"], way["d"])
            if "y" in way or day <= today:
                return day
    return None
