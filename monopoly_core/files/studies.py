"""Other people's results, for comparison only. Their sources are in data/published/README.md."""

import pandas as pd

from ..inputs import choice
from .bundled import PUBLISHED


def published(name: str) -> pd.DataFrame:
    """Read a table of results that someone else published, to compare with our own.

    Args:
        name: The table's name, such as `"butler_per_roll"` or `"collins_income"`. The error for an unknown name
            suggests others, and `data/published/README.md` gives each table's source, rules and units.

    Returns:
        The table as a DataFrame. Where it numbers the squares, Go is 0.

    Example:
        >>> import monopoly_core as mc
        >>> list(mc.published("butler_per_roll").columns)
        ['jail_turns', 'square', 'name', 'doubles', 'failed_tries', 'probability']
    """
    names = sorted(path.stem for path in PUBLISHED.glob("*.csv"))
    return pd.read_csv(PUBLISHED / f"{choice(name, names, 'table')}.csv")
