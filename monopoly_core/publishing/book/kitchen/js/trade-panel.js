/** Trying a trade: its two sides, what each gives, what it does to everyone's chance, and a fair price. */

import { attempt, html } from "../../../../live/js/dom.js";
import { fixed, range } from "../../../../live/js/numbers.js";
import { Refusal } from "../../../../live/js/refusal.js";
import { byId, chooser, deedButton, tappable, typedField } from "./controls.js";
import { MORTGAGED, layout } from "./facts.js";
import { chancesIn, editionOf, namesIn } from "./position.js";
import { canBeTraded, isEmpty, newTrade, payable, pricesFor, priceOf, stillPossible, traded } from "./trade.js";
import { MOST_CASH, chanceText, money } from "./wording.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

const DOUBT =
  "Take this as a rough guide. “Before” already counts on the trades that good players would soon make, so a good " +
  "trade can show as a loss. The network is least sure just before a trade.";

/** @param {Sitting} sitting */
export function mountTrade(sitting) {
  const fields = [0, 1].map((side) =>
    typedField({ id: `pays-${side}`, placeholder: "0", inputmode: "numeric" }, ({ value }) => {
      sitting.trade.cash[side] = value;
      sitting.show();
    }),
  );
  const labels = fields.map(({ id }) => html("label", { for: id }));
  byId("payments").append(...fields.map((field, side) => html("div", { class: "choice" }, labels[side], field)));
  sitting.views.push(() => {
    const { position, trade } = sitting;
    trade.sides.forEach((seat, side) => {
      labels[side].textContent = `Cash from ${namesIn(position)[seat]}`;
      if (fields[side].value !== trade.cash[side]) fields[side].value = trade.cash[side];
    });
    byId("sides").replaceChildren(sideColumn(sitting, 0), sideColumn(sitting, 1));
    byId("verdict").replaceChildren(...(isEmpty(trade) ? [] : [...verdict(sitting), tradeButtons(sitting)]));
  });
}

/**
 * @param {Sitting} sitting
 * @param {number} side
 */
function sideColumn(sitting, side) {
  const { position, trade } = sitting;
  const seat = trade.sides[side];
  const choose = (/** @type {string} */ value) => {
    const sides = [...trade.sides];
    if (sides[1 - side] === Number(value)) sides.reverse();
    else sides[side] = Number(value);
    sitting.trade = stillPossible(position, { ...trade, sides, cash: ["", ""] });
    sitting.show();
  };
  const tile = (/** @type {number} */ deed) => {
    const isGiven = trade.deeds.includes(deed);
    return deedButton(position, deed, { id: `give-${deed}`, "aria-pressed": `${isGiven}` }, () => {
      trade.deeds = isGiven ? trade.deeds.filter((each) => each !== deed) : [...trade.deeds, deed];
      sitting.show();
    });
  };
  const deeds = range(layout.DEEDS).filter((deed) => position.owner[deed] === seat && canBeTraded(position, deed));
  return html(
    "div",
    { class: "side" },
    chooser(`side-${side}`, side ? "Other side" : "One side", [...namesIn(position).entries()], seat, choose),
    ...(deeds.length ? deeds.map(tile) : [html("p", { class: "hint" }, "No deeds to give.")]),
  );
}

/** @param {Sitting} sitting */
function verdict({ position, trade, typo }) {
  const fault = html("p", { class: "fault" }, typo);
  if (typo) return [fault];
  /** @type {HTMLElement[]} */
  const parts = [];
  if (attempt(fault, () => parts.push(changesTable(position, payable(position, trade))))) parts.push(fault);
  if (trade.deeds.length) parts.push(html("p", { id: "price" }, priceAdvice(position, trade)));
  if (trade.deeds.length) parts.push(html("p", { class: "hint", id: "doubt" }, DOUBT));
  if (trade.deeds.some((deed) => position.built[deed] === MORTGAGED)) {
    parts.push(html("p", { class: "hint" }, "Whoever gets a mortgaged deed pays the bank interest. That is counted."));
  }
  return parts;
}

/**
 * @param {import("./position.js").Position} position
 * @param {import("./position.js").Position} outcome
 */
function changesTable(position, outcome) {
  const [before, after] = [chancesIn(position), chancesIn(outcome)];
  const rows = namesIn(position).map((name, seat) => {
    // The change is that between the rounded chances, so that each row adds up.
    const change = fixed(Math.round(100 * after[seat]) - Math.round(100 * before[seat]), 0, true);
    const cells = [chanceText(before[seat]), chanceText(after[seat]), change].map((text) => html("td", {}, text));
    return html("tr", {}, html("th", { scope: "row" }, name), ...cells);
  });
  const headings = ["Player", "Before", "After", "Change"].map((text) => html("th", { scope: "col" }, text));
  return html("table", {}, html("thead", {}, html("tr", {}, ...headings)), html("tbody", {}, ...rows));
}

/**
 * @param {import("./position.js").Position} position
 * @param {import("./trade.js").Trade} trade
 */
function priceAdvice(position, trade) {
  const prices = pricesFor(position, trade);
  if (!prices) return "These two cannot pay the interest on these deeds.";
  const payment = (/** @type {number} */ price) =>
    price
      ? `${namesIn(position)[trade.sides[Number(price < 0)]]} pays ${money(editionOf(position), Math.abs(price))}`
      : "nobody pays";
  const { fairest, gain, lowest, highest } = prices;
  if (gain <= 0) return `No price that they can pay seems to help both. It comes nearest when ${payment(fairest)}.`;
  if (lowest === highest) return `Both gain only when ${payment(fairest)}.`;
  const span = `from “${payment(lowest)}” to “${payment(highest)}”`;
  return `Both gain at any price ${span}. It is fairest when ${payment(fairest)}.`;
}

/** @param {Sitting} sitting */
function tradeButtons(sitting) {
  const clear = () => {
    sitting.trade = newTrade(sitting.trade.sides);
    sitting.show();
  };
  const make = () => {
    const { position, trade, typo } = sitting;
    if (typo) throw new Refusal(typo);
    const after = traded(position, trade, priceOf(trade));
    after.players.forEach(({ cash }, seat) => {
      const [name, short] = [namesIn(after)[seat], money(editionOf(after), -cash)];
      if (cash < 0) throw new Refusal(`${name} is ${short} short. First mortgage deeds, and add that to the cash.`);
      if (cash > MOST_CASH) throw new Refusal(`${name} would have more cash than this page takes.`);
    });
    sitting.trade = newTrade(trade.sides);
    sitting.replace(after);
  };
  return html(
    "div",
    { class: "buttons" },
    tappable({ id: "make" }, () => attempt(byId("message"), make), "Make this trade"),
    tappable({ id: "clear" }, clear, "Forget it"),
  );
}
