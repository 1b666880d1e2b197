import itertools
import os
import re
import shutil
from contextlib import contextmanager
from importlib.util import find_spec

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

import monopoly_core as mc
from monopoly_core.cli import main

pytest.register_assert_rewrite("browsing")
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, max_examples=40, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def us():
    return mc.load("us")


@pytest.fixture
def command(tmp_path, monkeypatch):
    """Runs `monopoly-lab` in an empty folder. An exception that would show a traceback fails the test."""
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(main, [str(word) for word in words], catch_exceptions=False)


@pytest.fixture
def seeded_secrets(monkeypatch):
    """Each new class gets another secret, and the same ones in every run of the tests."""
    numbers = itertools.count()
    monkeypatch.setattr("secrets.token_hex", lambda _: f"secret-number-{next(numbers)}")


@pytest.fixture(scope="module")
def browser():
    """Headless Chromium. Without one, these tests skip; in CI they fail instead."""
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium or not find_spec("playwright"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)(
            "browser tests need Chromium on the PATH, and Playwright"
        )
    from playwright.sync_api import sync_playwright

    quiet = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[*quiet, "--disable-gpu"])


@contextmanager
def new_page(browser):
    """A page that can reach this machine alone. What else it asks for is listed in `page.outside`."""
    with browser.new_context(viewport={"width": 1280, "height": 900}) as context:
        page = context.new_page()
        page.outside = []

        def refuse(route):
            page.outside.append(route.request.url)
            route.abort()

        context.route(re.compile(r"^https?://(?!127\.0\.0\.1[:/])"), refuse)
        yield page


@pytest.fixture
def page(browser):
    with new_page(browser) as page:
        yield page


@pytest.fixture(scope="module")
def kept_page(browser):
    with new_page(browser) as page:
        yield page


@pytest.fixture
def tab(kept_page):
    """A page that a module's tests share, so that MathJax is compiled once. For tests that change no setting of it."""
    kept_page.outside.clear()
    return kept_page


@pytest.fixture(scope="session")
def quantecon():
    """Importing it compiles, so `make quick` must not."""
    import quantecon

    return quantecon
