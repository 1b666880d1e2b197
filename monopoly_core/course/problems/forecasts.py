"""Chapter 17: learning a chance of winning, that chance as a martingale, and the share of skill."""

from fractions import Fraction
from random import Random

from .kinds import Problem, Proof, kind
from .working import equation, paragraphs, result, tex


@kind("17", level="easy", pencil=True, main=True)
def guess_from_a_guess(draw: Random) -> Problem:
    """Two steps of temporal-difference learning."""
    first, second = (Fraction(tenths, 10) for tenths in draw.sample(range(1, 10), 2))
    alpha, outcome = Fraction(1, draw.choice([2, 4, 5])), draw.randint(0, 1)
    later = second + alpha * (outcome - second)
    earlier = first + alpha * (later - first)
    working = paragraphs(
        f"The target for B is the result, which is {outcome}. So the guess for B becomes",
        equation(rf"{tex(second)} + {tex(alpha)} \cdot \left({outcome} - {tex(second)}\right)", later),
        "That new guess is the target for A:",
        result(rf"{tex(first)} + {tex(alpha)} \cdot \left({tex(later)} - {tex(first)}\right)", earlier),
    )
    return Problem(
        f"A learner guesses that its chance of winning is **{first}** in the state A, and **{second}** in the state B. "
        f"It then sees a game that goes from A to B, and is **{'won' if outcome else 'lost'}** on the next step. It "
        f"learns by temporal differences, moving each guess **{alpha}** of the way toward its target. It goes backward "
        "through the game, so the target for A is the new guess for B. What is its new guess for A?",
        "First move the guess for B toward the result, which is 1 for a win and 0 for a loss.",
        working,
        f"alpha, a, b = {alpha!r}, {first!r}, {second!r}\nb += alpha * ({outcome} - b)\nanswer = a + alpha * (b - a)",
        earlier,
    )


@kind("17", points=2, level="medium", pencil=True, main=True)
def lead_thrown_away(draw: Random) -> Problem:
    """The chance of reaching a lead and then losing, by the martingale."""
    coins = draw.randint(8, 20)
    start, lead = draw.randint(1, coins // 2), draw.randint(coins // 2 + 1, coins - 1)
    reaches = Fraction(start, lead)
    chance = reaches * Fraction(coins - lead, coins)
    working = paragraphs(
        f"The game is fair, so with $i$ coins your chance of winning is $i/{coins}$. Every winner passes through "
        f"{lead} coins. So your chance at the start is the chance $r$ of reaching {lead}, times your chance there:",
        equation("r", rf"\frac{{{start}}}{{{coins}}} \div \frac{{{lead}}}{{{coins}}}", reaches),
        "Multiply that by the chance of losing from there:",
        result(rf"{tex(reaches)} \cdot \left(1 - \frac{{{lead}}}{{{coins}}}\right)", chance),
    )
    return Problem(
        f"Two players share **{coins}** coins, and you hold **{start}** of them. At each step you win one coin or lose "
        "one, with equal chances. Whoever gets all the coins has won. What is the chance that you hold "
        f"**{lead}** coins at some time, and still lose?",
        "Every winner passes through that number of coins. Use this to find the chance of getting there.",
        working,
        f"answer = Fraction({start}, {lead}) * (1 - Fraction({lead}, {coins}))",
        chance,
    )


@kind("17", points=2, level="medium", pencil=True, main=True)
def share_of_skill(draw: Random) -> Problem:
    """How much of a result's variance is explained by who plays."""
    players, percent = draw.randint(2, 5), draw.randrange(55, 96, 5)
    w, fair = Fraction(percent, 100), Fraction(1, players)
    rival = (1 - w) / (players - 1)
    explained, total = fair * (w - fair) ** 2 + (1 - fair) * (rival - fair) ** 2, fair * (1 - fair)
    steps = [
        rf"{tex(weight)} \cdot \left({tex(chance)} - {tex(fair)}\right)^2"
        for weight, chance in ((fair, w), (1 - fair, rival))
    ]
    working = paragraphs(
        f"Your chance starts at ${tex(fair)}$. It steps to ${tex(w)}$ if your player is the champion, and otherwise to "
        f"${tex(rival)}$. The mean square of that step is",
        equation(" + ".join(steps), explained),
        "Divide it by the variance of the result:",
        result(rf"{tex(explained)} \div \left({tex(fair)} \cdot {tex(1 - fair)}\right)", explained / total),
    )
    return Problem(
        f"A game for **{players}** players always has one winner. One player, the champion, wins with the chance "
        f"**{w}**, and any others share the rest equally. You bet on a player at random. The result is 1 if your "
        "player wins, and otherwise 0. What share of the result's variance is explained by whether your player is the "
        "champion? Give a number between 0 and 1.",
        "Find the mean squared step of your chance, when you are told whether your player is the champion.",
        working,
        f"m, w = {players}, {w!r}\nanswer = ((m * w - 1) / (m - 1)) ** 2",
        explained / total,
    )


@kind("17", points=3, level="medium", main=True, by_hand=True)
def forecasts_improve(draw: Random) -> Proof:
    """The Brier score of the true chance never rises."""
    return Proof(
        r"Let $Y$ be 1 if you win a game, and otherwise 0. Let $M_t$ be your chance of winning, given all that has "
        r"happened in the first $t$ steps. Its Brier score $B_t$ is the mean of $(Y - M_t)^2$. Prove that "
        r"$B_t - B_{t+1}$ is the mean of $(M_{t+1} - M_t)^2$, so that the score never rises.",
        r"Write $Y - M_t = (Y - M_{t+1}) + (M_{t+1} - M_t)$, and square it. That gives the two squares, and twice the "
        r"product of the two brackets (1 point). Given the first $t + 1$ steps, the second bracket is a known number. "
        r"The first then has the mean 0, since $M_{t+1}$ is the conditional mean of $Y$ (1 point). By the law of total "
        r"expectation, the product has the mean 0. So $B_t$ is $B_{t+1}$ plus the mean of $(M_{t+1} - M_t)^2$, and a "
        r"square is never negative (1 point).",
    )
