"""The 40-square game once more, written from the rules alone. It imports nothing from the package."""

import tomllib
from collections import Counter, defaultdict
from itertools import product

import numpy as np
from paths import ROOT

DATA = ROOT / "data"
JAIL, PRISON = 10, 40
THROWS = Counter((first + second, first == second) for first, second in product(range(1, 7), repeat=2))


class Board:
    """The US board with the cards of an edition. A state is (square, doubles so far, missed tries)."""

    def __init__(self, cards_of="us", doubles=True, stays=False):
        us, cards = (tomllib.loads((DATA / f"editions/{name}.toml").read_text("utf-8")) for name in ("us", cards_of))
        self.squares, self.doubles, self.stays = us["squares"], doubles, stays
        self.names = [square["name"] for square in self.squares]
        changes = cards.get("change", {})
        self._card_names = [changes.get(str(n), {}).get("name", name) for n, name in enumerate(self.names)]
        self.decks = {
            name: [card for card in deck for _ in range(card.get("copies", 1))] for name, deck in cards["decks"].items()
        }
        self.police = {30}

    def group(self, name):
        return [number for number, square in enumerate(self.squares) if square.get("group") == name]

    def sends(self, card, square):
        if "nearest" in card:
            return next((each for each in self.group(card["nearest"]) if each > square), self.group(card["nearest"])[0])
        if name := card.get("to", card.get("back_to")):
            return self._card_names.index(name)
        return PRISON if "to_jail" in card else square + card.get("by", 0)

    def landings(self, square):
        """Each way that an arrival can go: (chance, the squares landed on, passes of Go by card)."""
        if square in self.police:
            return [(1, [square, PRISON], 0)]
        if square == PRISON or "deck" not in self.squares[square]:
            return [(1, [square], 0)]
        deck, ways = self.decks[self.squares[square]["deck"]], []
        for card in deck:
            there = self.sends(card, square)
            passes = there < square and ("to" in card or "nearest" in card)
            onward = [(1, [], 0)] if there == square else self.landings(there)
            ways += [(chance / len(deck), [square, *rest], passes + more) for chance, rest, more in onward]
        return ways

    def throws(self, state):
        """Each throw: (chance, the square that it reaches, passes of Go, doubles and tries after it, pays the fine)."""
        square, streak, tries = state
        for (total, double), ways in THROWS.items():
            passes, there = divmod((JAIL if square == PRISON else square) + total, 40)
            if square == PRISON and self.stays:
                free = double or tries == 2
                yield ways / 36, there if free else None, 0, 0, 0 if free else tries + 1, free and not double
            elif double and self.doubles and streak == 2:
                yield ways / 36, PRISON, 0, 0, 0, False
            else:
                yield ways / 36, there, passes, streak + 1 if double and self.doubles else 0, 0, square == PRISON

    def roll(self, state):
        """Each way that a roll can go: (chance, the next state, the squares landed on, passes of Go, pays the fine)."""
        for chance, there, passes, streak, tries, fined in self.throws(state):
            for share, landed, more in [(1, [], 0)] if there is None else self.landings(there):
                end = landed[-1] if landed else PRISON
                yield chance * share, (end, 0 if end == PRISON else streak, tries), landed, passes + more, fined

    def chain(self):
        states, steps = [(0, 0, 0)], defaultdict(float)
        for state in states:
            for chance, after, *_ in self.roll(state):
                steps[state, after] += chance
                if after not in states:
                    states.append(after)
        return states, np.array([[steps.get((one, other), 0) for other in states] for one in states])

    def long_run(self):
        states, matrix = self.chain()
        return dict(zip(states, np.linalg.matrix_power(matrix, 1024)[0], strict=True))

    def rests(self):
        shares = self.long_run()
        return np.bincount([state[0] for state in shares], list(shares.values()), 41)

    def per_roll(self):
        """Landings on each square, passes of Go, fines and turns."""
        landings, passes, fines, turns = np.zeros(41), 0, 0, 0
        for state, share in self.long_run().items():
            turns += share * (state[1] == 0)
            for chance, _, landed, passed, fined in self.roll(state):
                np.add.at(landings, landed, share * chance)
                passes, fines = passes + share * chance * passed, fines + share * chance * fined
        return landings, passes, fines, turns

    def rests_with_real_decks(self, rolls):
        """The odds after each roll, with both decks in their present order. Two more axes hold their top cards."""
        free = list(product(range(40), range(3)))
        states, rows = [*free, (PRISON, 0)], []
        dice = np.zeros((41, 3, 41, 3))
        for square, streak in states:
            for chance, there, _, after, _, _ in self.throws((square, streak, 0)):
                dice[there, after, square, streak] += chance
        chances = np.zeros((41, 3, 16, 16))
        chances[0, 0, 0, 0] = 1
        for _ in range(rolls):
            arriving, chances = np.tensordot(dice, chances), np.zeros_like(chances)
            for square in (36, 22, 7, 33, 17, 2):  # a card can lead from 36 to 33, and to no other deck
                name = self.squares[square]["deck"]
                for top, card in enumerate(self.decks[name]):
                    there = self.sends(card, square)
                    before, after = (
                        (..., n % 16, slice(None)) if name == "chance" else (..., n % 16) for n in (top, top + 1)
                    )
                    (chances if there == square else arriving)[there][after] += arriving[square][before]
                arriving[square] = 0
            chances += arriving
            jailed = chances[[30, PRISON]].sum(axis=(0, 1))
            chances[[30, PRISON]] = 0
            chances[PRISON, 0] = jailed
            rows.append(chances.sum(axis=(1, 2, 3)))
        return np.array(rows)


class SpeedBoard(Board):
    """With the Speed Die in use from the start, a player who moves by the sum, and prisoners who pay at once."""

    def __init__(self, stops):
        super().__init__()
        self.stops = sorted(stops)

    def roll(self, state):
        square, streak, _ = state
        for first, second, third in product(range(1, 7), range(1, 7), (1, 2, 3, 0, "Mr.", "Mr.")):
            again = first == second != third
            there = ((JAIL if square == PRISON else square) + first + second + (third != "Mr." and third)) % 40
            for share, landed, _ in self.landings(PRISON if again and streak == 2 else there):
                if third == "Mr." and landed[-1] != PRISON:
                    landed = [*landed, next((stop for stop in self.stops if stop > landed[-1]), self.stops[0])]
                yield share / 216, (landed[-1], (streak + 1) * (again and landed[-1] != PRISON), 0), landed, 0, False
