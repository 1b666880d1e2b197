"""One token's choices as a decision process: pay or stay in jail, and the Speed Die's Bus and three of a kind.

The process has a state for each state of the chain of rolls. After those, it has one for each choice that a throw can
leave. A *plain* state or route is one of the game without the Speed Die.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

import numpy as np
import scipy

from ..exact.charges import charges, fresh_throws
from ..inputs import InputError
from ..model.estate import Estate
from ..model.game import Game
from ..model.movement import movement_of
from ..model.movement.rolls import branch_out, is_trying, plain_movement, throw_the_dice
from ..model.movement.speed_die import three_dice
from ..model.movement.tables import Outcomes
from ..model.speed import BUS, MR_MONOPOLY, THREE_OF_A_KIND, Choice
from ..model.speed_choices import choice_at
from .processes import Process

_MOST_MOVES = 1_000_000


class _Move(NamedTuple):
    """A throw, with any choice made."""

    steps: int
    pips: int
    is_double: bool
    second_move: bool = False


class _Action(NamedTuple):
    """An action that is open in `state`, which is a copy of the plain state `origin` or a choice that arose there.

    `moves` gives the chance of each move that the action makes, and `choices` that of each choice that it leads to.
    """

    state: int
    name: str
    origin: int
    in_use: bool
    moves: Mapping[_Move, float]
    choices: Mapping[int, float] = {}
    fine: int = 0


class TokenProcess:
    """The decision process of one token.

    Attributes:
        states: The plain states.
        copies: How often the process holds them: once or, with the Speed Die, before it is in use and after.
        rolling: The number of states in all the copies. Each further state stands for one of `choices`.
        choices: Every choice that a throw can leave.
        names: The name of each action: "roll", "pay", "stay", or the square that is chosen.
        process: The actions, as policy iteration takes them.
    """

    def __init__(self, game: Game, rents: Mapping[int, int], worths: np.ndarray, discount: float) -> None:
        self._game, self._plain = game, plain_movement(game)
        self.states, self.copies = self._plain.states, 1 + game.rules.speed_die
        self.rolling = len(self.states.place) * self.copies
        self.choices: list[Choice] = []
        self._three_dice = three_dice(game) if game.rules.speed_die else {}
        options = {THREE_OF_A_KIND: len(game.squares), BUS: len(game.rules.dice.faces) + 1}
        moves = len(self._plain.throws.total) + sum(options.get(throw.kind, 1) for throw in self._three_dice)
        if len(self.states.place) * moves > _MOST_MOVES or moves > np.iinfo(np.int16).max:
            raise InputError("this game has too many states and throws. Use fewer squares, or dice with fewer faces.")
        actions = sorted(self._actions(), key=lambda action: action.state)
        self.names = [action.name for action in actions]
        self.process = self._process(actions, rents, worths, discount)

    def _actions(self) -> Iterator[_Action]:
        game, states, throws = self._game, self.states, self._plain.throws
        white = {
            _Move(total, abs(total), double): float(chance) for total, double, chance, _ in zip(*throws, strict=True)
        }
        trying, size = is_trying(game, states), len(states.place)
        for in_use in (False, True)[: self.copies]:
            rolls = {}
            for origin in np.flatnonzero(~trying).tolist():
                rolls[origin] = _Action(origin + in_use * size, "roll", origin, in_use, white)
                if in_use:
                    *options, rolls[origin] = self._with_three_dice(rolls[origin])
                    yield from options
            yield from rolls.values()
            for origin in np.flatnonzero(trying).tolist():
                visiting = rolls[int(np.argmax(states.place == game.jail))]
                yield visiting._replace(state=origin + in_use * size, name="pay", fine=game.bank.jail_fine)
                yield _Action(origin + in_use * size, "stay", origin, in_use, white)

    def _with_three_dice(self, roll: _Action) -> Iterator[_Action]:
        """The options of each choice that this roll can bring, and then the roll itself."""
        game, place, doubles = self._game, self.states.place[roll.origin], self.states.doubles[roll.origin]
        square, moves, choices = int(place if place < len(game.squares) else game.jail or 0), {}, {}
        for throw, chance in self._three_dice.items():
            move = _Move(throw.total, abs(throw.total), throw.is_double, throw.kind == MR_MONOPOLY)
            if not throw.dice:
                moves[move] = float(chance)
                continue
            choice, steps = choice_at(game, square, int(doubles), throw.dice, throw.kind)
            state = self.rolling + len(self.choices)
            choices[state] = float(chance)
            self.choices.append(choice)
            for name, each in steps.items():
                yield _Action(state, name, roll.origin, True, {move._replace(steps=each): 1.0})
        yield roll._replace(moves=moves, choices=choices)

    def _process(
        self, actions: list[_Action], rents: Mapping[int, int], worths: np.ndarray, discount: float
    ) -> Process:
        moves = {move: column for column, move in enumerate({move: 0 for each in actions for move in each.moves})}
        outcomes, size = self._outcomes(list(moves)), len(self.states.place)
        chance = movement_of(self._game).routes.chance.astype(float)[outcomes.route]
        kept = chance * np.where(self.states.doubles[outcomes.target] == 0, discount, 1)
        pair, pairs = outcomes.source.astype(int) * len(moves) + outcomes.throw, size * len(moves)
        everything, rewards, onwards = self.rolling + len(self.choices), [], []
        for in_use in (False, True)[: self.copies]:
            cash = self._cash(outcomes, list(moves), rents, worths, in_use)
            target = outcomes.target + size * (self.copies - 1) * (in_use | (outcomes.laps > 0))
            rewards.append(np.bincount(pair, chance * cash, pairs))
            onwards.append(scipy.sparse.csr_array((kept, (pair, target)), (pairs, everything)))
        made = [
            {(each.in_use * size + each.origin) * len(moves) + moves[move]: p for move, p in each.moves.items()}
            for each in actions
        ]
        making, coming = _rows(made, self.copies * pairs), _rows([each.choices for each in actions], everything)
        reward = making @ np.concatenate(rewards) - [each.fine for each in actions]
        return Process(
            np.array([each.state for each in actions]), reward, making @ scipy.sparse.vstack(onwards) + coming
        )

    def _outcomes(self, moves: list[_Move]) -> Outcomes:
        """The outcomes of every move from every plain state. Mr. Monopoly's routes stand after the plain ones."""
        game, routes, arrivals = self._game, movement_of(self._game).routes, len(self._game.squares) + 2
        steps, _, is_double, second_move = map(np.array, zip(*moves, strict=True))
        thrown = throw_the_dice(game, self.states, steps, is_double)
        thrown.arrival[:, second_move] += arrivals
        is_second = np.arange(len(routes.end)) >= len(self._plain.routes.end)
        return branch_out(game, self.states, thrown, routes._replace(arrival=routes.arrival + arrivals * is_second))

    def _cash(
        self, outcomes: Outcomes, moves: list[_Move], rents: Mapping[int, int], worths: np.ndarray, in_use: bool
    ) -> np.ndarray:
        """The cash that each outcome brings in. Cards that move nobody count at their mean."""
        game, (_, _, routes, landings, draws, _) = self._game, movement_of(self._game)
        due, (steps, pips, *_) = charges(Estate(game)), np.array(moves).T[:, outcomes.throw]
        rent = np.array([rents.get(place, 0) for place in range(len(worths))])[landings.place]
        fresh = float(np.dot(*fresh_throws(game)[in_use])) * due.fresh * np.isin(landings.place, list(rents))
        payouts = worths + np.array([*(square.cash - square.tax for square in game.squares), 0])
        bonus = game.bank.salary * game.rules.double_salary_on_go
        landed = (
            payouts[landings.place] - rent * due.flat - fresh + bonus * (landings.place == 0) * (landings.distance > 0)
        )
        cards = [card.payment.cash for deck in game.decks for card in deck.cards]
        staying = [np.mean([card.payment.cash for card in deck.pile if not card.move] or [0]) for deck in game.decks]
        drawn = [staying[deck] if card < 0 else cards[card] for deck, card in zip(draws.deck, draws.card, strict=True)]

        def by_route(amounts: np.ndarray | list[float], route: np.ndarray) -> np.ndarray:
            return np.bincount(route, amounts, len(routes.end))[outcomes.route]

        by_dice = game.bank.salary * outcomes.laps + bonus * (routes.arrival[outcomes.route] == 0) * (steps > 0)
        by_landings = by_route(landed, landings.route) - pips * by_route(rent * due.per_pip, landings.route)
        return by_dice + by_landings + by_route(drawn, draws.route) - game.bank.jail_fine * outcomes.pays_fine


def _rows(rows: list[Mapping[int, float]] | list[dict[int, float]], width: int) -> "scipy.sparse.csr_array":
    chances, columns = [each for row in rows for each in row.values()], [each for row in rows for each in row]
    return scipy.sparse.csr_array((chances, columns, np.cumsum([0, *map(len, rows)])), (len(rows), width), dtype=float)
