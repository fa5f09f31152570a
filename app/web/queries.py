"""Reading a page's address, which mail or a chat may have mangled.

A page's script takes its parameters as they stand. So each reader here returns them as the page
itself would write them, and raises `BadDeal` for one that cannot be put right.
"""

import re
from difflib import get_close_matches
from urllib.parse import parse_qsl

from flask import request

from ..engine import BadDeal, read_deal
from ..engine.links import read_rule
from ..player_settings import Settings

ACTIVITIES = ("find_hour", "read_clock", "set_clock", "free_clock")
# In a game's link, the first of these that is on opens the lesson.
OPEN_A_LESSON = ("read_clock", "set_clock", "find_hour", "free_clock", "bare_clock")
_LESSON_SWITCHES = ("bare_clock", "large_print", "voice")
_LEVELS = ("60", "30", "15", "5", "1")
_WAYS = Settings.having("link", True)
_SWITCHED = {"1": "1", "true": "1", "on": "1", "0": "0", "false": "0", "off": "0"}
_NAMES = {"deal", "rule", "minutes", *ACTIVITIES, *_LESSON_SWITCHES, *_WAYS}
# Prose may have left its space, full stop or bracket on the end, and a server its slash.
_PUNCTUATION = " /.,;!)。"
_MAX_PARAMETERS = 50
# Two letters of four that have changed places are this alike.
_NEAR_MISS = 0.75


def game_parameters() -> dict[str, str]:
    _refuse_misspelt_names()
    rule = read_rule(_query())
    return _deal() | ({"rule": rule.value} if rule else {}) | _switches(*_WAYS)


def lesson_parameters() -> dict[str, str]:
    _refuse_misspelt_names()
    activities = _switches(*ACTIVITIES)
    if list(activities.values()).count("1") > 1:
        raise BadDeal("bad_lesson", "A lesson has one activity.")
    level = {"minutes": _given()["minutes"]} if "minutes" in _given() else {}
    if level and level["minutes"] not in _LEVELS:
        message = f"minutes is one of {', '.join(_LEVELS)}."
        raise BadDeal("bad_lesson", message, unreadable=[f"minutes={level['minutes'][:20]}"])
    return activities | level | _switches(*_LESSON_SWITCHES) | _deal()


def lesson_in_game_link() -> dict[str, str] | None:
    """The lesson that a game's link turns on, if it does. Classes have such links on paper."""
    switches = _switches(*OPEN_A_LESSON)
    turned_on = [name for name, value in switches.items() if value == "1"]
    if not turned_on:
        return None
    _refuse_misspelt_names()
    # The bare clock alone has always meant Find the hour.
    activity = "find_hour" if turned_on[0] == "bare_clock" else turned_on[0]
    others = {name: value for name, value in _switches(*_LESSON_SWITCHES).items() if value == "1"}
    level = {"minutes": _given()["minutes"]} if "minutes" in _given() else {}
    return {activity: "1"} | level | others | _deal()


def is_for_lesson() -> bool:
    """Whether an address that cannot be opened was meant for the lesson."""
    return any(word in request.full_path for word in ("/learn", *ACTIVITIES))


def _query() -> str:
    return f"?{request.query_string.decode(errors='replace')}"


def _given() -> dict[str, str]:
    """Other sites add parameters of their own, some after a second question mark."""
    try:
        pairs = parse_qsl(
            _query().replace("?", "&"), keep_blank_values=True, max_num_fields=_MAX_PARAMETERS
        )
    except ValueError:
        raise BadDeal("deal_too_long", "The link has too many parameters.") from None
    return {
        name.lower().removeprefix("amp;"): value.lower().strip(_PUNCTUATION)
        for name, value in pairs
    }


def _refuse_misspelt_names() -> None:
    """To ignore `dael=617`, as a stranger's parameter is ignored, would open another deal."""
    for name in _given().keys() - _NAMES:
        if get_close_matches(re.sub("[^a-z_]", "", name[:20]), _NAMES, cutoff=_NEAR_MISS):
            raise BadDeal("bad_name", f"There is no parameter {name[:20]}.", unreadable=[name[:20]])


def _deal() -> dict[str, str]:
    if "deal" not in _given():
        return {}
    return {"deal": str(read_deal(_query()).name).replace(" ", "")}


def _switches(*names: str) -> dict[str, str]:
    given = _given()
    for name in names:
        if name in given and given[name] not in _SWITCHED:
            raise BadDeal(
                "bad_way", f"{name} is 1 or 0.", unreadable=[f"{name}={given[name][:20]}"]
            )
    return {name: _SWITCHED[given[name]] for name in names if name in given}
