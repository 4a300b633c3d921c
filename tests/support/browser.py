"""Opening pages in a real browser, and the checks that every page must pass."""

import json
import re
from contextlib import contextmanager
from pathlib import Path

from tests.support import chance
from tests.support.tools import need

SIZES = {"phone": (360, 640), "sideways": (640, 360), "tablet": (820, 1180), "desktop": (1440, 900)}
THEMES = ("light", "dark")
TIMEOUT_MS = 30_000
# Most tests tap every card and step through the show, as they would against a person.
USUAL_SETTINGS = {"speed": "instant", "playForced": False, "wholeShow": False}

_FLAGS = (
    "--disable-gpu --disable-quic --no-first-run --disable-background-networking"
    " --disable-component-update --disable-sync"
)
LAYOUT_FAULTS = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8")
# Describing all that passes takes longer than checking it.
_AXE_OPTIONS = {"preload": False, "resultTypes": ["violations"], "selectors": False}
# A test presses faster than any person. This stretches the events' timestamps, so that
# double-tap.js never takes a press for the second half of a double tap.
_PRESSES_FAR_APART = """{
    const real = Object.getOwnPropertyDescriptor(Event.prototype, "timeStamp").get;
    let lead = 0;
    const get = function () { return real.call(this) * 1e6 + (lead += 1000); };
    Object.defineProperty(Event.prototype, "timeStamp", { get });
}"""
# The empty version keeps them from being sent to the server, where they would make a guest.
_PRESET_SETTINGS = """if (origin != "null" && !localStorage["pegboard.settings"]) {
    localStorage["pegboard.settings"] = %s;
    localStorage["pegboard.version.settings"] = '{"version": {}, "unsent": false}';
}"""
# Every page syncs and follows Home in the background, also just as a test stops its server.
_FAILED_SYNC = r"net::ERR_.*/api/me/(saved|home|people|computer|daily)|/api/socket' failed"


def launch(playwright, chromium):
    return playwright.chromium.launch(executable_path=chromium, args=_FLAGS.split())


class Visitors:
    """Separate browser contexts, and the errors that their pages reported."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._reported = []
        self._expected = [re.compile(_FAILED_SYNC)]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for context in self._contexts:
            context.close()

    def visit(
        self,
        url,
        size="tablet",
        theme="light",
        locale="en-GB",
        settings=None,
        double_taps=False,
        **options,
    ):
        """A page in a new context. Play is instant unless `settings` gives another ``speed``.

        Every press counts, however soon it follows the last, unless `double_taps` is true.
        """
        width, height = SIZES[size]
        defaults = {"has_touch": size != "desktop", "reduced_motion": "reduce"}
        # A worker would cost every test its installation, and hide requests from `page.route`.
        defaults["service_workers"] = "block"
        context = self._browser.new_context(
            viewport={"width": width, "height": height},
            color_scheme=theme,
            locale=locale,
            **(defaults | options),
        )
        self._contexts.append(context)
        context.set_default_timeout(TIMEOUT_MS)
        context.on("console", self._on_console)
        context.on("weberror", lambda failure: self._reported.append(str(failure.error.stack)))
        chosen = json.dumps(json.dumps(USUAL_SETTINGS | (settings or {})))
        context.add_init_script(_PRESET_SETTINGS % chosen)
        context.add_init_script(chance.page_script())
        if not double_taps:
            context.add_init_script(_PRESSES_FAR_APART)
        page = context.new_page()
        page.goto(url)
        return page

    def allow(self, pattern):
        """Expects console errors that match. Chromium logs every failed request and socket."""
        self._expected.append(re.compile(pattern))

    def allow_outage(self):
        self.allow(r"WebSocket connection to .* failed|net::ERR_")

    @property
    def errors(self):
        return [text for text in self._reported if not any(p.search(text) for p in self._expected)]

    def _on_console(self, message):
        if message.type == "error":
            self._reported.append(f"{message.text} ({message.location['url']})")


def resize(page, size):
    width, height = SIZES[size]
    page.set_viewport_size({"width": width, "height": height})
    _wait_for_layout(page)


def double_text(page):
    """Doubles the browser's own font size, so that media queries in em are affected too."""
    _set_font_size(page, page.context.new_cdp_session(page), 32)


@contextmanager
def doubled_text(page):
    """As `double_text`, for one block."""
    session = page.context.new_cdp_session(page)
    _set_font_size(page, session, 32)
    yield
    _set_font_size(page, session, 16)
    session.detach()


def _set_font_size(page, session, pixels):
    session.send(
        "Page.setFontSizes", {"fontSizes": {"standard": pixels, "fixed": pixels * 13 // 16}}
    )
    is_set = "size => getComputedStyle(document.documentElement).fontSize == size"
    page.wait_for_function(is_set, arg=f"{pixels}px")


def assert_accessible(page, themes=THEMES):
    """axe-core finds no violation on the current page, in either theme."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(Path(need("axe-core")).read_text(encoding="utf-8"))
    # Only colours differ between themes, so the later ones need only the rules on colour.
    options = {"rules": {"target-size": {"enabled": True}}}
    for theme in themes:
        page.emulate_media(color_scheme=theme)
        _wait_for_layout(page)
        result = page.evaluate("async o => (await axe.run(o)).violations", _AXE_OPTIONS | options)
        faults = [
            f"{fault['id']}: {node['html'][:150]} {node['failureSummary']}"
            for fault in result
            for node in fault["nodes"]
        ]
        assert not faults, f"{page.url}, {theme}:\n" + "\n".join(faults)
        options = {"runOnly": ["color-contrast", "link-in-text-block"]}
    page.emulate_media(color_scheme=themes[0])


def assert_fits(page, *, scrolls=True, apart=(), insets=(0, 0, 0, 0)):
    """Nothing overflows sideways, and what the selectors in `apart` match does not overlap.

    With ``scrolls=False`` the page must fit from top to bottom as well. `insets` are the
    margins that must stay clear, clockwise from the top.
    """
    _wait_for_layout(page)
    rules = {"scrolls": scrolls, "apart": list(apart), "insets": list(insets)}
    faults = page.evaluate(LAYOUT_FAULTS, rules)
    assert not faults, f"{page.url} at {page.viewport_size}:\n" + "\n".join(faults)


def announcements(page):
    """The page's screen-reader announcements, in order."""
    return page.locator("#announcer p, .announcer p").all_text_contents()


def _wait_for_layout(page):
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")


def assert_fits_every_size(page, apart):
    for size in SIZES:
        resize(page, size)
        assert_fits(page, apart=apart)


def reopen_after_wipe(page):
    """Opens the page again, without its query, in a browser whose storage Safari has emptied."""
    origin, path = page.evaluate("[origin, location.pathname]")
    page.goto(f"{origin}/health")
    page.evaluate("() => { localStorage.clear(); sessionStorage.clear(); }")
    page.goto(origin + path)


def fail_requests(page, address):
    page.route(address, lambda route: route.abort())


def click_button(page, name):
    page.get_by_role("button", name=name, exact=True).click()
