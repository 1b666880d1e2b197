"""`advise`: listing the options of the player to move, and ranking them by simulation."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from ....inputs import InputError, at, count, warn
from ....model.arguments import PositionSource, SquareRef
from ....model.game import Game
from ....model.position import unsold
from ....model.rules import Rules
from ..engine import codes
from ..intervals import mean_interval
from ..openings import Opening
from ..players.entrants import Strategies
from ..players.view import Seat
from ..run import MAX_ROUNDS
from ..setup import trades_allowed
from .deals import pointer_to_offers
from .limits import LIMIT_COLUMNS, price_limit
from .trials import Trials, trials_from
from .wording import DO_NOTHING, JAIL_OPTIONS

if TYPE_CHECKING:
    from distributed import Client

_CHECK, _AUCTION, _RACE = range(3)  # independent streams of dice; heat n of `_race` uses _RACE + n
_CLEARLY_BEHIND = 3.0  # standard errors
_NO_MORE_STEPS = " After its option, the player builds no more in this turn, even if a trade then gives it a group."
_FEWEST_GAMES = 2
_GAMES_AN_OPTION = 10 * _FEWEST_GAMES  # the least that `_race` and `_checked` need for each option


def advise(
    game: Game,
    position: PositionSource,
    strategy: Strategies = "balanced",
    seed: int | None = None,
    *,
    games: int = 200_000,
    auction: SquareRef | None = None,
    max_rounds: int = MAX_ROUNDS,
    decks: str = "cycle",
    workers: int | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
    **house_rules: object,
) -> pd.DataFrame:
    """Rank the options of the player to move, by playing the position on many times after each.

    The options are plans to build, mortgage or lift mortgages, and ways to leave jail. If a deed is for sale, they are
    to buy it or to bid for it. Half of the games rank the options, and go mostly to the close calls. The other half, on
    fresh dice, give the figures, so that the luck which put an option first does not flatter it.

    Offers of trades are not among the options, though one may be worth far more. `suggest_trades` finds those.

    Args:
        game: The board and its rules, as `load` returns them.
        position: The game in progress: the path of a TOML file, or a dict of the same keys. The manual's page "Whole
            games" lists them.
        strategy: How the players play on, as in `play`. The advice holds for such players.
        seed: A whole number that makes the run repeatable. By default a fresh one is drawn.
        games: Roughly the most games to play, over all options.
        auction: A deed that is up for auction now, by name or number. The options are then to bid or not.
        max_rounds: The cap. A game that is still going after this many rounds is cut off, and has no winner.
        decks: How cards are drawn, as in `play`.
        workers: How many cores to use. By default, all. The result is the same for any number.
        client: A Dask client, to run on its cluster in place of this machine's cores.
        progress: False silences the notice that the engine is being compiled. No progress bar is shown.
        **house_rules: House rules and the bank's amounts, such as `auctions=False` or `salary=100`, which take the
            place of the game's.

    Returns:
        A DataFrame with a row for each option, best first. It has the player's `chance` of winning, its `difference`
        from the first option's with a 95% interval from `low` to `high`, the `games` behind those figures, and a
        `verdict` of "best", "worse" or "too close to call". Where the player can bid, `limit` is what the deed is worth
        to it, with a 95% interval from `limit_low` to `limit_high`. `attrs` holds the `player`, the `seed` and the
        `method` in words. The method ends with the words in `trades`, which name any group that a trade could complete.

    Example:
        >>> import monopoly_core as mc
        >>> hat = {"name": "Hat", "cash": 300, "square": "In Jail", "owns": {"light blue": 5}}
        >>> boot = {"name": "Boot", "cash": 300, "owns": {"orange": 3}}
        >>> advice = mc.advise(mc.load("us"), {"players": [hat, boot]}, seed=1, games=20_000)
        >>> advice["chance"].round(2).to_dict()  # with houses on the oranges just ahead, jail is the safer place
        {'stay in jail': 0.53, 'pay the fine': 0.37}
    """
    running = {"max_rounds": max_rounds, "decks": decks, "workers": workers, "client": client, "progress": progress}
    games = count("games", games, least=100, most=10**8)
    trials = trials_from(game, position, strategy, seed, running | house_rules)
    start, assumed = trials.setup.position, trades_allowed(trials.setup.game)
    if auction is not None or start.stage == "buy":
        options, limits = _options_for_a_deed(trials, auction, games // 10)
        games //= 2
    else:
        options, limits = _as_many_as_fit(_options_for_a_turn(trials), games), {}
        assumed += _NO_MORE_STEPS
    table = _checked(trials, options, _race(trials, options, games // 2))
    table.attrs["trades"] = pointer = pointer_to_offers(trials.window(), start.to_move)
    table.attrs["method"] += f" {assumed} {pointer}".rstrip()
    if limits:
        table[LIMIT_COLUMNS] = pd.DataFrame.from_dict(limits, orient="index", columns=LIMIT_COLUMNS)
    return table


def _options_for_a_turn(trials: Trials) -> dict[str, Opening]:
    """The options by name, each of which joins a plan for the player's deeds with any way to leave jail.

    After its plan, the player does no more with its deeds until its next turn.
    """
    from .plans import plans

    start, seat = trials.setup.position, trials.setup.position.to_move
    me, before_rolling = trials.window().players[seat], start.stage == "roll"
    steps = plans(trials.window) if trials.setup.game.rules.between_turns or not before_rolling else {"": ()}
    rest = ((seat, codes.BUILDS, codes.NO_STEP),) if len(steps) > 1 else ()
    exits: dict[str, tuple[tuple[int, int, int], ...]] = {"": ()}
    if me.jailed and before_rolling:
        answers = {} if trials.setup.game.rules.must_leave_jail else {"stay": codes.STAY}
        answers |= {"pay": codes.PAY_FINE} if me.raisable >= trials.setup.game.bank.jail_fine else {}
        answers |= {"card": codes.PLAY_CARD} if me.jail_cards else {}
        exits = {JAIL_OPTIONS[name]: ((seat, codes.IN_JAIL, answer),) for name, answer in answers.items()} or exits
    return {
        "; ".join(filter(None, (plan, leaving))) or DO_NOTHING: Opening(steps[plan], promises=rest + exits[leaving])
        for plan in steps
        for leaving in exits
    }


def _as_many_as_fit(options: dict[str, Opening], games: int) -> dict[str, Opening]:
    if (room := games // _GAMES_AN_OPTION) >= len(options):
        return options
    warn(
        f"{games:,} games can rank only {room:,} of the {len(options):,} options, and the rest are left out. "
        f"To rank them all, ask for {len(options) * _GAMES_AN_OPTION:,} games or more."
    )
    only_mortgages = [
        name for name, its in options.items() if {step % codes.ACTIONS for step in its.steps} == {codes.MORTGAGE}
    ]
    kept = sorted(options, key=set(only_mortgages).__contains__)[:room]
    return {name: options[name] for name in kept}


def _options_for_a_deed(trials: Trials, auction: Any, games: int) -> tuple[dict[str, Opening], dict[str, Any]]:
    window, start, seat = trials.window(), trials.setup.position, trials.setup.position.to_move
    me, rules = window.players[seat], window.game.rules
    with at("auction"):
        square = me.square if auction is None else window.squares[window.game.position(auction)]
        if square.number not in unsold(window.estate, start):
            raise InputError(f"the bank has no deed for {square}. Name one that nobody owns.")
        if auction is not None and not rules.auctions:
            raise InputError("the house rule auctions is off. Turn it on.")
    if auction is None and rules.must_buy:
        raise InputError(
            f"with the house rule must_buy, {me.name} has no choice about {square}. For the chances, use play."
        )
    if auction is None:
        options = {f"buy {square}": Opening(promises=((seat, codes.BUYS, 1),))} if me.raisable >= square.price else {}
        base, prefix = Opening(promises=((seat, codes.BUYS, 0),)), "decline, and "
    else:
        options, base, prefix = {}, Opening(award=(codes.NOBODY, square.number, 1)), ""

    def bidding(limit: int) -> Opening:
        return replace(base, promises=(*base.promises, (seat, codes.BIDS, limit)))

    if not rules.auctions or not _can_bid(me, rules):
        return options | {"decline" if auction is None else "do not bid": bidding(0)}, {}
    limit = _worth_at_auction(trials, square.number, games)
    most = int(np.clip(limit[0], 0, me.raisable))
    bids = {f"{prefix}bid up to {most:,} for {square}": bidding(most)} if most >= rules.opening_bid else {}
    bids[f"{prefix}do not bid"] = bidding(0)
    return options | bids, {next(iter(bids)): limit}


def _can_bid(player: Seat, rules: Rules) -> bool:
    return player.raisable >= rules.opening_bid and (player.passed_go or rules.buying_on_first_lap)


def _worth_at_auction(trials: Trials, square: int, games: int) -> tuple[float, float, float]:
    """A deed's worth to the player to move, with its interval.

    That is the price at which the player does as well by buying as by letting its most dangerous rival buy. A rival who
    cannot raise the price pays all that it can.
    """
    window, seat = trials.window(), trials.setup.position.to_move
    means, least = [each.raisable for each in window.players], window.game.rules.opening_bid

    def wins(buyer: int, price: int, number: int) -> np.ndarray:
        award = (buyer, square, min(price, means[buyer]))
        return (trials.winners(Opening(award=award), number, _AUCTION) == seat).astype(int)

    rivals = [each.seat for each in window.players if each.seat != seat and _can_bid(each, window.game.rules)]
    if not rivals:
        return least, least, least
    rival = min(rivals, key=lambda each: wins(each, window.deeds[square].price, max(2, games // 10)).mean())
    return price_limit(
        lambda price, number: wins(seat, price, number) - wins(rival, price, number), least, means[seat], games
    )


def _race(trials: Trials, options: dict[str, Opening], budget: int) -> dict[str, int]:
    """Rank the options from best to worst, each with the number of games that it got before it dropped out.

    The games are played in heats, each with an equal share of the budget. After a heat the worse half of the options
    drops out, and so does any option that is clearly behind.
    """
    seat, heats = trials.setup.position.to_move, max(1, math.ceil(math.log2(len(options))))
    wins = {name: np.zeros(0, int) for name in options}
    running, dropped = list(options), list[str]()
    for heat in range(heats):
        games = max(_FEWEST_GAMES, budget // heats // max(len(running), 2))
        for name in running:
            wins[name] = np.append(wins[name], trials.winners(options[name], games, _RACE + heat) == seat)
        running.sort(key=lambda name: -wins[name].sum())
        close = [name for name in running if not _is_clearly_behind(wins[running[0]] - wins[name])]
        kept = close[: max(2, math.ceil(len(running) / 2))]
        running, dropped = kept, [name for name in running if name not in kept] + dropped
        if len(running) == 1:
            break
    return {name: len(wins[name]) for name in running + dropped}


def _is_clearly_behind(gaps: np.ndarray) -> bool:
    return gaps.sum() > _CLEARLY_BEHIND * math.sqrt(np.abs(gaps).sum())


def _checked(trials: Trials, options: dict[str, Opening], lasted: dict[str, int]) -> pd.DataFrame:
    """The table of advice, from playing each option again on fresh dice, for as many games as it `lasted`."""
    seat, first = trials.setup.position.to_move, next(iter(lasted))
    winners = {name: trials.winners(options[name], games, _CHECK) for name, games in lasted.items()}
    best, rows = (winners[first] == seat).astype(int), {}
    for name, games in lasted.items():
        gaps = (winners[name] == seat) - best[:games]
        low, high = (0.0, 0.0) if name == first else mean_interval(gaps, 1)
        verdict = "worse" if high < 0 else "too close to call"
        rows[name] = (float(np.clip(best.mean() + gaps.mean(), 0, 1)), gaps.mean(), low, high, games, verdict)
    table = pd.DataFrame.from_dict(
        rows, orient="index", columns=["chance", "difference", "low", "high", "games", "verdict"]
    )
    if (table["verdict"].iloc[1:] == "worse").all():
        table.loc[first, "verdict"] = "best"
    table.attrs = {"method": trials.method(winners[first]), "player": trials.setup.names[seat], "seed": trials.seed}
    return table.rename_axis("option")
