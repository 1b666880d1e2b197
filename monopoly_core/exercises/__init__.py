"""Setting exercises in notebooks, and checking their answers.

An answer is a number, a name, a vector or a matrix. Numbers count to three significant figures, and names in any letter
case. An answer may also be a function. It is then judged by its results on `tries`, a list with a tuple of arguments
for each call.
"""

import inspect
import math
import os
from typing import Any

from ..display import say, show_output
from ..inputs import InputError, brief, count
from . import answers
from .answers import Answer, Tries
from .hints import likely_slip, unsealed

__all__ = ["check", "exercise", "explain", "fingerprint", "is_right", "show_answer"]

EXERCISE = "monopoly-lab exercise"
RIGHT = "That is right."


def fingerprint(answer: Answer, tries: Tries = ()) -> str:
    """Make a short code by which `check` recognises an answer, and from which a student cannot read it.

    Args:
        answer: The right answer.
        tries: If the answer is a function, a tuple of arguments for each call with which to test it.

    Returns:
        The code, as text. Numbers that agree to three significant figures get the same one.

    Example:
        >>> from monopoly_core.exercises import fingerprint
        >>> fingerprint(1 / 6)
        '40f5936dbc'
        >>> fingerprint(0.167)
        '40f5936dbc'
    """
    return ";".join(map(answers.code_of, _results(answer, tries)))


def is_right(answer: Answer, expected: Answer, tries: Tries = ()) -> bool:
    """Say whether an answer is right, by the same standard as `check`. It is meant for hidden tests.

    Args:
        answer: The student's answer.
        expected: The right answer. With `tries`, a list of the right result for each.
        tries: If the answer is a function, a tuple of arguments for each call with which to test it.

    Returns:
        True or False.

    Example:
        >>> from monopoly_core.exercises import is_right
        >>> is_right(0.167, 1 / 6), is_right(0.17, 1 / 6)
        (True, False)
        >>> is_right(lambda square, steps: (square + steps) % 40, [12, 3], tries=[(5, 7), (36, 7)])
        True
    """
    if tries and not callable(answer):
        return False
    wanted_results: Any = expected if tries else [expected]
    pairs = zip(_results(answer, tries), wanted_results, strict=True)
    return all(answers.matches(result, answers.full_code_of(wanted)) for result, wanted in pairs)


def check(answer: Answer, code: str, hint: str, tries: Tries = ()) -> None:
    """Tell a student whether an answer is right. If it is not, show a hint, and name any common slip.

    A wrong answer raises an error only under nbgrader's Validate, so that a notebook runs on to its end.

    Args:
        answer: The student's answer, or None if there is none yet.
        code: The `fingerprint` of the right answer.
        hint: What to suggest after a wrong answer, or "" for nothing.
        tries: If the answer is a function, the calls with which its fingerprint was made.

    Example:
        >>> from monopoly_core.exercises import check, fingerprint
        >>> code = fingerprint(1 / 6)
        >>> check(5 / 6, code, "Count the doubles.")
        Not yet. That is the chance of the opposite event. Hint: Count the doubles.
        >>> check(0.167, code, "Count the doubles.")
        That is right.
    """
    if answer is None:
        reply = "No answer yet."
    elif (fault := _fault(answer, code, tries)) is None:
        reply = RIGHT
    else:
        reply = " ".join(filter(None, ["Not yet.", fault, hint and f"Hint: {unsealed(hint)}"]))
    if reply != RIGHT and os.environ.get("NBGRADER_VALIDATING"):
        raise AssertionError(reply)
    say(reply)


def exercise(answer: Answer, points: int = 1, hint: str = "", tries: Tries = ()) -> None:
    """Mark a notebook's cell as an exercise, for the commands `handouts` and `assign`.

    Call it at the end of the cell that works out the answer. It shows the answer, and stores it in the cell's output.

    Args:
        answer: The right answer.
        points: What the exercise is worth, as a whole number.
        hint: What to suggest after a wrong answer.
        tries: If the answer is a function, a tuple of arguments for each call with which to test it. The student sees
            the first, and the others are hidden.

    Example:
        >>> from monopoly_core.exercises import exercise
        >>> exercise((1 / 6) ** 3, points=2, hint="The throws are independent.")
        An exercise for 2 points. The answer is 0.00463.
    """
    if callable(answer) != bool(tries):
        raise InputError("a function needs tries, such as tries=[(4, [1, 2]), (7, [3])], and other answers take none.")
    results = _results(answer, tries)
    for result in results:
        numbers = [each for each in answers.entries(result).flat if isinstance(each, float)]
        if result is None or not all(map(math.isfinite, numbers)):
            raise InputError(f"an answer cannot be {brief(result)}. Give finite numbers, or names.")
    facts = {"points": count("points", points, least=1), "hint": str(hint), "tries": list(map(_written, tries))}
    text = f"An exercise for {points} point{'s' * (points != 1)}. The answer is {answers.worded(answer)}."
    metadata = {EXERCISE: facts | {"results": [answers.literal(result) for result in results]}}
    show_output({"text/plain": text}, metadata)


def explain(reasoning: str) -> None:
    """Show the reasoning of a worked solution. Call it inside the solution, so that no student's copy has it.

    Args:
        reasoning: Markdown, which may hold formulas. Indentation that its lines share is removed.

    Example:
        >>> from monopoly_core.exercises import explain
        >>> explain("Six of the 36 throws are doubles, so the chance is $1/6$.")
        Six of the 36 throws are doubles, so the chance is $1/6$.
    """
    text = inspect.cleandoc(reasoning)
    show_output({"text/markdown": text, "text/plain": text})


def show_answer(answer: Answer) -> None:
    """Show the answer in a sentence, at the end of a worked solution.

    Args:
        answer: The right answer.

    Example:
        >>> from monopoly_core.exercises import show_answer
        >>> show_answer([1 / 6, 5 / 6])
        The answer is [0.1667, 0.8333].
    """
    say(f"The answer is {answers.worded(answer)}.")


def _results(answer: Any, tries: Tries) -> list[Any]:
    return [answers.result_of(answer, arguments) for arguments in tries] or [answer]


def _written(arguments: Any) -> str:
    arguments = arguments if isinstance(arguments, tuple) else (arguments,)
    return repr(tuple(each.tolist() if hasattr(each, "tolist") else each for each in arguments))


def _fault(answer: Any, code: str, tries: Tries) -> str | None:
    """None for a right answer. For a wrong one, a remark on what is wrong, which may be empty."""
    if not tries:
        return None if answers.matches(answer, code) else likely_slip(answer, code)
    if not callable(answer):
        return "Give the function itself, as `def` makes it."
    for arguments, wanted in zip(tries, code.split(";"), strict=True):
        try:
            result = answers.result_of(answer, arguments)
        except Exception as error:
            return f"For {_written(arguments)}, it raises {type(error).__name__}: {error}."
        if not answers.matches(result, wanted):
            slip = "It returns nothing." if result is None else likely_slip(result, wanted)
            return f"It is wrong for {_written(arguments)}. {slip}".strip()
    return None
