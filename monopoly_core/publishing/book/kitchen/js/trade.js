/** What a trade between two players does to a position, and the prices at which both gain. */

import { range, sum } from "../../../../live/js/numbers.js";
import { Refusal } from "../../../../live/js/refusal.js";
import { MORTGAGED, layout } from "./facts.js";
import { chancesIn, editionOf, isInBuiltGroup, isInWholeGroup, namesIn } from "./position.js";
import { money, readCash } from "./wording.js";

/**
 * @typedef {import("./position.js").Position} Position
 * @typedef {object} Trade
 * @property {number[]} sides the two seats
 * @property {number[]} deeds each passes from the side that has it to the other
 * @property {string[]} cash what each side pays the other, as it was typed
 */

const PRICE_STEP = 10;
const MOST_PRICES = 200;

/**
 * @param {number[]} [sides]
 * @returns {Trade}
 */
export function newTrade(sides = [0, 1]) {
  return { sides, deeds: [], cash: ["", ""] };
}

/** @param {Trade} trade */
export function isEmpty({ deeds, cash }) {
  return !deeds.length && !cash.join("").trim();
}

/**
 * @param {Position} position
 * @param {number} deed
 */
export function canBeTraded(position, deed) {
  return !isInBuiltGroup(position, deed);
}

/**
 * The trade, without the deeds that its sides can no longer give.
 * @param {Position} position
 * @param {Trade} trade
 */
export function stillPossible(position, trade) {
  const deeds = trade.deeds.filter((deed) => trade.sides.includes(position.owner[deed]) && canBeTraded(position, deed));
  return { ...trade, deeds };
}

/**
 * What the first side pays the second. Below 0, the second pays.
 * @param {Trade} trade
 */
export function priceOf({ cash }) {
  const [first, second] = cash.map((typed) => readCash(typed, "The trade's cash"));
  return first - second;
}

/**
 * The position after the trade, in which cash may be below 0.
 * @param {Position} position
 * @param {Trade} trade
 * @param {number} price
 */
export function traded(position, { sides: [first, second], deeds }, price) {
  const after = structuredClone(position);
  after.players[first].cash -= price;
  after.players[second].cash += price;
  for (const deed of deeds) {
    after.owner[deed] = position.owner[deed] === first ? second : first;
    if (position.built[deed] === MORTGAGED) after.players[after.owner[deed]].cash -= editionOf(position).interest[deed];
  }
  return after;
}

/**
 * The position after the trade at its own price. It is refused if a side lacks the means.
 * @param {Position} position
 * @param {Trade} trade
 */
export function payable(position, trade) {
  const after = traded(position, trade, priceOf(trade));
  for (const seat of trade.sides.filter((each) => meansOf(after, each) < 0)) {
    const short = money(editionOf(position), -meansOf(after, seat));
    throw new Refusal(`${namesIn(position)[seat]} is ${short} short, even after mortgaging every spare deed.`);
  }
  return after;
}

/**
 * Each player's chance after the trade. It is undefined if there is no trade, or one that is refused.
 * @param {Position} position
 * @param {Trade} trade
 */
export function chancesAfter(position, trade) {
  try {
    return isEmpty(trade) ? undefined : chancesIn(payable(position, trade));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
  }
}

/**
 * A player's cash, and what it could borrow on deeds outside its whole groups. Where that is below 0, the network
 * cannot judge.
 * @param {Position} position
 * @param {number} seat
 */
function meansOf(position, seat) {
  const spare = range(layout.DEEDS).filter(
    (deed) => position.owner[deed] === seat && !position.built[deed] && !isInWholeGroup(position, deed),
  );
  return position.players[seat].cash + sum(spare.map((deed) => editionOf(position).net.deeds[deed].mortgage));
}

/**
 * Of the prices that the sides can pay, the `fairest` does most for the side that gains less, and `gain` is that
 * side's. If both gain there, they do so from `lowest` to `highest`. It is undefined if no price can be paid.
 * @param {Position} position
 * @param {Trade} trade
 */
export function pricesFor(position, trade) {
  const [before, unpaid] = [chancesIn(position), traded(position, trade, 0)];
  const [most, least] = [meansOf(unpaid, trade.sides[0]), -meansOf(unpaid, trade.sides[1])];
  const step = PRICE_STEP * Math.max(1, Math.ceil((most - least) / PRICE_STEP / MOST_PRICES));
  const first = Math.ceil(least / step);
  const prices = range(Math.max(0, Math.floor(most / step) - first + 1)).map((at) => (first + at) * step);
  if (!prices.length) return undefined;
  const gains = prices.map((price) => {
    const after = chancesIn(traded(position, trade, price));
    return Math.min(...trade.sides.map((seat) => after[seat] - before[seat]));
  });
  const best = gains.indexOf(Math.max(...gains));
  let [low, high] = [best, best];
  while (gains[low - 1] > 0) low--;
  while (gains[high + 1] > 0) high++;
  return { fairest: prices[best], gain: gains[best], lowest: prices[low], highest: prices[high] };
}
