"""The player that looks each move up in the tables."""

from typing import TYPE_CHECKING, Any

from ..inputs import InputError
from ..model.estate import Estate
from ..model.game import Game
from ..model.position import Position, Seat
from ..simulated.games.players.player import Player
from .economies import LOST
from .induction import State, Tables

if TYPE_CHECKING:
    from ..simulated.games.players.view import Square, View

_SOLVED_HERE: list[tuple[Game, Position, "Perfect"]] = []  # the last game that this process solved, if any


class Perfect(Player):
    """A player that makes the best move in a solved game. Where moves tie, it buys, builds and pays the fine.

    Its tables are too large to copy, so a process that receives this player solves the game again.
    """

    name = "perfect"

    def __init__(self, tables: Tables) -> None:
        self._tables, self._checked = tables, tables.game

    def __deepcopy__(self, memo: Any) -> "Perfect":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return _solved_here, (self._tables.game, self._tables.start)

    def buys(self, view: "View", square: "Square") -> bool:
        tables, state = self._tables, self._state(view, "buy", view.doubles)
        bought = tables.economies.improved[tables.ownerships.squares.index(square.number), state.economy]
        return tables.after_rolling(state._replace(economy=bought)) >= tables.after_rolling(state)

    def in_jail(self, view: "View") -> str:
        chances = self._tables.before_rolling(self._state(view, "roll"))
        return "pay" if view.cash >= view.game.bank.jail_fine and chances["pay"] >= chances["stay"] - 1e-9 else "stay"

    def builds(self, view: "View") -> tuple[str, str] | None:
        """Build if that does not lower the table's entry, which already allows for the best building to come."""
        tables, state = self._tables, self._state(view, "build")
        for square, built in zip(tables.ownerships.squares, tables.economies.improved[:, state.economy], strict=True):
            site = view.game.labels[square]
            is_legal = built != LOST and view.squares[site].owner == view.name
            if is_legal and tables.after_rolling(state._replace(economy=built)) >= tables.after_rolling(state):
                return "build", site
        return None

    def _state(self, view: "View", stage: str, doubles: int = 0) -> State:
        if view.game is not self._checked and view.game != self._tables.game:
            raise InputError("it knows only the game that was solved. Solve this game, with these rules.")
        seats = tuple(
            Seat(
                each.name,
                each.cash,
                len(view.game.squares) if each.jailed else each.square.number,
                each.failed_tries,
                built={square.number: square.built for square in each.owns},
            )
            for each in view.players
        )
        if len(seats) != 2:
            raise InputError("it plays only at a table of two. Set players=2.")
        self._checked = view.game
        state = self._tables.state_of(Position(seats, view.seat, 0, stage, view.round), doubles)
        if state is None:
            raise InputError("this position cannot arise in the game that was solved. Give solve the same position.")
        return state


def _solved_here(game: Game, start: Position) -> Perfect:
    if not _SOLVED_HERE or _SOLVED_HERE[0][:2] != (game, start):
        _SOLVED_HERE.clear()
        _SOLVED_HERE.append((game, start, Perfect(Tables(Estate(game), start))))
    return _SOLVED_HERE[0][2]
