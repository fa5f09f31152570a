"""Whole deals against the real server, by each way of playing."""

import pytest
from playwright.sync_api import expect

from tests.support.table import centre, layout_at

DEALS = [
    (617, "classic", "The fourth king is placed", ["34", "18", "4", "0"]),
    (12, "classic", "The clock is complete", ["52", "0", "13", "0"]),
    (1, "one-restart", "The clock has stopped", ["50", "2", "11", "1"]),
    (8, "one-restart", "The clock is complete", ["52", "0", "13", "1"]),
    (617, "full-practice", "Exercise finished", ["52", "0", "13", "2"]),
]


def by_space(table, _layout):
    table.space()


def by_large_buttons(table, layout):
    table.page.touchscreen.tap(*centre(table.page.locator(f"#{layout['phase']}")))


def by_piles(table, layout):
    if layout["phase"] == "restart":
        table.button("Restart practice").click()
    else:
        due = "[data-target]" if layout["held"] else "[data-source]"
        table.page.mouse.click(*centre(table.page.locator(due)))


@pytest.mark.parametrize(("deal", "rule", "heading", "figures"), DEALS)
@pytest.mark.parametrize("act", [by_space, by_large_buttons, by_piles])
def test_a_whole_deal_matches_the_engine_at_every_step(request, act, deal, rule, heading, figures):
    table = request.getfixturevalue("phone" if act is by_large_buttons else "table")
    table.visit(deal, rule)
    table.space() if act is by_space else table.button("Start").click()
    last = int(layout_at(deal, rule)["step"])
    for step in range(last):
        layout = table.layout()
        assert layout == layout_at(deal, rule, step)
        act(table, layout)

    assert table.layout() == layout_at(deal, rule)
    expect(table.result.get_by_role("heading")).to_have_text(heading)
    expect(table.result.locator("dd")).to_have_text(figures)
    table.until(lambda: table.api("/records")[rule]["finished"] == 1)


def test_a_deal_in_japanese(table):
    table.play(617, steps=1, language="ja").reload()
    table.button("続きから").click()
    expect(table.message).to_contain_text("ハートの4")
    table.button("置く").click()
    expect(table.finish().result).to_contain_text("34枚")


def test_a_deal_counts_once_through_undo_reload_and_replay(table):
    table.play(617).press("z").space()
    table.reload().space()
    table.button("Replay this deal").click()
    table.expect_step(0)
    table.finish().until_saved(617, 68)
    table.expect_finished(1)
    assert table.api("/records")["classic"]["finished"] == 1


def test_everything_but_the_service_worker_works_over_plain_http(new_table, server):
    table = new_table(f"http://clock.test:{server.port}")
    table.play(617)
    assert table.page.evaluate("() => isSecureContext") is False
    table.expect_finished(1)
    table.menu("Share this deal")
    link = f"{table.url}/en/?deal=617&rule=classic"
    expect(table.page.locator("#share[open] input")).to_have_value(link)
    assert table.page.evaluate("() => getSelection().toString()") == link
    table.page.evaluate("() => localStorage.clear()")
    table.reload().expect_layout(617)
