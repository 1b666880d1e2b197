"""The house rules. They govern money and endings, and change no odds. Each is defined in docs/board-file.md."""

from dataclasses import dataclass, fields


@dataclass(frozen=True)
class HouseRules:
    free_parking_pot: bool = False
    double_salary_on_go: bool = False
    auctions: bool = True
    opening_bid: int = 1
    rent_in_jail: bool = True
    trading: bool = True
    mortgages: bool = True
    selling_buildings: bool = True
    between_turns: bool = True
    shuffle_after_draw: bool = False
    end_after_bankruptcies: int = 0
    end_after_rounds: int = 0
    richest_by: str = "worth"


HOUSE_RULES = tuple(each.name for each in fields(HouseRules))
