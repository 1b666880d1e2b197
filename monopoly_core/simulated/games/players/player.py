"""The class that a Python player extends."""

from typing import Any

from .view import Offer, Square, Step, View


class Player:
    """Each method is one decision. Those that a subclass leaves alone follow its `habits`, at compiled speed.

    Every game gets a fresh copy of the player, so what it keeps in `self` lasts for that game only.
    `view` shows the table, and `view.random` is a seeded generator of the player's own.
    """

    habits: Any = "balanced"
    name = "Player"

    def __init_subclass__(cls) -> None:
        if "name" not in vars(cls):
            cls.name = cls.__name__

    def buys(self, view: View, square: Square) -> bool:
        """Whether to buy the deed that it has landed on, raising cash if need be. If not, it is auctioned."""
        return view.usual("buys", square)

    def bids(self, view: View, square: Square) -> float:
        """The most that it will pay at auction. It is held to `view.raisable`, and 0 or less is no bid."""
        return view.usual("bids", square)

    def in_jail(self, view: View) -> str:
        """Before throwing: "pay", play a "card", or "stay" and try for doubles."""
        return view.usual("in_jail")

    def builds(self, view: View) -> Step | tuple[str, str] | None:
        """One of `view.steps`, such as ("build", square) or ("mortgage", square). It is asked until it says None."""
        return view.usual("builds")

    def raises(self, view: View, amount: int) -> Step | tuple[str, str]:
        """A step that sells or mortgages. It is asked until it has `amount` in cash."""
        return view.usual("raises", amount)

    def proposes(self, view: View) -> Any:
        """A trade, as {player's name: what it gives}, or None. After a refusal it is asked again, twice at most."""
        return view.usual("proposes")

    def accepts(self, view: View, offer: Offer) -> bool:
        """Whether to take another player's offer."""
        return view.usual("accepts", offer)

    def moves(self, view: View, options: tuple[Square, ...]) -> str:
        """Where to go on the Speed Die's Bus or three of a kind. The first option is the sum's."""
        return view.usual("moves", options)

    def interrupts(self, view: View) -> bool:
        """Whether to be asked `proposes` and `builds` now, before `view.to_move` throws."""
        return view.usual("interrupts")

    def lifts(self, view: View, square: Square) -> bool:
        """Whether to lift the mortgage on a deed that it has just got, and so pay the interest only once."""
        return view.usual("lifts", square)

    def pays_share(self, view: View, square: Square, share: int) -> bool:
        """Whether to pay this share of its worth, and not the flat `square.tax`."""
        return view.usual("pays_share", square, share)

    def bids_for_building(self, view: View, sites: tuple[Square, ...]) -> tuple[str, float] | None:
        """When a scarce house or hotel is auctioned: (one of the sites, the most that it will pay), or None."""
        return view.usual("bids_for_building", sites)

    def sells_card(self, view: View) -> bool:
        """Whether to sell a jail card to the bank, for the fine."""
        return view.usual("sells_card")


# In the order of the engine's questions.
DECISIONS = tuple(name for name, member in vars(Player).items() if callable(member) and not name.startswith("_"))
