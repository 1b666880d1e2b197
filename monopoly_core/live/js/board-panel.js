/** What stands in the middle of the live board: its title and scale, and a ranking or one square's sources. */

import { html } from "./dom.js";
import { fixed, percent, ranked, sum } from "./numbers.js";

/**
 * @import {Board} from "./boards.js"
 * @import {Source} from "./odds.js"
 * @import {Settings} from "./settings.js"
 * @import {Scale} from "./shades.js"
 * @typedef {(value: number) => string} Format
 */

export const COUNTINGS = { roll: "rests per roll", turn: "rests per turn", landings: "landings per turn" };
const CAUSES = {
  dice: "By dice",
  card: "By card",
  square: "Sent by a square",
  mr_monopoly: "By Mr. Monopoly",
  third_doubles: "By too many doubles",
  missed_try: "By staying in jail",
};
const MOST_RANKED = 8;
const MOST_SENDERS = 3;

/**
 * @param {Settings} settings
 * @param {boolean} signed
 * @returns {Format}
 */
export function formatFor({ count }, signed) {
  if (count === "landings") return (value) => fixed(value, 4, signed);
  return (value) => (signed ? fixed(100 * value, 2, true) : percent(value, value > 0.99995 ? 0 : 2));
}

/**
 * @param {Board} board
 * @param {Settings} settings
 * @param {string} baseline the name of the game that a difference is taken from
 * @param {Scale} scale
 */
export function legend(board, settings, baseline, { low, high, below, above, stops }) {
  const { count, step, difference } = settings;
  const when = step === Infinity ? "in the long run" : `on ${count === "roll" ? "roll" : "turn"} ${step}`;
  const unit = count === "landings" ? "" : ", in percentage points";
  const format = formatFor(settings, difference);
  return [
    html("strong", {}, `${board.name}, ${step ? when : "at the start"}`),
    html("span", {}, COUNTINGS[count] + (difference ? `, minus ${baseline}${unit}` : "")),
    html("span", { class: "ml-scale", style: `background: linear-gradient(to right, ${stops})` }),
    html(
      "span",
      { class: "ml-ends" },
      html("span", {}, (below ? "≤ " : "") + format(low)),
      html("span", {}, (above ? "≥ " : "") + format(high)),
    ),
  ];
}

/**
 * @param {Board} board
 * @param {number[]} values
 * @param {Format} format
 * @param {boolean} signed
 */
export function ranking(board, values, format, signed) {
  const sizes = values.map(Math.abs);
  const top = ranked(sizes)
    .slice(0, MOST_RANKED)
    .filter((place) => sizes[place] > 1e-12);
  if (!top.length) return html("p", {}, signed ? "There is no difference. Change a rule or a square." : "None yet.");
  return rows(top.map((place) => row(board.places[place], format(values[place]), sizes[place] / sizes[top[0]])));
}

/**
 * @param {Source[]} sources
 * @param {Format} format
 */
export function breakdown(sources, format) {
  const total = sum(sources.map((source) => source.rate));
  if (!total) return html("p", {}, "No token comes to it.");
  const parts = Object.entries(CAUSES).flatMap(([cause, heading]) => {
    const found = sources.filter((source) => source.cause === cause);
    const rate = sum(found.map((source) => source.rate));
    const senders = found.filter((source) => source.sender);
    const shown = senders.slice(0, senders.length > MOST_SENDERS + 1 ? MOST_SENDERS : undefined);
    const rest = senders.slice(shown.length);
    const lines = shown.map((source) => ({
      ...source,
      sender: (["dice", "mr_monopoly"].includes(cause) ? "from " : "") + source.sender,
    }));
    const others = rest.length ? [{ sender: `${rest.length} others`, rate: sum(rest.map((each) => each.rate)) }] : [];
    const details = [...lines, ...others].map((each) => row(each.sender, format(each.rate), 0, "ml-detail"));
    return found.length ? [html("div", {}, row(heading, format(rate), rate / total, "ml-cause"), ...details)] : [];
  });
  return rows([...parts, row("In all", format(total), 0, "ml-cause")]);
}

/** @param {HTMLElement[]} children */
function rows(children) {
  return html("div", { class: "ml-rows", role: "list" }, ...children);
}

/**
 * @param {string} name
 * @param {string} value
 * @param {number} share of the longest bar
 * @param {string} [kind]
 */
function row(name, value, share, kind = "") {
  const attributes = { class: `ml-row ${kind}`, role: "listitem", style: `--share: ${100 * share}%` };
  return html("div", attributes, html("span", {}, name), " ", html("span", {}, value));
}
