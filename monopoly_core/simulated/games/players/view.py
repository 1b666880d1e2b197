"""What a Python player sees: the table as it stands, read-only, without the decks' order or the dice to come."""

from collections.abc import Callable, Mapping, Sequence
from random import Random
from types import MappingProxyType
from typing import Any, NamedTuple

from ....inputs import InputError, unknown
from ....model.estate import Estate
from ....model.game import Game
from ..engine import codes
from ..engine.codes import ACTIONS, NOBODY, POT
from ..engine.table import Table

ACTION_NAMES = ("", "build", "sell", "mortgage", "lift")


class Window:
    """The table, with its names. Views read through it. `consult(fact, ...)` asks the rules, as `facts.consulted`."""

    def __init__(self, table: Table, game: Game, names: Sequence[str], consult: Callable[..., Any]) -> None:
        self.table, self.game, self.estate, self.names = table, game, Estate(game), list(names)
        self.play, self.cash, self.consult = table.play, table.play.cash, consult
        self.lots, self.seats = self.play.lots[: len(game.squares)], self.play.seats[: len(names)]
        self.deeds = table.board.squares[: len(game.squares)]
        self.squares = tuple(Square(self, number) for number in range(len(game.squares)))
        self.by_name = _Named("square", {square: square for square in self.squares})
        sets = self.estate.sets.items()
        self.groups = _Named("group", {name: tuple(self.squares[each] for each in its) for name, its in sets})
        self.players = tuple(Seat(self, seat) for seat in range(len(names)))

    def owners(self) -> list[int]:
        return [lot.owner for lot in self.lots]

    def number(self, square: Any) -> int:
        if not isinstance(square, str | int) or isinstance(square, bool):
            raise InputError("expected a square, or its name.")
        return square.number if isinstance(square, Square) else self.game.position(square)


class _Named(dict[str, Any]):
    def __init__(self, kind: str, items: dict[Any, Any]) -> None:
        super().__init__(items)
        self._kind = kind

    def __missing__(self, name: str) -> Any:
        raise unknown(self._kind, name, map(str, self))


class Square(str):
    """A square's name, which also knows the square: `square == "Boardwalk"` and `square.price` both work."""

    __slots__ = ("_number", "_window")
    _number: int
    _window: Window

    def __new__(cls, window: Window, number: int) -> "Square":
        self = super().__new__(cls, window.game.labels[number])
        self._window, self._number = window, number
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return str, (str(self),)

    def __deepcopy__(self, memo: Any) -> "Square":
        return self

    @property
    def name(self) -> str:
        return str(self)

    @property
    def number(self) -> int:
        return self._number

    @property
    def group(self) -> str | None:
        return self._window.game.squares[self._number].group

    @property
    def siblings(self) -> "tuple[Square, ...]":
        """The deeds of its group, itself among them."""
        name = self._window.estate.set_of.get(self._number)
        return self._window.groups[name] if name else ()

    @property
    def price(self) -> int:
        return self._window.deeds[self._number].price

    @property
    def house_cost(self) -> int:
        """0 if it takes no houses."""
        return self._window.deeds[self._number].house_cost

    @property
    def mortgage(self) -> int:
        return self._window.deeds[self._number].mortgage

    @property
    def tax(self) -> int:
        return self._window.deeds[self._number].tax

    @property
    def rents(self) -> tuple[int, ...]:
        """As printed on the deed."""
        return deed.rent if (deed := self._window.game.squares[self._number].deed) else ()

    @property
    def owner(self) -> str | None:
        owner = self._window.lots[self._number].owner
        return None if owner == NOBODY else self._window.names[owner]

    @property
    def built(self) -> int:
        """Its houses, or 5 for a hotel."""
        return self._window.lots[self._number].built

    @property
    def mortgaged(self) -> bool:
        return bool(self._window.lots[self._number].mortgaged)

    @property
    def rent(self) -> int:
        """What it charges now. For a utility, that is for each pip thrown."""
        return self._window.consult(codes.RENT_DUE, self._number, 1) if self.owner else 0


