"""Amounts and labels in a board's currency. A board that names none gets bare numbers."""

import unicodedata


def amount_text(currency: str, amount: float, spec: str = ",") -> str:
    """An amount as English writes it: a symbol goes in front, as in -£5, and letters go behind, as in 5 kr."""
    digits = format(amount, spec)
    if not currency or unicodedata.category(currency[-1]) != "Sc":
        return f"{digits} {currency}".rstrip()
    unsigned = digits.lstrip("+-")
    return digits.removesuffix(unsigned) + currency + unsigned


def money_label(currency: str, label: str) -> str:
    return f"{label} ({currency})" if currency else label
