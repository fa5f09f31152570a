"""Learn the time, in a browser. tests/page covers its arithmetic, wording and simulated pupils."""

import json
import subprocess
from io import BytesIO

import pytest
import segno
from PIL import Image
from playwright.sync_api import expect

from tests.support.child import Child, Time
from tests.support.command import sql
from tests.support.course import course_page
from tests.support.scenes import a_round_with_slips
from tests.support.table import Table, centre
from tests.support.thumbs import Thumbs
from tests.support.voices import DEVICE_VOICES, spoken
from tools.server import ROOT, Server

STORED = "() => ({ ...localStorage })"


@pytest.fixture
def child(new_table):
    return Child(new_table(size=(1024, 768)))


@pytest.fixture
def on_a_phone(phone):
    return Child(phone)


def test_a_round_of_single_minutes_can_be_answered_from_screenshots_of_the_hands(child):
    child.open("read_clock=1&minutes=1&deal=617")
    child.give(child.asked().off_by(minutes=1))
    child.answer(12)
    expect(child.page.get_by_role("heading", name="Well done!")).to_be_focused()
    expect(child.page.locator("#clocks").get_by_role("img")).to_have_count(12)
    expect(child.page.get_by_role("img", name="in gold")).to_have_count(11)
    child.button("Next: Set the clock").click()
    expect(child.button("Check")).to_be_visible()
    assert child.page.url.endswith("/en/learn?set_clock=1&minutes=60&deal=617")


def test_four_rounds_complete_the_deal_and_leave_nothing_behind(new_table, tmp_path):
    with Server(tmp_path) as server:
        child = Child(new_table(server.url)).open("find_hour=1&deal=89353")
        for _ in range(3):
            child.answer(12).button("More").click()
        expect(child.answer(12).page.get_by_role("heading", level=2)).to_have_text(
            "The clock is complete!"
        )
        expect(child.page.locator("#piles .face")).to_have_count(48)
        child.button("More").click()
        child.expect_answered(0)
        assert (child.page.context.cookies(), child.page.evaluate(STORED)) == ([], {})
    for table in ("players", "browsers", "games"):
        assert sql(server.database, f"SELECT count(*) FROM {table}") == [(0,)]


def test_a_lesson_changes_nothing_of_the_games_save(table):
    table.play(617, steps=5).until_saved(617, 5)
    table.until_stocked().go_to(f"{table.url}/en/how-to-play")
    before = table.page.evaluate(STORED), table.api("/player")
    Child(table).open("set_clock=1&minutes=5&large_print=1&voice=1&deal=617").answer(12)
    assert (table.page.evaluate(STORED), table.api("/player")) == before


def test_a_reload_continues_the_lesson_while_a_new_tab_and_start_again_restart_it(child):
    first = child.open("read_clock=1&minutes=5&deal=617").asked()
    third = child.answer(2).asked()
    child.page.reload()
    assert (child.ready().answered, child.asked()) == (2, third)
    other = child.table.new_tab()
    other.go_to(child.page.url)
    assert (Child(other).ready().answered, Child(other).hands()) == (0, first)
    child.button("Start again").click()
    child.expect_answered(0)
    assert child.asked() == first
    child.wait(400)
    child.button("Go back").click()
    assert (child.answered, child.asked()) == (2, third)


def test_a_reload_ignores_progress_that_an_older_release_kept_in_the_tab(child):
    child.open("free_clock=1")
    older = {"kept": {"setting": {"time": {"hour": 4, "minute": 30}, "lit": "hour"}}}
    child.page.evaluate("(state) => history.replaceState(state, '')", older)
    child.page.reload()
    assert child.ready().hands() == Time(10, 0)


def test_reopening_the_same_url_in_a_tab_starts_at_the_first_card(child):
    # Child.open is avoided, because Playwright's fake timers hide the navigation's type.
    page, address = child.page, f"{child.table.url}/en/learn?find_hour=1&deal=617"
    page.goto(address)
    child.expect_answered(0)
    page.get_by_role("button", name="4", exact=True).press("Enter")
    child.expect_answered(1)
    page.reload()
    child.expect_answered(1)
    page.goto(address)
    child.expect_answered(0)


