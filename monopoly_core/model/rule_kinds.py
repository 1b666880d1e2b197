"""What it takes to define a rule, and how code declares which rules it follows.

A rule is one field of `MovementRules` or `HouseRules`, made by a function of this module. Board files, keywords, the
command's options and the property tests all learn of the rule from that field.
"""

from collections.abc import Collection, Sequence
from dataclasses import field, fields
from functools import partial
from typing import Any, NamedTuple

from ..inputs import InputError, Reader, choice, flag, whole


class Rule(NamedTuple):
    """`read` checks a value as a user gives it. `values` are all that it accepts, if they can be listed.

    `help` and `placeholder` are what the command shows. With no placeholder, the option is a switch: `--x` or `--no-x`.
    """

    read: Reader
    help: str
    placeholder: str
    values: Sequence[Any] = ()


def rule(default: Any, read: Reader, help: str, placeholder: str, values: Sequence[Any] = ()) -> Any:
    return field(default=default, metadata={"rule": Rule(read, help, placeholder, values)})


def yes_or_no(default: bool, help: str, placeholder: str = "") -> Any:
    return rule(default, flag, help, placeholder, (default, not default))


def number(default: int, least: int, most: int, help: str, placeholder: str = "N") -> Any:
    return rule(default, partial(whole, least=least, most=most), help, placeholder, range(least, most + 1))


def one_of(words: Sequence[str], help: str) -> Any:
    """The first of the words is the default."""
    return rule(words[0], partial(choice, options=words), help, "|".join(words), words)


def unusual_fields(value: Any) -> dict[str, Any]:
    """The fields of a dataclass that differ from their defaults."""
    return {each.name: getattr(value, each.name) for each in fields(value) if getattr(value, each.name) != each.default}


class Scope:
    """The rules that one piece of code follows. Any other rule must be at its default, so none is silently ignored.

    `follows` names the rules, parted by spaces. The `irrelevant` rules cannot change that code's results.
    """

    def __init__(self, who: str, follows: str, irrelevant: Collection[str] = ()) -> None:
        self.who, self.follows, self.irrelevant = who, follows.split(), irrelevant

    def check(self, rules: Any) -> None:
        for name in unusual_fields(rules):
            if name not in self.follows and name not in self.irrelevant:
                raise InputError(f"{self.who} cannot follow the rule {name}. Leave that rule at its default.")
