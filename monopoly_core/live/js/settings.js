/** What the reader has set on the live board, the game that it makes, and its form in a page's address. */

import { jailOf, movingCards, plainSquare, withCards, withoutCards } from "./boards.js";
import { Refusal } from "./refusal.js";

/**
 * @import {Board} from "./boards.js"
 * @import {Counting} from "./odds.js"
 *
 * @typedef {object} Settings
 * @property {string} edition
 * @property {string} dice
 * @property {number} jail_turns
 * @property {boolean} doubles
 * @property {boolean} cards
 * @property {number[]} cards_off single cards that are blanks, numbered as `movingCards` lists them
 * @property {boolean} speed_die
 * @property {Counting} count
 * @property {number} step
 * @property {boolean} difference
 * @property {number[]} to_jail squares made a Go To Jail
 * @property {number[]} plain squares made plain
 * @property {number | null} square the one that is looked at
 */

export const LAST_STEP = 60;

/**
 * @param {string} edition
 * @param {Board} board
 * @returns {Settings}
 */
export function firstSettings(edition, { rules: { dice, jail_turns, doubles, speed_die } }) {
  const view = { count: /** @type {Counting} */ ("roll"), step: Infinity, difference: false, square: null };
  return { edition, dice, jail_turns, doubles, speed_die, cards: true, cards_off: [], to_jail: [], plain: [], ...view };
}

/**
 * @param {Board} board
 * @param {Settings} settings
 * @returns {Board}
 */
export function gameOf(board, { dice, jail_turns, doubles, speed_die, cards, cards_off, to_jail, plain }) {
  const squares = board.squares.map((square, number) => {
    if (to_jail.includes(number)) return { ...plainSquare(square), to_jail: true };
    return plain.includes(number) ? plainSquare(square) : square;
  });
  const game = { ...board, squares, rules: { ...board.rules, dice, jail_turns, doubles, speed_die } };
  return withCards(withoutCards(game, cards_off), () => cards);
}

/**
 * What goes along to another edition: the view, and each rule that is not the edition's own.
 * @param {Settings} settings
 * @param {Settings} own
 * @returns {Partial<Settings>}
 */
export function carriedOver(settings, own) {
  const rules = /** @type {const} */ (["dice", "jail_turns", "doubles", "speed_die"]);
  const changed = rules.filter((rule) => settings[rule] !== own[rule]).map((rule) => [rule, settings[rule]]);
  const { cards, count, step, difference } = settings;
  return { cards, count, step, difference, ...Object.fromEntries(changed) };
}

/**
 * The address with the settings that differ from `usual` in its query.
 * @param {string} address
 * @param {Settings} settings
 * @param {Settings} usual
 */
export function addressWith(address, settings, usual) {
  const url = new URL(address);
  const defaults = new Map(Object.entries(usual));
  for (const [name, value] of Object.entries(settings)) {
    if (String(value) === String(defaults.get(name))) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  return url.href;
}

/**
 * @param {URLSearchParams} query
 * @param {Settings} usual
 * @param {Board} board
 * @returns {Settings}
 */
export function settingsFrom(query, usual, board) {
  const below = (/** @type {number} */ limit) => (/** @type {string} */ text) =>
    /^\d+$/.test(text) && Number(text) < limit ? Number(text) : undefined;
  const allBelow = (/** @type {number} */ limit) => (/** @type {string} */ text) => {
    const numbers = text.split(",").map(below(limit));
    return numbers.includes(undefined) ? undefined : numbers;
  };
  const squares = allBelow(board.squares.length);
  const flag = (/** @type {string} */ text) => (/^(true|false)$/.test(text) ? text === "true" : undefined);
  /** @type {Record<string, (text: string) => unknown>} */
  const readers = {
    dice: String,
    jail_turns: (text) => below(4)(text) || undefined,
    doubles: flag,
    cards: flag,
    cards_off: allBelow(movingCards(board).length),
    speed_die: flag,
    count: (text) => ["roll", "turn", "landings"].find((each) => each === text),
    step: below(LAST_STEP + 1),
    difference: flag,
    to_jail: (text) => (jailOf(board) < 0 ? undefined : squares(text)),
    plain: squares,
    square: below(board.places.length),
  };
  const given = Object.entries(readers).flatMap(([name, read]) => {
    const text = query.get(name);
    if (text === null) return [];
    if (read(text) === undefined) throw badLink(name, text);
    return [[name, read(text)]];
  });
  return { ...usual, ...Object.fromEntries(given) };
}

/**
 * @param {string} name
 * @param {string} text
 */
export function badLink(name, text) {
  return new Refusal(`The link asks for ${name} = “${text.slice(0, 40)}”, which cannot be. Press “Start again”.`);
}
