"""Where the project and the tests' own files are."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
TESTS = ROOT / "tests"
BOARDS = TESTS / "boards"
