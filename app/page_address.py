"""Reading a page's address, whether it was opened or pasted. Mail or a chat may have mangled it.

A page's script takes its parameters as they stand, so they are returned as the page itself would
write them.
"""

import re
from difflib import get_close_matches
from typing import NamedTuple

from .engine import BadDeal, Rule, queries
from .engine.errors import LONGEST_QUOTE
from .engine.reading import deal_in_query
from .engine.typed import tidy
from .player_settings import Settings

_ACTIVITIES = ("find_hour", "read_clock", "set_clock", "free_clock")
# In a game's link, the first of these that is on opens the lesson. Classes have printed such links.
LESSON_SWITCHES = ("read_clock", "set_clock", "find_hour", "free_clock", "bare_clock")
_GAME_NAMES = ("deal", "rule", *Settings.having("link", True))
_LESSON_NAMES = (*_ACTIVITIES, "minutes", "bare_clock", "large_print", "voice", "deal")
_ALL_NAMES = {*_GAME_NAMES, *_LESSON_NAMES}

_LEVELS = ("60", "30", "15", "5", "1")
_SWITCHED = {"1": "1", "true": "1", "on": "1", "0": "0", "false": "0", "off": "0"}
# Two letters of four that have changed places are this alike.
_NEAR_MISS = 0.75
# A name and a value that have lost their equals sign, as in `deal617` or `rule:classic`.
_RUN_TOGETHER = re.compile(r"([a-z_]+)(?:[ :=-]|(?=\d))(.+)")


class Address(NamedTuple):
    is_lesson: bool
    parameters: dict[str, str]


def read_address(path: str, query: str) -> Address:
    """The page that an address opens. Raises `BadDeal` for one that cannot be put right."""
    given = queries.parse(query, _ALL_NAMES)
    if path.rstrip("/").endswith("/learn"):
        lesson = _read(given, _LESSON_NAMES)
        if sum(lesson.get(name) == "1" for name in _ACTIVITIES) > 1:
            raise BadDeal("bad_lesson", "A lesson has one activity.")
        return Address(is_lesson=True, parameters=lesson)
    turned_on = [name for name, value in _read(given, LESSON_SWITCHES).items() if value == "1"]
    if not turned_on:
        return Address(is_lesson=False, parameters=_read(given, _GAME_NAMES))
    # The bare clock alone has always meant Find the hour.
    activity = "find_hour" if turned_on[0] == "bare_clock" else turned_on[0]
    lesson = _read(given, _LESSON_NAMES)
    others = {
        name: lesson[name] for name in lesson if name not in _ACTIVITIES and lesson[name] != "0"
    }
    return Address(is_lesson=True, parameters={activity: "1"} | others)


def _read(given: queries.Query, names: tuple[str, ...]) -> dict[str, str]:
    _refuse_misspelt(given, absent=[name for name in names if name not in given])
    return {name: _value(name, given[name]) for name in names if name in given}


def _value(name: str, values: list[str]) -> str:
    if name == "deal":
        return str(deal_in_query(values).name).replace(" ", "")
    # Of a parameter that is repeated, a page's script reads the first.
    value = tidy(values[0]).lower()
    quote = [f"{name}={value[:LONGEST_QUOTE]}"]
    if name == "rule":
        if value not in list(Rule):
            raise BadDeal("bad_rule", f"The rules are {', '.join(Rule)}.")
        return value
    if name == "minutes":
        if value not in _LEVELS:
            raise BadDeal(
                "bad_lesson", f"minutes is one of {', '.join(_LEVELS)}.", unreadable=quote
            )
        return value
    if value not in _SWITCHED:
        raise BadDeal("bad_way", f"{name} is 1 or 0.", unreadable=quote)
    return _SWITCHED[value]


def _refuse_misspelt(given: queries.Query, absent: list[str]) -> None:
    """To ignore `dael=617` would open another deal, but another site may add `role=student`."""
    for name, values in given.items():
        if name in _ALL_NAMES:
            continue
        word, value = name, values[0]
        if not value and (parts := _RUN_TOGETHER.fullmatch(name)):
            word, value = parts.groups()
        letters = re.sub("[^a-z_]", "", word[:LONGEST_QUOTE])
        for meant in get_close_matches(letters, _ALL_NAMES, n=1, cutoff=_NEAR_MISS):
            if meant in absent and _is_valid(meant, value):
                quote = name[:LONGEST_QUOTE]
                raise BadDeal("bad_name", f"There is no parameter {quote}.", unreadable=[quote])


def _is_valid(name: str, value: str) -> bool:
    try:
        _value(name, [value])
    except BadDeal:
        return False
    return True
