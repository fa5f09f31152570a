import pytest
from playwright.sync_api import expect

from app.engine import Position, read_deal


def test_the_result_says_how_usual_it_was(table):
    for deal, rule, words in [
        (617, "classic", "Out of 100 deals, about 15 stop sooner than this one."),
        (122874, "classic", "Hardly any deal stops as soon as this one."),
        (8, "one-restart", "About 1 deal in 3 comes out like this."),
        (8, "full-practice", "Out of 100 deals, about 8 need fewer restarts."),
        (12, "full-practice", "About 1 deal in 13 comes out like this."),
        (89353, "full-practice", "Almost every deal needs fewer restarts."),
    ]:
        expect(table.play(deal, rule).result).to_contain_text(words)


def test_each_figure_stands_once_and_a_new_best_is_noted(phone):
    assert "New best" not in phone.play(122874).page.inner_text("main")
    shown = phone.play(617).page.inner_text("main")
    assert [shown.count(part) for part in ("34", "18", "New best", "restart")] == [1, 1, 1, 0]
    expect(phone.result.locator(".primary")).to_have_text("New deal")


def test_details_turns_the_cards_over_marks_the_loops_and_walks_the_route(table):
    table.play(617).button("Details").click()
    piles = Position.start(read_deal(617)).play_on().piles
    left = [card for pile in piles.values() for card in reversed(pile.down)]
    faces = table.page.locator("#left-piles svg")
    expect(faces).to_have_count(18)
    named = "(all) => all.map((each) => each.dataset.small + each.firstElementChild.dataset.suit)"
    assert faces.evaluate_all(named) == left
    routes, said = table.page.locator("#map .route"), table.page.locator("#map-caption")
    expect(routes).to_have_count(9)
    expect(table.page.locator("#map .bold")).to_have_count(4)
    expect(said).to_contain_text("(A → 7 → 2 → A) (5 → 5)")

    table.page.get_by_role("slider").press("ArrowLeft")
    expect(routes).to_have_count(3)
    table.press("Home")
    expect(said).to_have_text("Card 1 of 34: Four of hearts, from the centre to four o'clock.")
    table.press("z", "Escape").expect_layout(617)


@pytest.mark.parametrize("size", [(320, 454), (1280, 720)], ids=str)
def test_carrying_on_keeps_the_layout_and_each_rules_record(new_table, size):
    table = new_table(size=size).play(617)
    for rule, step in [("one-restart", 68), ("full-practice", 103)]:
        if size[1] < 600:
            table.button("Details").click()
            table.page.wait_for_selector("#details[open]")
        table.button("Carry on").press("Enter")
        expect(table.result).to_be_hidden()
        table.expect_layout(617, rule, step)
        table.finish()
    table.until_saved(617, 106, "full-practice")
    expect(table.button("Carry on")).to_be_hidden()
    assert [record["best_sorted"] for record in table.api("/records").values()] == [34, 51, 52]
    expect(table.new_deal().page.locator("#rule")).to_contain_text("Classic clock")
