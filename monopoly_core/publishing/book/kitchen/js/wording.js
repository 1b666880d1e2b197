/** Reading the names and amounts that people type, and writing amounts and chances. */

import { percent, thousands } from "../../../../live/js/numbers.js";
import { Refusal } from "../../../../live/js/refusal.js";
import { HOTEL, MORTGAGED } from "./facts.js";

export const LONGEST_NAME = 30;
export const MOST_CASH = 999_999;

/**
 * A name as Python's `inputs.text` would keep it.
 * @param {string} typed
 */
export function cleanName(typed) {
  const line = typed.replace(/[\s\p{Cc}\p{Cs}]+/gu, " ").normalize("NFC");
  return [...line.trim()].slice(0, LONGEST_NAME).join("").trim();
}

/**
 * Two names that Python's `inputs.fold` takes for the same are the same in this form too.
 * @param {string} name
 */
export function foldedName(name) {
  const plain = name.normalize("NFKC").toLowerCase().toUpperCase().replaceAll("’", "'");
  return plain.replace(/[\s_\-–—]+/g, " ").trim();
}

/**
 * The game has no cents, so 1,500 and 1.500 mean the same. Nothing at all is 0.
 * @param {string} typed
 * @param {string} what the amount is, for a refusal
 * @param {string} [control] the id of its field
 */
export function readCash(typed, what, control) {
  const bare = typed.normalize("NFKC").replace(/^[\s\p{Sc}]+|([.,](00|-))?[\s\p{Sc}]*$/gu, "");
  if (!/^(\d*|[1-9]\d{0,2}([.,'’ ]\d{3})+)$/.test(bare)) {
    throw new Refusal(`${what}: type a whole amount, such as 1500.`, control);
  }
  const cash = Number(bare.replace(/\D/g, ""));
  if (cash > MOST_CASH) throw new Refusal(`${what}: the most is ${thousands(MOST_CASH)}.`, control);
  return cash;
}

/** @param {number} built */
export function buildingsText(built) {
  return built === MORTGAGED ? "mortgaged" : built === HOTEL ? "hotel" : `${built} ${built === 1 ? "house" : "houses"}`;
}

/**
 * @param {import("./facts.js").Edition} edition
 * @param {number} amount
 */
export function money({ thousand }, amount) {
  return thousand.replace(/1(\D*)000/, (_, mark) => thousands(amount).replaceAll(",", mark));
}

/**
 * No finer than the network can tell, and never certain.
 * @param {number} chance
 */
export function chanceText(chance) {
  return chance < 0.005 ? "<1%" : chance >= 0.995 ? ">99%" : percent(chance, 0);
}
