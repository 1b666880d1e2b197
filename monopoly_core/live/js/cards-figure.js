/** The long-run odds, with a switch for each card that moves the token. */

import { jailOf, withCards, withoutCards } from "./boards.js";
import { cardSwitches } from "./card-switches.js";
import { boardChart, chartKey } from "./charts.js";
import { attempt, button, html, onResize } from "./dom.js";
import { percent, ranked } from "./numbers.js";
import { Odds } from "./odds.js";

/** @import {Board} from "./boards.js" */

/**
 * @param {HTMLElement} root
 * @param {{board: Board}} model
 */
export function cardsFigure(root, { board }) {
  /** @type {number[]} */
  let off = [];
  const { decks, setAll } = cardSwitches(board, off, (chosen) => {
    off = chosen;
    draw();
  });
  const all = (/** @type {boolean} */ on) => button(`All cards ${on ? "on" : "off"}`, () => setAll(on));
  const buttons = decks.length ? [all(true), all(false)] : [];
  const [alert, finding] = [html("p", { class: "ml-alert", role: "alert" }), html("p", { role: "status" })];
  const chart = html("div");
  const controls = html("div", { class: "ml-switches" }, html("div", { class: "ml-controls" }, ...buttons), ...decks);
  root.append(alert, finding, chart, controls);

  /** @type {number[] | undefined} */
  let without;
  function draw() {
    for (const part of [finding, chart]) part.replaceChildren();
    attempt(alert, () => {
      const marks = (without ??= withJailMerged(withCards(board, () => false)));
      const values = withJailMerged(withoutCards(board, off));
      const gains = values.map((value, place) => value - marks[place]);
      const told = (/** @type {number} */ place) =>
        `${board.places[place]}, from ${percent(marks[place])} to ${percent(values[place])}`;
      const [winner, loser] = [ranked(gains)[0], ranked(gains.map((gain) => -gain))[0]];
      finding.textContent =
        gains[winner] > 1e-12
          ? `These cards raise no square more than ${told(winner)}, and lower none more than ${told(loser)}.`
          : "No card changes the odds now, so each bar meets its dash.";
      chart.append(
        boardChart(chart.clientWidth || 640, board, { values, marks }, "long-run chance"),
        chartKey({ plain: "with the cards that are on", mark: "with no cards" }),
      );
      root.classList.add("ml-ready");
    });
  }
  onResize(root, draw);
  draw();
}

/** @param {Board} board */
function withJailMerged(board) {
  const [values, jail] = [new Odds(board).values(), jailOf(board)];
  return board.squares.map((_, place) => values[place] + (place === jail ? values[board.squares.length] : 0));
}