@pytest.mark.parametrize("query", ["read_clock=1", "set_clock=1"])
def test_a_reload_keeps_the_part_of_the_answer_that_was_right(child, query):
    child.open(f"{query}&minutes=15&deal=617").give(Time(4, 30))
    child.page.reload()
    expect(child.ready().message).to_contain_text("The hour is right!")
    if "set_clock" in query:
        assert child.hands() == Time(4, 30)
        child.tap(90, 0.72)
        child.button("Check").click()
    else:
        expect(child.page.locator("#question")).to_contain_text("4:30")
        child.press("15")
    expect(child.message).to_contain_text("Yes!")


def test_a_round_with_many_mistakes_offers_those_questions_again_and_they_turn_gold(child):
    a_round_with_slips(child.open("find_hour=1&deal=617"))
    gold, leading = (
        child.page.get_by_role("img", name="in gold"),
        child.page.locator("#round .primary"),
    )
    expect(gold).to_have_count(7)
    expect(child.button("Next")).to_be_hidden()
    expect(leading).to_have_text("Try again")
    expect(child.page.get_by_text("Gold means right first time.")).to_be_visible()
    picture = Image.open(BytesIO(leading.locator("svg").screenshot())).convert("RGB")
    assert min(picture.getpixel((picture.width // 2, picture.height * 7 // 10))) > 220
    leading.click()
    child.wait(400)
    child.answer(5)
    expect(gold).to_have_count(12)
    expect(leading).to_have_text("More")
    expect(child.page.locator("#piles .face")).to_have_count(12)


def lit(child):
    """Returns which of the things that the help can highlight are yellow in a screenshot."""
    picture = Image.open(BytesIO(child.page.screenshot())).convert("RGB")
    key = child.page.locator("#keys button").nth(3).bounding_box()
    spots = {
        "short hand": child.spot(127.5 + 17, 0.25),
        "long hand": child.spot(90 - 12, 0.25),
        "numeral": child.spot(129, 0.72),
        "key": (key["x"] + 8, key["y"] + key["height"] / 2),
    }
    colours = {name: picture.getpixel(spot) for name, spot in spots.items()}
    return {name for name, (red, green, blue) in colours.items() if min(red, green) > blue + 100}


def test_read_the_clock_explains_each_mistake_and_each_stage_of_help_is_visible(child):
    child.open("read_clock=1&minutes=15&deal=617")
    assert (child.asked(), lit(child)) == (Time(4, 15), set())
    expect(child.message).to_contain_text("passed 4, on its way to 5. The long hand points to 3.")
    child.give(Time(3, 30))
    expect(child.message).to_contain_text("That was the long hand.")
    assert lit(child) == {"short hand"}
    child.give(Time(5, 30))
    expect(child.message).to_contain_text("The short hand has passed 4.")
    assert lit(child) == {"short hand", "numeral"}
    child.give(Time(5, 45))
    expect(child.page.locator("#fives text")).to_have_text(["0", "5", "10", "15"])
    assert child.hands() == Time(4, 0)
    child.wait(5000)
    assert (child.hands(), child.answered) == (Time(4, 15), 0)
    child.give(Time(5, 15))
    assert lit(child) == {"short hand", "numeral", "key"}
    child.press("4")
    expect(child.message).to_contain_text("Yes! It is quarter past four.")
    expect(child.page.get_by_role("img", name="Four of hearts")).to_be_visible()


def test_one_digit_of_minutes_is_shown_with_a_leading_zero(child):
    child.open("read_clock=1&minutes=1&deal=617").press("4", "5")
    expect(child.page.locator("#answer")).to_have_text("4:05")
    child.button("Check").click()
    expect(child.page.locator("#given")).to_have_text("4:05")


def test_the_keys_of_half_past_have_their_words(child):
    child.open("read_clock=1&minutes=30&deal=617").press("4")
    keys = child.page.locator("#keys").get_by_role("button")
    expect(keys).to_have_text(["00 o'clock", "30 half past"])


def test_digits_can_be_typed_and_taken_back(child):
    child.open("read_clock=1&minutes=5&deal=617").press("9")
    child.button("Take back").click()
    child.table.press("8", "Backspace")
    expect(child.page.locator("#answer")).to_have_text(":")
    child.answer(12, lambda time: child.page.keyboard.type(f"{time.hour}:{time.minute:02}\n"))
    expect(child.page.get_by_role("img", name="in gold")).to_have_count(12)


def test_a_typed_answer_is_shown_and_is_marked_only_at_enter(child):
    assert child.open("read_clock=1&minutes=15&deal=38").asked() == Time(3, 45)
    child.page.keyboard.type("315")
    expect(child.page.locator("#answer")).to_have_text("3:15")
    expect(child.message).to_contain_text("What time is it?")
    child.page.keyboard.type("\n\n")
    expect(child.message).to_contain_text("The hour is right! Look at the long blue hand.")
    child.page.keyboard.type("345\n")
    expect(child.message).to_contain_text("Yes!")


def test_the_number_row_of_an_azerty_keyboard_needs_no_shift(child):
    keyboard = child.page.context.new_cdp_session(child.open("read_clock=1&minutes=5").page)
    for key, code in [("&", "Digit1"), ("à", "Digit0"), (":", "Period"), ("(", "Digit5")]:
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    expect(child.page.locator("#answer")).to_have_text("10:05")


def test_a_double_tap_does_not_press_the_key_that_comes_under_it(child):
    child.open("read_clock=1&minutes=5&deal=617").button("4").dblclick()
    expect(child.page.locator("#answer")).to_have_text("4:")


def test_a_double_tap_on_start_answers_nothing(new_table):
    child = Child(new_table(size=(820, 1180), has_touch=True)).open("deal=617")
    start, thumbs = centre(child.button("Start")), Thumbs(child.table)
    thumbs.tap(*start)
    child.expect_answered(0)
    child.wait(150)
    thumbs.tap(*start)
    expect(child.message).to_have_text("Where is 4? Tap it on the clock.")
    child.wait(400)
    thumbs.tap(*start)
    expect(child.message).to_contain_text("That is")


def test_the_focus_begins_on_a_toolbar_so_that_a_screen_reader_passes_digits_through(child):
    child.open("read_clock=1&minutes=15&deal=617")
    expect(child.page.get_by_role("toolbar", name="Read the clock")).to_be_focused()


def test_the_hour_is_found_by_a_thumb_on_its_pile_or_by_keys(on_a_phone):
    child = on_a_phone.open("find_hour=1&bare_clock=1&deal=617")
    expect(child.page.locator("[data-hour] text:visible")).to_have_text(["3", "6", "9", "12"])
    Thumbs(child.table).tap(*child.spot(155, 1.15))
    expect(child.message).to_have_text("That is 5. Look for 4.")
    child.table.press(*["ArrowRight"] * 4, "Enter")
    child.wait(2000)
    assert (child.answered, child.hands()) == (1, Time(4, 0))


@pytest.mark.parametrize("size", [(320, 568), (844, 340), (820, 1180), (1024, 768)], ids=str)
@pytest.mark.wide
def test_the_face_is_a_circle_and_the_keys_are_the_largest_buttons(new_table, size):
    child = Child(new_table(size=size)).open("read_clock=1&minutes=5&voice=1&large_print=1")
    face = child.face.bounding_box()
    assert face["width"] == pytest.approx(face["height"], abs=0.5)
    keys, others = (
        [button.bounding_box() for button in child.page.locator(selector).all()]
        for selector in ("#keys button", "#question button:visible, #bar button:visible")
    )
    assert min(min(key["width"], key["height"]) for key in keys) >= 44
    areas = [[box["width"] * box["height"] for box in boxes] for boxes in (keys, others)]
    assert min(areas[0]) > max(areas[1])
    assert child.page.evaluate("() => document.documentElement.scrollHeight") <= size[1]


def test_read_aloud_speaks_the_first_question_and_repeats_it_with_the_help(child):
    child.page.add_init_script(f"{DEVICE_VOICES}; install()")
    child.open("set_clock=1&minutes=15&deal=617&voice=1").table.press("Shift")
    child.wait(100)
    assert spoken(child.table)[-1] == "en: Make it quarter past four."
    child.give(Time(2, 15))
    child.button("Say it again").click()
    child.wait(100)
    assert (
        spoken(child.table)[-1]
        == "en: Make it quarter past four. Put the short red hand just past 4."
    )
    child.page.evaluate("() => dispatchEvent(new Event('pagehide'))")
    assert spoken(child.table) == [None]


def test_say_it_again_is_there_only_once_there_is_a_voice(child):
    child.page.add_init_script(DEVICE_VOICES)
    expect(child.open("read_clock=1&voice=1").button("Say it again")).to_be_hidden()
    child.page.evaluate("install()")
    expect(child.button("Say it again")).to_be_visible()


def test_the_options_survive_the_chooser_and_a_change_of_language(child):
    page = child.open("set_clock=1&minutes=15&bare_clock=1&large_print=1&deal=617").page
    child.button("Choose a lesson").click()
    expect(page.get_by_role("radio", name="Set the clock")).to_be_checked()
    page.get_by_role("link", name="にほんご").click()
    child.button("はじめる").click()
    query = "set_clock=1&minutes=15&bare_clock=1&large_print=1&deal=617"
    expect(page).to_have_url(f"{child.table.url}/ja/learn?{query}")


@pytest.mark.parametrize("where", ["Settings", "address"])
def test_the_lesson_inherits_large_print_from_the_game(table, where):
    table.go_to(f"{table.url}/en/{'?large_print=1' if where == 'address' else ''}")
    if where == "Settings":
        table.ready().button("Large print").click()
    table.dialog("menu").get_by_role("link", name="Learn the time").click()
    expect(table.page.get_by_role("checkbox", name="Large print")).to_be_checked()


def test_the_chooser_starts_a_lesson_and_preselects_it_at_the_next_visit(child):
    page = child.open("").page
    page.get_by_label("Set the clock").check()
    page.get_by_label("Quarters").check()
    child.button("Start").click()
    expect(child.button("Check")).to_be_visible()
    assert page.url.endswith("/en/learn?set_clock=1&minutes=15")
    page.go_back()
    expect(page.get_by_label("Quarters")).to_be_checked()
    page.goto(f"{child.table.url}/ja/learn")
    expect(page.locator("#chooser :checked")).to_have_count(2)
    expect(page.get_by_label("はりを あわせる")).to_be_checked()


def test_an_activity_in_an_older_releases_settings_is_preselected_even_after_playing(table):
    saved = json.loads((ROOT / "tests/released/v4/browser-save.json").read_bytes())
    table.go_to(f"{table.url}/en/how-to-play")
    table.page.evaluate("(saved) => Object.assign(localStorage, saved)", saved)
    table.play(12, steps=3).until_saved(12, 3)
    table.dialog("menu").get_by_role("link", name="Learn the time").click()
    expect(table.page.get_by_label("Read the clock")).to_be_checked()


def test_a_class_link_has_a_large_qr_code_that_prints_on_one_page(child):
    page = child.open("deal=617&large_print=1").page
    page.get_by_label("Half past").check()
    child.button("A link for a class").click()
    address = f"{child.table.url}/en/learn?read_clock=1&minutes=30&large_print=1&deal=617"
    expect(page.get_by_text(address)).to_be_visible()
    squares = segno.make(address, micro=False).matrix
    drawn = [(x, y) for y, row in enumerate(squares) for x, dark in enumerate(row) if dark]
    path = "".join(f"M{x} {y}h1v1h-1Z" for x, y in drawn)
    expect(page.locator(".qr path")).to_have_attribute("d", path)
    assert page.locator(".qr").bounding_box()["height"] >= 0.7 * 768
    child.button("Copy link").click()
    expect(page.locator("#class-note")).to_contain_text("The link is")
    for paper in ("A4", "Letter"):
        pages, text = printed(page, format=paper)
        assert (pages, "The link is" in text, "Start" in text) == (1, False, False)


def printed(page, **paper):
    """Prints the page to PDF, and returns the number of sheets and their text."""
    pdf = page.pdf(**paper)
    text = subprocess.run(["pdftotext", "-", "-"], input=pdf, capture_output=True, check=True)
    return pdf.count(b"/Type /Page\n"), text.stdout.decode()


@pytest.mark.parametrize("activity", ["find_hour", "read_clock", "set_clock", "free_clock"])
def test_an_activity_prints_its_clock_on_one_page_with_no_buttons(child, activity):
    page = child.open(f"{activity}=1&deal=617").page
    for landscape in (False, True):
        pages, text = printed(page, format="A4", landscape=landscape)
        assert pages == 1
        assert {str(hour) for hour in range(1, 13)} <= set(text.split())
        assert not {"Check", "Hide", "again"} & set(text.split())


@pytest.mark.parametrize("qr_request", ["is answered", "fails", "is still waiting"])
def test_the_teachers_own_page_starts_the_same_lesson_as_the_class_link(child, qr_request):
    page = child.open("minutes=15").page
    if qr_request != "is answered":
        page.route("**/qr-codes", lambda route: route.abort() if qr_request == "fails" else None)
    child.button("A link for a class").click()
    expect(page.get_by_label("Give everyone the same times")).to_be_checked()
    if qr_request == "is answered":
        expect(page.locator("#class-qr path")).to_be_visible()
    expect(page.locator("#class-address")).to_contain_text("read_clock=1&minutes=15&deal=")
    link = page.locator("#class-address").text_content()
    child.button("Close").click()
    child.button("Start").click()
    expect(page).to_have_url(link)


def test_after_one_visit_it_opens_offline(new_table, tmp_path):
    with Server(tmp_path) as server:
        table = new_table(server.url, service_workers="allow")
        table.go_to(f"{server.url}/en/learn?read_clock=1&deal=617")
        table.page.wait_for_function("() => navigator.serviceWorker.controller")
    for query in ("read_clock=1&deal=617", "set_clock=1&minutes=5"):
        tab = table.new_tab()
        tab.go_to(f"{server.url}/en/learn?{query}")
        Child(tab).expect_answered(0)


@pytest.fixture
def course(server):
    with course_page(server.url) as url:
        yield url


BLOCK_STORAGE = """
  const refuse = { get() { throw new DOMException("Blocked", "SecurityError") } };
  for (const name of ["localStorage", "sessionStorage", "caches"]) {
    Object.defineProperty(window, name, refuse);
  }
  Object.defineProperty(navigator, "serviceWorker", refuse);
"""


@pytest.mark.parametrize("frame", ["plain", "sandboxed"])
def test_it_works_in_another_sites_frame_with_storage_blocked(new_table, course, frame):
    page = new_table(service_workers="allow").page
    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{course}/{frame}/en/learn")
    child = Child(Table(page, course), page.frame_locator("iframe")).ready()
    child.button("Start").click()
    hour = child.ready().asked().hour
    child.scope.get_by_role("button", name=str(hour), exact=True).press("Enter")
    child.expect_answered(1)


def test_in_a_frame_the_end_of_a_round_leaves_the_focus_with_the_course(new_table, course):
    page = new_table().page
    page.clock.install()
    page.goto(f"{course}/plain/en/learn?find_hour=1&deal=617")
    child = Child(Table(page, course), page.frame_locator("iframe"))
    child.query = "find_hour"
    for answered in range(12):
        child.expect_answered(answered)
        child.scope.get_by_role("button", name=str(child.asked().hour), exact=True).press("Enter")
        page.get_by_role("textbox").focus()
        child.wait(2000)
    expect(child.scope.get_by_role("heading", name="Well done!")).to_be_visible()
    expect(page.get_by_role("textbox")).to_be_focused()


@pytest.mark.parametrize("path", ["en/", "en/how-to-play"])
def test_the_games_own_pages_refuse_to_be_framed(browser, course, path):
    with browser.new_page() as page:
        page.goto(f"{course}/plain/{path}")
        assert page.frames[1].url.startswith("chrome-error:")


def test_every_wrong_answer_has_new_words_for_a_screen_reader(table):
    child = Child(table).open("read_clock=1&minutes=15&deal=617")
    too_soon, heard = child.asked().off_by(hours=1), set()
    for _ in range(5):
        child.give(too_soon)
        heard.add(child.message.text_content())
    assert len(heard) == 5
