"""Best play in a tiny game of two, by a plain recursive search in fractions. It imports nothing from the package.

A board is the keys of a board file. A player is (square, failed tries or None if free, cash), and `lots` has an
(owner, buildings) for each square. Every function gives the chance of the player in seat `me`.
"""

from fractions import Fraction
from functools import cache
from itertools import product


class Search:
    def __init__(self, squares, deck, dice, bank, rounds, doubles=False, by_cash=False):
        self.squares, self.deck, self.bank, self.rounds = squares, deck, bank, rounds
        self.throws, self.doubles, self.by_cash = list(product(*dice)), doubles, by_cash
        self.jail = next(number for number, square in enumerate(squares) if square.get("kind") == "jail")
        self.roll, self.build = cache(self.roll), cache(self.build)

    def value(self):
        player = (0, None, self.bank["starting_cash"])
        return self.roll(1, 0, player, player, ((None, 0),) * len(self.squares), 0)

    def roll(self, round_, me, mine, yours, lots, streak):
        return max(self.ways_to_roll(round_, me, mine, yours, lots, streak).values())

    def ways_to_roll(self, round_, me, mine, yours, lots, streak):
        (square, tries, cash), fine, chances = mine, self.bank["jail_fine"], []
        for faces in self.throws:
            double = len(faces) > 1 and len(set(faces)) == 1
            again, fee = (streak + 1) * (double and self.doubles and tries is None), fine * (tries == 2 and not double)
            if again == 3 or (tries in (0, 1) and not double):
                chances.append(self.build(round_, me, (self.jail, 0 if again else tries + 1, cash), yours, lots))
            else:
                chances.append(self.move((round_, me, again, sum(faces)), square, sum(faces), cash - fee, yours, lots))
        mean = sum(chances) / len(chances)
        if tries is None:
            return {"roll": mean}
        return {
            "stay": mean,
            "pay": cash >= fine and self.roll(round_, me, (square, None, cash - fine), yours, lots, 0),
        }

    def move(self, turn, square, steps, cash, yours, lots, times=1):
        if min(cash, yours[2]) < 0:
            return Fraction(cash >= 0)
        round_, me, _, pips = turn
        laps, square = divmod(square + steps, len(self.squares))
        here, (owner, _) = self.squares[square], lots[square]
        cash += max(laps, 0) * self.bank["salary"] - here.get("tax", 0)
        if here.get("to_jail"):
            return self.build(round_, me, (self.jail, 0, cash), yours, lots)
        if "deck" in here:
            return sum(self.obey(card, turn, square, cash, yours, lots) for card in self.deck) / len(self.deck)
        if owner == 1 - me:
            rent = times * self.rent(square, lots, pips)
            cash, yours = cash - rent, (*yours[:2], yours[2] + rent)
        chance = self.rest(turn, square, cash, yours, lots)
        if owner is None and "price" in here:
            chance = max(chance, self.rest(turn, square, cash - here["price"], yours, put(lots, square, me, 0)))
        return chance

    def obey(self, card, turn, square, cash, yours, lots):
        houses = sum(built for owner, built in lots if owner == turn[1])
        cash += card.get("cash", 0) - card.get("repairs", [0])[0] * houses + card.get("from_each_player", 0)
        yours = (*yours[:2], yours[2] - card.get("from_each_player", 0))
        if "to" in card or "by" in card:
            steps = card["by"] if "by" in card else (card["to"] - square) % len(self.squares)
            return self.move(turn, square, steps, cash, yours, lots, card.get("rent_multiplier", 1))
        return self.rest(turn, square, cash, yours, lots)

    def rest(self, turn, square, cash, yours, lots):
        if min(cash, yours[2]) < 0:
            return Fraction(cash >= 0)
        round_, me, again, _ = turn
        mine = (square, None, cash)
        return self.roll(round_, me, mine, yours, lots, again) if again else self.build(round_, me, mine, yours, lots)

    def group(self, square):
        return [n for n, each in enumerate(self.squares) if each.get("group") == self.squares[square]["group"]]

    def rent(self, square, lots, pips):
        here, (owner, built) = self.squares[square], lots[square]
        held = [lots[each][0] == owner for each in self.group(square)]
        if "dice_rent" in here:
            return abs(pips) * here["dice_rent"][sum(held) - 1]
        return here["rent"][built] * (2 if all(held) and not built else 1)

    def build(self, round_, me, mine, yours, lots):
        best = self.pass_on(round_, me, mine, yours, lots)
        for square, (owner, built) in enumerate(lots):
            cost = self.squares[square].get("house_cost")
            ready = (
                cost
                and owner == me
                and all(lots[each] in ((me, built), (me, built + 1)) for each in self.group(square))
            )
            if ready and cost <= mine[2] and built < 4 and sum(each for _, each in lots) < self.bank["houses"]:
                best = max(
                    best, self.build(round_, me, (*mine[:2], mine[2] - cost), yours, put(lots, square, me, built + 1))
                )
        return best

    def pass_on(self, round_, me, mine, yours, lots):
        if (round_, me) != (self.rounds, 1):
            return 1 - self.roll(round_ + me, 1 - me, yours, mine, lots, 0)
        lead = mine[2] - yours[2]
        for here, (owner, built) in zip(self.squares, lots, strict=True):
            if owner is not None and not self.by_cash:
                lead += (1 if owner == me else -1) * (here["price"] + built * here.get("house_cost", 0))
        return Fraction((lead > 0) + (lead >= 0), 2)


def put(lots, square, owner, built):
    return (*lots[:square], (owner, built), *lots[square + 1 :])
