"""The kinds of problem that `assign` draws from, by chapter. Each model solution stands alone, and uses only NumPy."""

from . import (
    absorbing,
    fair_seats,
    first_course,
    first_steps,
    forecasts,
    house_rules,
    payments,
    proofs,
    rings,
    settling,
    waiting,
)
from .kinds import Kind, Problem, Proof

_ON_CHAINS = (first_steps, rings, house_rules, waiting, payments, absorbing, settling, proofs, fair_seats, forecasts)
KINDS: dict[str, Kind] = {
    each.name: each
    for module in (*first_course.CHAPTERS, *_ON_CHAINS)
    for each in vars(module).values()
    if isinstance(each, Kind)
}

__all__ = ["KINDS", "Kind", "Problem", "Proof"]
