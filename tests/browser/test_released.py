"""What a release saved in the browser opens whole in this one."""

import json
from pathlib import Path

from playwright.sync_api import expect

from app.engine.cards import DECK

RELEASED = Path(__file__).parent.parent / "released"


def test_the_first_save_opens_with_no_help_from_the_server(table):
    save = json.loads((RELEASED / "v1" / "browser-save.json").read_bytes())
    table.page.goto(f"{table.url}/en/how-to-play")
    table.page.evaluate("(save) => Object.assign(localStorage, save)", save)
    table.page.route("**/api/**", lambda route: route.abort())

    # This one had ended, been undone a step, and not yet been sent.
    table.visit().expect_layout(617, "one-restart", 102)
    table.expect_finished(1)
    expect(table.page.get_by_label("Letter keys")).not_to_be_checked()
    table.choose_rule("classic")
    table.expect_layout(122874, step=6)
    table.expect_finished(1)
    table.choose_rule("full-practice")
    table.expect_layout(" ".join(DECK), "full-practice", 5)
    assert table.new_deal().deal == 266563437

    table.page.unroute("**/api/**")
    table.page.evaluate("() => dispatchEvent(new Event('online'))")
    table.until(lambda: [each["finished"] for each in table.api("/records").values()] == [1, 1, 0])
    table.until_saved(617, 102, "one-restart")
