/** One token's counts closing in on the chain's odds. */

import { axes, boardChart, chartKey } from "./charts.js";
import { attempt, button, html, onResize, playButton, svg } from "./dom.js";
import { fixed, range, sum, thousands } from "./numbers.js";
import { Odds } from "./odds.js";

/** @import {Board} from "./boards.js" */

const FIRST_ROLLS = 1e4;
const MOST_ROLLS = 1e7;
const POINTS_A_DECADE = 10;

/** A token that picks each roll's outcome at random. */
export class Walk {
  /**
   * @param {Odds} odds
   * @param {number} seed
   */
  constructor(odds, seed) {
    this.movement = odds.movement;
    this.exact = odds.values();
    this.counts = this.exact.map(() => 0);
    this.state = 0;
    this.rolls = 0;
    this.counter = seed | 0;
    /** @type {{rolls: number, error: number}[]} */
    this.errors = [];
  }

  /** A Weyl sequence through MurmurHash3's finaliser, since Math.random takes no seed. */
  #random() {
    let bits = (this.counter = (this.counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  }

  /** Roll on to the next point of a logarithmic scale, and note the error there. */
  advance() {
    const { states, outcomes } = this.movement;
    for (const goal = Math.round(10 ** (1 + this.errors.length / POINTS_A_DECADE)); this.rolls < goal; this.rolls++) {
      const choices = outcomes[this.state];
      let [at, left] = [0, this.#random()];
      while (at < choices.length - 1 && (left -= choices[at].chance) >= 0) at++;
      this.state = choices[at].target;
      this.counts[states[this.state].place]++;
    }
    const squares = this.shares.map((share, place) => (share - this.exact[place]) ** 2);
    this.errors.push({ rolls: this.rolls, error: Math.sqrt(sum(squares) / squares.length) });
  }

  get shares() {
    return this.counts.map((count) => count / this.rolls);
  }
}

/**
 * @param {HTMLElement} root
 * @param {{board: Board, seed: number}} model
 */
export function simulationFigure(root, { board, seed }) {
  const [alert, finding] = [html("p", { class: "ml-alert", role: "alert" }), html("p")];
  root.append(alert);
  attempt(alert, () => {
    const odds = new Odds(board);
    let walk = new Walk(odds, seed);
    const charts = html("div");
    const runTo = (/** @type {number} */ rolls) => {
      while (walk.rolls < Math.min(rolls, MOST_ROLLS)) walk.advance();
      const { error } = walk.errors[walk.errors.length - 1];
      const width = root.clientWidth || 640;
      more.disabled = walk.rolls >= MOST_ROLLS;
      finding.textContent = `After ${thousands(walk.rolls)} rolls, a typical square is off by ${fixed(100 * error, 3)} percentage points.`;
      charts.replaceChildren(
        boardChart(width, board, { values: walk.shares, marks: walk.exact }, "share of the rests"),
        chartKey({ plain: "counted", mark: "the chain" }),
        html(
          "div",
          { class: "ml-errors" },
          errorChart(width, walk),
          chartKey({ line: "measured", mark: "binomial formula" }),
        ),
      );
    };
    const restart = () => {
      walk = new Walk(odds, ++seed);
      runTo(10);
    };
    const player = playButton((starting) => {
      if (starting && walk.rolls >= MOST_ROLLS) restart();
      else runTo(walk.rolls + 1);
      return walk.rolls < MOST_ROLLS ? 140 : undefined;
    });
    const more = button("Ten times as many rolls", () => runTo(9.9 * walk.rolls));
    const controls = html("div", { class: "ml-controls" }, player.element, more, button("New token", restart));
    root.append(controls, finding, charts);
    onResize(root, () => runTo(0));
    runTo(FIRST_ROLLS);
    root.classList.add("ml-ready");
  });
}

/**
 * @param {number} width
 * @param {Walk} walk
 */
function errorChart(width, { exact, errors }) {
  const spread = Math.sqrt(sum(exact.map((chance) => Math.max(0, chance * (1 - chance)))) / exact.length) || 1e-3;
  const high = Math.ceil(Math.log10(Math.max(spread / Math.sqrt(10), ...errors.map(({ error }) => error))));
  const low = Math.floor(Math.log10(spread / Math.sqrt(MOST_ROLLS)) - 0.3);
  const power = (/** @type {number} */ exponent) =>
    `10${[...String(exponent)].map((digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[Number(digit)] ?? "⁻").join("")}`;
  /** @type {(from: number, to: number) => [number, string][]} */
  const decades = (from, to) => range(to - from + 1).map((step) => [from + step, power(from + step)]);
  const across = { low: 1, high: 7, title: "rolls", ticks: decades(1, 7) };
  const up = { low, high, title: "root mean square error", ticks: decades(low, high) };
  const { element, x, y } = axes({ width, height: 175 }, across, up, "The error against the number of rolls.");
  const point = (/** @type {{rolls: number, error: number}} */ { rolls, error }) =>
    `${x(Math.log10(rolls))},${y(Math.max(low, Math.log10(error)))}`;
  const formula = [10, MOST_ROLLS].map((rolls) => ({ rolls, error: spread / Math.sqrt(rolls) }));
  element.append(
    svg("polyline", { class: "ml-mark", points: formula.map(point).join(" ") }),
    svg("polyline", { class: "ml-line", points: errors.map(point).join(" ") }),
  );
  return element;
}
