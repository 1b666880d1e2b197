"""The rules that whole games follow. They are checked before anything is compiled."""

from ....model.rule_kinds import Scope

SCOPE = Scope(
    "the engine of whole games",
    "dice doubles doubles_limit jail_turns jail_doubles_roll_again jail_ends_turn nearest chained_draws "
    "speed_die speed_policy free_parking_pot double_salary_on_go auctions opening_bid rent_in_jail trading mortgages "
    "selling_buildings between_turns shuffle_after_draw end_after_bankruptcies end_after_rounds richest_by",
    irrelevant=["ownership"],  # Mr. Monopoly goes by who really owns each deed
)
