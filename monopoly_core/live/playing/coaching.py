"""Hints and the review, by the judge of `mc.review`."""

from typing import TYPE_CHECKING, Any

from ... import plot
from ...coach.reviews.result import Review, worst_moves
from ...coach.reviews.run import review
from ...inputs import InputError
from ...simulated.games.engine import codes
from ...simulated.games.players.decisions import KINDS
from ...simulated.games.players.player import DECISIONS
from ...simulated.games.records import COLUMNS
from ...simulated.games.replay import Recipe, Replay
from .managing import MANAGING, reaching, why_no_trade
from .moments import Moment, Plan, Several, recorded_setup
from .recording import copied, plain
from .screens import ending_of, sentence
from .sitting import Sitting

if TYPE_CHECKING:
    from ...coach.reviews.hints import Hint

_TOO_CLOSE = "Too close to call."


def hint_for(moment: Moment) -> tuple[dict[str, Any], Plan | None]:
    """The hint as the browser shows it, and the plan that follows it, unless it is to do nothing."""
    assert moment.question
    kinds = [moment.question.kind]
    if kinds[0] in MANAGING:
        kinds = [codes.BUILDS] if why_no_trade(moment) else [codes.PROPOSES, codes.BUILDS]
    weighed = {kind: _options(moment, kind) for kind in kinds}
    acting = [kind for kind in kinds if kind not in MANAGING or weighed[kind][0][0].move[0].given]
    options, method = weighed[(acting or kinds[::-1])[0]]
    best, plan = options[0], _plan(moment, options[0]) if acting else None
    if kinds[0] in (codes.BIDS, codes.BIDS_FOR_BUILDING):  # the chances would betray the limits that others have named
        return {"summary": sentence(best.words), "lines": [method], "follow": "Do that"}, plan
    others = options[1:] + [
        each for its, _ in weighed.values() if its is not options for each in its if each.move[0].given
    ]
    advice = sentence(best.words) if acting else "No offer or step is worth making now."
    return {
        "summary": f"{advice} Your chance of winning is then {best.chance:.0%}.",
        "lines": [*(f"Or {each.words}: {each.chance:.0%}. {each.drawback or _TOO_CLOSE}" for each in others), method],
        "follow": "Do that" if plan else None,
    }, plan


def _options(moment: Moment, kind: int) -> tuple[list["Hint"], str]:
    """At the present question, or at the later one of this kind to which the person could go straight on."""
    from ...coach.reviews.hints import hints  # numba is slow to import, and figures never need it

    history, seat = moment.history, moment.lineup.seat
    answers = copied(history.answers)
    for decision, answer in reaching(moment, kind, None).items() if kind in MANAGING else ():
        if decision != DECISIONS[kind]:
            answers[seat][decision].append(answer)
    asked = sum(map(len, answers[seat].values()))
    return hints(Recipe(recorded_setup(moment.lineup, answers), history.seed, 0, history.faults), seat, asked)


def _plan(moment: Moment, hint: "Hint") -> Plan:
    first = hint.move[0]
    if first.trade:
        first.trade.write(moment.table.offer)
    decision = KINDS[first.question](moment.window, first.seat)
    answers = [plain(decision.worded(each.given, each.a, each.b)) for each in hint.move if each[:2] == first[:2]]
    if first.question in MANAGING:  # the person says when to stop building
        return reaching(moment, first.question, Several(filter(None, answers)))
    return {DECISIONS[first.question]: Several(answers)}


def review_of(sitting: Sitting) -> Review:
    moment, history = sitting.moment, sitting.moment.history
    outcome = {name: getattr(moment.table.batch.results[0], name) for name in COLUMNS}
    if not (moment.as_turn_began if moment.question else moment.table.play).rolls:
        raise InputError("there is nothing to review until a turn with a throw has ended.")
    replay = Replay(recorded_setup(moment.lineup, copied(history.answers)), history.seed, 0, outcome, history.faults)
    replay.ending = ending_of(moment, sitting.resigned) if sitting.is_over else "The game is not over."
    return review(replay)


def review_screen(sitting: Sitting) -> dict[str, Any]:
    """Of the bad moves, only the person's own are marked and listed."""
    found, name = review_of(sitting), sitting.lineup.setup.names[sitting.lineup.seat]
    found.moves = found.moves[found.moves["player"] == name]
    points, picture = 100 * found.players.loc[name], plot.review(found)
    mistakes = [
        f"Bad move {rank}, in round {sitting.moment.turns[row.turn - 1].round}, cost {100 * row.cost:.0f} points. "
        f"You chose to {row.played}. {row.reason} Better: {row.better}."
        for rank, row in enumerate(worst_moves(found).itertuples(), 1)
    ]
    return {
        "summary": f"Your chance went from {points['start']:.0f}% to {points['end']:.0f}%. "
        f"In points: luck {points['luck']:+z.0f}, your decisions {-points['lost']:+z.0f}, "
        f"the others' decisions {points['gained']:+z.0f}, unexplained {points['unexplained']:+z.0f}.",
        "picture": picture.mime_bundle()[0]["image/png"],
        "alt": picture.alt,
        "lines": [*(mistakes or ["None of your moves was clearly a mistake."]), found.method],
    }
