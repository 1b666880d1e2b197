"""A board's properties, and the sets that they form."""

from dataclasses import replace

from .game import Game
from .prices import Deed

BUILT_LEVELS = ("house1", "house2", "house3", "house4", "hotel")


class Estate:
    """`deeds` by square, and the `sets` that they form. A property with no group is a set of its own."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.deeds: dict[int, Deed] = {number: sq.deed for number, sq in enumerate(game.squares) if sq.deed}
        self.set_of = {square: game.squares[square].group or game.labels[square] for square in self.deeds}
        self.sets: dict[str, list[int]] = {}
        for square, name in self.set_of.items():
            self.sets.setdefault(name, []).append(square)
        for squares in self.sets.values():
            if len(squares) == 1 and self.deeds[squares[0]].kind == "street" and not self.deeds[squares[0]].house_cost:
                # Alone and with no houses, it has no set to complete, so its rent never doubles.
                self.deeds[squares[0]] = replace(self.deeds[squares[0]], kind="railroad")

    def siblings(self, square: int) -> list[int]:
        """The square's whole set, itself included."""
        return self.sets[self.set_of[square]]

    def rents(self, square: int) -> dict[str, int]:
        """The rent at each level. For a utility it is what multiplies the throw."""
        deed = self.deeds[square]
        if deed.kind != "street":
            return {f"own{owned + 1}": deed.rent[owned] for owned in range(len(self.siblings(square)))}
        return {"site": deed.rent[0], "group": 2 * deed.rent[0]} | dict(zip(BUILT_LEVELS, deed.rent[1:], strict=False))
