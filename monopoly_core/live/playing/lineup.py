"""What is settled before a game begins: the board, the starting position, who sits where, and the seed."""

from dataclasses import dataclass, replace
from typing import Any

from ...inputs import InputError, at, count, fold, text
from ...model.arguments import require_game
from ...model.game import Game
from ...model.position import FEWEST_PLAYERS, MOST_PLAYERS
from ...simulated.games.players.entrants import Entrant, PlayerFile, read_entrant
from ...simulated.games.players.player import Player
from ...simulated.games.run import MAX_ROUNDS
from ...simulated.games.setup import Setup, check_groups, make_setup

_TOKENS = ("Hat", "Boot", "Car", "Dog", "Ship", "Iron", "Thimble", "Wheelbarrow")


class Person(Player):
    name = "a person"
    habits = "expert"


@dataclass(frozen=True)
class Lineup:
    """`players` has a Player for each seat, with a Person in `seat`. The setup's own strategies are not used."""

    setup: Setup
    players: tuple[Player, ...]
    seat: int
    is_new_game: bool
    seed: int | None  # None leaves it to chance

    @property
    def opponents(self) -> list[Player]:
        return [each for seat, each in enumerate(self.players) if seat != self.seat]


def make_lineup(
    game: Game, players: Any, against: Any, seat: Any, name: Any, seed: Any, position: Any, house_rules: dict[str, Any]
) -> Lineup:
    listed = list(against) if isinstance(against, list | tuple) else None
    if listed is not None and not FEWEST_PLAYERS <= len(listed) + 1 <= MOST_PLAYERS:
        raise InputError(f"against: a list needs from {FEWEST_PLAYERS - 1} to {MOST_PLAYERS - 1} opponents.")
    if listed and players is None and position is None:
        players = len(listed) + 1
    setup = make_setup(require_game(game), players, "balanced", MAX_ROUNDS, position, "cycle", house_rules)
    seats = setup.position.seats
    if listed and len(listed) + 1 != len(seats):
        raise InputError(f"against: with {len(seats)} players, give one opponent or a list of {len(seats) - 1}.")
    seat = count("seat", seat, 0, len(seats) - 1)
    with at("against"):
        entrants = [read_entrant(each) for each in listed or [against] * (len(seats) - 1)]
        entrants.insert(seat, Person())
        entrants = [each if its == seat else seats[its].strategy or each for its, each in enumerate(entrants)]
        check_groups(setup.game, entrants)
        seated = tuple(map(_as_player, entrants))
    names = _names(setup.names if position is not None else None, len(seats), seat, name)
    seed = None if seed is None else count("seed", seed)
    return Lineup(with_names(setup, names), seated, seat, position is None, seed)


def with_names(setup: Setup, names: list[str]) -> Setup:
    seats = (replace(each, name=name, strategy=None) for each, name in zip(setup.position.seats, names, strict=True))
    return replace(setup, position=replace(setup.position, seats=tuple(seats)))


def _names(given: list[str] | None, players: int, seat: int, name: Any) -> list[str]:
    with at("name"):
        own = text(name) if name is not None else given[seat] if given else _TOKENS[0]
    others = given[:seat] + given[seat + 1 :] if given else [each for each in _TOKENS if fold(each) != fold(own)]
    if fold(own) in map(fold, others):
        raise InputError(f"name: another player of the position is called {own}. To play that one, give its seat.")
    return [*others[:seat], own, *others[seat : players - 1]]


def _as_player(entrant: Entrant) -> Player:
    if isinstance(entrant, PlayerFile):
        with entrant.helpers(), at(entrant.path):
            return entrant.load()
    if isinstance(entrant, Player):
        return entrant
    player = Player()
    vars(player).update(name=entrant.name, habits=entrant)
    return player
