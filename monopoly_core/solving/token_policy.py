"""The best choice in every state, for one token."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd

from ..exact.charges import levels_earning, owned_so, warn_if_left_out
from ..files.estate import read_estate
from ..files.holdings import read_holdings
from ..files.loading import vary
from ..inputs import InputError, at, brief, mapping
from ..model.arguments import find_places, require_turns_to_end
from ..model.game import Game
from ..model.speed import Choice
from .processes import policy_iteration
from .token_process import TokenProcess

_LONG_RUN = 0.999_999


def best_policy(
    game: Game, opponents: Any = (), *, worths: Mapping[Any, float] | None = None, discount: float = _LONG_RUN
) -> "TokenPolicy":
    """The choices that bring one token most cash, given what the opponents own, by policy iteration.

    `opponents` is as in `jail_policy`. `worths` adds an amount for each landing on a square or group, such as one that
    is for sale. Each turn counts `discount` times as much as the one before; the default stands for the long run.
    """
    return TokenPolicy(token_process(game, opponents, worths, discount), game, discount)


def token_process(game: Game, opponents: Any, worths: Mapping[Any, float] | None, discount: float) -> TokenProcess:
    estate = read_estate(game)
    owned = read_holdings(estate, opponents)
    if isinstance(discount, bool) or not isinstance(discount, Real) or not 0 <= discount <= _LONG_RUN:
        raise InputError(f"discount: expected a number from 0 to {_LONG_RUN}, such as 0.95, not {brief(discount)}.")
    if not (game.rules.speed_die or (game.jail is not None and game.rules.jail_ends_turn)):
        raise InputError(
            f"on the board {game.name!r} a token has no choice. It needs a stay in jail, or the Speed Die."
        )
    require_turns_to_end(game)
    warn_if_left_out(game, "free_parking_pot", "rent_in_jail")
    game, levels = owned_so(estate, owned, "theirs").game, levels_earning(owned)
    by_place = np.zeros(len(game.squares) + 1)
    with at("worths"):
        for name, worth in mapping({} if worths is None else worths).items():
            if isinstance(worth, bool) or not isinstance(worth, Real) or not math.isfinite(worth):
                raise InputError(f"expected a number for {brief(name)}, not {brief(worth)}.")
            by_place[find_places(game, name)] += float(worth)
    free = vary(game, jail_turns=3 if game.rules.jail_ends_turn else 1, speed_policy="sum")
    rents = {square: estate.rents(square)[level] for square, level in levels.items()}
    return TokenProcess(free, rents, by_place, float(discount))


class TokenPolicy:
    """`jail` and `moves` hold the best choices, each with its `gain` in cash over the other, or over the sum.

    `values` is the discounted cash to come from each state, `per_turn` the same from the start as an income, and
    `iterations` the number of policies that were tried. `speed_policy` can be given to a game as that rule.
    """

    def __init__(self, token: TokenProcess, game: Game, discount: float) -> None:
        solved, states = policy_iteration(token.process), token.states
        keys = {"square": np.array(game.places)[states.place], "doubles": states.doubles}
        labels = pd.concat(
            pd.DataFrame(keys | {"failed_tries": states.failed_tries, "speed_die": in_use})
            for in_use in (False, True)[: token.copies]
        )
        index = pd.MultiIndex.from_frame(labels.iloc[:, : 2 + token.copies])
        self.values = pd.Series(solved.values[: token.rolling], index, name="value")
        self.per_turn, self.iterations = float((1 - discount) * solved.values[0]), solved.iterations
        best, firsts = (
            np.array(token.names)[solved.policy],
            np.searchsorted(token.process.state, range(len(solved.values))),
        )

        jailed = np.flatnonzero(np.array(token.names)[firsts[: token.rolling]] == "pay")
        gain = np.abs(solved.action_values[firsts[jailed]] - solved.action_values[firsts[jailed] + 1])
        self.jail = pd.DataFrame({"best": best[jailed], "gain": gain}, index[jailed].droplevel([0, 1]))

        gains = (solved.action_values[solved.policy] - solved.action_values[firsts])[token.rolling :]
        moves = pd.DataFrame(token.choices, columns=Choice._fields).drop(columns="options")
        self.moves = moves.assign(best=best[token.rolling :], gain=gains).drop_duplicates(list(moves.columns))
        self._answers = {row[:4]: row.best for row in self.moves.itertuples(index=False)}

    def __repr__(self) -> str:
        return f"<Best policy, worth {self.per_turn:,.2f} a turn>"

    def speed_policy(self, choice: Choice) -> str:
        return self._answers.get(choice[:4], choice.options[0])
