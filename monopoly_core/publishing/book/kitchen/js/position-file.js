/** A position file, as files/positions.py reads it. Its comments name the edition, and hold the address. */

import { range } from "../../../../live/js/numbers.js";
import { addressOf } from "./address.js";
import { HOTEL, MORTGAGED, layout } from "./facts.js";
import { deedName, editionOf, namesIn } from "./position.js";

/** @typedef {import("./position.js").Position} Position */

export const FILE_NAME = "position.toml";

/** @param {Position} position */
export function positionFile(position) {
  const head = [
    `# Try: monopoly-lab advise ${position.edition} --position ${FILE_NAME}`,
    `# kitchen.html#${addressOf(position)}`,
    "format = 1",
    `to_move = ${quoted(namesIn(position)[position.mover])}`,
  ];
  return [...head, ...position.players.flatMap((_, seat) => playerLines(position, seat)), ""].join("\n");
}

/**
 * @param {Position} position
 * @param {number} seat
 */
function playerLines(position, seat) {
  const [{ cash, place }, { places, cards }] = [position.players[seat], editionOf(position)];
  const decks = cards.filter((_, card) => position.holders[card] === seat).map(({ deck }) => quoted(deck));
  const deeds = range(layout.DEEDS).filter((deed) => position.owner[deed] === seat);
  const words = { [MORTGAGED]: '"mortgaged"', [HOTEL]: '"hotel"' };
  return [
    "",
    "[[players]]",
    `name = ${quoted(namesIn(position)[seat])}`,
    `cash = ${cash}`,
    `square = ${quoted(places[Math.min(place, layout.SQUARES)])}`,
    ...(place > layout.SQUARES ? [`failed_tries = ${place - layout.SQUARES}`] : []),
    ...(decks.length ? [`jail_cards = [${decks.join(", ")}]`] : []),
    "[players.owns]",
    ...deeds.map(
      (deed) => `${quoted(deedName(position, deed))} = ${words[position.built[deed]] ?? position.built[deed]}`,
    ),
  ];
}

/**
 * JSON's strings are TOML's too. With its = escaped, no name looks like a list of rents, which `read_toml` checks.
 * @param {string} text
 */
function quoted(text) {
  return JSON.stringify(text).replaceAll("=", "\\u003D");
}