class Seat:
    """A player, as everyone sees it."""

    __slots__ = ("_seat", "_window")

    def __init__(self, window: Window, seat: int) -> None:
        self._window, self._seat = window, seat

    def __repr__(self) -> str:
        return f"<{self.name}: {self.cash:,} in cash and {len(self.owns)} deeds, on {self.square}>"

    def __deepcopy__(self, memo: Any) -> "Seat":
        return self

    @property
    def name(self) -> str:
        return self._window.names[self._seat]

    @property
    def seat(self) -> int:
        return self._seat

    @property
    def cash(self) -> int:
        return self._window.cash[self._seat]

    @property
    def square(self) -> Square:
        return self._window.squares[self._window.seats[self._seat].square]

    @property
    def jailed(self) -> bool:
        return bool(self._window.seats[self._seat].jailed)

    @property
    def failed_tries(self) -> int:
        return self._window.seats[self._seat].tries * self.jailed

    @property
    def jail_cards(self) -> int:
        return self._window.seats[self._seat].jail_cards

    @property
    def passed_go(self) -> bool:
        return bool(self._window.seats[self._seat].passed_go)

    @property
    def bankrupt(self) -> bool:
        return bool(self._window.seats[self._seat].bankrupt)

    @property
    def owns(self) -> tuple[Square, ...]:
        """In board order."""
        seat, squares = self._window.seats[self._seat], self._window.squares
        return tuple(squares[square] for square in sorted(seat.deeds[: seat.deed_count]))

    @property
    def buildings(self) -> int:
        return self._window.seats[self._seat].buildings

    @property
    def worth(self) -> int:
        return self._window.consult(codes.WORTH, self._seat)

    @property
    def raisable(self) -> int:
        """Its cash, were it to sell every building and mortgage every deed."""
        return self._window.consult(codes.RAISABLE, self._seat)


class Step(NamedTuple):
    action: str
    square: Square


class Offer(NamedTuple):
    """As the player who is asked sees it. `cash` and `jail_cards` are what it gets, or with a minus sign gives."""

    partner: str
    gives: tuple[Square, ...]
    gets: tuple[Square, ...]
    cash: int
    jail_cards: int


class View(Seat):
    """A player's own seat, and the rest of the table."""

    __slots__ = ("_generator", "_refusals", "usual")
    usual: Callable[..., Any]

    def __init__(
        self,
        window: Window,
        seat: int,
        usual: Callable[..., Any],
        generator: Callable[[], Random],
        refusals: Callable[[], int],
    ) -> None:
        super().__init__(window, seat)
        self.usual, self._generator, self._refusals = usual, generator, refusals

    @property
    def random(self) -> Random:
        return self._generator()

    @property
    def refusals(self) -> int:
        """In `proposes`: how many of its offers have just been turned down."""
        return self._refusals()

    @property
    def game(self) -> Game:
        return self._window.game

    @property
    def round(self) -> int:
        return self._window.play.round

    @property
    def to_move(self) -> str:
        return self._window.names[self._window.play.seat]

    @property
    def doubles(self) -> int:
        """As it buys or moves: its doubles in a row, which is 0 unless it will throw again."""
        return self._window.play.doubles

    @property
    def houses_left(self) -> int:
        return self._window.play.houses

    @property
    def hotels_left(self) -> int:
        return self._window.play.hotels

    @property
    def pot(self) -> int:
        return self._window.cash[POT]

    @property
    def players(self) -> tuple[Seat, ...]:
        """Everyone, by seat."""
        return self._window.players

    @property
    def others(self) -> tuple[Seat, ...]:
        """The rivals who are still in the game."""
        return tuple(each for each in self._window.players if each.seat != self._seat and not each.bankrupt)

    @property
    def squares(self) -> Mapping[str, Square]:
        return MappingProxyType(self._window.by_name)

    @property
    def groups(self) -> Mapping[str, tuple[Square, ...]]:
        return MappingProxyType(self._window.groups)

    @property
    def steps(self) -> list[Step]:
        """Every step that is legal now."""
        steps = self._window.consult(codes.LEGAL_STEPS, self._seat)
        return [Step(ACTION_NAMES[step % ACTIONS], self._window.squares[step // ACTIONS]) for step in steps]
