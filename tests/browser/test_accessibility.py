import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from app.web.texts import catalogue
from tests.support.scenes import ON_THE_TABLE
from tests.support.seeing import contrast, faults_on, luminance
from tests.support.table import CHRISTMAS

TAGS = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"]


def assert_no_violation(page):
    page.evaluate("() => document.getAnimations().forEach((animation) => animation.finish())")
    results = Axe().run(page, options={"runOnly": TAGS, "resultTypes": ["violations"]})
    assert results.violations_count == 0, results.generate_report()


@pytest.fixture(params=[("light", "en", (1280, 720)), ("dark", "ja", (390, 664))], ids=str)
def themed(request, new_table):
    scheme, language, size = request.param
    return new_table(size=size, color_scheme=scheme), language


@pytest.mark.wide
def test_axe_finds_nothing_in_any_phase(themed):
    table, language = themed
    assert_no_violation(table.visit(617, "one-restart", language).page)
    for keys in (["Space", "Space"], ["p"]):
        assert_no_violation(table.press(*keys).page)
    assert_no_violation(table.advance(68).page)
    assert_no_violation(table.finish().page)
    expect(table.result).to_be_visible()
    assert_no_violation(table.play(12, language=language).page)
    assert_no_violation(table.play(1, steps=3).visit(12, language=language).page)


@pytest.mark.sweep
def test_axe_finds_nothing_in_any_dialog_and_each_returns_the_focus(themed):
    table, language = themed
    days = ({"deal": day, "origin": "daily"} for day in range(20261201, 20261207))
    table.give(*days).page.clock.set_fixed_time(CHRISTMAS)
    table.play(617, language=language).expect_finished(7)
    names = table.page.eval_on_selector_all(
        "dialog:not(#paused, #share, #code, #link, #confirm)",
        "(all) => all.map((d) => d.id)",
    )
    assert len(names) == 7
    table.press("Tab")
    for name in names:
        opener = table.page.locator(f"main [data-opens={name}]:visible")
        if opener.count():
            opener.press("Enter")
        else:
            opener = table.page.locator("#open-menu")
            table.dialog(name)
        table.page.wait_for_selector("#history li" if name == "records" else f"#{name}:modal")
        assert_no_violation(table.page)
        table.press("Escape")
        expect(opener).to_be_focused()


def test_axe_finds_nothing_where_a_link_must_be_copied_by_hand(themed):
    table, language = themed
    table.page.add_init_script("delete Navigator.prototype.share")
    table.page.add_init_script("delete Navigator.prototype.clipboard")
    table.visit(617, language=language).page.click("#open-menu")
    table.page.click("[data-shares=deal]")
    table.page.wait_for_selector("#share:modal")
    assert_no_violation(table.page)


@pytest.mark.wide
def test_axe_finds_nothing_while_linking(themed):
    table, language = themed
    table.visit(language=language)
    for name, part in {"code": "#qr", "link": "#link-text"}.items():
        table.dialog("data").locator(f"[data-opens={name}]").click()
        table.page.wait_for_selector(part)
        assert_no_violation(table.page)
        table.press("Escape")


def test_axe_finds_nothing_on_the_other_pages(themed):
    table, language = themed
    for path in ("how-to-play", "?deal=x", "missing"):
        table.go_to(f"{table.url}/{language}/{path}")
        assert_no_violation(table.page)


def test_the_guide_is_readable_without_javascript(new_table):
    table = new_table(java_script_enabled=False)
    table.go_to(f"{table.url}/en/")
    table.page.get_by_role("link", name="How to play").click()
    expect(table.page.get_by_role("heading", level=2)).to_have_count(10)
    expect(table.page.locator(".layout .cover").first).to_be_visible()


def test_each_piles_counts_can_be_read(table):
    table.play(12, steps=69)
    expect(table.page.get_by_role("img", name="Pile of")).to_have_count(13)
    expect(table.held).to_have_accessible_name("In hand: Ten of diamonds")
    tens = "Pile of tens at ten o'clock: 1 face down, "
    expect(table.pile("T")).to_have_accessible_name(f"{tens}3 sorted. Place here.")
    table.space()
    expect(table.pile("T")).to_have_accessible_name(
        f"{tens}4 sorted. Complete group. Reveal from here."
    )


# Each outline or mark, with the background that it must contrast with, as "selector|property".
MARKS = [
    ("[data-left] .thin|stroke", "#felt stop|stopColor"),
    ("[data-target] .outline|stroke", "#felt stop|stopColor"),
    ("[data-target] .mark|fill", "[data-target] .mark|stroke"),
]


def paint(table, selector):
    part, name = selector.split("|")
    colour = table.page.eval_on_selector(part, f"(each) => getComputedStyle(each).{name}")
    return [int(channel) for channel in re.findall(r"\d+", colour)[:3]]


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_the_outlines_stand_out_by_lightness_in_every_look(new_table, color_scheme):
    table = new_table(color_scheme=color_scheme).play(12, steps=73)
    for look in catalogue("en")["look"]:
        table.page.evaluate("(look) => (document.documentElement.dataset.look = look)", look)
        for mark, ground in MARKS:
            assert contrast(paint(table, mark), paint(table, ground)) >= 3, (look, mark)


@pytest.mark.parametrize("color_scheme", ["light", "dark"])
def test_the_table_can_be_seen_with_forced_colours(new_table, color_scheme):
    table = new_table(color_scheme=color_scheme, forced_colors="active").play(12, steps=73)
    for mark, ground in [
        *MARKS,
        ("[data-hand=hour]|fill", ".dial-face|fill"),
        (".count|fill", ".plate|fill"),
        (".numeral:not([data-complete]) text|fill", "#chapter|fill"),
        (".crown|stroke", "#kings rect|fill"),
    ]:
        assert contrast(paint(table, mark), paint(table, ground)) >= 3, mark


def test_chromes_automatic_dark_mode_leaves_the_light_colours_alone(new_table):
    table = new_table(color_scheme="dark").choose(theme="light").play(617, steps=1)
    devtools = table.page.context.new_cdp_session(table.page)
    devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert faults_on(table.page, ON_THE_TABLE) == []
    table.open_from("data", "Show a code").page.wait_for_selector("#qr")
    assert faults_on(table.page) == []


def test_the_cards_do_not_glare_in_the_dark(new_table):
    table = new_table(color_scheme="dark").play(12, steps=3)
    assert luminance(paint(table, ".face .paper|fill")) < 0.75
