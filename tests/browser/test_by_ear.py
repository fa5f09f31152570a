"""Read aloud, and what a screen reader announces."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.voices import DEVICE_VOICES, spoken

LISTEN = """() => {
  window.heard = [];
  const listener = new MutationObserver((changes) => changes.forEach(({ addedNodes }) =>
    addedNodes.forEach((node) => heard.push(node.data))));
  for (const region of document.querySelectorAll("[role=status], [role=alert], [aria-live]")) {
    listener.observe(region, { childList: true, subtree: true });
  }
  addEventListener("focusin", ({ target }) => heard.push(`focus on ${target.id}`));
}"""


@pytest.mark.parametrize(
    ("language", "card", "result"),
    [
        (
            "en",
            "King of spades goes to the centre.",
            "An early stop: 48 cards left. 4 of 52 sorted.",
        ),
        (
            "ja",
            "スペードのキングは、中央に置きます。",
            "残り48枚で早くも終了。52枚中4枚置きました。",
        ),
    ],
)
def test_each_card_and_the_result_are_read_aloud_and_interrupt_the_previous_speech(
    table, language, card, result
):
    table.page.add_init_script(f"{DEVICE_VOICES}; install()")
    table.play(122874, steps=4, language=language)
    assert spoken(table) == []
    table.dialog("settings").locator("[name=voice]").check()
    # A browser would refuse to speak before the first press.
    assert spoken(table.reload()) == []
    said = spoken(table.space(2), until=card)
    assert (said[0] is not None, said[-2:]) == (True, [None, f"{language}: {card}"])
    said = spoken(table.finish(), until=result)
    assert (said[-2:], said.count(said[-1])) == ([None, f"{language}: {result}"], 1)


def test_a_wins_heading_is_read_aloud_with_a_single_full_stop(table):
    table.page.add_init_script(f"{DEVICE_VOICES}; install()")
    said = spoken(table.choose(voice=True).play(12), until="sorted.")
    assert said[-1] == "en: The clock is complete. 52 of 52 sorted."


def test_the_devices_speech_is_left_alone_while_read_aloud_is_off(table):
    table.page.add_init_script(f"{DEVICE_VOICES}; install()")
    assert spoken(table.play(617, steps=2).turn_on("Sound")) == []


def test_the_setting_says_when_there_is_no_voice_until_one_arrives(table):
    table.page.add_init_script(DEVICE_VOICES)
    settings = table.play(617, steps=0).dialog("settings")
    settings.get_by_label("Read aloud").check()
    expect(settings.get_by_text("no English voice")).to_be_visible()
    table.page.evaluate("() => install()")
    expect(settings.get_by_text("no English voice")).to_be_hidden()
    assert spoken(table.press("Escape").space(), until="Four of hearts")[-1].startswith("en: ")
    table.dialog("settings").get_by_label("Read aloud").uncheck()
    assert set(spoken(table.press("Escape").space())) == {None}


def test_each_dialog_announces_its_title(table):
    table.play(617, steps=1).page.evaluate(LISTEN)
    for key, title in [("p", "Paused"), ("Enter", "Menu")]:
        table.page.focus("#open-menu")
        table.press(key).page.wait_for_function("(title) => heard.includes(title)", arg=title)
        table.press("Escape")


def test_a_dialog_that_opens_on_a_text_field_leaves_its_title_to_the_screen_reader(table):
    table.play(617, steps=1).page.clock.install()
    table.page.evaluate(LISTEN)
    table.dialog("open")
    table.page.clock.run_for(1000)
    table.press("Escape").dialog("calendar")
    table.page.wait_for_function("() => heard.includes('Calendar')")
    assert "Choose a deal" not in table.page.evaluate("() => heard")


def test_each_press_is_announced_in_one_piece_and_moves_no_focus(table):
    table.play(12, steps=8).page.evaluate(LISTEN)
    table.space(2).press("z", "Escape")
    assert table.page.evaluate("() => heard") == [
        "Queen of diamonds goes to twelve o'clock.",
        "Next, reveal a card at twelve o'clock.",
        "Undone. Queen of diamonds goes to twelve o'clock.",
        "Put back. Next, reveal a card at four o'clock.",
    ]
    # After the last action the screen reader reads the focused heading, so there is no message.
    heard = table.finish().page.evaluate("() => heard")
    assert (len(heard), [line for line in heard if "focus" in line]) == (
        4 + 96,
        ["focus on result-heading"],
    )
    expect(table.page.locator(":focus")).to_have_accessible_description(
        re.compile("52 of 52 sorted")
    )


def test_the_voice_stops_when_the_page_is_hidden(table):
    table.page.add_init_script(f"{DEVICE_VOICES}; install()")
    spoken(table.choose(voice=True).play(617, steps=0).space(), until="Four of hearts")
    table.hide()
    assert spoken(table) == [None]
