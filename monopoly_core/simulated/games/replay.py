"""One game, played again turn by turn."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pandas as pd

from ...inputs import InputError
from ...model.estate import Estate
from .engine import codes
from .events import KINDS, Tabulator
from .faults import Fault
from .players.entrants import is_python
from .records import COLUMNS
from .setup import Setup
from .story import Teller

if TYPE_CHECKING:
    from .driver import Stepper

MOST_ROWS = 25_000_000  # of events. They take 35 bytes each, and twice that while the table is being made
_BATCH = 100_000  # events that are put into words at once
_OTHER_REVISION = (
    "it was played by another revision of the engine, and goes differently in this one. "
    "Play the games again with a new checkpoint, and replay one of those."
)
_UNREPEATABLE = (
    "it goes differently this time, so a player depends on more than its view. "
    "Take random numbers from view.random, and keep what the player remembers in self."
)


class Frame(NamedTuple):
    """The state of a game between two turns. `Replay.frames` describes the fields."""

    places: list[int | None]
    cash: list[int]
    deeds: dict[int, tuple[int, int]]


class Recipe(NamedTuple):
    """All that it takes to play a game again: the arguments of a `Stepper`."""

    setup: Setup
    seed: int
    deal: int = 0
    faults: Sequence[Fault] = ()
    turns: int | None = None


class Replay:
    """One game told turn by turn, as `Games.replay` and `Tournament.replay` return it.

    Printing a replay tells the whole game. `plot.net_worth` draws it, and `live.replay` steps through it on the board.

    Attributes:
        log: A DataFrame indexed by turn, from 1. It has the `round`, the `player`, the `story` of the turn in words,
            and that player's `cash` afterwards.
        events: A DataFrame with a row for each thing that happened, as `Games.events` gives it, without `game`.
        worth: A DataFrame of net worth at the end of each round, with a column for each player. Round 0 is the start.
        ending: A sentence that says how the game ended.
        players: The players' names, by seat.
        game: The board and the rules with which the game was played.
        currency: The board's currency, or "" if it names none.
        recipe: For `review` only. What it takes to play the game again.

    Example:
        >>> import monopoly_core as mc
        >>> replay = mc.play(mc.load("us"), players=2, games=1, seed=1).replay(0)
        >>> replay.log.loc[1, "story"].split(". ")[:3]
        ['Seat 0 throws 8', 'Lands on Vermont Avenue', 'Seat 0 pays the bank 100 for Vermont Avenue']
        >>> replay.ending
        'Seat 0 wins in round 73.'
    """

    def __init__(
        self,
        setup: Setup,
        seed: int,
        deal: int,
        outcome: dict[str, int],
        faults: Sequence[Fault] = (),
        names: list[str] | None = None,
    ) -> None:
        from .driver import prepare  # numba is slow to import, and exact work never needs it

        prepare(setup.strategies)
        self.game, self.players, self.currency = setup.game, names or setup.names, setup.game.currency
        self.recipe, self._in_jail = Recipe(setup, seed, deal, faults, outcome["turns"]), len(setup.game.squares)
        self._ladder = Estate(setup.game).ladder
        teller = Teller(setup.game, self.players, {fault.seat: fault for fault in faults})
        turns: list[tuple[int, str, str, int]] = []
        with self._started() as game:
            play, worths = game.table.play, {0: game.worths}
            untold = game.setting_up.tolist() if setup.position.deeds_to_deal else []
            while game.goes_on:
                round_, seat = play.rounds, play.seat
                story, untold = teller.story(untold + game.turn().tolist()), []
                turns.append((round_, self.players[seat], story, play.cash[seat]))
                worths[round_] = game.worths
        if game.outcome != outcome:
            raise InputError(why_it_differs(setup))
        self._outcome = outcome
        self.log = pd.DataFrame(
            turns, pd.RangeIndex(1, len(turns) + 1, name="turn"), ["round", "player", "story", "cash"]
        )
        self.worth = pd.DataFrame.from_dict(worths, orient="index", columns=self.players).rename_axis("round")
        if play.winner == codes.NOBODY:
            self.ending = "Nobody is left." if play.over else "The game reaches the cap."
        else:
            richest = ", as the richest" if play.alive > 1 else ""
            self.ending = f"{self.players[play.winner]} wins in round {turns[-1][0]}{richest}."

    @cached_property
    def events(self) -> pd.DataFrame:
        """A DataFrame with a row for each thing that happened. `Games.events` describes the columns."""
        setup, seed, deal, faults, _ = self.recipe
        outcomes, known = np.array([list(self._outcome.values())]), [each._replace(game=deal) for each in faults]
        return events_of(setup, seed, np.array([deal]), outcomes, known, self.players, KINDS).drop(columns="game")

    @contextmanager
    def _started(self) -> Iterator["Stepper"]:
        from .driver import Stepper

        with closing(Stepper(*self.recipe)) as game:
            game.start()
            yield game

    def frames(self) -> Iterator[Frame]:
        """Go through the state of the game at the start, and after each turn.

        Returns:
            An iterator of named tuples. `places` has the number of each player's square, which is the number of squares
            for a prisoner, and None for a bankrupt. `cash` has each player's cash. `deeds` maps the number of each
            owned square to its owner's seat and its buildings, with 5 for a hotel and -1 for a mortgage.

        Example:
            >>> import monopoly_core as mc
            >>> replay = mc.play(mc.load("us"), players=2, games=1, seed=1).replay(0)
            >>> start, after_one_turn, *later = replay.frames()
            >>> after_one_turn
            Frame(places=[8, 0], cash=[1400, 1500], deeds={8: (0, 0)})
        """
        with self._started() as game:
            yield self._frame(game)
            for _ in range(len(self.log)):
                game.turn()
                yield self._frame(game)

    def _frame(self, game: "Stepper") -> Frame:
        play = game.table.play
        seats, lots = play.seats[: play.players], enumerate(play.lots[: self._in_jail])
        return Frame(
            [None if each.bankrupt else self._in_jail if each.jailed else each.square for each in seats],
            play.cash[: play.players],
            {at: (lot.owner, self._ladder[lot.built] - lot.mortgaged) for at, lot in lots if lot.owner != codes.NOBODY},
        )

    def __str__(self) -> str:
        return "\n".join([*(f"Round {row.round}: {row.story}" for row in self.log.itertuples()), self.ending])

    def __repr__(self) -> str:
        return f"<Replay of {len(self.log):,} turns. {self.ending}>"


def events_of(
    setup: Setup,
    seed: int,
    deals: np.ndarray,
    outcomes: np.ndarray,
    faults: Sequence[Fault],
    players: Sequence[str],
    kinds: Sequence[str],
) -> pd.DataFrame:
    """Play these deals again, and list their events. Each must end as its row of `outcomes` says."""
    from .driver import logged_games

    known = defaultdict[int, list[Fault]](list)
    for fault in faults:
        known[fault.game].append(fault)
    tabulator, turns = Tabulator(setup.game, players, kinds), outcomes[:, COLUMNS.index("turns")].cumsum()
    tables, batch, waiting, rows = list[pd.DataFrame](), list[np.ndarray](), 0, 0
    with closing(logged_games(setup, seed, map(int, deals), known)) as games:
        for done, (events, outcome) in enumerate(games, 1):
            if outcome != outcomes[done - 1].tolist():
                raise InputError(f"game {deals[done - 1]}: {why_it_differs(setup)}")
            batch.append(events)
            waiting += len(events)
            if waiting >= _BATCH or done == len(deals):
                numbers = np.repeat(deals[done - len(batch) : done], [len(each) for each in batch])
                tables.append(tabulator.table(np.concatenate(batch, dtype=events.dtype), numbers))
                batch, waiting, rows = [], 0, rows + len(tables[-1])
                _check_size(rows * turns[-1] / max(turns[done - 1], 1), len(deals))
    return pd.concat(tables, ignore_index=True)


def _check_size(rows: float, games: int) -> None:
    if rows > MOST_ROWS:
        raise InputError(
            f"these {games:,} games have about {float(f'{rows:.2g}'):,.0f} events, and the limit for one table is "
            f"{MOST_ROWS:,}. Ask for fewer kinds of event, or for at most {int(0.8 * games * MOST_ROWS / rows):,} "
            "games at a time."
        )


def why_it_differs(setup: Setup) -> str:
    return _UNREPEATABLE if any(map(is_python, setup.strategies)) else _OTHER_REVISION
