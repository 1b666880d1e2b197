"""A short game, played to its review in a real JupyterLab."""

import json

import nbformat
import pytest
from browsing import assert_on_screen
from lab import jupyterlab, lab_command, open_notebook
from nbformat.v4 import new_code_cell, new_notebook

import monopoly_core as mc
from monopoly_core import live
from monopoly_core.live.showing import MODEL

NAME = "<b>$Ada$</b>"
CELL = f"""
import monopoly_core as mc
from monopoly_core import live

ada = {{"name": "{NAME}", "cash": 500, "owns": ["brown", "Reading Railroad"]}}
boot = {{"name": "Boot", "cash": 500, "owns": {{"light blue": 5, "pink": 5, "orange": 5, "Boardwalk": 0}}}}
live.play(mc.load("us"), against="loner", position={{"players": [ada, boot]}}, seed=1, file="short.json")
"""
TAP_AGAIN_ON_THE_NEXT_SCREEN = """async (button) => {
  const choices = button.parentElement;
  button.click();
  await new Promise((done) => new MutationObserver(done).observe(choices, { childList: true }));
  choices.querySelector("button").click();
  return choices.previousElementSibling.textContent;
}"""


@pytest.fixture
def lab(browser, tmp_path):
    kernel = {"kernelspec": {"name": "python3", "display_name": "Python 3"}}
    nbformat.write(new_notebook(cells=[new_code_cell(CELL.strip())], metadata=kernel), tmp_path / "game.ipynb")
    with jupyterlab(tmp_path / "game.ipynb") as address:
        yield address


def test_a_short_game_is_played_to_its_review(page, lab, tmp_path):
    from playwright.sync_api import expect

    game = page.locator(".ml-game")
    question, pane = game.locator(".ml-question"), game.locator(".ml-pane")

    def button(name):
        return game.locator(".ml-middle").get_by_role("button", name=name, exact=True)

    def settle():
        game.locator(".ml-sender[aria-disabled=true]").first.wait_for(state="detached")

    def press(*names):
        for name in names:
            button(name).click()
            settle()

    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.set_default_timeout(240_000)
    page.set_viewport_size({"width": 1280, "height": 720})
    open_notebook(page, lab)
    lab_command(page, "notebook:run-all-cells")
    question.wait_for()
    expect(page.locator(".jp-OutputArea img")).to_be_hidden()
    expect(game.locator(".ml-standing").first).to_contain_text(NAME)
    game.evaluate("(game) => game.scrollIntoView({block: 'center'})")
    assert_on_screen(game.locator(".ml-ring"), top=page.locator(".jp-NotebookPanel-notebook").bounding_box()["y"])

    press("Trade", "Reading Railroad", "Boardwalk")
    game.get_by_label(f"cash from {NAME}").fill("5000")
    press("Offer to Boot")
    expect(game.get_by_role("alert")).to_have_text("You cannot pay for that.")
    game.get_by_label(f"cash from {NAME}").fill("50")
    press("Offer to Boot")
    expect(pane).to_contain_text("Boot Reading Railroad and 50 for Boardwalk. Boot turns down the offer")

    press("Hint")
    expect(pane).to_contain_text("Your chance of winning is then")
    press("Deeds", "Build −50, Baltic Avenue")
    expect(button("Build −50, Baltic Avenue")).to_have_count(0)
    expect(game.get_by_role("button", name=f"Baltic Avenue, owned by {NAME}, 1 house")).to_be_visible()

    lab_command(page, "notebook:run-all-cells")
    expect(game).to_contain_text("This game is resumed from short.json.", timeout=240_000)
    settle()
    press("Throw")
    expect(question).to_contain_text("You must pay 550, and are 100 short.")
    press("Mortgage +100, Reading Railroad")

    asked_next = button("End turn").evaluate(TAP_AGAIN_ON_THE_NEXT_SCREEN)
    settle()
    expect(question).to_have_text(asked_next)

    while not button("Review").count():
        if not game.locator(".ml-choices button").count():
            pane.get_by_role("button").first.focus()
        elif not game.locator(".ml-choices button:focus").count():
            game.locator(".ml-choices button").first.focus()
        page.keyboard.press("Enter")
        settle()
    expect(question).to_contain_text("Boot wins in round")
    press("Review")
    expect(pane).to_contain_text("to 0%. In points: luck")
    assert pane.locator("img").evaluate("(image) => image.naturalWidth") > 0
    assert json.loads((tmp_path / "short.json").read_text())["answers"][0]["raises"][0][0] == "mortgage"
    assert problems == []


def test_what_a_notebook_stores_is_the_same_for_every_game(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outputs = []
    monkeypatch.setattr("monopoly_core.live.showing.display", lambda data, **_: outputs.append(data))
    for seed in (1, 2):
        live.play(mc.load("us"), against="bold", seat=3, seed=seed)._ipython_display_()
    assert outputs[:2] == outputs[3:5]
    assert "run this notebook in JupyterLab" in outputs[0]["text/plain"]
    assert MODEL not in outputs[0]
    assert not list(tmp_path.iterdir())
