"""The house rules. They govern money and endings, and change no odds. docs/board-file.md gives the details."""

from dataclasses import dataclass, fields

from .prices import LARGEST_AMOUNT
from .rule_kinds import number, one_of, yes_or_no


@dataclass(frozen=True)
class HouseRules:
    free_parking_pot: bool = yes_or_no(False, "Whether taxes and fines go to whoever lands on Free Parking.")
    double_salary_on_go: bool = yes_or_no(False, "Whether landing exactly on Go pays twice.")
    auctions: bool = yes_or_no(True, "Whether a property that is declined is auctioned.")
    opening_bid: int = number(1, 1, LARGEST_AMOUNT, "The least bid at an auction.")
    rent_in_jail: bool = yes_or_no(True, "Whether a jailed owner collects rent.")
    trading: bool = yes_or_no(True, "Whether players may trade.")
    mortgages: bool = yes_or_no(True, "Whether deeds may be mortgaged.")
    selling_buildings: bool = yes_or_no(True, "Whether buildings may be sold back to the bank.")
    between_turns: bool = yes_or_no(True, "Whether players may trade and build between turns, as well as in their own.")
    shuffle_after_draw: bool = yes_or_no(False, "Whether each card is shuffled back into its deck, so none is kept.")
    end_after_bankruptcies: int = number(0, 0, 7, "The game then ends, and the richest wins; 0 for no such end.")
    end_after_rounds: int = number(0, 0, 10**6, "The game then ends, and the richest wins; 0 for no such end.")
    richest_by: str = one_of(("worth", "cash"), "What counts at such an end.")


HOUSE_RULES = tuple(each.name for each in fields(HouseRules))
