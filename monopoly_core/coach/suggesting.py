"""`suggest_trades`: the best offers from which the other side also gains."""

from dataclasses import replace
from functools import cache, partial
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ..inputs import choice, count, warn
from ..model.arguments import PositionSource
from ..model.currency import amount_text
from ..model.game import Game
from ..simulated.games.advice.deals import Deal, deals_for
from ..simulated.games.advice.judging import games_for_one_point, require_trading
from ..simulated.games.advice.trials import Trials, trials_from
from ..simulated.games.advice.wording import listed
from ..simulated.games.intervals import mean_interval
from ..simulated.games.openings import Opening
from ..simulated.games.players.entrants import Strategies
from ..simulated.games.run import MAX_ROUNDS
from ..simulated.games.trades import written_trade
from .bargaining import merit, range_around
from .evaluating import why_no_network
from .screening import Priced, by_network, likeliest, payable_prices, shortlist

if TYPE_CHECKING:
    from distributed import Client

_GAIN = ["difference", "low", "high"]
COLUMNS = ["partner", "gives", "gets", "pays", "least", "most", "without", "with", *_GAIN]
COLUMNS += [*(f"partner_{name}" for name in _GAIN), "trade", "offer"]

# Independent streams of dice. `judge_trade` takes its figures from the first, and its number of games from stream 1.
_CONFIRMING, _SCREENING, _PRICING, _RANGING = 0, 2, 3, 4
_SCREENED_BY_ROLLOUTS, _SHORTLISTED = 30, 8  # deals
_SCREENING_GAMES, _PRICING_GAMES, _RANGING_GAMES = 150, 750, 3000  # at each price
_TWO_PLAYERS = (
    "With two players there is no offer to suggest: what one gains, the other loses, unless the game would never end. "
    "For the price at which a trade is even, use judge_trade or `monopoly-lab trade`."
)


def suggest_trades(
    game: Game,
    position: PositionSource,
    strategy: Strategies = "balanced",
    seed: int | None = None,
    *,
    player: str | None = None,
    offers: int = 3,
    games: int | None = None,
    max_rounds: int = MAX_ROUNDS,
    decks: str = "cycle",
    workers: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
    **house_rules: object,
) -> pd.DataFrame:
    """Find a player's best offers from which the other side also gains, each with a range of cash that suits both.

    The network screens swaps, purchases and sales of deeds, and short rollouts price the best of them. Fresh rollouts
    then confirm each offer, with the very figures that `judge_trade` gives for the same seed. So a gain is measured
    against a game in which the offer is refused, and no deed of its groups is ever traded.

    Args:
        game: The board and its rules, as `load` returns them.
        position: The game in progress: the path of a TOML file, or a dict of the same keys. The manual's page "Whole
            games" lists them.
        strategy: How the players play on, as in `play`. The answer holds for such players.
        seed: A whole number that makes the run repeatable. By default a fresh one is drawn.
        player: The name of the player who makes the offer. By default, the one to move.
        offers: How many offers to put to the fresh rollouts, and so the most that are listed.
        games: How many games confirm an offer, as in `judge_trade`. By default, enough for ±1 percentage point.
        max_rounds: The cap. A game that is still going after this many rounds is cut off, and has no winner.
        decks: How cards are drawn, as in `play`.
        workers: How many cores to use. By default, all. The result is the same for any number.
        client: A Dask client, to run on its cluster in place of this machine's cores.
        progress: False silences the notice that the engine is being compiled. No progress bar is shown.
        **house_rules: House rules and the bank's amounts, such as `auctions=False` or `salary=100`, which take the
            place of the game's.

    Returns:
        A DataFrame with a row for each offer from which both sides clearly gain, with the player's greatest gain first.
        It may have no rows, and with two players it never has any. The player `gives` some deeds to the `partner`,
        `gets` others, and `pays` a sum. Both also gain at sums from `least` to `most`. A sum below 0 is paid by the
        partner. `without` and `with` are the player's chances of winning, and their `difference` has a 95% interval
        from `low` to `high`. The partner's gain is in `partner_difference`, `partner_low` and `partner_high`. `trade`
        is the offer as `judge_trade` takes it, and `offer` says it in words. `attrs` holds the `player`, the `seed`,
        the `method` in words, and how many offers were `tried` by the fresh rollouts.

    Example:
        >>> import monopoly_core as mc
        >>> hat = {"name": "Hat", "cash": 700, "owns": ["St. James Place", "Tennessee Avenue", "Kentucky Avenue"]}
        >>> boot = {"name": "Boot", "cash": 900, "owns": ["New York Avenue", "Indiana Avenue", "Illinois Avenue"]}
        >>> iron = {"name": "Iron", "cash": 500, "owns": {"light blue": 3}}
        >>> game, position = mc.load("us"), {"players": [hat, boot, iron]}
        >>> best = mc.suggest_trades(game, position, seed=1, offers=1).iloc[0]
        >>> judged = mc.judge_trade(game, position, best["trade"], seed=1, limits=False)
        >>> (judged["difference"] > 0).to_dict()  # both sides gain, and the bystander pays
        {'Hat': True, 'Boot': True, 'Iron': False}
    """
    running = {"max_rounds": max_rounds, "decks": decks, "workers": workers, "client": client, "progress": progress}
    offers = count("offers", offers, least=1, most=_SCREENED_BY_ROLLOUTS)
    games = None if games is None else count("games", games, least=2, most=10**7)
    trials = trials_from(game, position, strategy, seed, running | house_rules)
    names, search = trials.setup.names, _Search(trials)
    seat = trials.setup.position.to_move if player is None else names.index(choice(player, names, "player"))
    require_trading(trials.setup.game)
    if len(names) == 2:
        warn(_TWO_PLAYERS[0].lower() + _TWO_PLAYERS[1:])
    tried, rows, method = (0, [], _TWO_PLAYERS) if len(names) == 2 else search.run(seat, offers, games)
    table = pd.DataFrame(sorted(rows, key=lambda row: -row["difference"]), columns=COLUMNS)
    table.attrs = {"method": method, "player": names[seat], "seed": trials.seed, "tried": tried}
    return table


