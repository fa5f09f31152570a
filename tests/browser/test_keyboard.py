from itertools import pairwise

import pytest
from playwright.sync_api import expect


def key_down(table, **event):
    script = "(event) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', event))"
    table.page.evaluate(script, event | {"bubbles": True, "cancelable": True})


# The focused element's position, which sorts by row and then from the left.
PLACE_OF_FOCUS = """() => {
  const { x, bottom } = document.activeElement.getBoundingClientRect();
  return [Math.round(bottom / 10), x];
}"""


def test_the_focus_stays_on_the_toolbar_during_play_and_ends_one_tab_from_new_deal(table):
    table.visit(617, "one-restart")
    assert table.focus == "begin"
    assert {table.space().focus for _ in range(3)} == {"controls"}
    expect(table.button("Reveal")).to_have_css("outline-style", "solid")
    assert table.finish().focus == "result-heading"
    table.press("Tab")
    expect(table.result.get_by_role("button", name="New deal")).to_be_focused()


@pytest.mark.wide
@pytest.mark.parametrize("size", [(390, 664), (844, 340), (1280, 720)], ids=str)
def test_tab_reaches_every_button_in_the_order_on_screen(new_table, size):
    table = new_table(size=size).play(1, steps=3).visit(617)
    for steps in (0, 2, 200):
        table.advance(steps).page.focus("#rule")
        buttons = table.page.locator("main :is(button, a):visible").count()
        places = [table.page.evaluate(PLACE_OF_FOCUS)]
        places += [table.press("Tab").page.evaluate(PLACE_OF_FOCUS) for _ in range(buttons - 1)]
        assert all(before < after for before, after in pairwise(places))


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_focused_button_is_activated_once_and_the_same_key_plays_on(table, key):
    table.play(617, steps=0).press("Tab", "Tab")
    assert table.focus == "reveal"
    assert table.press(key, key, key).step == 3
    table.press("Tab", key, key)
    assert (table.step, table.focus) == (1, "undo")


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_pressing_a_key_twice_on_the_results_undo_button_undoes_twice(table, key):
    table.play(122874).button("Undo").focus()
    assert table.press(key, key).step == 6


def test_a_clicked_button_does_not_capture_space(table):
    table.play(617, steps=4).button("Undo").click()
    assert table.space().step == 4
    table.dialog("records")
    assert table.press("Escape").focus == "open-menu"
    assert table.space().step == 5
    table.button("Pause").click()
    assert table.space(2).step == 6
    deal = table.new_deal().deal
    assert (table.space().step, table.deal) == (1, deal)


@pytest.mark.parametrize(("key", "step"), [("Space", 5), ("Enter", 5), ("z", 3)])
def test_a_key_held_down_acts_once(table, key, step):
    table.play(617, steps=4)
    for _ in range(5):
        table.page.keyboard.down(key)
    table.page.keyboard.up(key)
    assert table.step == step


def test_space_too_often_leaves_the_result_on_screen(table):
    table.play(122874).space(3).press("Enter")
    expect(table.result).to_be_visible()
    assert table.deal == 122874


def test_shortcuts_follow_the_keyboard_layout_and_ignore_other_modifier_keys(table):
    table.play(617, steps=20)
    for event, undone in [
        ({"key": "Z", "code": "KeyZ"}, 1),
        ({"key": "я", "code": "KeyZ"}, 1),
        ({"key": "Process", "code": "KeyZ"}, 1),
        ({"key": "z", "code": "KeyY"}, 1),
        ({"key": "y", "code": "KeyZ"}, 0),
        ({"key": "z", "code": "KeyZ", "ctrlKey": True}, 1),
        ({"key": "я", "code": "KeyZ", "metaKey": True}, 1),
        ({"key": " ", "code": "Space", "ctrlKey": True}, 0),
        ({"key": " ", "code": "Space", "altKey": True}, 0),
    ]:
        before = table.step
        key_down(table, **event)
        assert before - table.step == undone, event


def test_shortcuts_leave_dialogs_and_text_fields_alone(table):
    table.play(617, steps=3).dialog("open")
    table.press("z", "Space", "p")
    expect(table.page.locator("#open-text")).to_have_value("z p")
    table.press("Tab", "z", "p", "Escape")
    assert table.step == 3
    expect(table.page.locator("dialog[open]")).to_have_count(0)


def test_a_setting_turns_the_letter_keys_off(table):
    table.play(617, steps=3).dialog("settings").get_by_label("Letter keys").uncheck()
    table.press("Escape", "z", "p", "Space")
    assert table.step == 4


@pytest.mark.wide
@pytest.mark.parametrize("resume", ["p", "Space", "Enter", "Escape"])
def test_pause_blocks_play_and_keeps_the_held_card(table, resume):
    table.play(617, steps=3).press("p", "z")
    table.pile(table.layout()["held"][0]).click(force=True)
    expect(table.page.locator("#paused")).to_be_visible()
    table.press(resume)
    expect(table.page.locator("#paused")).to_be_hidden()
    table.expect_layout(617, step=3)
    assert table.focus == "controls"


def test_after_resuming_by_keyboard_space_plays_on(table):
    table.play(617, steps=3).press("Tab", "Tab", "Tab", "Tab", "Space")
    expect(table.page.locator("#paused")).to_be_visible()
    assert table.space(2).step == 4


def test_letter_keys_are_offered_only_where_there_is_a_keyboard(phone):
    letter_keys = phone.visit().dialog("settings").get_by_label("Letter keys")
    expect(letter_keys).to_be_hidden()
    phone.press("Tab")
    expect(letter_keys).to_be_visible()


def test_enter_plays_on_after_the_mouse_has_closed_a_dialog_or_opened_a_context_menu(table):
    table.play(617, steps=0).page.click("#rule")
    table.button("Close").click()
    assert table.press("Enter").step == 1
    table.message.click(button="right")
    assert table.press("Enter").step == 2
    expect(table.page.locator("dialog[open]")).to_have_count(0)


def test_the_hint_names_the_keys_that_work_and_n_deals_only_on_the_result(table):
    def expect_hint(*keys):
        expect(table.page.locator("#keys > :visible")).to_have_text(list(keys))

    table.visit(617, "one-restart").until_stocked()
    expect_hint("Space start")
    assert table.press("n", "Space", "Space", "n").deal == 617
    expect_hint("Space reveal or place", "Z undo", "P pause")
    table.advance(67)
    expect_hint("Space restart", "Z undo", "P pause")
    table.finish().press("Space", "Enter", "Control+n")
    expect_hint("N new deal", "Z undo")
    assert (table.press("N").deal != 617, table.step) == (True, 0)


def test_ctrl_z_and_command_z_undo_even_with_the_letter_keys_off(table):
    table.choose(letter_keys=False).play(617).press("n", "z", "Control+Shift+z", "Control+Alt+z")
    table.expect_layout(617)
    assert table.press("Control+z", "Meta+z").step == 66


@pytest.mark.parametrize("chooses", [True, False])
def test_space_starts_the_game_after_a_rule_is_chosen_by_keyboard(table, chooses):
    table.visit(617).button("Settings").press("Enter")
    table.page.locator("#settings [value=classic]").press("ArrowDown" if chooses else "Shift")
    expect(table.page.locator("#rule")).to_contain_text("One restart" if chooses else "Classic")
    table.press("Escape").until_history_is_still().space()
    expect(table.page.locator("#reveal" if chooses else "#settings")).to_be_visible()
