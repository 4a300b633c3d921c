"""Real touches, clicks and keys, single or doubled, at times that the test chooses.

Each event is sent with its own timestamp, so nothing sleeps. The timestamps are an hour in the
future, so that on a slow machine the page's real clock cannot end a double tap early.
"""

import re
import time
from functools import partial

from playwright.sync_api import Error

DEVICES = ("touch", "mouse", "key")
GAPS = (80, 200, 350)
DRIFTS = {80: 0, 200: 5, 350: 12}
"""How many pixels across, and as many down, the second tap lands from the first."""

_PRESS_MS = 30
_PAUSE_MS = 2000
_KEY_CODES = {"Enter": 13, "Escape": 27}
_FIND_POINT = """element => {
    element.scrollIntoView({ block: "nearest", behavior: "instant" });
    const { x, y, width, height } = element.getBoundingClientRect();
    // Cards overlap, so tap the visible corner.
    if (element.matches(".card-row .card")) return [x + 12, y + 24];
    // "Claim" and "Continue" appear under the right of the table's main button.
    return [x + width * (element.matches(".main") ? 0.85 : 0.5), y + height / 2];
}"""


def device_gap_pairs(rotation):
    """Pairs each gap with a device. Each `rotation` gives a different pairing."""
    return [(DEVICES[(rotation + n) % len(DEVICES)], gap) for n, gap in enumerate(GAPS)]


class Presser:
    """Presses everything once or, with a `gap` in milliseconds, twice.

    The quickest second press is sent at once. A slower one is kept until the page shows what comes
    next, which is when it could do most harm.
    """

    def __init__(self, page, device="mouse", gap=None):
        self.page, self.device, self.gap = page, device, gap
        self._session = page.context.new_cdp_session(page)
        self._now = (time.time() + 3600) * 1000
        self._second = None

    def press(self, target):
        """Taps or clicks a control, or gives it the focus and presses Enter."""
        target = self.page.locator(target) if isinstance(target, str) else target
        target.wait_for()
        self.finish()
        if self.device == "key":
            target.focus()
            self.key("Enter")
        else:
            x, y = target.evaluate(_FIND_POINT)
            drift = DRIFTS.get(self.gap, 0)
            self._double(partial(self.tap_at, x, y), partial(self.tap_at, x + drift, y + drift))

    def key(self, key):
        self.finish()
        self._double(partial(self.key_press, key), partial(self.key_press, key))

    def finish(self):
        """Sends the second press, if one is still due."""
        second, self._second = self._second, None
        if second:
            second(after=self.gap)

    def _double(self, first, second):
        first()
        self._second = second if self.gap else None
        if self.gap == min(GAPS):
            self.finish()

    def tap_at(self, x, y, after=_PAUSE_MS):
        """One tap or click, `after` milliseconds from the end of the last press."""
        if self.device == "touch":
            self._send("Touch", after, type="touchStart", touchPoints=[{"x": x, "y": y}])
            self._send("Touch", _PRESS_MS, type="touchEnd", touchPoints=[])
            # A touch's click is delivered later, but before the next frame.
            self._wait_for_frame()
        else:
            place = {"x": x, "y": y, "button": "left", "clickCount": 1}
            self._send("Mouse", after, type="mousePressed", **place)
            self._send("Mouse", _PRESS_MS, type="mouseReleased", **place)

    def key_press(self, key, after=_PAUSE_MS, repeats=0):
        """One key, perhaps held until it has repeated."""
        event = {"key": key, "windowsVirtualKeyCode": _KEY_CODES.get(key) or ord(key.upper())}
        text = {"Enter": "\r", "Escape": ""}.get(key, key)
        self._send("Key", after, type="keyDown", text=text, **event)
        for _ in range(repeats):
            self._send("Key", 500, type="keyDown", text=text, autoRepeat=True, **event)
        self._send("Key", _PRESS_MS, type="keyUp", **event)

    def _wait_for_frame(self):
        try:
            self._session.send("Runtime.evaluate", _NEXT_FRAME)
        except Error as error:
            # The tap may have led to another page.
            if not re.search("navigated|context was destroyed|find default", error.message):
                raise

    def _send(self, kind, after, **event):
        self._now += after
        self._session.send(f"Input.dispatch{kind}Event", {"timestamp": self._now / 1000, **event})


_NEXT_FRAME = {"expression": "new Promise(requestAnimationFrame)", "awaitPromise": True}
