"""A rule begins with its own component, so a class such as `.ended` cannot reach into another."""

import re

import pytest

from app import folders

SHEETS = folders.STATIC / "css"
# These two are the ground that every component stands on.
FOR_EVERYTHING = {"tokens.css", "base.css"}
COMPONENTS = {
    "calendar.css": "#calendar #calendar-today #days",
    "card.css": "#back .face",
    "clock.css": "#chapter .dial .numeral",
    "cloth.css": "#cloth #clock #baize-shadow #minutes #maker #rays #table #kings #time #held "
    "#held-face #flights #turned-over",
    "controls.css": "#controls #times #keys .tile",
    "data.css": "#data-note #confirm #code-letters #link-text",
    "details.css": "#details #map",
    "dialogs.css": "dialog #paused #resume",
    "menu.css": "#menu",
    "open.css": "#open #open-deck",
    "pile.css": ".pile",
    "play.css": "",
    "reading.css": "#reading",
    "records.css": "#records #records-figures #chart #chart-measure #history #history-pages",
    "result.css": "#result #result-heading #result-actions #result-undo #result-note #result-aside "
    "#open-details #over-cloth #score",
    "screen.css": "#play #line #message #deal-name #progress #progress-bar "
    "#progress-made #save-mark #too-old",
    "settings.css": "#settings #class-link",
}


def beginnings(styles):
    """The first id, class or tag of each selector, after any state of the whole page."""
    rules = re.sub(r"/\*.*?\*/|@keyframes.*?\n}", "", styles, flags=re.DOTALL)
    found = set()
    for listed in re.findall(r"(?:^|[{};])\s*([^@{};\s][^{};]*)(?=\{)", rules):
        for selector in re.split(r",\s*(?![^(]*\))", listed):
            own = re.sub(r"^html\S* ", "", selector)
            choices = re.match(r":is\((.*?)\)", own)
            firsts = choices[1].split(", ") if choices else [own]
            found |= {re.match(r".[\w-]*", first)[0] for first in firsts}
    return found


@pytest.mark.parametrize("sheet", sorted({path.name for path in SHEETS.iterdir()} - FOR_EVERYTHING))
def test_each_rule_begins_with_one_of_its_sheets_components(sheet):
    assert beginnings((SHEETS / sheet).read_text("utf-8")) == set(COMPONENTS[sheet].split())


def test_no_component_is_in_two_sheets():
    components = " ".join(COMPONENTS.values()).split()
    assert len(components) == len(set(components))


def test_a_rule_that_begins_with_a_state_is_found():
    styles = "#a .b, .ended:not(#line) { x: y } @media print { html.big :is(#c, .d) p { x: y } }"
    assert beginnings(styles) == {"#a", ".ended", "#c", ".d"}
