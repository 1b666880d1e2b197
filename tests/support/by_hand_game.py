"""Games of two players on the US board, written from the manual alone. It imports nothing from the package."""

from collections import deque
from dataclasses import dataclass

from by_hand import JAIL, PRISON, Board

BOARD = Board()
SQUARES = BOARD.squares
GROUP = {number: BOARD.group(square["group"]) for number, square in enumerate(SQUARES) if "price" in square}
STREETS = sorted({tuple(group) for number, group in GROUP.items() if "house_cost" in SQUARES[number]})
RESERVE, ASK = 100, 2.5


class Bankrupt(Exception):
    pass


@dataclass(eq=False)
class Player:
    cash: int
    square: int = 0
    tries: int = 0
    cards: int = 0


class Duel:
    """Between two `balanced` players."""

    salary, build_in = 200, 3

    def __init__(self, generator, *seats):
        """A seat is (cash, a group, the houses on each of its streets)."""
        self.generator, self.players = generator, [Player(cash) for cash, _, _ in seats]
        self.owner, self.built, self.mortgaged = {}, dict.fromkeys(GROUP, 0), set()
        for player, (_, group, houses) in zip(self.players, seats, strict=True):
            for square in BOARD.group(group):
                self.owner[square], self.built[square] = player, houses
        self.decks = {name: deque(generator.sample(deck, len(deck))) for name, deck in BOARD.decks.items()}

    def winner(self, rounds=1000):
        try:
            for _ in range(rounds):
                for me, you in (self.players, self.players[::-1]):
                    self.rolls(me, you)
                    self.trade(me, you)
                    self.lift(me, [square for square in self.deeds(me) if self.whole(square)])
                    self.build(me)
                    self.lift(me, self.deeds(me))
        except Bankrupt as loser:
            return 1 - self.players.index(loser.args[0])

    def deeds(self, player):
        return [square for square, owner in self.owner.items() if owner is player]

    def whole(self, square):
        return all(self.owner.get(each) is self.owner[square] for each in GROUP[square])

    def rolls(self, me, you):
        for streak in range(3):
            first, second = self.generator.randint(1, 6), self.generator.randint(1, 6)
            stays = me.square == PRISON and sum(self.built[square] for square in self.deeds(you)) >= 9
            if stays and first != second and me.tries < 2:
                me.tries += 1
                return
            if me.square == PRISON:
                if me.cards and not stays:
                    me.cards -= 1
                elif not stays or first != second:
                    self.pay(me, 50)
                me.square, me.tries = JAIL, 0
            there = PRISON if first == second and streak == 2 else (me.square + first + second) % 40
            self.land(me, you, there, first + second, {})
            if first != second or stays or me.square == PRISON:
                return

    def land(self, me, you, square, pips, card):
        me.cash += self.salary * (square < me.square and "by" not in card)
        me.square = PRISON if square == 30 else square
        keys = SQUARES[square] if me.square != PRISON else {}
        if "price" in keys and square not in self.owner:
            self.sell(square, me, you)
        elif self.owner.get(square) is you and square not in self.mortgaged:
            self.pay(me, self.rent(square, pips, card), you)
        self.pay(me, keys.get("tax", 0))
        if "deck" in keys:
            deck = self.decks[keys["deck"]]
            card = deck[0]
            deck.rotate(-1)
            me.cards += "jail_free" in card
            per_house, per_hotel = card.get("repairs", (0, 0))
            repairs = sum(
                per_hotel if self.built[each] == 5 else per_house * self.built[each] for each in self.deeds(me)
            )
            self.pay(me, repairs - card.get("cash", 0))
            gift = card.get("from_each_player", 0)
            self.pay(*((you, gift, me) if gift > 0 else (me, -gift, you)))
            if (there := BOARD.sends(card, square)) != square:
                self.land(me, you, there, pips, card)

    def sell(self, square, me, you):
        price = SQUARES[square]["price"]
        if self.spare(me) < price:
            me, price = self.auction(price)
        if price > 0:
            me.cash, self.owner[square] = me.cash - price, me

    def auction(self, price):
        low, high = sorted(self.generator.sample(self.players, 2), key=lambda each: min(price, self.spare(each)))
        return high, min(price, self.spare(high), max(self.spare(low), 0) + 1)

    def spare(self, player):
        return player.cash - RESERVE

    def rent(self, square, pips, card):
        keys, held = SQUARES[square], sum(self.owner.get(each) is self.owner[square] for each in GROUP[square])
        if "fresh_throw_rent" in card:
            return 10 * (self.generator.randint(1, 6) + self.generator.randint(1, 6))
        if "house_cost" in keys:
            return keys["rent"][self.built[square]] * (2 if self.whole(square) and not self.built[square] else 1)
        return (
            keys["rent"][held - 1] * card.get("rent_multiplier", 1)
            if "rent" in keys
            else keys["dice_rent"][held - 1] * pips
        )

    def pay(self, me, amount, you=None):
        while me.cash < amount:
            free = [square for square in self.deeds(me) if square not in self.mortgaged]
            odd = [square for square in free if "house_cost" not in SQUARES[square] or not self.whole(square)]
            if not free:
                raise Bankrupt(me)
            if not odd and self.built[tallest := max(free, key=self.built.get)]:
                self.built[tallest] -= 1
                me.cash += SQUARES[tallest]["house_cost"] // 2
            else:
                self.mortgaged.add((odd or free)[0])
                me.cash += SQUARES[(odd or free)[0]]["price"] // 2
        me.cash -= amount
        if you:
            you.cash += amount

    def trade(self, me, you):
        def part(player, group):
            return [square for square in group if self.owner.get(square) is player]

        def value(squares):
            return sum(SQUARES[square]["price"] // (2 if square in self.mortgaged else 1) for square in squares)

        def interest(squares):
            return sum(SQUARES[square]["price"] / 20 for square in squares if square in self.mortgaged)

        split = [g for g in STREETS if part(me, g) and part(you, g) and all(square in self.owner for square in g)]
        deals = [(part(you, mine), part(me, yours), 1) for mine in split for yours in split if mine != yours]
        for taken, given, multiple in [*deals, *((part(you, group), [], ASK) for group in split)]:
            price = multiple * value(taken) - value(given)
            costs = {me: price + interest(taken), you: interest(given) - price}
            if all(cost <= max(0, self.spare(player)) for player, cost in costs.items()):
                me.cash, you.cash = me.cash - costs[me], you.cash - costs[you]
                self.owner |= dict.fromkeys(taken, me) | dict.fromkeys(given, you)
                return

    def lift(self, me, squares):
        for square in squares:
            if square in self.mortgaged and self.spare(me) >= (cost := 0.55 * SQUARES[square]["price"]):
                me.cash -= cost
                self.mortgaged.remove(square)

    def build(self, me):
        groups = [g for g in STREETS if all(self.owner.get(each) is me and each not in self.mortgaged for each in g)]
        while True:
            houses_left = 32 - sum(built for built in self.built.values() if built < 5)
            sites = [
                site
                for site in (min(reversed(group), key=self.built.get) for group in groups)
                if self.built[site] < 5 and SQUARES[site]["house_cost"] <= self.spare(me)
                if houses_left > 0 or self.built[site] == 4
            ]
            if not sites:
                return
            site = max(sites, key=lambda each: (-(self.built[each] // self.build_in), self.built[each]))
            self.built[site] += 1
            me.cash -= SQUARES[site]["house_cost"]


class FriedmanDuel(Duel):
    """Between two `friedman` players, with one roll a turn."""

    build_in = 1

    def __init__(self, generator, salary):
        super().__init__(generator, (1500, "no group", 0), (1500, "no group", 0))
        self.salary = salary

    def rolls(self, me, you):
        first, second = self.generator.randint(1, 6), self.generator.randint(1, 6)
        if me.square == PRISON:
            if first != second and me.tries < 2:
                me.tries += 1
                return
            self.pay(me, 50 * (first != second))
            me.square, me.tries = JAIL, 0
        self.land(me, you, (me.square + first + second) % 40, first + second, {})
        me.cash, me.cards = me.cash + 50 * me.cards, 0

    def spare(self, player):
        theirs = [square for square, owner in self.owner.items() if owner is not player]
        return player.cash - max([200, *(self.rent(each, 12, {}) for each in theirs if each not in self.mortgaged)])

    def auction(self, price):
        return None, 0

    def trade(self, me, you):
        pass


class OddBuyerDuel(Duel):
    """One of the two never buys at the list price, or never bids."""

    def __init__(self, generator, seat, buys, bids):
        super().__init__(generator, (1500, "no group", 0), (1500, "no group", 0))
        self.odd, self.buys, self.bids = self.players[seat], buys, bids

    def sell(self, square, me, you):
        price = SQUARES[square]["price"]
        if self.spare(me) < price or (me is self.odd and not self.buys):
            limits = {each: max(0, min(price, self.spare(each))) for each in self.generator.sample(self.players, 2)}
            limits[self.odd] *= self.bids
            low, me = sorted(limits, key=limits.get)
            price = min(limits[me], limits[low] + 1)
        if price > 0:
            me.cash, self.owner[square] = me.cash - price, me
