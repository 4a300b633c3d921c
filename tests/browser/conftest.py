"""A real Chromium. Every page that a test opens fails that test on any console error."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import SIZES, TIMEOUT_MS, Visitors, launch
from tests.support.tools import need

expect.set_options(timeout=TIMEOUT_MS)


# Not for the whole session: Playwright keeps an event loop running, which other tests can't share.
@pytest.fixture(scope="package")
def browser():
    chromium = need("chromium")
    with sync_playwright() as playwright:
        yield launch(playwright, chromium)


@pytest.fixture
def visitors(browser):
    with Visitors(browser) as visitors:
        yield visitors
    assert not visitors.errors


@pytest.fixture
def visit(visitors):
    """Opens an address in a browser of its own: ``page = visit(server.url, size="phone")``."""
    return visitors.visit


@pytest.fixture(params=SIZES)
def size(request):
    return request.param
