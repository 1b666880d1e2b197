"""Where the shipped data, notebooks and manual are: inside an installed package, or else in the checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent.parent
_ROOT = _PACKAGE / "_bundled" if (_PACKAGE / "_bundled").is_dir() else _PACKAGE.parent

EDITIONS = _ROOT / "data" / "editions"
PUBLISHED = _ROOT / "data" / "published"
EXPERT = _ROOT / "data" / "expert.json"
NETWORK = _ROOT / "data" / "network.npz"
DOCS = _ROOT / "docs"
README = _ROOT / "README.md"
NOTEBOOKS = _ROOT / "notebooks"
