"""`judge_trade`: what a trade does to each player's chance of winning."""

import math
from bisect import bisect_left
from dataclasses import replace
from functools import cache
from typing import TYPE_CHECKING

import numpy as np
import pandas as pd

from ....inputs import InputError, at, choice, count, flag
from ....model.arguments import PositionSource
from ....model.game import Game
from ..engine.codes import LEGAL, OFFER_FLAW, PARTNER_TOO_POOR, TOO_DEAR
from ..intervals import Z_95, mean_interval
from ..openings import Opening
from ..players.entrants import Strategies
from ..players.flaws import FLAWS
from ..run import MAX_ROUNDS
from ..trades import Trade, WrittenTrade, read_trade
from .limits import LIMIT_COLUMNS, price_limit
from .trials import Trials, trials_from

if TYPE_CHECKING:
    from distributed import Client

    from ..players.view import Window

_LATER_TRADES = {
    "other groups": "With or without the trade, no deed of its groups is traded again; other deeds may be.",
    "none": "With or without the trade, nothing is traded again.",
    "all": "Any later trade is allowed, so the players may make this one after all.",
}
_PILOT = 1_000
_MOST_CASH = 2 * 10**15


def judge_trade(
    game: Game,
    position: PositionSource,
    trade: WrittenTrade,
    strategy: Strategies = "balanced",
    seed: int | None = None,
    *,
    games: int | None = None,
    later_trades: str = "other groups",
    limits: bool = True,
    max_rounds: int = MAX_ROUNDS,
    decks: str = "cycle",
    workers: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
    **house_rules: object,
) -> pd.DataFrame:
    """Estimate what a trade does to each player's chance of winning, by playing on with it and without it.

    Args:
        game: The board and its rules, as `load` returns them.
        position: The game in progress: the path of a TOML file, or a dict of the same keys. The manual's page "Whole
            games" lists them.
        trade: `{player: what it gives}` for two players. Each gives deeds, groups, amounts of cash or "jail card".
        strategy: How the players play on, as in `play`. The answer holds for such players.
        seed: A whole number that makes the run repeatable. By default a fresh one is drawn.
        games: How many games to play with the trade, and again without it. By default, enough to give each difference
            to within one percentage point.
        later_trades: What may be traded afterwards, with this trade or without it. With "other groups", no deed of this
            trade's groups is traded, so that a declined trade is not made after all. It may also be "none" or "all".
        limits: Whether to search for each side's `limit`, which takes further games.
        max_rounds: The cap. A game that is still going after this many rounds is cut off, and has no winner.
        decks: How cards are drawn, as in `play`.
        workers: How many cores to use. By default, all. The result is the same for any number.
        client: A Dask client, to run on its cluster in place of this machine's cores.
        progress: False silences the notice that the engine is being compiled. No progress bar is shown.
        **house_rules: House rules and the bank's amounts, such as `auctions=False` or `salary=100`, which take the
            place of the game's.

    Returns:
        A DataFrame with a row for each player. It has the chances of winning `without` the trade and `with` it, and
        their `difference` with a 95% interval from `low` to `high`. For the two sides, `limit` is the most cash that
        the side can pay, in place of the trade's own cash, and still gain. Below 0 it is the least that the side must
        get. Its interval runs from `limit_low` to `limit_high`. `attrs` holds the `seed` and the `method` in words.

    Example:
        >>> import monopoly_core as mc
        >>> hat = {"name": "Hat", "cash": 700, "owns": ["St. James Place", "Tennessee Avenue", "Kentucky Avenue"]}
        >>> boot = {"name": "Boot", "cash": 900, "owns": ["New York Avenue", "Indiana Avenue", "Illinois Avenue"]}
        >>> iron = {"name": "Iron", "cash": 500, "owns": {"light blue": 3}}
        >>> position = {"players": [hat, boot, iron]}
        >>> swap = {"Hat": "Kentucky Avenue", "Boot": "New York Avenue"}
        >>> judged = mc.judge_trade(mc.load("us"), position, swap, seed=1, games=2000, limits=False)
        >>> judged["difference"].round(2).to_dict()  # both sides gain, and the bystander pays
        {'Hat': 0.17, 'Boot': 0.14, 'Iron': -0.31}
    """
    running = {"max_rounds": max_rounds, "decks": decks, "workers": workers, "client": client, "progress": progress}
    games = None if games is None else count("games", games, least=2, most=10**7)
    later = choice(later_trades, _LATER_TRADES, "later_trades")
    trials = trials_from(game, position, strategy, seed, running | house_rules)
    window = trials.window()
    with at("trade"):
        deal = read_trade(window.estate, window.names, window.owners(), trade)
        _check(window, deal)
    touched = {window.deeds[square].set for square, _ in deal.transfers}
    frozen = {"other groups": touched, "none": range(len(window.groups)), "all": ()}[later]
    declined = Opening(frozen_sets=tuple(frozen))
    sides = declined, replace(declined, trade=deal)
    games = games or games_for_one_point(trials, sides)
    before, after = (trials.winners(opening, games) for opening in sides)
    rows = []
    for seat in range(len(window.names)):
        gains = (after == seat).astype(int) - (before == seat)
        rows.append(((before == seat).mean(), (after == seat).mean(), gains.mean(), *mean_interval(gains, 1)))
    table = pd.DataFrame(rows, pd.Index(window.names, name="player"), ["without", "with", "difference", "low", "high"])
    if flag(limits):
        table = table.join(_cash_limits(trials, window, sides[1], before))
    table.attrs = {"method": f"{trials.method(before, after)} {_LATER_TRADES[later]}", "seed": trials.seed}
    return table


