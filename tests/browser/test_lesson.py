"""Learn the time, as a child plays it. tests/page/lesson.test.js has its sums and words."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
import segno
from playwright.sync_api import expect

from tests.support.child import Child, Time
from tests.support.command import sql
from tests.support.table import Table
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


def test_a_round_of_single_minutes_is_read_from_the_painted_hands_alone(child):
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
        expect(child.page.locator("#piles .face")).to_have_count(52)
        child.button("More").click()
        child.expect_answered(0)
        assert (child.page.context.cookies(), child.page.evaluate(STORED)) == ([], {})
    for table in ("players", "browsers", "games"):
        assert sql(server.database, f"SELECT count(*) FROM {table}") == [(0,)]


def test_a_lesson_changes_nothing_of_the_games_save(table):
    table.play(617, steps=5).until_saved(617, 5)
    table.until_stocked().page.goto(f"{table.url}/en/how-to-play")
    before = table.page.evaluate(STORED), table.api("/player")
    Child(table).open("set_clock=1&minutes=5&large_print=1&voice=1&deal=617").answer(12)
    assert (table.page.evaluate(STORED), table.api("/player")) == before


def test_a_reload_continues_a_new_tab_begins_and_so_does_start_again(child):
    first = child.open("read_clock=1&minutes=5&deal=617").asked()
    third = child.answer(2).asked()
    child.page.reload()
    assert (child.ready().answered, child.asked()) == (2, third)
    other = child.table.new_tab()
    other.page.goto(child.page.url)
    assert (Child(other).ready().answered, Child(other).hands()) == (0, first)
    child.button("Start again").click()
    child.expect_answered(0)
    assert child.asked() == first


def test_reading_names_each_slip_and_helps_in_stages(child):
    child.open("read_clock=1&minutes=15&deal=617")
    assert child.asked() == Time(4, 15)
    expect(child.message).to_contain_text("between 4 and 5. The long hand points to 3.")
    child.give(Time(3, 30))
    expect(child.message).to_contain_text("That is the long hand.")
    expect(child.page.locator("#wedge")).to_be_hidden()
    child.give(Time(5, 15))
    expect(child.message).to_contain_text("It is not five o'clock yet.")
    expect(child.page.locator("#wedge")).to_be_visible()
    child.give(Time(4, 45))
    expect(child.page.locator("#fives text")).to_have_text(["0", "5", "10", "15"])
    assert child.hands() == Time(4, 0)
    child.wait(5000)
    assert (child.hands(), child.answered) == (Time(4, 15), 0)
    child.give(Time(4, 15))
    expect(child.message).to_contain_text("Yes! It is quarter past four.")
    expect(child.page.get_by_role("img", name="Four of hearts")).to_be_visible()


def test_figures_are_typed_and_a_slip_is_taken_back(child):
    child.open("read_clock=1&minutes=5&deal=617").press("9")
    child.button("Take back").click()
    child.table.press("8", "Backspace")
    expect(child.page.locator("#answer")).to_have_text(":")
    child.answer(12, lambda time: child.page.keyboard.type(f"{time.hour}:{time.minute:02}"))
    expect(child.page.get_by_role("img", name="in gold")).to_have_count(12)


def test_a_double_tap_does_not_press_the_key_that_comes_under_it(child):
    child.open("read_clock=1&minutes=5&deal=617").button("4").dblclick()
    expect(child.page.locator("#answer")).to_have_text("4:")


def test_a_finger_winds_the_long_hand_across_twelve_and_the_short_one_follows(on_a_phone):
    child = on_a_phone.open("set_clock=1&minutes=5&deal=617")
    thumbs = Thumbs(child.table)

    def drag(radius, *angles):
        for angle in angles:
            thumbs.press(1, *child.spot(angle, radius))
        thumbs.lift(1)
        return child.hands()

    assert drag(0.8, 4, -40, -88) == Time(11, 45)
    assert drag(0.8, -90, 0, 90, 180, 270, 360, 421) == Time(1, 10)
    assert drag(0.4, 35, 80, 130) == Time(4, 10)
    assert child.page.evaluate("() => scrollY") == 0


def test_the_arrow_keys_set_the_hands_and_a_screen_reader_is_told_where_they_are(child):
    child.open("set_clock=1&minutes=15&deal=617").table.press("ArrowLeft")
    expect(child.page.get_by_role("status").last).to_have_text("The long hand points to 9.")
    child.table.press("Shift+Tab")
    short = child.page.get_by_role("slider", name="Short hand")
    expect(short).to_be_focused()
    expect(short).to_have_attribute("aria-valuetext", "The short hand is between 11 and 12.")
    child.table.press("Shift+Tab", "ArrowUp", "ArrowUp", "Tab", *["ArrowRight"] * 4, "Enter")
    expect(child.message).to_contain_text("Yes! It is quarter past four.")


def test_the_focus_begins_where_a_screen_reader_lets_figures_through(child):
    child.open("read_clock=1&minutes=15&deal=617")
    expect(child.page.get_by_role("toolbar", name="Read the clock")).to_be_focused()


def test_after_the_hands_have_shown_the_way_the_child_still_sets_them(child):
    child.open("set_clock=1&minutes=15&deal=617")
    for _ in range(3):
        child.give(Time(9, 30))
    child.wait(4500)
    assert child.hands() == Time(4, 15)
    # Check does not judge hands that the child has not set.
    child.button("Check").click()
    child.wait(500)
    assert (child.hands(), child.answered) == (Time(4, 0), 0)
    expect(child.message).to_contain_text("Then you do it.")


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
        for selector in ("#keys button", "#question button:visible, #bar button")
    )
    assert min(min(key["width"], key["height"]) for key in keys) >= 44
    areas = [[box["width"] * box["height"] for box in boxes] for boxes in (keys, others)]
    assert min(areas[0]) > max(areas[1])
    assert child.page.evaluate("() => document.documentElement.scrollHeight") <= size[1]


def test_read_aloud_is_given_words_says_it_again_and_stops_when_the_page_is_left(child):
    child.page.add_init_script(f"{DEVICE_VOICES}; install()")
    child.open("set_clock=1&minutes=15&deal=617&voice=1").button("Say it again").click()
    child.wait(100)
    assert spoken(child.table)[-1] == "en: Move the hands to quarter past four."
    child.page.evaluate("() => dispatchEvent(new Event('pagehide'))")
    assert spoken(child.table) == [None]


def test_the_pictures_start_a_lesson_and_mark_it_at_the_next_visit(child):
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


def test_a_browser_that_had_an_activity_on_finds_it_marked_even_after_playing(table):
    saved = json.loads((ROOT / "tests/released/v4/browser-save.json").read_bytes())
    table.page.goto(f"{table.url}/en/how-to-play")
    table.page.evaluate("(saved) => Object.assign(localStorage, saved)", saved)
    table.play(12, steps=3).until_saved(12, 3)
    table.dialog("menu").get_by_role("link", name="Learn the time").click()
    expect(table.page.get_by_label("Read the clock")).to_be_checked()


def test_a_classs_link_is_a_large_code_that_prints_on_one_page(child):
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
    for paper in ("A4", "Letter"):
        assert page.pdf(format=paper).count(b"/Type /Page\n") == 1


def test_the_teachers_own_page_gets_the_classs_deal_and_the_addresss_level(child):
    page = child.open("minutes=15").page
    child.button("A link for a class").click()
    page.get_by_label("Give everyone the same times").check()
    expect(page.locator("#class-address")).to_contain_text("read_clock=1&minutes=15&deal=")
    link = page.locator("#class-address").text_content()
    child.button("Close").click()
    child.button("Start").click()
    expect(page).to_have_url(link)


def test_after_one_visit_it_opens_offline(new_table, tmp_path):
    with Server(tmp_path) as server:
        table = new_table(server.url, service_workers="allow")
        table.page.goto(f"{server.url}/en/learn?read_clock=1&deal=617")
        table.page.wait_for_function("() => navigator.serviceWorker.controller")
    for query in ("read_clock=1&deal=617", "set_clock=1&minutes=5"):
        tab = table.new_tab()
        tab.page.goto(f"{server.url}/en/learn?{query}")
        Child(tab).expect_answered(0)


@pytest.fixture
def course_page(server):
    """Another site, with a frame of whatever path its own address has."""

    class Page(BaseHTTPRequestHandler):
        def do_GET(self):
            sandbox, _, path = self.path[1:].partition("/")
            rights = 'sandbox="allow-scripts"' if sandbox == "sandboxed" else ""
            frame = f'<iframe {rights} width="1000" height="700" src="{server.url}/{path}">'
            self.send_response_only(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(frame.encode())

    with ThreadingHTTPServer(("127.0.0.1", 0), Page) as site:
        Thread(target=site.serve_forever, args=[0.02]).start()
        yield f"http://localhost:{site.server_port}"
        site.shutdown()


BLOCK_STORAGE = """
  const refuse = { get() { throw new DOMException("Blocked", "SecurityError") } };
  for (const name of ["localStorage", "sessionStorage", "caches"]) {
    Object.defineProperty(window, name, refuse);
  }
  Object.defineProperty(navigator, "serviceWorker", refuse);
"""


@pytest.mark.parametrize("frame", ["plain", "sandboxed"])
def test_it_works_in_another_sites_frame_with_storage_blocked(new_table, course_page, frame):
    page = new_table(service_workers="allow").page
    page.add_init_script(BLOCK_STORAGE)
    page.goto(f"{course_page}/{frame}/en/learn")
    child = Child(Table(page, course_page), page.frame_locator("iframe")).ready()
    child.button("Start").click()
    hour = child.ready().asked().hour
    child.scope.get_by_role("button", name=str(hour), exact=True).press("Enter")
    child.expect_answered(1)


@pytest.mark.parametrize("path", ["en/", "en/how-to-play"])
def test_the_games_own_pages_refuse_to_be_framed(browser, course_page, path):
    with browser.new_page() as page:
        page.goto(f"{course_page}/plain/{path}")
        assert page.frames[1].url.startswith("chrome-error:")


def test_every_wrong_answer_has_new_words_for_a_screen_reader(table):
    child = Child(table).open("read_clock=1&minutes=15&deal=617")
    too_soon, heard = child.asked().off_by(hours=1), set()
    for _ in range(5):
        child.give(too_soon)
        heard.add(child.message.text_content())
    assert len(heard) == 5
