import pytest
from playwright.sync_api import expect

from tests.support.table import centre


@pytest.mark.parametrize(
    ("deal", "rule", "words"),
    [
        (1, "classic", "49 sorted. About 72% of Classic deals stop sooner."),
        (122874, "classic", "4 sorted. No Classic deal stops sooner."),
        (8, "one-restart", "All 52 sorted. About 32% of One restart deals come out."),
        (8, "full-practice", "1 restart. About 8% of deals need none."),
        (89353, "full-practice", "9 restarts. More than 99% of deals need fewer."),
    ],
)
def test_the_result_says_how_usual_it_was(table, deal, rule, words):
    expect(table.play(deal, rule).result).to_contain_text(words)


def test_the_chain_map_walks_the_route_and_changes_nothing(table):
    table.play(617, "full-practice").button("Chain map").click()
    routes, said = table.page.locator("#chain-lines .route"), table.page.locator("#chain-move")
    expect(routes).to_have_count(52)
    assert len(set(routes.evaluate_all("(all) => all.map((r) => r.getAttribute('stroke'))"))) == 3
    expect(table.page.locator("#chain-list li")).to_contain_text(
        ["Chain 1: 34 cardsK → 4 → 2", "Chain 2: 17 cardsA →", "Chain 3: 1 card5 → 5"]
    )
    table.press("Home", "ArrowRight")
    expect(routes).to_have_count(1)
    expect(said).to_have_text("Card 1 of 52: Four of hearts, from the centre to four o'clock.")
    table.press("z", "Escape").expect_layout(617, "full-practice")


def test_why_it_stopped_is_on_request_and_marks_the_loops(table):
    table.play(617)
    expect(table.page.locator("#why-arrows .route")).to_have_count(0)
    table.button("Why it stopped").click()
    expect(table.page.locator("#why-arrows .route")).to_have_count(12)
    expect(table.page.locator("#why-arrows .bold")).to_have_count(4)
    expect(table.page.locator("#why-loops li")).to_contain_text(["A → 7 → 2 → A", "5 → 5"])
    first = table.page.locator("#why-bottoms li").first
    expect(first).to_have_text("At one o'clock: Seven of diamonds, pointing to seven o'clock.")


def test_carrying_on_keeps_the_layout_and_the_first_rules_record(table):
    table.play(617).button("Carry on in practice").click()
    table.expect_layout(617, "one-restart", 68)
    table.finish()
    expect(table.button("Why it stopped")).to_be_hidden()
    table.button("Carry on in practice").click()
    expect(table.page.locator("#rule")).to_contain_text("Full sorting practice")
    table.finish().until_saved(617, 106, "full-practice")
    expect(table.button("Carry on in practice")).to_be_hidden()
    assert [record["best_sorted"] for record in table.api("/records").values()] == [34, 51, 52]


def test_carrying_on_does_not_wind_back_a_game_that_has_gone_further(table):
    table.play(617, "one-restart", steps=90).play(617).button("Carry on in practice").click()
    table.expect_layout(617, "one-restart", 90)


@pytest.mark.parametrize("size", [(320, 568), (390, 664), (844, 340), (1280, 720)], ids=str)
def test_tapping_on_in_rhythm_leaves_the_result_and_undo_has_not_moved(new_table, size):
    table = new_table(size=size).play(122874, steps=7)
    reveal, place, undo = (centre(table.button(name)) for name in ("Reveal", "Place", "Undo"))
    for spot in (place, reveal, place):
        table.page.mouse.click(*spot)
    assert (table.deal, table.step, table.focus) == (122874, 8, "result-heading")
    expect(table.page.locator("dialog[open]")).to_have_count(0)
    table.page.mouse.dblclick(*undo)
    assert table.step == 6
