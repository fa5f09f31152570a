"""Drives the lesson as a child would, knowing only what is painted on the screen."""

import math
import re
from io import BytesIO
from typing import NamedTuple

from PIL import Image
from playwright.sync_api import expect

# Long enough for the next question to have replaced a right answer.
_NEXT_QUESTION_MS = 2000
# A press that came any sooner would be ignored as the second half of a double tap.
_BETWEEN_PRESSES_MS = 400


class Time(NamedTuple):
    hour: int
    minute: int

    def off_by(self, hours=0, minutes=0):
        return Time((self.hour + hours - 1) % 12 + 1, (self.minute + minutes) % 60)


class Child:
    def __init__(self, table, scope=None):
        self.table = table
        self.page = table.page
        self.scope = scope or table.page
        self.query = ""
        self.message = self.scope.locator("#message")
        self.face = self.scope.locator("#face")

    def open(self, query):
        """Opens a lesson with the page's timers paused. They advance only in `wait`."""
        self.query = query
        self.page.clock.install(time=0)
        self.page.clock.pause_at(10**7)
        self.table.go_to(f"{self.table.url}/{self.table.language}/learn?{query}")
        return self.ready()

    def ready(self):
        expect(
            self.scope.locator("#lesson:not([data-phase=loading]):visible, #chooser:visible")
        ).to_be_visible()
        return self

    def button(self, name):
        return self.scope.get_by_role("button", name=re.compile(f"^{name}"))

    def press(self, *figures):
        for each in figures:
            self.scope.locator("#keys").get_by_role(
                "button", name=re.compile(rf"^{each}\b")
            ).click()
            self.wait(_BETWEEN_PRESSES_MS)

    def tap(self, angle, radius):
        self.page.mouse.click(*self.spot(angle, radius))
        self.wait(_BETWEEN_PRESSES_MS)

    def drag(self, radius, *angles):
        box = self.face.bounding_box()
        self.page.mouse.move(*self.spot(angles[0], radius, box))
        self.page.mouse.down()
        for angle in angles[1:]:
            self.page.mouse.move(*self.spot(angle, radius, box))
        self.page.mouse.up()

    @property
    def level(self):
        return int(re.search(r"minutes=(\d+)", f"{self.query}&minutes=60")[1])

    @property
    def answered(self):
        return int(self.scope.locator("#lesson").get_attribute("data-answered"))

    def expect_answered(self, count):
        expect(self.scope.locator("#lesson")).to_have_attribute("data-answered", str(count))

    def spot(self, angle, radius, box=None):
        """Returns the screen point at an angle from twelve and a share of the face's radius."""
        box = box or self.face.bounding_box()
        across, down = math.sin(math.radians(angle)), -math.cos(math.radians(angle))
        half = box["width"] / 2
        return box["x"] + half * (1 + radius * across), box["y"] + half * (1 + radius * down)

    def angles(self):
        """Returns the angles of the short (red) and the long (blue) hand in a screenshot."""
        picture = Image.open(BytesIO(self.page.screenshot())).convert("RGB")
        box = self.face.bounding_box()

        def direction(radius, is_hand):
            angles = [half / 2 for half in range(720)]
            hits = [it for it in angles if is_hand(*picture.getpixel(self.spot(it, radius, box)))]
            east = sum(math.sin(math.radians(it)) for it in hits)
            north = sum(math.cos(math.radians(it)) for it in hits)
            return math.degrees(math.atan2(east, north)) % 360 if hits else None

        # No numeral or mark lies on either of these circles.
        short = direction(0.3, lambda red, green, blue: red > 2 * green + 40 and red > 2 * blue)
        long = direction(0.52, lambda red, _green, blue: blue > red + 60)
        # A long hand that cannot be seen on its circle lies under the short one.
        return short, short if long is None else long

    def hands(self, step=1):
        """The time that the painted hands show, to the nearest `step` minutes."""
        short, long = self.angles()
        minute = step * round(long / 6 / step) % 60
        return Time(round((short - minute / 2) / 30) % 12 or 12, minute)

    def asked(self):
        if "read_clock" in self.query:
            return self.hands(min(self.level, 5))
        if "set_clock" in self.query:
            figures = re.search(r"(\d+):(\d+)", self.scope.locator("#asked").inner_text())
            return Time(*map(int, figures.groups()))
        # An ace, jack or queen has its number on it too.
        return Time(int(self.scope.locator("#card text").last.text_content()), 0)

    def give(self, time):
        """Enters a time as the answer, with the mouse."""
        if "find_hour" in self.query:
            self.tap(30 * time.hour, 0.72)
        elif "set_clock" in self.query:
            self.set_hands(30 * time.hour + time.minute / 2, 6 * time.minute)
        else:
            # The part of the last answer that was right is still filled in.
            hour, minutes = self.scope.locator("#answer").text_content().split(":")
            keys = list(f"{time.minute:02}") if self.level == 1 else [f"{time.minute:02}"]
            self.press(*([] if hour else [str(time.hour)]), *([] if minutes else keys))

    def set_hands(self, short, long):
        """Chooses each hand by its button, taps where it is to go, and presses Check."""
        if self.level == 60:
            self.tap(short, 0.5)
        else:
            for hand, angle in {"hour": short, "minute": long}.items():
                self.scope.locator(f"#{hand}-button").click()
                self.tap(angle, 0.85)
        self.scope.locator("#check").click()
        self.wait(_BETWEEN_PRESSES_MS)

    def answer(self, questions=1, give=None):
        """Answers some questions correctly, and waits for what follows each."""
        for _ in range(questions):
            before = self.answered
            (give or self.give)(self.asked())
            self.wait(_NEXT_QUESTION_MS)
            self.expect_answered(before + 1)
        return self

    def wait(self, ms):
        self.page.clock.run_for(ms)
