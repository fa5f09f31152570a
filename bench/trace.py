"""Reads CPU time from a Chromium trace. On a busy machine it is steadier than time to paint."""

import json
from typing import Any, NamedTuple

CATEGORIES = ["devtools.timeline", "disabled-by-default-devtools.timeline"]


class Move(NamedTuple):
    """The CPU time of one move, in milliseconds."""

    frame: float
    raster: float


def moves_in(trace: bytes) -> list[Move]:
    """Returns each key press's CPU time: on the main thread until its frame, and in rastering."""
    events = [event for event in json.loads(trace)["traceEvents"] if "tdur" in event]
    events.sort(key=lambda event: event["ts"])
    presses = [event for event in events if _is_key_down(event)]
    ends = [press["ts"] for press in presses[1:]] + [float("inf")]
    return [_move(press, end, events) for press, end in zip(presses, ends, strict=True)]


def _is_key_down(event: Any) -> bool:
    return bool(event["name"] == "EventDispatch" and event["args"]["data"]["type"] == "keydown")


def _move(press: Any, end: float, events: list[Any]) -> Move:
    since = [event for event in events if press["ts"] < event["ts"] + event["dur"] < end]
    on_main = [event for event in since if event["tid"] == press["tid"]]
    commit = next(event for event in on_main if event["name"] == "Commit")
    tasks = [each for each in on_main if each["name"] == "RunTask" and each["ts"] <= commit["ts"]]
    rasters = [event for event in since if event["name"] == "RasterTask"]
    return Move(*(sum(event["tdur"] for event in work) / 1000 for work in (tasks, rasters)))
