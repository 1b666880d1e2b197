"""Opening a file in a real spreadsheet, and saving it again."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest


def through_libreoffice(path):
    """The saved copy. Without LibreOffice these tests skip; in CI they fail instead."""
    if not (program := shutil.which("soffice")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("this test needs LibreOffice's soffice on the PATH")
    out = Path(path).resolve().parent.parent / "saved by LibreOffice"
    form = {".csv": ["--infilter=CSV:44,34,76", "--convert-to", "csv:Text - txt - csv (StarCalc):44,34,76"]}
    with tempfile.TemporaryDirectory() as profile:
        words = [program, "--headless", f"-env:UserInstallation={Path(profile).as_uri()}"]
        words += [*form.get(Path(path).suffix, ["--convert-to", "xlsx"]), "--outdir", out, path]
        subprocess.run(words, check=True, capture_output=True, timeout=300)
    return out / Path(path).name
