"""The whole distribution of the rent that a token pays, by following the chain with a running total."""

from math import gcd
from typing import Any

import numpy as np
import pandas as pd
import scipy.sparse

from ..chains.arguments import distribution
from ..files.estate import read_estate
from ..files.holdings import read_holdings
from ..inputs import InputError, count
from ..model.arguments import SeveralHoldings, Start, require_turns_to_end, start_state
from ..model.estate import Estate
from ..model.game import Game
from ..model.matrices import state_labels
from ..model.movement import movement_of
from .charges import charges, fresh_throws, levels_earning, owned_so, warn_if_left_out

MOST_TURNS = 1_000
MOST_CELLS = 20_000_000
# Chances below this are dropped. Together they stay far below the rounding error of a float near 1.
_NEGLIGIBLE = 1e-20


def rent_distribution(game: Game, holdings: SeveralHoldings, turns: int = 1, start: Start | None = None) -> pd.Series:
    """The chance of each total rent that one opponent pays on `holdings` within `turns` turns.

    Args:
        game: A game whose board has prices.
        holdings: The properties that charge rent, such as ["railroad"] or {"orange": 3, "Boardwalk": "mortgaged"},
            where a number counts houses. A list of such dicts stands for several owners.
        turns: How many turns the opponent takes.
        start: Where the opponent starts: a square, a whole state or {square: chance}. By default, square 0.

    Returns:
        A Series of chances, indexed by the total rent. Totals whose chance is below about 1e-20 are left out.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.make_game(["Go", {"name": "Shop", "price": 100, "rent": 20}, "Park", "Pier"], dice="1d4")
        >>> mc.rent_distribution(game, ["Shop"], turns=2).to_dict()  # each turn ends there with a chance of 1/4
        {0: 0.5625, 20: 0.375, 40: 0.0625}
    """
    chances, unit = _totals(game, holdings, turns, start, None)
    possible = np.flatnonzero(chances)
    return pd.Series(chances[possible], pd.Index(possible * unit, name="rent"), name="probability")


def ruin_odds(game: Game, holdings: SeveralHoldings, cash: int, turns: int = 1, start: Start | None = None) -> float:
    """The chance that an opponent owes more than `cash` in rent on `holdings` within `turns` turns.

    Only rent is counted. The opponent's salary, taxes and cash from cards are left out.

    Args:
        game: A game whose board has prices.
        holdings: The properties that charge rent, such as ["railroad"] or {"orange": 3, "Boardwalk": "mortgaged"},
            where a number counts houses. A list of such dicts stands for several owners.
        cash: What the opponent is able to pay.
        turns: How many turns the opponent takes.
        start: Where the opponent starts: a square, a whole state or {square: chance}. By default, square 0.

    Returns:
        The chance, as a float.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.make_game(["Go", {"name": "Shop", "price": 100, "rent": 20}, "Park", "Pier"], dice="1d4")
        >>> mc.ruin_odds(game, ["Shop"], cash=30, turns=2)  # it must land there twice: 1/4 × 1/4
        0.0625
    """
    chances, _ = _totals(game, holdings, turns, start, count("cash", cash))
    return float(chances[-1])


