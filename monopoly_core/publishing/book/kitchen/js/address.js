/**
 * A position as the part of an address after its #. This is a released format, which docs/publishing.md describes.
 * Its last field has a fixed length, so that an address that was cut short is never read as another position.
 */

import { range } from "../../../../live/js/numbers.js";
import { Refusal } from "../../../../live/js/refusal.js";
import { HOTEL, MORTGAGED, facts, layout } from "./facts.js";
import { checkPosition } from "./position.js";
import { MOST_CASH, cleanName } from "./wording.js";

/** @typedef {import("./position.js").Position} Position */

const VERSION = 1;

/** @param {Position} position */
export function addressOf({ edition, players, mover, owner, built, holders }) {
  const deeds = inBoardOrder(edition);
  const fields = [
    ["v", `${VERSION}`],
    ["edition", edition],
    ...players.map(({ name, cash, place }) => ["player", `${cash}_${place}_${name}`]),
    ["turn", `${mover + 1}`],
    ["cards", holders.map((seat) => seat + 1).join("")],
    ["owners", deeds.map((deed) => owner[deed] + 1).join("")],
    ["built", deeds.map((deed) => (built[deed] === MORTGAGED ? "m" : built[deed])).join("")],
  ];
  return new URLSearchParams(fields).toString();
}

/**
 * @param {string} address
 * @returns {Position}
 */
export function positionAt(address) {
  const fields = new URLSearchParams(address);
  const field = (/** @type {string} */ name, /** @type {string} */ pattern) => {
    const [value, ...more] = fields.getAll(name);
    if (value === undefined || more.length || !new RegExp(`^(${pattern})$`).test(value)) throw damaged(name);
    return value;
  };
  if (Number(field("v", "[1-9]\\d*")) > VERSION) {
    throw new Refusal("It comes from a newer version of this page. Go online, and load the page again.");
  }
  const edition = field("edition", Object.keys(facts.editions).join("|"));
  const players = fields.getAll("player").map((written) => playerFrom(written, edition));
  if (players.length < layout.FEWEST_PLAYERS || players.length > layout.SEATS) throw damaged("player");
  const seats = (/** @type {string} */ name, /** @type {number} */ count) =>
    [...field(name, `[0-${players.length}]{${count}}`)].map((digit) => Number(digit) - 1);
  const mover = Number(field("turn", `[1-${players.length}]`)) - 1;
  const holders = seats("cards", facts.editions[edition].cards.length);
  const [owners, levels] = [seats("owners", layout.DEEDS), field("built", `[m0-${HOTEL}]{${layout.DEEDS}}`)];
  const ranks = range(layout.DEEDS).map((deed) => inBoardOrder(edition).indexOf(deed));
  const built = ranks.map((rank) => (levels[rank] === "m" ? MORTGAGED : Number(levels[rank])));
  const position = { edition, players, mover, owner: ranks.map((rank) => owners[rank]), built, holders };
  checkPosition(position);
  return position;
}

/**
 * @param {string} written
 * @param {string} edition
 */
function playerFrom(written, edition) {
  const found = /^(\d+)_(\d+)_(.*)$/.exec(written);
  if (!found) throw damaged("player");
  const [cash, place] = [Number(found[1]), Number(found[2])];
  const isJailed = place >= layout.SQUARES && place < layout.SQUARES + layout.TRIES;
  if (cash > MOST_CASH || !(isJailed || facts.editions[edition].resting.includes(place))) throw damaged("player");
  return { name: cleanName(found[3]), cash, place };
}

/** @param {string} name */
function damaged(name) {
  return new Refusal(`Its part “${name}” is damaged or missing. Perhaps it was cut short when it was copied.`);
}

/** @param {string} edition */
function inBoardOrder(edition) {
  const { deeds } = facts.editions[edition].net;
  return range(deeds.length).sort((first, second) => deeds[first].square - deeds[second].square);
}
