/** A screen as Python sends it, and the marks by which players and deeds are told apart. */

import { groupColour } from "../../js/boards.js";
import { html } from "../../js/dom.js";

/**
 * @import {Outline} from "../../js/boards.js"
 *
 * @typedef {{board: Outline, colours: string[]}} Look
 * @typedef {{name: string, role: string, cash: string, place: number | null, cards: number}} Contender
 * @typedef {{action: number, verb: string, amount: string, whyNot: string}} Step
 * @typedef {{summary: string, lines: string[], picture?: string, alt?: string, follow?: string}} Advice
 *
 * @typedef {object} Deed
 * @property {number} place
 * @property {number | null} owner
 * @property {number} built 5 for a hotel, and -1 for a mortgage
 * @property {string} price
 * @property {string} facts
 * @property {boolean} isTradable
 * @property {Step[]} steps
 *
 * @typedef {object} Screen
 * @property {number} number
 * @property {number} turn
 * @property {string} round
 * @property {number} seat the person's
 * @property {number} mover
 * @property {Contender[]} players a bankrupt has no place
 * @property {Deed[]} deeds
 * @property {{mover: number, text: string, isNew: boolean}[]} story
 * @property {string} question
 * @property {string[]} choices
 * @property {number[]} marked the places that the question is about
 * @property {[number, number, number] | null} bidding the least bid, the most, and the one first shown
 * @property {boolean} isRaising
 * @property {boolean} isOver
 * @property {string} whyNoTrade
 * @property {boolean | null} pauses null if the rules allow no pause
 * @property {string} file
 * @property {string} notice
 * @property {string} alert
 * @property {Advice} [hint]
 * @property {Advice} [review]
 *
 * @typedef {object} Scene what every part of the figure draws from
 * @property {Look} look
 * @property {Screen} screen
 * @property {(text: string, tap: () => object, key?: string) => HTMLButtonElement} sender a button that sends a tap
 */

const DARK_SEATS = [0, 1, 2, 6];

/**
 * The name's first letter or, if two names share one, the seat's number.
 * @param {Screen} screen
 * @param {number} seat
 */
export function initialOf({ players }, seat) {
  const initials = players.map(({ name }) => [...name][0].toUpperCase());
  return new Set(initials).size === players.length ? initials[seat] : String(seat);
}

/**
 * @param {Scene} scene
 * @param {number} seat
 */
export function tokenOf({ look, screen }, seat) {
  const style = `background: ${look.colours[seat]}; color: ${DARK_SEATS.includes(seat) ? "#fff" : "#000"}`;
  return html("span", { class: "ml-token", style, "aria-hidden": "true" }, initialOf(screen, seat));
}

/** @param {number} built */
export function builtInWords(built) {
  if (built <= 0) return built ? "mortgaged" : "";
  return built === 5 ? "a hotel" : built === 1 ? "1 house" : `${built} houses`;
}

/**
 * A deed's name, beside its group's colour.
 * @param {Scene} scene
 * @param {Deed} deed
 */
export function deedName({ look }, { place, built }) {
  const style = `border-color: ${groupColour(look.board, place) ?? "transparent"}`;
  const state = built ? [html("small", {}, ` (${builtInWords(built)})`)] : [];
  return html("span", { class: "ml-deed", style }, look.board.places[place], ...state);
}