def _totals(
    game: Game, holdings: SeveralHoldings, turns: int, start: Start | None, cash: int | None
) -> tuple[np.ndarray, int]:
    """The chance that the total rent is 0, 1, 2, ... units of money, and the size of that unit.

    With `cash`, the last entry is the chance of any total above it.
    """
    estate, turns = read_estate(game), count("turns", turns, most=MOST_TURNS)
    require_turns_to_end(game)
    owned = read_holdings(estate, holdings)
    rents = {sq: estate.rents(sq)[level] for sq, level in levels_earning(owned).items()}
    warn_if_left_out(game, "rent_in_jail")
    estate = owned_so(estate, owned, "theirs")
    game = estate.game
    by_amount = _matrices_by_rent(estate, rents)
    unit = gcd(*by_amount) or 1
    shifts = {amount // unit: matrix for amount, matrix in by_amount.items()}
    widest = None if cash is None else cash // unit + 1

    paid = distribution(state_labels(game), start_state(game, 0 if start is None else start), exact=False)[:, None]
    mid_turn, broke = movement_of(game).states.doubles > 0, 0.0
    for _ in range(turns):
        rolling, paid = paid, paid * 0
        while rolling.sum() > _NEGLIGIBLE:
            rolling, beyond = _one_roll(shifts, rolling, widest)
            paid = np.pad(paid, [(0, 0), (0, max(0, rolling.shape[1] - paid.shape[1]))])
            paid[~mid_turn, : rolling.shape[1]] += rolling[~mid_turn]
            rolling[~mid_turn] = 0
            rolling, broke = _trimmed(rolling), broke + beyond
        paid = _trimmed(paid)
    return (paid.sum(axis=0) if cash is None else np.append(paid.sum(axis=0), min(broke, 1))), unit


def _one_roll(shifts: dict[int, Any], before: np.ndarray, widest: int | None) -> tuple[np.ndarray, float]:
    """The chances by state (rows) and total rent (columns) after one more roll.

    The second result is the chance of the totals that do not fit in the `widest` number of columns.
    """
    width = min(before.shape[1] + max(shifts), widest or MOST_CELLS + 1)
    if len(before) * width > MOST_CELLS:
        raise InputError(
            f"the states times the possible totals pass the limit of {MOST_CELLS:,}. "
            "Use fewer turns, or ask ruin_odds about a smaller amount of cash."
        )
    after, beyond = np.zeros((len(before), width)), 0.0
    for shift, (targets, matrix) in shifts.items():
        moved, room = matrix @ before, max(0, width - shift)
        after[targets, shift : shift + moved.shape[1]] += moved[:, :room]
        beyond += moved[:, room:].sum()
    return after, beyond


def _trimmed(table: np.ndarray) -> np.ndarray:
    kept = np.flatnonzero(table.sum(axis=0) > _NEGLIGIBLE)
    return np.ascontiguousarray(table[:, : kept[-1] + 1 if kept.size else 1])


def _matrices_by_rent(estate: Estate, rents: dict[int, int]) -> dict[int, Any]:
    """For each amount that one roll can cost: the states that it can end in, and the chances into them."""
    movement, (outcome, amount, chance) = movement_of(estate.game), _rents_due(estate, rents)
    matrices = {}
    for due, rows in pd.Series(amount).groupby(amount).indices.items():
        ends, end_of = np.unique(movement.outcomes.target[outcome[rows]], return_inverse=True)
        entries = chance[rows], (end_of, movement.outcomes.source[outcome[rows]])
        matrices[int(due)] = ends, scipy.sparse.csr_array(entries, (len(ends), len(movement.states.place)))
    return matrices


def _rents_due(estate: Estate, rents: dict[int, int]) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The rent of each outcome, as columns of (outcome, amount, chance). A fresh throw gives a row per amount."""
    movement, due = movement_of(estate.game), charges(estate)
    outcomes, landings, pips = movement.outcomes, movement.landings, abs(movement.throws.total)
    rent = np.array([rents.get(place, 0) for place in range(len(estate.game.squares) + 1)])[landings.place]
    flat, per_pip = np.zeros((2, len(movement.routes.end)), np.int64)
    np.add.at(flat, landings.route, due.flat * rent)
    np.add.at(per_pip, landings.route, due.per_pip * rent)
    amount = flat[outcomes.route] + per_pip[outcomes.route] * pips[outcomes.throw]
    outcome, chance = np.arange(len(amount)), movement.chances(exact=False)

    throws_again = np.flatnonzero((due.fresh > 0) & np.isin(landings.place, list(rents)))
    while throws_again.size:  # one round for each route's first fresh throw, one for its second, and so on
        routes, firsts = np.unique(landings.route[throws_again], return_index=True)
        times = np.zeros_like(flat)
        times[routes], throws_again = due.fresh[throws_again[firsts]], np.delete(throws_again, firsts)
        times = times[outcomes.route[outcome]]
        parts = [(outcome[times == 0], amount[times == 0], chance[times == 0])]
        for in_use, (new_pips, new_chances) in fresh_throws(estate.game).items():
            split = (times > 0) & (movement.states.speed_die[outcomes.source[outcome]] == in_use)
            amounts = amount[split, None] + times[split, None] * new_pips
            chances = chance[split, None] * new_chances.astype(float)
            parts.append((outcome[split].repeat(len(new_pips)), amounts.ravel(), chances.ravel()))
        outcome, amount, chance = map(np.concatenate, zip(*parts, strict=True))
    return outcome, amount, chance
