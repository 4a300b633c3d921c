"""WebKitGTK and Firefox, driven by Selenium.

The drivers are started here and not by Selenium, so it downloads nothing, sends no statistics and
probes for no port.
"""

import os
import secrets
import signal
import subprocess
import time
from contextlib import ExitStack, contextmanager, suppress

import httpx
from selenium import webdriver
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.browser import LAYOUT_FAULTS, TIMEOUT_MS
from tests.support.ports import ReservedPort
from tests.support.tools import need

os.environ.update(SE_AVOID_STATS="true", SE_OFFLINE="true")

# Longer than the time in which double-tap.js takes a second press for half of a double tap.
_SECONDS_BETWEEN_CLICKS = 0.5


class Engine:
    """A browser with one window."""

    def __init__(self, driver):
        self.driver = driver
        self._errors = []

    def open(self, url):
        self._collect_errors()
        self.driver.get(url)

    def evaluate(self, function, *arguments):
        """Calls a JavaScript function in the page, and waits for its result."""
        return self.driver.execute_script(f"return (\n{function}\n)(...arguments)", *arguments)

    def wait_for(self, function, *arguments):
        wait = WebDriverWait(self.driver, TIMEOUT_MS / 1000, poll_frequency=0.2)
        message = f"{function} stayed false at {self.driver.current_url}"
        return wait.until(lambda _: self.evaluate(function, *arguments), message)

    def find(self, selector):
        """Waits for a visible element."""
        visible = "s => [...document.querySelectorAll(s)].find(each => each.checkVisibility())"
        return self.wait_for(visible, selector)

    def click(self, selector):
        """Clicks with the mouse near the left edge, which a neighbouring card never covers."""
        self._collect_errors()
        element = self.find(selector)
        self.evaluate("element => element.scrollIntoView({block: 'nearest'})", element)
        mouse = webdriver.ActionChains(self.driver, duration=0)
        mouse.move_to_element_with_offset(element, 12 - element.rect["width"] // 2, 0)
        mouse.click().perform()
        time.sleep(_SECONDS_BETWEEN_CLICKS)

    def assert_fits(self, *, scrolls=True, apart=()):
        """As `tests.support.browser.assert_fits`."""
        self.evaluate("() => new Promise(f => requestAnimationFrame(() => setTimeout(f)))")
        faults = self.evaluate(LAYOUT_FAULTS, {"scrolls": scrolls, "apart": list(apart)})
        assert not faults, f"{self.driver.current_url} at {self.size}:\n" + "\n".join(faults)

    @property
    def size(self):
        return tuple(self.evaluate("() => [innerWidth, innerHeight]"))

    def take_errors(self):
        """Script errors and violations of the CSP since the last call, on a `ReportingSite`."""
        self._collect_errors()
        errors, self._errors = self._errors, []
        return errors

    def _collect_errors(self):
        self._errors += self.evaluate("() => window.collectedErrors?.splice(0) ?? []")


class WebKit(Engine):
    def resize(self, width, height):
        window, (inner_width, inner_height) = self.driver.get_window_size(), self.size
        self.driver.set_window_size(
            width + window["width"] - inner_width, height + window["height"] - inner_height
        )
        self.wait_for("(w, h) => innerWidth == w && innerHeight == h", width, height)


class Firefox(Engine):
    def resize(self, width, height):
        viewport = {"width": width, "height": height}
        self.driver.browsing_context.set_viewport(self.driver.current_window_handle, viewport)


@contextmanager
def webkit(folder):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = need("minibrowser")
    options.add_argument("--automation")
    # With its usual padding, the toolbar keeps the window wider than a phone.
    theme = folder / ".config/gtk-3.0/gtk.css"
    theme.parent.mkdir(parents=True)
    theme.write_text("* { min-width: 0; margin: 0; padding: 0; }")
    with _display(folder) as display:
        env = display | {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "NO_AT_BRIDGE": "1"}
        with _session([need("webkitwebdriver")], options, folder, env) as driver:
            yield WebKit(driver)


@contextmanager
def firefox(folder):
    options = webdriver.FirefoxOptions()
    options.binary_location = need("firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    # The tests use an IP address, and Firefox then cannot call its own services.
    options.set_preference("network.dns.disabled", True)
    # There is one site, so a process for each, and spare ones, would only cost time.
    options.set_preference("fission.autostart", False)
    options.set_preference("dom.ipc.processPrelaunch.enabled", False)
    command = [need("geckodriver"), "--websocket-port=0", f"--profile-root={folder}"]
    with _session(command, options, folder, {"MOZ_CRASHREPORTER_DISABLE": "1"}) as driver:
        yield Firefox(driver)


@contextmanager
def _session(command, options, folder, env):
    """Starts a driver, and through it a browser whose home is `folder`."""
    with ExitStack() as stack:
        port = stack.enter_context(ReservedPort())
        log = stack.enter_context((folder / "log").open("w"))
        env = os.environ | {"HOME": str(folder), "XDG_CONFIG_HOME": str(folder / ".config")} | env
        process = stack.enter_context(
            _process([*command, f"--port={port}"], env=env, stdout=log, stderr=log)
        )
        url = f"http://127.0.0.1:{port}"
        WebDriverWait(url, TIMEOUT_MS / 1000, 0.1, [httpx.TransportError]).until(
            lambda url: process.poll() is not None or httpx.get(f"{url}/status", verify=False)
        )
        assert process.poll() is None, (folder / "log").read_text()
        yield webdriver.Remote(RemoteConnection(client_config=ClientConfig(url)), options=options)


@contextmanager
def _display(folder):
    """A virtual screen. Yields the environment variables with which a program finds it."""
    authority = folder / "Xauthority"
    authority.touch()
    command = [need("xvfb"), "-displayfd", "1", "-auth", authority, "-screen", "0", "1500x1300x24"]
    # Xvfb chooses its number later, and reads only the cookie from this entry.
    cookie = secrets.token_hex(16)
    subprocess.run([need("xauth"), "-f", authority, "add", ":0", ".", cookie], check=True)
    with _process(command, stdout=subprocess.PIPE, text=True) as xvfb:
        display = f":{int(xvfb.stdout.readline())}"
        subprocess.run([need("xauth"), "-f", authority, "add", display, ".", cookie], check=True)
        yield {"DISPLAY": display, "XAUTHORITY": str(authority)}


@contextmanager
def _process(command, **options):
    """A process that is stopped afterwards, with all that it started."""
    with subprocess.Popen(command, process_group=0, **options) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGTERM)
