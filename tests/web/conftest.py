import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.service.harness import PATIENCE_S
from tests.web.visits import twin

expect.set_options(timeout=1000 * PATIENCE_S)


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: Playwright keeps an event loop running in the main thread."""
    program = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
    if not program:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("Chromium is not installed.")
    with sync_playwright() as playwright:
        flags = ["--disable-background-networking", "--enable-unsafe-swiftshader"]
        yield playwright.chromium.launch(executable_path=program, args=flags)


@pytest.fixture
def tab(browser):
    """Fails the test if anything is left in `tab.errors`: what the console showed, and any dialog."""
    with browser.new_context(viewport={"width": 1280, "height": 860}) as context:
        context.set_default_timeout(1000 * PATIENCE_S)
        page = context.new_page()
        page.errors = []
        page.on("console", lambda message: message.type == "error" and page.errors.append(message.text))
        page.on("pageerror", lambda error: page.errors.append(str(error)))
        page.on("dialog", lambda d: (d.type == "beforeunload" or page.errors.append(d.message), d.accept()))
        yield page
        assert not page.errors


@pytest.fixture
def signed_in(tab, served):
    def sign_in(role, path):
        tab.goto(served.url + path)
        tab.get_by_label("Token").fill(served.tokens[role])
        tab.get_by_role("button", name="Sign in").click()
        tab.wait_for_url(served.url + path)
        return tab

    return sign_in


@pytest.fixture
def visit(served, request):
    """A processed session of the faulty room that the test may change."""
    return twin(served, served.first_run, request.node.name)
