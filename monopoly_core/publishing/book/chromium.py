"""Printing a page to PDF with the browser that the user already has."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from ...files.writing import replacing
from ...inputs import InputError

_BROWSERS = (
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome", "microsoft-edge", "msedge"),
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    r"%ProgramFiles%\Google\Chrome\Application\chrome.exe",
    r"%ProgramFiles(x86)%\Microsoft\Edge\Application\msedge.exe",
)
_OFFLINE = (
    *("--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"),
    *("--no-first-run", "--host-resolver-rules=MAP * ~NOTFOUND"),
)
_PRINTING = ("--headless", "--disable-gpu", "--no-pdf-header-footer", "--generate-pdf-document-outline")
_MOST_SECONDS = 600


class PrintingFailed(Exception):
    """The browser ran, and wrote no PDF."""


def find_browser() -> str:
    if named := os.environ.get("CHROMIUM"):
        if found := shutil.which(named):
            return found
        raise InputError(f"CHROMIUM names {named}, which is not a program. Give the path of Chrome, Chromium or Edge.")
    for name in _BROWSERS:
        if found := shutil.which(os.path.expandvars(name)):
            return found
    raise InputError("a PDF needs Chrome, Chromium or Edge. Install one, or give its path in the variable CHROMIUM.")


def print_to_pdf(browser: str, page: str, out: Path) -> None:
    # The folder lies beside the result, since a browser installed as a snap cannot read the system's temporary one.
    with (
        replacing(out) as draft,
        tempfile.TemporaryDirectory(prefix="pdf-", dir=out.resolve().parent, ignore_cleanup_errors=True) as folder,
    ):
        source, pdf = Path(folder, "page.html"), Path(folder, "page.pdf")
        source.write_bytes(page.encode())
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        # The page's own clock runs ahead until it is idle, so formulas and figures are finished first.
        words = [browser, *_PRINTING, *_OFFLINE, *as_root, "--virtual-time-budget=30000"]
        words += [f"--user-data-dir={Path(folder, 'profile')}", f"--print-to-pdf={pdf}", source.as_uri()]
        try:
            done = subprocess.run(words, capture_output=True, text=True, errors="replace", timeout=_MOST_SECONDS)
        except subprocess.TimeoutExpired:
            raise PrintingFailed(f"{browser} wrote no PDF in {_MOST_SECONDS} seconds. Try fewer notebooks.") from None
        if not pdf.is_file() or b"%%EOF" not in pdf.read_bytes()[-32:]:
            raise PrintingFailed(f"{browser} wrote no PDF. It says:\n{done.stderr[-1000:]}")
        shutil.move(pdf, draft)
