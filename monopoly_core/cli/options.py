"""Options and output that several commands share."""

import json
from collections.abc import Callable
from typing import Any

import click
import pandas as pd

from ..files.exporting import csv_text
from ..files.rules import RULE_READERS

_RULE_HELP = {
    "dice": ("DICE", "2d6, 1d6+1d4, or faces such as [[0,1],[0,1]]."),
    "doubles": ("BOOL", "Whether doubles earn another roll."),
    "doubles_limit": ("N", "Doubles in a row that jail the token; 0 for no limit."),
    "jail_turns": ("1|2|3", "Pay at once, after one try for doubles, or after three."),
    "jail_doubles_roll_again": ("BOOL", "Whether leaving jail by doubles earns another roll."),
    "jail_ends_turn": ("BOOL", "Whether being jailed on doubles ends the turn."),
    "nearest": ("ahead|either-way", "Where a 'nearest' move looks."),
    "chained_draws": ("BOOL", "Whether a card can lead to a second card."),
    "speed_policy": ("POLICY", 'For the Speed Die\'s choices: sum, or worths such as {"orange": 1}.'),
    "ownership": ("TABLE", 'For Mr. Monopoly, such as {"mine": ["orange"], "theirs": "rest"}.'),
    "opening_bid": ("N", "The least bid at an auction."),
    "end_after_bankruptcies": ("N", "The game then ends, and the richest wins; 0 for no such end."),
    "end_after_rounds": ("N", "The game then ends, and the richest wins; 0 for no such end."),
    "richest_by": ("worth|cash", "What counts at such an end."),
}
_SWITCH_HELP = {
    "speed_die": "Whether the Speed Die is thrown, once the token has passed Go.",
    "free_parking_pot": "Whether taxes and fines go to whoever lands on Free Parking.",
    "double_salary_on_go": "Whether landing exactly on Go pays twice.",
    "auctions": "Whether a property that is declined is auctioned.",
    "rent_in_jail": "Whether a jailed owner collects rent.",
    "trading": "Whether players may trade.",
    "mortgages": "Whether deeds may be mortgaged.",
    "selling_buildings": "Whether buildings may be sold back to the bank.",
    "between_turns": "Whether players may trade and build between turns, and not only as their own ends.",
    "shuffle_after_draw": "Whether each card goes back and its deck is shuffled, so that none is kept.",
}

Command = Callable[..., Any]

format_option = click.option(
    "--format", "form", type=click.Choice(["table", "csv", "json"], case_sensitive=False), default="table"
)
overwrite_option = click.option(
    "--overwrite", is_flag=True, help="Also replace files that you changed, or that this command did not write."
)


def game_options(command: Command) -> Command:
    """An EDITION argument, and an option for every rule."""
    return click.argument("edition", default="us")(rule_options(command))


def rule_options(command: Command) -> Command:
    for rule in reversed(RULE_READERS):
        name = rule.replace("_", "-")
        if rule in _SWITCH_HELP:
            option = click.option(f"--{name}/--no-{name}", rule, default=None, help=_SWITCH_HELP[rule])
        else:
            option = click.option(f"--{name}", rule, metavar=_RULE_HELP[rule][0], help=_RULE_HELP[rule][1])
        command = option(command)
    return command


def print_rows(rows: pd.DataFrame, form: str, heading: str, formats: dict[str, str]) -> None:
    if form == "csv":
        click.echo(csv_text(rows, index=False).encode(), nl=False)
    elif form == "json":
        records = rows.astype(object).where(rows.notna(), None).to_dict("records")
        click.echo(json.dumps(records, indent=2, default=str))
    elif rows.empty:
        click.echo(f"{heading}\n\nThere is nothing to list.")
    else:
        shown = rows.assign(**{name: [format(value, spec) for value in rows[name]] for name, spec in formats.items()})
        with pd.option_context("display.max_colwidth", None, "display.unicode.east_asian_width", True):
            click.echo(f"{heading}\n\n{shown.to_string(index=False)}")


def ranked(values: pd.DataFrame, by: str) -> pd.DataFrame:
    """The rows from highest to lowest, with their rank. Ties keep the board's order and share a rank."""
    ranks = values[by].astype(float).round(12).rank(ascending=False, method="min").astype(int)
    return values.assign(rank=ranks).reset_index().set_index("rank").sort_index(kind="stable").reset_index()
