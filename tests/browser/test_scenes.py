"""Checks that each scene is visible and readable. `make pictures` does so on every screen."""

import re

import pytest

from tests.support.scenes import (
    IN_A_SERIES,
    ON_THE_TABLE,
    at_their_tightest,
    crossing,
    faults_in,
    stage,
)
from tests.support.seeing import faults_on

# `make test` checks each of these on one screen. The other cases are in `make test-sweeps`.
QUICK = {"start", "the last king", "a stop", "calendar", "lesson: choosing", "lesson: setting"}
CASES = [
    pytest.param(name, setup, marks=[] if name in QUICK and rotation == 0 else pytest.mark.sweep)
    for rotation in range(2)
    for name, setup in crossing([rotation])
    if rotation == 0 or name not in IN_A_SERIES
] + [pytest.param(*case, marks=pytest.mark.sweep) for case in at_their_tightest()]


@pytest.mark.parametrize(("name", "setup"), CASES, ids=str)
def test_all_of_a_scene_can_be_seen_read_and_pressed(new_table, name, setup):
    table = stage(new_table(**setup.browser_options()), name, setup)
    assert faults_in(table, name, setup) == []


def test_the_check_finds_each_kind_of_fault(new_table):
    spoilt = """
      #rule { visibility: hidden }
      #new-deal { pointer-events: none }
      #message { color: tan }
      #pause { translate: 0 100vh; position: fixed }
      #undo { overflow: hidden; font-size: 60px !important; white-space: nowrap }
      #progress { font-size: 11px }
      #place { font-size: 90px !important }
      [data-target] .mark { translate: -20px 160px }
      #held { translate: 220% }
    """

    def spoil(route):
        route.fulfill(response=(reply := route.fetch()), body=reply.text() + spoilt)

    table = new_table()
    table.page.route("**/play.css", spoil)
    found = "\n".join(faults_on(table.play(617, steps=17).page, ON_THE_TABLE))
    for fault in (
        "in #rule-name is invisible",
        "in #new-deal is not hit at its middle",
        "in #message has a contrast of",
        "in #pause is out of sight",
        "in #undo is cut off",
        "in #place is cut off",
        "in #progress is only 11.0 px",
    ):
        assert fault in found
    assert re.search(r'"\d" in pile 3 is \d+% covered', found)
    assert re.search(r'"hand" in #cloth is \d+% covered', found)
