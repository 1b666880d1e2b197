"""How each rule is read, and how it is written in a cell."""

from typing import Any

from ..model.rules import RULES, Rules

RULE_READERS = {name: rule.read for name, rule in RULES.items()}


def rule_cells(rules: Rules) -> dict[str, Any]:
    return {name: value if isinstance(value, int) else str(value) for name, value in vars(rules).items()}
