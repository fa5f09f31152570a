"""Sends raw touch events the size of a thumb, through the Chrome DevTools Protocol."""

import time


class Thumbs:
    """Each event has its own timestamp, so a slow machine does not change a test's timing."""

    def __init__(self, table, radius=20):
        self._size = {"radiusX": radius, "radiusY": radius}
        self._screen = table.page.context.new_cdp_session(table.page)
        self._down = {}
        self._now = None

    def press(self, thumb, x, y, after=20):
        """Puts a thumb down, or moves it, `after` milliseconds after the last event."""
        kind = "touchMove" if thumb in self._down else "touchStart"
        self._down[thumb] = {"id": thumb, "x": x, "y": y, **self._size}
        return self._send(kind, list(self._down.values()), after)

    def lift(self, *thumbs):
        for thumb in thumbs:
            self._send("touchEnd", [self._down.pop(thumb)], 40)
        return self

    def tap(self, x, y, after=400):
        return self.press(1, x, y, after).lift(1)

    def drag(self, start, end):
        for share in (0, 0.3, 0.7, 1):
            self.press(1, *(a + (b - a) * share for a, b in zip(start, end, strict=True)))
        return self

    def flick(self, x, y):
        """Slides quickly down by 38 px, which scrolls nothing at the top of a list."""
        return self.drag((x, y), (x, y + 38)).lift(1)

    def pinch(self, held, start, end):
        """One finger stays on a spot while the other moves."""
        self.press(2, *held, after=400)
        return self.drag(start, end).lift(1, 2)

    def pen(self, kind, x, y, after=20):
        event = {"type": kind, "x": x, "y": y, "pointerType": "pen", "button": "left"}
        timed = event | {"clickCount": 1, "timestamp": self._later(after)}
        self._screen.send("Input.dispatchMouseEvent", timed)
        return self

    def cancel(self):
        self._down.clear()
        return self._send("touchCancel", [], 20)

    def pinch_open(self):
        self._screen.send("Emulation.setPageScaleFactor", {"pageScaleFactor": 2})

    def _later(self, milliseconds):
        self._now = (self._now or time.time()) + milliseconds / 1000
        return self._now

    def _send(self, kind, points, after):
        event = {"type": kind, "touchPoints": points, "timestamp": self._later(after)}
        self._screen.send("Input.dispatchTouchEvent", event)
        return self
