"""A page object for the play screen in a real browser, with methods named for player actions."""

import re
from datetime import UTC, datetime

from playwright.sync_api import expect

from app.engine import Position, read_deal

from .api import export_of
from .waiting import until

CHRISTMAS = datetime(2026, 12, 25, 12, tzinfo=UTC)

_LAYOUT = """() => ({
  ...document.querySelector("#table").dataset,
  piles: Object.fromEntries([...document.querySelectorAll("[data-pile]")].map(
    ({ dataset: d }) => [d.pile, [+d.down, +d.sorted, "source" in d, "target" in d]])),
})"""

# Presses Space inside the page, because a hundred real key presses would take most of a test's
# time.
_ADVANCE = """(times) => {
  for (let left = times; left > 0 && document.querySelector("#result").hidden; left--) {
    document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key: " ", bubbles: true }));
  }
}"""


def layout_at(deal, rule="classic", step=None):
    """What the table must show, according to the engine."""
    position = Position.start(read_deal(deal), rule).play_on(step)
    return {
        "phase": position.phase,
        "step": str(position.step),
        "held": position.held or "",
        "piles": {
            rank: [len(down), len(up), rank == position.source, rank == position.destination]
            for rank, (down, up) in position.piles.items()
        },
    }


class Table:
    def __init__(self, page, url):
        self.page = page
        self.url = url
        self.language = "en"
        self.message = page.locator("#message")
        self.result = page.locator("#result")
        self.held = page.locator("#held")
        self.mark = page.locator("#save-mark")

    def visit(self, deal=None, rule="classic", language=None):
        query = "" if deal is None else f"?deal={deal}&rule={rule}"
        return self.go_to(f"{self.url}/{language or self.language}/{query}").ready()

    def go_to(self, address):
        self.until_history_is_still().page.goto(address)
        return self

    def until_history_is_still(self):
        """Waits for a closed dialog's `history.back()`, which would cancel a navigation."""
        self.page.wait_for_function(
            "() => !history.state?.dialog || document.querySelector('dialog[open]')"
        )
        return self

    def ready(self):
        self.page.wait_for_selector("#table[data-phase]")
        return self

    def reload(self):
        self.until_history_is_still().page.reload()
        return self.ready()

    def play(self, deal=617, rule="classic", steps=None, language=None):
        """Opens a deal and plays the given number of steps, or plays to its end."""
        self.visit(deal, rule, language).space()
        return self.finish() if steps is None else self.advance(steps)

    def advance(self, steps):
        self.page.evaluate(_ADVANCE, steps)
        return self

    def space(self, times=1):
        for _ in range(times):
            self.page.keyboard.press("Space")
        return self

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def finish(self):
        expect(self.advance(250).result).to_be_visible()
        return self

    def new_deal(self):
        name = self.page.locator("#deal-name")
        before = name.text_content()
        self.button("New deal").click()
        expect(name).not_to_have_text(before)
        return self

    def button(self, name):
        scope = self.page.locator("dialog[open], main:not(:has(~ dialog[open]))").last
        return scope.get_by_role("button", name=re.compile(f"^{name}"))

    def pile(self, rank):
        return self.page.locator(f'[data-pile="{rank}"]')

    def hand(self, name):
        return self.page.locator(f'[data-hand="{name}"]')

    def menu(self, item):
        self.page.click("#open-menu")
        self.page.wait_for_selector("#menu[open]")
        self.button(item).click()

    def open_from(self, dialog, button):
        self.dialog(dialog)
        self.button(button).click()
        return self

    def dialog(self, name):
        """Opens one of the menu's dialogs by its id."""
        self.page.click("#open-menu")
        if name != "menu":
            self.page.click(f"#menu [data-opens={name}]")
        return self.page.wait_for_selector(f"#{name}[open]") and self.page.locator(f"#{name}")

    def choose_rule(self, rule):
        self.page.click("#rule")
        self.page.click(f"#settings [value={rule}]")
        expect(self.page.locator("#settings-note")).to_be_empty()
        self.press("Escape")

    def turn_on(self, *settings):
        for label in settings:
            self.dialog("settings").get_by_label(label).check()
            self.press("Escape")
        return self

    def layout(self):
        return self.page.evaluate(_LAYOUT)

    @property
    def step(self):
        return int(self.page.get_attribute("#table", "data-step"))

    @property
    def deal(self):
        return int(re.search(r"\d+", self.page.text_content("#deal-name"))[0])

    @property
    def focus(self):
        return self.page.evaluate("() => document.activeElement.id")

    def expect_step(self, step):
        expect(self.page.locator("#table")).to_have_attribute("data-step", str(step))

    def expect_layout(self, deal, rule="classic", step=None):
        expected = layout_at(deal, rule, step)
        self.until(lambda: self.layout() == expected)

    def expect_finished(self, count):
        """Asserts how many finished deals Records shows for the current game's rule."""
        self.dialog("records")
        expect(self.page.locator("#records-finished")).to_have_text(str(count))
        self.press("Escape")

    def until(self, condition):
        return until(condition, pause=lambda: self.page.wait_for_timeout(25))

    def ask(self, method, path, body=None):
        """Sends an API request. As the page does, it retries while the server answers 429."""

        def answer():
            reply = self.page.request.fetch(f"{self.url}/api/v1{path}", method=method, data=body)
            return reply.status != 429 and reply

        return self.until(answer)

    def api(self, path):
        return self.ask("GET", path).json()

    def give(self, *games):
        """Imports games on the server, without telling the page."""
        assert self.ask("POST", "/import", export_of(*games)).ok
        return self

    def choose(self, **settings):
        """Changes settings on the server, without telling the page."""
        assert self.ask("PATCH", "/player/settings", settings).ok
        return self

    def server_step(self, deal, rule="classic"):
        games = self.api(f"/games?rule={rule}&deal={deal}")["games"]
        return games[0]["position"]["step"] if games else None

    def until_saved(self, deal, step, rule="classic"):
        self.until(lambda: self.server_step(deal, rule) == step)

    def stored(self, kind=""):
        keys = self.page.evaluate("() => Object.keys(localStorage)")
        return [key for key in keys if key.startswith(f"clock:3:{kind}")]

    def until_stocked(self):
        """Waits until the page has fetched all its spare deals."""
        self.until(lambda: len(self.stored("spare:")) >= 24)
        return self

    def until_kept_offline(self):
        self.page.wait_for_function("() => navigator.serviceWorker.controller")
        return self.until_stocked()

    def hide(self):
        """Simulates switching to another app. A headless page is never really hidden."""
        self.page.evaluate("""() => {
          Object.defineProperty(document, "hidden", { value: true, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
          delete document.hidden;
        }""")

    def new_tab(self):
        return Table(self.page.context.new_page(), self.url)


def open_table(browser, url, size=(1280, 720), **options):
    """Opens a fresh browser context, which the server sees as a new player."""
    usual = {"reduced_motion": "reduce", "service_workers": "block", "timezone_id": "UTC"}
    viewport = {"width": size[0], "height": size[1]}
    return Table(browser.new_context(viewport=viewport, **usual | options).new_page(), url)


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