class _Search:
    def __init__(self, trials: Trials) -> None:
        self._trials, self._window, self._winners = trials, trials.window(), cache(trials.winners)
        self._confirming: list[np.ndarray] = []

    def run(self, seat: int, offers: int, games: int | None) -> tuple[int, list[dict[str, Any]], str]:
        """How many offers were put to fresh rollouts, the rows of those that passed, and the method in words."""
        deals = {
            deal: prices for deal in deals_for(self._window, seat) if (prices := payable_prices(self._window, deal))
        }
        if not deals:
            return 0, [], f"{self._window.names[seat]} shares no group in which a deal could be paid for."
        screened, screening = self._screened(deals, max(offers, _SHORTLISTED))
        pricing = partial(self._merit, games=_PRICING_GAMES, stream=_PRICING)
        chosen = shortlist({deal: deals[deal] for deal in screened}, pricing, offers)
        rows = [row for deal, price in chosen.items() if (row := self._confirmed(deal, price, deals[deal], games))]
        method = (
            f"{screening} Fresh rollouts tried the best {len(chosen)}, and found that both sides gain from "
            f"{len(rows) or 'none'}. {self._trials.method(*self._confirming)} With or without an offer, no deed of its "
            "groups is traded again; other deeds may be."
        )
        return len(chosen), rows, method

    def _screened(self, deals: Priced, most: int) -> tuple[dict[Deal, int], str]:
        setup, all_of_them = self._trials.setup, f"{len(deals):,} deal{'s' * (len(deals) > 1)}"
        if not (reason := why_no_network(setup)):
            return shortlist(deals, by_network(setup, self._window), most), f"The network screened {all_of_them}."
        few = likeliest(deals, _SCREENED_BY_ROLLOUTS)
        some = f"the likeliest {len(few)} of " * (len(few) < len(deals))
        warn(f"short rollouts screened {some}{all_of_them}, since {reason}. They may miss a small gain.")
        screened = shortlist(few, partial(self._merit, games=_SCREENING_GAMES, stream=_SCREENING), most)
        return screened, f"Short rollouts screened {some}{all_of_them}, since {reason}."

    def _openings(self, deal: Deal, price: int) -> tuple[Opening, Opening]:
        """The game without the trade and with it, as `judge_trade` plays them."""
        frozen = sorted(self._window.deeds[share.squares[0]].set for share in deal.shares)
        refused = Opening(frozen_sets=tuple(frozen))
        return refused, replace(refused, trade=deal.at(price))

    def _gains(self, deal: Deal, price: int, games: int, stream: int) -> list[np.ndarray]:
        """For each side, its gain in each game."""
        before, after = (self._winners(opening, games, stream) for opening in self._openings(deal, price))
        return [(after == seat).astype(int) - (before == seat) for seat in (deal.seat, deal.partner)]

    def _merit(self, deal: Deal, price: int, games: int, stream: int) -> float:
        return merit(*(gains.mean() for gains in self._gains(deal, price, games, stream)))

    def _suits_both(self, deal: Deal, price: int) -> bool:
        """Each must clearly gain, so that a range seldom runs past the price at which one breaks even."""
        return all(mean_interval(gains, 1)[0] > 0 for gains in self._gains(deal, price, _RANGING_GAMES, _RANGING))

    def _confirmed(self, deal: Deal, price: int, prices: range, games: int | None) -> dict[str, Any] | None:
        """The offer's row, if both sides clearly gain on dice that had no part in choosing it."""
        openings, window = self._openings(deal, price), self._window
        games = games or games_for_one_point(self._trials, openings)
        winners = [self._winners(opening, games, _CONFIRMING) for opening in openings]
        self._confirming += winners
        mine, theirs = ((each.mean(), *mean_interval(each, 1)) for each in self._gains(deal, price, games, _CONFIRMING))
        if min(mine[1], theirs[1]) <= 0:
            return None
        cash = price, *range_around(partial(self._suits_both, deal), prices, price)
        chances = ((each == deal.seat).mean() for each in winners)
        trade = written_trade(window.game.labels, window.names, window.owners(), deal.at(price))
        deeds = (listed([each for each in gifts if isinstance(each, str)]) for gifts in trade.values())
        row = window.names[deal.partner], *deeds, *cash, *chances, *mine, *theirs, trade, _in_words(trade, window.game)
        return dict(zip(COLUMNS, row, strict=True))


def _in_words(trade: dict[str, list[Any]], game: Game) -> str:
    def named(gift: Any) -> str:
        return gift if isinstance(gift, str) else f"{amount_text(game.currency, gift)} in cash"

    return " ".join(f"{name} gives {listed(list(map(named, gifts)))}." for name, gifts in trade.items())
