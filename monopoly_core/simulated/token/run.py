"""`simulate` counts where one token goes over many rolls, and `trace` lists its rolls one by one."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import TYPE_CHECKING, Any

import pandas as pd

from ...inputs import InputError, count, warn
from ...model.arguments import DeckOrder, SquareRef, start_state
from ...model.game import Game
from ..runtime.jobs import Runner, Work, chosen_seed
from ..runtime.revisions import Engine
from . import plain_run
from .plan import make_plan, plan_in_turns
from .results import Simulation, Tally

if TYPE_CHECKING:
    from distributed import Client

# The faces of one throw, such as (3, 4), or (3, 4, "Bus") with the Speed Die. A single die's face may stand alone.
Throw = int | Iterable[object]

ENGINE = Engine("token")
LONGEST_TRACE = 10**6


def simulate(
    game: Game,
    rolls: float | None = None,
    seed: int | None = None,
    decks: str | DeckOrder = "replace",
    workers: int | None = None,
    *,
    game_length: int | None = None,
    turns: int | None = None,
    warm_up: int | None = None,
    throws: Iterable[Throw] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    client: "Client | None" = None,
    progress: bool | None = None,
    engine: str = "compiled",
) -> Simulation:
    """Move one token by throwing dice and drawing cards, and count where it goes.

    By default the counts estimate the long run, which `odds` gives exactly. The rolls are shared among many independent
    games, and the spread between those games gives the standard errors.

    Args:
        game: The board and its rules, as `load` returns them.
        rolls: How many rolls to count in all. By default, a million.
        seed: A whole number that makes the run repeatable. By default a fresh one is drawn, and kept in the result.
        decks: How cards are drawn. With "replace", each comes from a full, shuffled deck, as the exact odds assume.
            With "reshuffle", a deck is shuffled again when it runs out. With "cycle", it is shuffled once a game, and
            each card goes to the bottom. `{deck: cards from the top}` cycles in a known order.
        workers: How many cores to use. By default, all. The result is the same for any number.
        game_length: In place of the long run, count games of this many rolls, each from square 0.
        turns: In place of the long run, count `rolls / turns` games of this many turns, each from square 0. Their
            doubles add further rolls.
        warm_up: For the long run, each game first makes from this many to twice this many rolls that are not counted,
            so that its start leaves no trace. By default, five times the number of squares and cards. A `ResultWarning`
            says if that is too few.
        throws: The dice of a single scripted game, such as `[(3, 4), (6, 6)]`. Leave out `rolls`.
        checkpoint: A file in which progress is saved. After an interruption, the same call goes on from there.
        client: A Dask client, to run on its cluster in place of this machine's cores.
        progress: Whether a run of over two seconds shows a progress bar. By default it does in a terminal or a
            notebook.
        engine: "compiled", or "plain" for the slow, readable simulator, which uses other random numbers.

    Returns:
        A `Simulation`, with the counts by square, the estimated odds and their standard errors.

    Example:
        >>> import monopoly_core as mc
        >>> game = mc.load("us")
        >>> run = mc.simulate(game, rolls=10**6, seed=1)
        >>> print(f"{run.odds['Illinois Avenue']:.2%} simulated, {mc.odds(game)['Illinois Avenue']:.2%} exact")
        3.19% simulated, 3.19% exact
    """
    runner = Runner(workers, client, checkpoint, progress)
    others: dict[str, Any] = {"game_length": game_length, "throws": throws, "warm_up": warm_up}
    if turns is None:
        plan = make_plan(game, engine, runner.seed(seed), decks, rolls, **others)
    else:
        plan = plan_in_turns(game, engine, runner.seed(seed), decks, rolls, turns, **others)
    from . import compiled_run, doubts  # numba is slow to import, and exact work never needs it

    run_job = plain_run.run_job if plan.engine == "plain" else compiled_run.run_job
    tally = Tally.empty(game)
    work = Work(ENGINE, partial(run_job, plan), plan.jobs, plan.rolls, "rolls", plan.settings())
    revisions = runner.run(work, tally)
    if doubt := doubts.start_doubt(plan, tally):
        warn(doubt)
    return Simulation(game, tally, plan.seed, revisions, doubts.error_bar_doubt(plan, tally))


def trace(
    game: Game,
    rolls: int | None = None,
    seed: int | None = None,
    decks: str | DeckOrder = "replace",
    *,
    throws: Iterable[Throw] | None = None,
    start: SquareRef | None = None,
    turns: int | None = None,
) -> pd.DataFrame:
    """Follow one token through one game, with a row for each roll.

    Args:
        game: The board and its rules, as `load` returns them.
        rolls: How many rolls the game lasts. It is 20 unless `turns` or `throws` gives the length.
        seed: A whole number that makes the run repeatable. By default a fresh one is drawn.
        decks: How cards are drawn, as in `simulate`.
        throws: The dice of each roll, such as `[(3, 4), (6, 6)]`, in place of random ones.
        start: The square on which the token starts, by name or number, or "In Jail". By default, square 0.
        turns: How many turns the game lasts, in place of `rolls`.

    Returns:
        A DataFrame indexed by roll, from 1. Its columns are the `turn`, the faces of the `throw`, the squares of its
        `landings` in order, the texts of the `cards` drawn, the square on which the token comes to `rest`, and the
        `laps`, which is how often that roll passed or reached Go.

    Example:
        >>> import monopoly_core as mc
        >>> rolls = mc.trace(mc.load("us"), throws=[(3, 4), (6, 6)], decks={"chance": ["Go back three"]})
        >>> rolls.loc[1, "landings"]
        ('Chance (7)', 'Income Tax')
        >>> list(rolls["rest"])
        ['Income Tax', 'St. James Place']
    """
    if turns is not None:
        turns = count("turns", turns, least=1, most=LONGEST_TRACE)
        plan = plan_in_turns(game, "plain", chosen_seed(seed), decks, turns, turns, throws=throws)
        if rolls is not None:
            raise InputError("turns gives the length of the game. Leave out rolls.")
    else:
        if throws is None:
            rolls = count("rolls", 20 if rolls is None else rolls, least=1, most=LONGEST_TRACE)
        plan = make_plan(game, "plain", chosen_seed(seed), decks, rolls, rolls, throws)
    if isinstance(start, tuple | Mapping | pd.Series):
        raise InputError('start: one game begins on one square. Give its name or number, or "In Jail".')
    rows, turn, place = [], 1, 0 if start is None else game.places.index(start_state(game, start))
    for roll in plain_run.play_game(plan, plan.rolls, plain_run.generator_for(plan, 0), place):
        landed = tuple(game.places[place] for place, _ in roll.landings)
        cards = tuple(card.text for card in roll.cards)
        rows.append((turn, tuple(roll.faces), landed, cards, game.places[roll.rest], roll.laps))
        turn += roll.ends_turn
    index = pd.RangeIndex(1, len(rows) + 1, name="roll")
    return pd.DataFrame(rows, index, ["turn", "throw", "landings", "cards", "rest", "laps"])
