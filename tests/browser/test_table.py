"""What the table shows, and what touching it does."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from app.web.texts import catalogue
from tests.support.table import centre

LOOKS = catalogue("en")["look"]
BLUE, YELLOW = "rgb(98, 198, 255)", "rgb(255, 216, 61)"


FELT_AND_BACK = """() => [".dial-face", ".weave"].map(
  (part) => getComputedStyle(document.querySelector(part)).fill)"""


def showing(pile):
    parts = ("peek", "cover", "face", "full", "outline", "thin", "origin", "mark")
    return {part for part in parts if pile.locator(f".{part}:visible").count()}


def test_every_pile_shows_its_rank_and_both_counts(table):
    table.play(12, steps=8)
    expect(table.page.locator("[data-pile] .rank")).to_have_text(
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"]
    )
    expect(table.pile("4").locator(".count")).to_have_text(["2", "3"])


def test_piles_are_placed_at_their_hours(table):
    table.visit(1)
    (x, y), places = centre(table.pile("K")), {rank: centre(table.pile(rank)) for rank in "369QA"}
    assert places["Q"][0] == pytest.approx(x, abs=1) == places["6"][0]
    assert places["3"][1] == pytest.approx(y, abs=1) == places["9"][1]
    assert places["9"][0] < x < places["A"][0] < places["3"][0]
    assert places["Q"][1] < places["A"][1] < y < places["6"][1]


def test_a_pile_shows_the_right_card_on_top(table):
    table.play(12, steps=8)
    assert showing(table.pile("9")) == {"cover"}
    assert showing(table.pile("4")) == {"cover", "face", "outline"}
    assert showing(table.pile("A")) == {"face", "peek"}
    table.space(2)
    expect(table.pile("4").locator(".face").last).to_have_attribute("data-suit", "C")
    table.space(60)
    assert showing(table.pile("T")) == {"cover", "face", "outline", "full"}
    table.space(2)
    assert showing(table.pile("T")) == {"face", "full"}


def test_a_pile_with_no_cards_is_an_empty_place(table):
    """No real deal leaves a pile empty, so the test edits the timeline on its way to the page."""

    def empty_the_nines(route):
        timeline = route.fetch().json()
        timeline["start"]["piles"]["9"]["down"] = 0
        route.fulfill(json=timeline)

    table.page.route("**/deals/1", empty_the_nines)
    assert showing(table.visit(1).pile("9")) == set()
    expect(table.pile("9").locator(".empty")).to_be_visible()


def test_the_source_is_blue_and_the_destination_yellow_with_a_mark(table):
    table.play(617, steps=0)
    source = table.pile("K").locator(".outline")
    expect(source).to_have_css("stroke", BLUE)
    table.space()
    expect(table.pile("4").locator(".outline")).to_have_css("stroke", YELLOW)
    assert "mark" in showing(table.pile("4"))
    assert showing(table.pile("K")) == {"cover", "thin"}
    expect(table.pile("K").locator(".thin")).to_have_css("stroke", BLUE)


def test_one_pile_can_be_source_and_destination_and_tapping_it_places(table):
    table.play(12, steps=7)
    assert showing(table.pile("4")) >= {"outline", "origin", "mark"}
    expect(table.pile("4").locator(".origin")).to_have_css("stroke", BLUE)
    table.pile("4").click()
    table.expect_layout(12, step=8)


@pytest.mark.wide
@pytest.mark.parametrize(
    ("size", "on_pile", "in_hand"),
    [((1280, 720), "real", "jumbo"), ((820, 1180), "real", "jumbo"), ((390, 664), "plain", "bold")],
    ids=str,
)
def test_large_piles_have_real_cards_and_small_ones_a_big_rank(new_table, size, on_pile, in_hand):
    table = new_table(size=size).play(12, steps=103)
    expect(table.page.locator(f".pile .face.{on_pile}")).to_have_count(51)
    expect(table.held.locator(f".face.{in_hand}")).to_be_visible()
    expect(table.pile("7").locator(".face").last.locator("text")).to_have_text(
        ["7", "7"] if on_pile == "real" else ["7"]
    )


def test_a_card_has_as_many_pips_as_its_rank_or_a_figure(table):
    table, seen = table.play(12, steps=1), {}
    while len(seen) < 13:
        rank = table.layout()["held"][0]
        if table.held.locator(f'[href="#court-{rank}"]').count():
            seen[rank] = "figure"
        else:
            seen[rank] = table.held.locator(".pips").get_attribute("d").count("M")
        table.advance(2)
    assert [seen[rank] for rank in "A23456789TJQK"] == [*range(1, 11), *["figure"] * 3]


def test_sorted_cards_fan_out_and_a_complete_hour_is_marked_on_the_dial(table):
    table.play(617)
    lefts = [card.bounding_box()["x"] for card in table.pile("4").locator(".paper").all()]
    assert [after - before > 4 for before, after in pairwise(lefts)] == [True] * 3
    discs = table.page.locator("[data-hour]:has(circle:visible)")
    expect(discs).to_have_text(["3", "4", "11"])


def test_clicking_a_numeral_acts_as_clicking_its_pile(table):
    table.play(617, steps=1)
    for hour, step in [(9, 1), (4, 2), (4, 3)]:
        table.page.click(f'[data-hour="{hour}"]')
        assert table.step == step


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_each_look_has_its_own_felt_and_card_back_from_the_first_paint(new_table, scheme):
    table, looks = new_table(color_scheme=scheme).visit(), set()
    for name in LOOKS.values():
        table.turn_on(name)
        looks.add(tuple(table.page.evaluate(FELT_AND_BACK)))
    assert [len(set(part)) for part in zip(*looks, strict=True)] == [len(LOOKS)] * 2
    table.until(lambda: table.api("/player")["settings"]["look"] == list(LOOKS)[-1])
    table.page.route("**/*.js", lambda route: route.abort())
    table.until_history_is_still().page.reload()
    expect(table.page.locator("html")).to_have_attribute("data-look", list(LOOKS)[-1])


def test_the_wrong_pile_or_button_changes_nothing_and_says_what_to_press(table):
    table.play(617, steps=0)
    table.pile("9").click()
    expect(table.message).to_have_text("The next card comes from the centre.")
    table.button("Place").click(force=True)
    expect(table.message).to_have_text("First reveal a card at the centre.")
    table.space().pile("K").click()
    expect(table.message).to_contain_text("belongs at four o'clock")
    table.button("Reveal").click(force=True)
    table.expect_layout(617, step=1)


@pytest.mark.parametrize("method", ["card", "table", "Escape"])
def test_putting_a_card_back(table, method):
    table.play(617, steps=1)
    (x, y), (_, below) = centre(table.pile("K")), centre(table.pile("6"))
    if method == "Escape":
        table.press("Escape")
    else:
        table.page.mouse.click(*(centre(table.held) if method == "card" else (x, (y + below) / 2)))
    table.expect_layout(617, step=0)
    expect(table.held).to_be_hidden()
    table.space().expect_layout(617, step=1)


def test_the_due_button_is_lit_and_restart_takes_reveals_spot(phone):
    phone.play(617, "one-restart", steps=0)
    reveal, place = phone.button("Reveal"), phone.button("Place")
    spot = reveal.bounding_box()
    expect(reveal).to_have_css("background-color", BLUE)
    expect(place).to_have_attribute("aria-disabled", "true")
    phone.space()
    expect(place).to_have_css("background-color", YELLOW)
    expect(reveal).to_have_attribute("aria-disabled", "true")
    phone.space(67)
    assert phone.button("Restart practice").bounding_box() == spot
    expect(reveal).to_be_hidden()


def test_nothing_happens_by_itself(table):
    table.page.clock.install()
    table.play(617, steps=3)
    table.until_saved(617, 3)
    table.until_stocked().expect_finished(0)
    # Compare pictures, not text: the page draws the next card out of sight, after a short delay.
    before = table.page.screenshot(animations="disabled")
    table.page.clock.run_for("30:00")
    assert table.step == 3
    assert table.page.screenshot(animations="disabled") == before
    assert not re.search(r"\d:\d\d", table.page.inner_text("main"))


def test_the_first_deal_explains_how_to_play_and_what_the_counts_mean_once(table):
    table.visit(617)
    for lesson in (
        "all four kings",
        "Press Reveal",
        "the yellow pile",
        "four o'clock, the blue pile",
        "goes to",
        "face-down and face-up",
    ):
        expect(table.message).to_contain_text(lesson)
        table.space()
    expect(table.play(1, steps=4).message).to_have_text(
        re.compile("^Next, reveal a card at [a-z]+ o'clock.$")
    )


def test_each_rule_opens_with_its_own_aim(table):
    for rule, aim in {"one-restart": "restart once", "full-practice": "keep going"}.items():
        expect(table.visit(617, rule).message).to_contain_text(aim)


def test_the_kings_are_counted_the_third_is_marked_and_a_restart_shows_its_pile(table):
    kings = table.play(617, "one-restart", steps=0).page.locator("#kings")
    grounds = []
    for home, said in enumerate(
        ["one king", "two kings", "One more, and you may be stuck", "last king"], 1
    ):
        while table.layout()["held"][:1] != "K":
            table.advance(1)
        expect(table.space().message).to_contain_text(said)
        expect(kings).to_have_accessible_name(f"Kings in the centre: {home} of 4")
        grounds.append(kings.locator("rect").evaluate("(each) => getComputedStyle(each).fill"))
    assert grounds[0] == grounds[1] == grounds[3] != grounds[2]
    expect(table.message).to_contain_text("from one o'clock")
    assert [rank for rank in "A23456789TJQK" if "outline" in showing(table.pile(rank))] == ["A"]


def test_the_counts_and_the_crowns_have_tooltips(table):
    tip = """([x, y]) => {
      let element = document.elementFromPoint(x, y);
      while (element && !element.querySelector(":scope > title")) element = element.parentElement;
      return element.querySelector("title").textContent;
    }"""
    table.play(617, steps=2)
    spots = [table.pile("4").locator(".counts"), table.page.locator("#kings")]
    counts, crowns = (table.page.evaluate(tip, centre(spot)) for spot in spots)
    assert ("face down" in counts, "each king" in crowns) == (True, True)


def test_with_only_kings_left_there_is_no_warning_and_each_kings_destination_is_named(table):
    def ground():
        return table.page.locator("#kings rect").evaluate("(each) => getComputedStyle(each).fill")

    expect(table.play(122874, steps=6).message).to_contain_text("One more ends the game.")
    warning = ground()
    expect(table.space().message).to_contain_text("goes to the centre. The last king came too soon")
    expect(table.play(12, steps=102).message).to_contain_text("Only kings are left")
    assert ground() != warning
    expect(table.space().message).to_contain_text("goes to the centre. It is the very last card!")


def test_a_phones_first_screen_names_the_game(phone):
    name = phone.visit().page.locator("#cloth").get_by_text("Clock Patience")
    expect(name).to_be_visible()
    assert name.bounding_box()["height"] >= 14
