"""Reading a page's address, which mail or a chat may have mangled.

A page's script takes its parameters as they stand. So each reader here returns them as the page
itself would write them, and raises `BadDeal` for one that cannot be put right.
"""

from flask import request

from ..engine import BadDeal, read_deal
from ..engine.links import read_rule
from ..player_settings import Settings

ACTIVITIES = ("find_hour", "read_clock", "set_clock")
_LESSON_SWITCHES = ("bare_clock", "large_print", "voice")
_LEVELS = ("60", "30", "15", "5", "1")
_WAYS = Settings.having("link", True)
_SWITCHED = {"1": "1", "true": "1", "on": "1", "0": "0", "false": "0", "off": "0"}
# Prose may have left its full stop or bracket on the end.
_PUNCTUATION = ".,;!?)。"


def game_parameters() -> dict[str, str]:
    rule = read_rule(_query())
    return _deal() | ({"rule": rule.value} if rule else {}) | _switches(*_WAYS)


def lesson_parameters() -> dict[str, str]:
    activities = _switches(*ACTIVITIES)
    if list(activities.values()).count("1") > 1:
        raise BadDeal("bad_lesson", "A lesson has one activity.")
    level = {"minutes": _given()["minutes"]} if "minutes" in _given() else {}
    if level and level["minutes"] not in _LEVELS:
        raise BadDeal("bad_lesson", f"minutes is one of {', '.join(_LEVELS)}.")
    return activities | level | _switches(*_LESSON_SWITCHES) | _deal()


def lesson_in_game_link() -> dict[str, str] | None:
    """The lesson that a game's link turns on, if it does. Classes have such links on paper."""
    switches = _switches("read_clock", "set_clock", "find_hour", "bare_clock")
    turned_on = [name for name, value in switches.items() if value == "1"]
    if not turned_on:
        return None
    # The bare clock alone has always meant Find the hour.
    activity = "find_hour" if turned_on[0] == "bare_clock" else turned_on[0]
    others = {name: value for name, value in _switches(*_LESSON_SWITCHES).items() if value == "1"}
    level = {"minutes": _given()["minutes"]} if "minutes" in _given() else {}
    return {activity: "1"} | level | others | _deal()


def _query() -> str:
    return f"?{request.query_string.decode(errors='replace')}"


def _given() -> dict[str, str]:
    return {
        name.lower().removeprefix("amp;"): value.lower().rstrip(_PUNCTUATION)
        for name, value in request.args.items()
    }


def _deal() -> dict[str, str]:
    if "deal" not in _given():
        return {}
    return {"deal": str(read_deal(_query()).name).replace(" ", "")}


def _switches(*names: str) -> dict[str, str]:
    given = _given()
    for name in names:
        if name in given and given[name] not in _SWITCHED:
            raise BadDeal("bad_way", f"{name} is 1 or 0.")
    return {name: _SWITCHED[given[name]] for name in names if name in given}
