"""The two ways to ask for a simulation: its tallies, or its log."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from typing import Any

import pandas as pd

from ...inputs import InputError, count, warn
from ...model.arguments import start_state
from ...model.game import Game
from ..runtime.jobs import Runner, Work, chosen_seed
from ..runtime.revisions import Engine
from . import plain_run
from .plan import make_plan, plan_in_turns
from .results import Simulation, Tally

ENGINE = Engine("token")
LONGEST_TRACE = 10**6


def simulate(
    game: Game,
    rolls: float | None = None,
    seed: int | None = None,
    decks: str | Mapping[str, Any] = "replace",
    workers: int | None = None,
    *,
    game_length: int | None = None,
    turns: int | None = None,
    warm_up: int | None = None,
    throws: Iterable[Any] | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    client: Any = None,
    progress: bool | None = None,
    engine: str = "compiled",
) -> Simulation:
    """Throw dice and draw cards for exactly `rolls` rolls (a million by default), and count what happens.

    The result estimates the long run. `game_length=n` asks instead for games of n rolls, each from
    square 0, and `turns=n` for `rolls` / n games of n turns, whose doubles then add further rolls.
    `throws=[(3, 4), ...]` scripts the dice of one game. `decks` is "replace", "reshuffle",
    "cycle" or {deck: cards from the top}. A seed gives the same counts on any number of `workers`, on a
    Dask `client`, and after resuming from a `checkpoint` file. `engine="plain"` is the slow reference.

    Each game first makes from `warm_up` to twice that many uncounted rolls. A warning says if those are too few.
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
    decks: str | Mapping[str, Any] = "replace",
    *,
    throws: Iterable[Any] | None = None,
    start: str | int | None = None,
    turns: int | None = None,
) -> pd.DataFrame:
    """One game in the plain simulator, from square 0 or from `start`, with a row for each roll.

    It lasts for 20 rolls, or for so many `rolls` or `turns`, or until the scripted `throws` run out.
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
