"""Parses the URL of a game or a lesson, which mail or a chat program may have altered.

The page's JavaScript does not normalise its query parameters. This module returns them in canonical
form, so that the server can redirect to the canonical URL.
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
# If a game's URL turns on any of these, the first one decides which lesson opens instead. Earlier
# releases made such links, and teachers may have printed them.
LESSON_SWITCHES = ("read_clock", "set_clock", "find_hour", "free_clock", "bare_clock")
_GAME_NAMES = ("deal", "rule", *Settings.having("link", True))
_LESSON_NAMES = (*_ACTIVITIES, "minutes", "bare_clock", "large_print", "voice", "deal")
_ALL_NAMES = {*_GAME_NAMES, *_LESSON_NAMES}

_LEVELS = ("60", "30", "15", "5", "1")
_SWITCHED = {"1": "1", "true": "1", "on": "1", "0": "0", "false": "0", "off": "0"}
# The similarity that difflib gives a four-letter name with two letters swapped, such as `dael`.
_NEAR_MISS = 0.75
# Matches a name and a value that have lost their equals sign, as in `deal617` or `rule:classic`.
_RUN_TOGETHER = re.compile(r"([a-z_]+)(?:[ :=-]|(?=\d))(.+)")


class Address(NamedTuple):
    is_lesson: bool
    parameters: dict[str, str]


def read_address(path: str, query: str) -> Address:
    """Return the page that a URL opens. Raises `BadDeal` if the URL cannot be corrected."""
    given = queries.parse(query, _ALL_NAMES)
    if path.rstrip("/").endswith("/learn"):
        lesson = _read(given, _LESSON_NAMES)
        if sum(lesson.get(name) == "1" for name in _ACTIVITIES) > 1:
            raise BadDeal("bad_lesson", "A lesson has one activity.")
        return Address(is_lesson=True, parameters=lesson)
    turned_on = [name for name, value in _read(given, LESSON_SWITCHES).items() if value == "1"]
    if not turned_on:
        return Address(is_lesson=False, parameters=_read(given, _GAME_NAMES))
    # In a game's URL, `bare_clock=1` with no activity opens the Find the hour lesson.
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
    # If a parameter is repeated, use its first value, as the page's JavaScript does.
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
    """Reject an unknown parameter that looks like a misspelling of an absent one.

    Ignoring `dael=617` would open the wrong deal. Other sites add parameters such as
    `role=student`, though, so a name is rejected only if its value suits the parameter that it
    resembles.
    """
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
