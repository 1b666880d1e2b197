"""The order of a table's squares round the board, with an edition's squares in any gaps."""

from ...model.game import Game, Square
from ..problems import Problems, some
from .grid import Row
from .headings import POSITION, how_to_say
from .names import namesake, near_namesake, special
from .rows import Draft

HOW_TO_EXTEND = 'extends="us" in Python, --extends us in the command, or a row `extends,us` above the headings'
GAP = "gap"  # the role of a square that the table leaves out


def placed(drafts: list[Draft], base: Game | None, borrows_cards: bool, problems: Problems) -> list[Draft] | None:
    """The squares in the order of the board, or None if that cannot be told. People sort tables by price or colour."""
    numbered = _by_position(drafts, problems)
    if numbered is None:
        return None
    first = int(min(numbered, default=0) != 0)
    missing = sorted(set(range(first, first + len(drafts))) - set(numbered))
    if missing and base and (shift := _counted_from(numbered, base)) is not None:
        first, numbered = shift, _filled({position - shift: draft for position, draft in numbered.items()}, base)
    elif missing:
        heading = drafts[0].row.places[POSITION].rpartition("(")[2].removesuffix(")").rpartition(", ")[2]
        fix = (
            f"The {base.name} board cannot fill the gaps, as its deeds lie elsewhere"
            if base
            else f"To fill the gaps from an edition, say {HOW_TO_EXTEND}"
        )
        rows = f"To take the rows as they come, say {how_to_say(heading, 'ignore')}"
        problems.append(("", f"no square has the position {some(missing, quoted=False)}. {fix}. {rows}."))
        return None
    elif base and borrows_cards and 0 < len(drafts) < len(base.squares) and all(map(_is_deed, drafts)):
        return _by_name(drafts, base, problems)
    names = {draft.name for draft in drafts}
    for draft in drafts if first else ():
        for key in ("to", "back_to"):
            if (target := str(draft.entry.get(key))).isdigit() and target not in names:
                cause = f"the positions count from 1, so {target} could be either of two squares. Give its name."
                problems.append((draft.row.places[key], cause))
    return [numbered[position] for position in sorted(numbered)]


def _by_position(drafts: list[Draft], problems: Problems) -> dict[int, Draft] | None:
    if not any(POSITION in draft.row.cells for draft in drafts):
        return dict(enumerate(drafts))
    numbered: dict[int, Draft] = {}
    for draft in drafts:
        place = draft.row.places[POSITION]
        if POSITION not in draft.row.cells:
            problems.append((place, "the position is missing. Fill it in, or delete the row if it is no square."))
        elif draft.position is not None and (other := numbered.setdefault(draft.position, draft)) is not draft:
            cause = f"two squares have the position {draft.position}, {other.name!r} and {draft.name!r}. Change one."
            problems.append((place, cause))
    return numbered if len(numbered) == len(drafts) else None


def _counted_from(numbered: dict[int, Draft], base: Game) -> int | None:
    """Whether the positions count from 0 or from 1: only one of these may put every deed on a deed of the edition."""
    scores = {}
    for first in (0, 1):
        if first <= min(numbered) and max(numbered) < first + len(base.squares):
            pairs = [(draft, base.squares[position - first]) for position, draft in numbered.items()]
            if all(_is_named_as(*pair) or _is_deed(pair[0]) == bool(pair[1].deed) for pair in pairs):
                scores[first] = sum(_is_named_as(*pair) for pair in pairs)
    best = [first for first, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def _by_name(drafts: list[Draft], base: Game, problems: Problems) -> list[Draft] | None:
    numbered: dict[int, Draft] = {}
    lost = []
    for draft in drafts:
        number = namesake(draft.name, base)
        number = near_namesake(draft.name, base, is_for_sale=True) if number is None else number
        if number is None or numbered.setdefault(number, draft) is not draft:
            lost.append(draft.name)
    if lost:
        cause = f"the table lists only deeds, and the {base.name} board has no place for {some(lost)}."
        problems.append(("", f"{cause} Add a column `position` with Go as 0, or extend an edition with these names."))
    return None if lost else list(_filled(numbered, base).values())


def _filled(numbered: dict[int, Draft], base: Game) -> dict[int, Draft]:
    return {
        number: numbered.get(number) or Draft(Row(f"square {number}", {}, {}), {"name": square.name}, GAP)
        for number, square in enumerate(base.squares)
    }


def _is_deed(draft: Draft) -> bool:
    if draft.role in ("street", "railroad", "utility"):
        return True
    return bool(draft.entry.get("price") or draft.entry.get("rent")) and "tax" not in (draft.role, special(draft.name))


def _is_named_as(draft: Draft, square: Square) -> bool:
    return draft.name.casefold() == square.name.casefold()
