import pytest
from playwright.sync_api import expect


def key_down(table, **event):
    script = "(event) => document.activeElement.dispatchEvent(new KeyboardEvent('keydown', event))"
    table.page.evaluate(script, event | {"bubbles": True, "cancelable": True})


def test_the_focus_follows_what_is_due_and_ends_one_tab_from_new_deal(table):
    table.visit(617, "one-restart")
    assert table.focus == "begin"
    assert [table.space().focus for _ in range(3)] == ["reveal", "place", "reveal"]
    assert table.advance(66).focus == "restart"
    assert table.finish().focus == "result-heading"
    table.press("Tab")
    expect(table.result.get_by_role("button", name="New deal")).to_be_focused()
    table.press("Tab", "Tab", "Tab", "Tab", "Enter")
    assert table.focus == "place"


def test_tab_reaches_every_button(table):
    table.play(617, steps=1).page.focus("#rule")
    reached = [table.press("Tab").focus for _ in range(6)]
    assert reached == ["new-deal", "open-menu", "undo", "reveal", "place", "pause"]


@pytest.mark.parametrize("key", ["Space", "Enter"])
def test_a_focused_button_is_activated_once(table, key):
    table.play(617, steps=0).press(key, key, key)
    assert table.step == 3
    table.press("Shift+Tab", "Shift+Tab", key, key)
    assert (table.step, table.focus) == (1, "undo")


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


def test_shortcuts_follow_the_layout_and_leave_combinations_alone(table):
    table.play(617, steps=20)
    for event, undone in [
        ({"key": "Z", "code": "KeyZ"}, 1),
        ({"key": "я", "code": "KeyZ"}, 1),
        ({"key": "Process", "code": "KeyZ"}, 1),
        ({"key": "z", "code": "KeyY"}, 1),
        ({"key": "y", "code": "KeyZ"}, 0),
        ({"key": "z", "code": "KeyZ", "ctrlKey": True}, 0),
        ({"key": "z", "code": "KeyZ", "metaKey": True}, 0),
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


@pytest.mark.parametrize("resume", ["p", "Space", "Enter", "Escape"])
def test_pause_blocks_play_and_keeps_the_held_card(table, resume):
    table.play(617, steps=3).press("p", "z")
    table.pile(table.layout()["held"][0]).click(force=True)
    expect(table.page.locator("#paused")).to_be_visible()
    table.press(resume)
    expect(table.page.locator("#paused")).to_be_hidden()
    table.expect_layout(617, step=3)
    assert table.focus == "place"


def test_after_resuming_by_keyboard_space_plays_on(table):
    table.play(617, steps=3).press("Tab", "Space")
    expect(table.page.locator("#paused")).to_be_visible()
    assert table.space(2).step == 4


def test_letter_keys_are_offered_only_where_there_is_a_keyboard(phone):
    letter_keys = phone.visit().dialog("settings").get_by_label("Letter keys")
    expect(letter_keys).to_be_hidden()
    phone.press("Tab")
    expect(letter_keys).to_be_visible()
