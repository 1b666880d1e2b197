"""Each rule is defined once, and no code ignores a rule that it does not know."""

import pytest
from paths import ROOT
from strategies import with_new_rule

import monopoly_core as mc
from monopoly_core.exact import charges
from monopoly_core.model.movement import rolls
from monopoly_core.model.rules import RULES, Rules
from monopoly_core.simulated.games.engine import board as engine
from monopoly_core.simulated.token import automaton, plain
from monopoly_core.solving import scope as solver

QUESTIONS = {
    "the table of outcomes": mc.odds,
    "the plain simulator": mc.trace,
    "the compiled simulator": lambda game: mc.simulate(game, 1000, seed=1),
    "the engine of whole games": lambda game: mc.play(game, 2, games=1, seed=1),
    "the solver": mc.solve,
    "an exact result about money": mc.cash_flow,
}


@pytest.mark.parametrize("who", QUESTIONS)
def test_a_new_rule_is_refused_until_it_is_followed(who):
    with pytest.raises(mc.InputError, match=f"{who} cannot follow the rule backwards"):
        QUESTIONS[who](with_new_rule(mc.load("duel"), backwards=True))


def test_a_new_rule_at_its_default_changes_nothing(us):
    same = with_new_rule(us, backwards=False)
    assert mc.odds(same).equals(mc.odds(us))
    assert mc.trace(same, seed=1).equals(mc.trace(us, seed=1))


@pytest.mark.parametrize("module", [rolls, plain, automaton, engine, solver, charges], ids=lambda m: m.SCOPE.who)
def test_a_scope_names_only_rules_that_exist(module):
    assert {*module.SCOPE.follows, *module.SCOPE.irrelevant} <= set(RULES)


@pytest.mark.parametrize("name", RULES)
def test_a_rule_reads_its_own_values_and_is_in_the_manual(name):
    values = [getattr(Rules, name), *RULES[name].values[:3], *RULES[name].values[-1:]]
    assert [RULES[name].read(value) for value in values] == values
    assert f"`{name}`" in (ROOT / "docs/board-file.md").read_text(encoding="utf-8")
