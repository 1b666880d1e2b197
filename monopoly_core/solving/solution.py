"""`solve`, and the Solution that it returns."""

from collections.abc import Iterator

import pandas as pd

from ..files.estate import read_estate
from ..files.positions import read_position
from ..inputs import InputError
from ..model.arguments import PositionSource
from ..model.game import Game
from ..model.position import Position, new_game
from ..simulated.games.advice.wording import DO_NOTHING, JAIL_OPTIONS, building_in_words
from ..simulated.games.players.entrants import read_seat_entrant
from .economies import LOST
from .induction import State, Tables
from .perfect import Perfect
from .scope import require_solvable, require_solvable_position

_DIGITS = 6  # the tables are kept in single precision


def solve(game: Game, position: PositionSource | None = None) -> "Solution":
    """Best play for both sides of a small game of two players, worked out backward from its last round.

    Args:
        game: A game that ends after `end_after_rounds`, such as the edition "duel". If it is too large, or has rules
            that the solver lacks, the error says what to change.
        position: Where to start, as a dict or the path of a TOML file. By default, the start of the game.

    Returns:
        A Solution, with the chance of winning, the best moves and a perfect player.

    Example:
        >>> import monopoly_core as mc
        >>> best = mc.solve(mc.load("duel", end_after_rounds=1))
        >>> print(f"{best.value:.2f}")
        0.58
    """
    estate = read_estate(game)
    start = new_game(game, 2) if position is None else read_position(estate, position, read_seat_entrant)
    require_solvable(estate, start)
    return Solution(Tables(estate, start))


class Solution:
    """A game of two players that has been solved. Get one from `solve`.

    Attributes:
        value: The first seat's chance of winning when both sides play their best. A tie counts half.
        player: A Player that makes the best move in either seat, for use in `play`.
        game: The game that was solved.
        states: How many states were solved.

    Example:
        >>> import monopoly_core as mc
        >>> best = mc.solve(mc.load("duel", end_after_rounds=1))
        >>> best.game.name, best.player.name
        ('Duel', 'perfect')
    """

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self.game = tables.game
        self.states = tables.states
        self.player = Perfect(tables)
        chance = max(self._chances(tables.start).values())
        self.value = 1 - chance if tables.start.to_move else chance

    def __repr__(self) -> str:
        return f"<Solution of {self.game.name!r}: the first seat wins {self.value:.2%}>"

    def moves(self, position: PositionSource) -> pd.DataFrame:
        """Every move of the player whose turn it is, best first.

        Args:
            position: A dict, or the path of a TOML file. One that cannot follow the solved start is solved afresh.

        Returns:
            A DataFrame with a row for each option, named as in `advise`. `chance` is that player's chance of winning
            after the move, and `cost` is how much lower that is than after the best move.

        Example:
            >>> import monopoly_core as mc
            >>> best = mc.solve(mc.load("duel", end_after_rounds=1))
            >>> players = [{"cash": 500, "square": "Mill Lane"}, {"cash": 500}]
            >>> best.moves({"players": players, "stage": "buy"})["chance"].round(2).to_dict()
            {'buy Mill Lane': 0.78, 'decline': 0.61}
        """
        chances = self._chances(read_position(self._tables.ownerships.estate, position, read_seat_entrant))
        table = pd.DataFrame({"chance": chances}).round(_DIGITS).sort_values("chance", ascending=False, kind="stable")
        return table.assign(cost=(table["chance"].max() - table["chance"]).round(_DIGITS)).rename_axis("option")

    def _chances(self, position: Position) -> dict[str, float]:
        require_solvable_position(position)
        tables, state = self._tables, self._tables.state_of(position)
        if state is None:
            tables = _solved_afresh(tables, position)
            state = tables.state_of(position)
        assert state
        if position.stage == "roll":
            actions = reversed(tables.before_rolling(state).items())  # in a tie, staying comes first
            return {JAIL_OPTIONS.get(name, DO_NOTHING): chance for name, chance in actions}
        if position.stage == "build":
            return {
                _plan(tables, state, each): tables.after_building(each) for each in _after_any_building(tables, state)
            }
        square = position.seats[position.to_move].place
        bought = int(tables.economies.improved[tables.ownerships.squares.index(square), state.economy])
        options = {f"buy {self.game.labels[square]}": bought, "decline": state.economy}
        return {
            name: tables.after_rolling(state._replace(economy=each)) for name, each in options.items() if each != LOST
        }


def _solved_afresh(tables: Tables, position: Position) -> Tables:
    try:
        return Tables(tables.ownerships.estate, position)
    except InputError:
        raise InputError(
            "this position cannot arise in the game that was solved, and is too large to solve by itself. Give less "
            f"cash, in multiples of {tables.unit:,}, or a later round."
        ) from None


def _after_any_building(tables: Tables, state: State) -> Iterator[State]:
    """Every state that the player to move can reach by building, beginning with the one where it builds nothing."""
    economies, found = tables.economies, [state.economy]
    for economy in found:
        yield state._replace(economy=economy)
        owned = tables.ownerships.codes[economies.owned[economy]] > 0
        found += [each for each in economies.improved[owned, economy].tolist() if each != LOST and each not in found]


def _plan(tables: Tables, before: State, after: State) -> str:
    """The building that leads from one state to the other, in words."""
    all_of = tables.ownerships
    old, new = (
        dict(zip(all_of.squares, all_of.built[tables.economies.owned[each.economy]].tolist(), strict=True))
        for each in (before, after)
    )
    changed = {name: squares for name, squares in all_of.estate.sets.items() if any(old[s] != new[s] for s in squares)}
    return (
        "; ".join(building_in_words(name, [new[s] for s in squares]) for name, squares in changed.items()) or DO_NOTHING
    )