def games_for_one_point(trials: Trials, sides: tuple[Opening, Opening]) -> int:
    """How many games give each difference to ±1 point, with a tenth to spare. A short run on other dice tells."""
    before, after = (trials.winners(opening, _PILOT, stream=1) for opening in sides)
    variance = max(((after == seat).astype(int) - (before == seat)).var() for seat in range(len(trials.setup.names)))
    return _PILOT * max(4, math.ceil(1.1 * variance * (Z_95 / 0.01) ** 2 / _PILOT))


def _flaw(window: "Window", deal: Trade) -> int:
    deal.write(window.table.offer)
    return window.consult(OFFER_FLAW)


def require_trading(game: Game) -> None:
    if not game.rules.trading:
        raise InputError("the house rule trading is off. Turn it on.")


def _check(window: "Window", deal: Trade) -> None:
    require_trading(window.game)
    flaw, payers = _flaw(window, deal), {TOO_DEAR: deal.proposer, PARTNER_TOO_POOR: deal.terms[0][0]}
    if flaw in payers:
        raise InputError(f"{window.names[payers[flaw]]} cannot raise that much, with any interest that falls due.")
    if flaw != LEGAL:
        raise InputError(f"{FLAWS[flaw]}.")


def _cash_limits(trials: Trials, window: "Window", accepted: Opening, before: np.ndarray) -> pd.DataFrame:
    assert accepted.trade
    deal, (partner, cash, cards) = accepted.trade, accepted.trade.terms[0]

    def paying(amount: int) -> Trade:
        return replace(deal, terms=((partner, amount, cards),))

    def furthest(sign: int) -> int:
        is_illegal = lambda more: _flaw(window, paying(cash + sign * more)) != LEGAL  # noqa: E731
        return cash + sign * (bisect_left(range(_MOST_CASH), True, key=is_illegal) - 1)

    @cache
    def winners(amount: int, games: int) -> np.ndarray:
        return trials.winners(replace(accepted, trade=paying(amount)), games)

    def limit_for(seat: int, sign: int) -> tuple[float, float, float]:
        def gains(price: int, games: int) -> np.ndarray:
            return (winners(sign * price, games) == seat).astype(int) - (before[:games] == seat)

        return price_limit(gains, sign * furthest(-sign), sign * furthest(sign), len(before))

    limit, low, high = limit_for(deal.proposer, 1)
    # If every game goes to one of the two, a second search could only add noise to the mirror image of the first.
    is_zero_sum = all(np.isin(each, (deal.proposer, partner)).all() for each in (before, winners(cash, len(before))))
    theirs = (-limit, -high, -low) if is_zero_sum and len(window.names) == 2 else limit_for(partner, -1)
    rows = {window.names[deal.proposer]: (limit, low, high), window.names[partner]: theirs}
    return pd.DataFrame.from_dict(rows, orient="index", columns=LIMIT_COLUMNS)
