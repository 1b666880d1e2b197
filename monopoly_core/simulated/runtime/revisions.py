"""Which version of an engine made a result. Results of two versions must never be added up without a warning."""

import hashlib
from dataclasses import dataclass
from functools import cache
from pathlib import Path


@dataclass(frozen=True)
class Engine:
    """The simulator of one token, or that of whole games. Its *revision* rises whenever a seed's results change.

    `corrections` says what changed in each revision after the first.
    """

    folder: str
    corrections: tuple[str, ...] = ()

    @property
    def revision(self) -> int:
        return 1 + len(self.corrections)

    def changes_between(self, revisions: set[int]) -> str:
        if max(revisions) > self.revision:
            return "A newer release of monopoly-lab made it, whose rules may differ."
        return "Corrected since: " + "; ".join(self.corrections[min(revisions) - 1 :]) + "."


@cache
def source_digest(folder: str) -> str:
    """A hash of an engine's source. Unlike a revision, it also tells apart copies that someone has edited."""
    simulated = Path(__file__).parents[1]
    paths = [path for part in ("../model", "runtime", folder) for path in (simulated / part).rglob("*.py")]
    sources = sorted(path.read_text(encoding="utf-8") for path in paths)
    return hashlib.sha256("".join(sources).encode()).hexdigest()[:12]
