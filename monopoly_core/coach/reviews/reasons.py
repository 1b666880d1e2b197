"""Why one move was better than another, as a player would put it.

A judge gives only numbers. So a reason is the weightiest plain fact in which the two moves' results differ.
"""

from collections.abc import Iterator

from ...simulated.games.engine import codes
from .options import Move
from .wording import Standing, Wording, joined


def reason_for(words: Wording, move: Move, better: Move, now: Standing, played: Standing, best: Standing) -> str:
    """`now` is how things stood before the move, and `played` and `best` are how the two moves leave them."""
    if any(each.given < 0 for each in move):
        return "A player that fails to give a legal answer leaves the game."
    facts = _Facts(words, move[0].seat, now, played, best)
    if move[0].question == codes.IN_JAIL:
        return facts.about_jail(move[0].given, better[0].given)
    if move[0].question in (codes.BUILDS, codes.RAISES, codes.LIFTS):
        found = [*facts.about_rents(), *facts.about_cash()]
    elif move[0].question in (codes.BUYS, codes.BIDS):
        found = [*facts.about_groups(), *facts.about_sale(move[0].a, move[0].question == codes.BIDS)]
    else:
        found = [*facts.about_groups(), *facts.about_trade(), *facts.about_cash()]
    return found[0] if found else "It leaves the player worse placed for the throws to come."


def _named(groups: list[str]) -> str:
    return f"the {joined(groups)} group{'s' * (len(groups) > 1)}"


class _Facts:
    """Each method gives the facts that speak for the better move, the weightiest first."""

    def __init__(self, words: Wording, seat: int, now: Standing, played: Standing, best: Standing) -> None:
        self._words, self._seat, self._now, self._played, self._best = words, seat, now, played, best
        self._name, self._money = words.names[seat], words.money
        self._saving = best.cash[seat] - played.cash[seat]

    def _groups(self, seat: int, one: Standing, other: Standing) -> list[str]:
        """The groups of streets that a player has whole in one standing, but not in the other."""
        estate = self._words.estate
        return [
            name
            for name, squares in estate.sets.items()
            if estate.deeds[squares[0]].house_cost
            and all(one.owner[at] == seat for at in squares)
            and not all(other.owner[at] == seat for at in squares)
        ]

    def _worst_rent(self, standing: Standing) -> tuple[int, int]:
        """The highest rent that the player could owe, and its square."""
        return max((rent * (standing.owner[at] != self._seat), at) for at, rent in enumerate(standing.rent))

    def about_groups(self) -> Iterator[str]:
        seat, name, played, best = self._seat, self._name, self._played, self._best
        missed, got = self._groups(seat, best, played), self._groups(seat, played, best)
        for rival, theirs in enumerate(self._words.names):
            if rival != seat and (given := self._groups(rival, played, best)):
                means = f", with {self._money(played.cash[rival])} to build on it" * (played.cash[rival] > 0)
                mine = f" {name} gets {_named(got)}, and has {self._money(played.cash[seat])} left." if got else ""
                yield f"It lets {theirs} complete {_named(given)}{means}.{mine}"
        if missed and self._now.owner == best.owner:
            yield f"It breaks up {_named(missed)}, so that {name} cannot build there."
        elif missed:
            yield f"{name} could have completed {_named(missed)}, and only a whole group can be built on."

    def about_sale(self, square: int, is_bid: bool) -> Iterator[str]:
        """The bank sells a deed. Before its auction, who would win that is only a guess."""
        seat, name, played, best, words = self._seat, self._name, self._played, self._best, self._words
        deed, price, buyer = words.labels[square], self._money(words.estate.deeds[square].price), played.owner[square]
        paid = self._now.cash[buyer] - played.cash[buyer]
        if buyer == seat and best.owner[square] == seat:
            yield f"{deed} could have been had for less."
        elif buyer == seat:
            yield from self._danger()
            yield f"{deed}, with a list price of {price}, is not worth so much to {name} here."
        elif buyer == codes.NOBODY:
            yield f"{deed} would have done {name} more good than the cash, and someone else may now get it."
        elif not is_bid:
            yield f"At auction {words.names[buyer]} is likely to get {deed}, which is worth more than its {price}."
        else:
            has_borrowed = any(was != now for was, now in zip(self._now.built, played.built, strict=True))
            is_plain = not has_borrowed and 0 < paid <= words.estate.deeds[square].price + 1
            amount = f"for only {self._money(paid)}" if is_plain else "for less than it is worth here"
            yield f"It lets {words.names[buyer]} have {deed} {amount}."

    def about_trade(self) -> Iterator[str]:
        seat, name, played, best, words = self._seat, self._name, self._played, self._best, self._words
        moved = [at for at, owner in enumerate(best.owner) if owner != played.owner[at]]
        missed, got = ([words.labels[at] for at in moved if each.owner[at] == seat] for each in (best, played))
        if got and self._saving > 0 and played.owner != self._now.owner:
            yield from self._danger()
        better = missed + [f"{self._money(self._saving)} more in cash"] * (self._saving > 0)
        worse = got + [f"{self._money(-self._saving)} in cash"] * (self._saving < 0)
        if better and worse:
            yield f"{joined(better)} would have done {name} more good than {joined(worse)}."
        elif missed:
            yield f"{name} could have had {joined(missed)} as well."

    def about_rents(self) -> Iterator[str]:
        seat, played, best = self._seat, self._played, self._best
        rises = [(best.rent[at] - rent, at) for at, rent in enumerate(played.rent) if played.owner[at] == seat]
        rise, at = max(rises, default=(0, 0))
        if self._saving > 0 and sum(each for each, _ in rises) < 0:
            yield from self._danger()
            yield f"The added rent is not worth {self._money(self._saving)} now, when the cash may be needed."
        if rise > 0 and played.built[at] < 0 and not best.built[at]:
            yield f"{self._words.labels[at]} earns no rent while it is mortgaged."
        elif rise > 0:
            rents = f"{self._money(best.rent[at])}, not {self._money(played.rent[at])}"
            idle = f", while {self._money(played.cash[seat])} lies idle" * (0 < -self._saving <= played.cash[seat])
            yield f"The rent on {self._words.labels[at]} could have been {rents}{idle}."

    def about_cash(self) -> Iterator[str]:
        if self._saving > 0:
            yield f"It leaves {self._name} {self._money(self._saving)} worse off."

    def _danger(self) -> Iterator[str]:
        (rent, at), cash = self._worst_rent(self._played), self._played.cash[self._seat]
        if rent > cash:
            left = f"It leaves {self._name} with {self._money(cash)} in cash"
            yield f"{left}, and the rent on {self._words.labels[at]} is {self._money(rent)}."

    def about_jail(self, given: int, better: int) -> str:
        now, money = self._now, self._money
        if better == codes.STAY:
            rent, at = self._worst_rent(now)
            if rent > self._words.game.bank.jail_fine:
                return (
                    f"Jail is the safest place, with rents of up to {money(rent)} outside, on {self._words.labels[at]}."
                )
            return "There is too little to gain outside to be worth paying for."
        if given != codes.STAY:
            return "The card is free, and the cash is needed." if better == codes.PLAY_CARD else "The card will keep."
        if unsold := sum(now.owner[at] == codes.NOBODY for at in self._words.estate.deeds):
            return f"A prisoner lands on nothing, and the bank still has {unsold} deed{'s' * (unsold > 1)} to sell."
        return "A prisoner earns no salary, and this was a good moment to move on."
