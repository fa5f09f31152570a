"""Plays deals from start to finish against the real server, with each input method."""

import pytest
from playwright.sync_api import expect

from tests.support.table import centre, layout_at

DEALS = [
    (617, "classic", "18 cards left face down", ["34\nof 52 sorted", "4 of 13 groups"]),
    (12, "classic", "The clock is complete!", ["52\nof 52 sorted", "13 of 13 groups"]),
    (
        1,
        "one-restart",
        "Just 2 cards short",
        ["50\nof 52 sorted", "11 of 13 groups", "1 restart"],
    ),
    (
        8,
        "one-restart",
        "The clock is complete!",
        ["52\nof 52 sorted", "13 of 13 groups", "1 restart"],
    ),
    (
        617,
        "full-practice",
        "Exercise finished",
        ["52\nof 52 sorted", "13 of 13 groups", "2 restarts"],
    ),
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


METHODS = [by_large_buttons, by_space, by_piles, by_large_buttons, by_space]


@pytest.mark.parametrize(
    ("act", "deal", "rule", "heading", "figures"),
    [(act, *deal) for act, deal in zip(METHODS, DEALS, strict=True)],
)
@pytest.mark.wide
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
    assert table.page.locator("#score").inner_text().split("\n\n") == figures
    table.until(lambda: table.api("/records")[rule]["finished"] == 1)


def test_a_deal_in_japanese(table):
    table.play(617, steps=1, language="ja").reload()
    table.button("続きから").click()
    expect(table.message).to_contain_text("ハートの4")
    table.button("置く").click()
    expect(table.finish().result).to_contain_text("34 / 52枚")


def test_everything_but_the_service_worker_works_over_plain_http(new_table, server):
    table = new_table(f"http://clock.test:{server.port}", service_workers="allow")
    table.play(617)
    assert table.page.evaluate("() => isSecureContext") is False
    table.expect_finished(1)
    table.menu("Share this deal")
    link = f"{table.url}/en/?deal=617&rule=classic"
    expect(table.page.locator("#share[open] textarea")).to_have_value(link)
    assert table.page.evaluate("() => getSelection().toString()") == link
    # The request is made from the page, because only the browser can resolve this host name.
    saved = "async () => (await (await fetch('/api/v1/records')).json()).classic.finished"
    table.until(lambda: table.page.evaluate(saved))
    table.page.evaluate("() => localStorage.clear()")
    table.reload().expect_layout(617)
