"""Each CSS selector must begin with its own component, so that no class leaks into another."""

import re

import pytest

from app import folders

SHEETS = folders.STATIC / "css"
# These two stylesheets apply to every component, so they are exempt.
FOR_EVERYTHING = {"tokens.css", "base.css"}
COMPONENTS = {
    "calendar.css": "#calendar #calendar-today #days",
    "card.css": "#back .face",
    "clock.css": "#chapter .dial .numeral",
    "cloth.css": "#cloth #clock #baize-shadow #minutes #maker #rays #kings #held "
    "#held-face #flights #turned-over",
    "controls.css": "#controls #keys .tile",
    "data.css": "#data-note #confirm #code-shown #code-letters #link-text",
    "details.css": "#details #map",
    "dialog-contents.css": "",
    "dialog-parts.css": ".dialog-head .dialog-body",
    "dialogs.css": "dialog #paused #resume",
    "hours.css": ".hours",
    "menu.css": "#menu",
    "open.css": "#open #open-deck",
    "pile.css": ".pile",
    "play.css": "",
    "reading.css": "#reading",
    "recent.css": "#recent",
    "records.css": "#records #records-figures #chart #chart-measure #history #history-pages",
    "result.css": "#result #result-heading #result-actions #result-reason #over-cloth #score",
    "screen.css": "#play #line #message #deal-name #progress #progress-bar "
    "#progress-made #save-mark #too-old",
    "settings.css": "#settings",
    "start.css": "#start",
}
# The lesson is another page, so it may use the game's names for components of its own.
LESSONS_COMPONENTS = {
    "lesson.css": "",
    "lesson/chooser.css": "#chooser",
    "lesson/class-link.css": "#class-link",
    "lesson/face.css": "#face #clocks .small-clock",
    "lesson/page.css": "#learning #lesson #table #flights",
    "lesson/panel.css": "#panel #message #question #keys #showing #round #bar",
}


def beginnings(styles):
    """Returns the first id, class or tag of each selector, ignoring a leading `html…` part."""
    rules = re.sub(r"/\*.*?\*/|@keyframes.*?\n}", "", styles, flags=re.DOTALL)
    found = set()
    for listed in re.findall(r"(?:^|[{};])\s*([^@{};\s][^{};]*)(?=\{)", rules):
        for selector in re.split(r",\s*(?![^(]*\))", listed):
            own = re.sub(r"^html\S* ", "", selector)
            choices = re.match(r":is\((.*?)\)", own)
            firsts = choices[1].split(", ") if choices else [own]
            found |= {re.match(r".[\w-]*", first)[0] for first in firsts}
    return found


NAMES = {path.relative_to(SHEETS).as_posix() for path in SHEETS.rglob("*.css")}


@pytest.mark.parametrize("sheet", sorted(NAMES - FOR_EVERYTHING))
def test_each_rule_begins_with_one_of_its_sheets_components(sheet):
    own = (COMPONENTS | LESSONS_COMPONENTS)[sheet]
    assert beginnings((SHEETS / sheet).read_text("utf-8")) == set(own.split())


@pytest.mark.parametrize("page", [COMPONENTS, LESSONS_COMPONENTS], ids=["game", "lesson"])
def test_no_component_is_in_two_sheets(page):
    components = " ".join(page.values()).split()
    assert len(components) == len(set(components))


def test_a_rule_that_begins_with_a_state_is_found():
    styles = "#a .b, .ended:not(#line) { x: y } @media print { html.big :is(#c, .d) p { x: y } }"
    assert beginnings(styles) == {"#a", ".ended", "#c", ".d"}
