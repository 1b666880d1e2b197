"""What each roll can do to a token and to its money, read off the table of outcomes."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import product
from math import prod
from typing import NamedTuple

import numpy as np

from ..files.loading import vary
from ..model.game import Game
from ..model.movement import movement_of
from ..model.movement.tables import NO_CARD
from ..model.prices import Payment
from .scope import too_large

_MOST_OUTCOMES = 50_000


class Flow(NamedTuple):
    """Cash that the player to move gets from the `bank`, less `repairs`, and then from the `other` player.

    `repairs` are the charges for each house and each hotel. Whoever cannot pay has lost.
    """

    bank: int = 0
    repairs: tuple[int, int] = (0, 0)
    other: int = 0


class Result(NamedTuple):
    """One result of a roll: its `flows` of cash, the token's new state, and any `deed` to buy or pay rent on."""

    flows: tuple[Flow, ...]
    target: int
    deed: int | None = None
    times: int = 1  # what the rent is multiplied by: a card's multiplier and, on a utility, the throw


class Rolls:
    """Every result that a roll can have, with its chance.

    Attributes:
        states: The states of a token, with up to three turns in jail.
        resting: The numbers of the states that a token can be in between its turns.
        actions: Pairs of a state and what can be done in it: "roll", or in jail "pay" and "stay".
        results: The different results.
        chances: A row for each action, and a column for each result.
    """

    def __init__(self, game: Game) -> None:
        self._game, self._movement = game, movement_of(vary(game, jail_turns=3 if game.rules.jail_ends_turn else 1))
        self.states, outcomes = self._movement.states, self._movement.outcomes
        self._cards = [card for deck in game.decks for card in deck.cards]
        self._room = _MOST_OUTCOMES
        self.number_of = {
            state: number for number, state in enumerate(zip(*(c.tolist() for c in self.states[:3]), strict=True))
        }
        self.resting = np.flatnonzero(self.states.doubles == 0)
        self._spend(len(outcomes.source))
        by_state: dict[int, Counter[Result]] = defaultdict(Counter)
        for row, chance in zip(
            zip(*(c.tolist() for c in outcomes), strict=True), self._movement.chances(True), strict=True
        ):
            for result, share in self._results(*row[1:]):
                by_state[row[0]][result] += chance * share
        by_action = {}
        for state, results in sorted(by_state.items()):
            if self.states.place[state] < len(game.squares):
                by_action[state, "roll"] = results
                continue
            visiting, fine = by_state[self.number_of[game.jail, 0, 0]], Flow(-game.bank.jail_fine)
            by_action[state, "pay"] = Counter(
                {each._replace(flows=(fine, *each.flows)): p for each, p in visiting.items()}
            )
            by_action[state, "stay"] = results
        self.actions = list(by_action)
        self.results = list(dict.fromkeys(each for row in by_action.values() for each in row))
        if len(self.actions) * len(self.results) > 20 * _MOST_OUTCOMES:
            raise too_large(f"a roll has {len(self.results):,} different results")
        self.chances = np.array([[float(row[result]) for result in self.results] for row in by_action.values()])

    def _spend(self, outcomes: int) -> None:
        self._room -= outcomes
        if self._room < 0:
            raise too_large(f"its dice and cards give more than {_MOST_OUTCOMES:,} outcomes")

    def _results(
        self, throw: int, route: int, target: int, laps: int, pays_fine: bool
    ) -> Iterator[tuple[Result, float]]:
        """The results of one outcome, each with its share of the outcome's chance.

        The table of outcomes counts all the cards that move nobody as one. Here they are told apart by what they pay.
        """
        game, (_, throws, routes, landings, draws, _) = self._game, self._movement
        drawn = [self._payments(*draw) for draw in np.transpose(draws[1:])[draws.route == route].tolist()]
        visited = np.transpose([landings.place, landings.card, landings.distance])[landings.route == route].tolist()
        self._spend(prod(map(len, drawn)) - 1)
        for cards in product(*(each.items() for each in drawn)):
            payments = [payment for payment, _ in cards]
            flows = [
                Flow(-game.bank.jail_fine * pays_fine),
                *self._flows(visited, laps - int(routes.laps[route]), payments),
            ]
            result = Result(tuple(flow for flow in flows if flow != Flow()), target)
            place, card, _ = visited[-1] if visited else (len(game.squares), NO_CARD, 0)
            if place < len(game.squares) and (deed := game.squares[place].deed):
                times = 1 if card == NO_CARD else self._cards[card].payment.rent_multiplier
                pips = abs(int(throws.total[throw])) if deed.kind == "utility" else 1
                result = result._replace(deed=place, times=times * pips)
            yield result, prod(share for _, share in cards)

    def _payments(self, deck: int, card: int) -> dict[Payment, float]:
        unmoved = (each for each in self._game.decks[deck].pile if not each.move)
        copies = Counter(each.payment for each in (unmoved if card == NO_CARD else [self._cards[card]]))
        return {payment: number / copies.total() for payment, number in copies.items()}

    def _flows(self, visited: list[list[int]], laps: int, payments: list[Payment]) -> Iterator[Flow]:
        game, before = self._game, None
        for place, _, distance in visited:
            if place == len(game.squares):
                return
            laps = laps if before is None else max((before + distance) // len(game.squares), 0)
            square, before = game.squares[place], place
            yield Flow(game.bank.salary * (laps + bool(laps and place == 0 and game.rules.double_salary_on_go)))
            yield from (Flow(-square.tax), Flow(square.cash))
            if square.deck and not square.move and payments:
                payment = payments.pop(0)
                yield Flow(payment.cash, payment.repairs, payment.from_each_player)

    def richer_by(self, start: int, turns: int) -> np.ndarray:
        """The most that a token can have gained from the bank since `start`, by the number of turns and its state.

        A state that cannot be reached has minus infinity. The roll of the first turn may already be past. A state in
        mid-turn counts with the turn that it is in.
        """
        gains = np.array([sum(flow.bank for flow in each.flows) for each in self.results])
        action, result = np.nonzero(self.chances)
        source = np.array([state for state, _ in self.actions])[action]
        target = np.array([each.target for each in self.results])[result]
        most = np.full((turns + 1, len(self.states.place)), -np.inf)
        most[:2, start] = 0
        for turn in range(1, turns + 1):
            for doubles in range(self.states.doubles.max() + 1):
                rolled = self.states.doubles[source] == doubles
                before = most[turn - (doubles == 0), source[rolled]]
                np.maximum.at(most[turn], target[rolled], before + gains[result[rolled]])
        return most
