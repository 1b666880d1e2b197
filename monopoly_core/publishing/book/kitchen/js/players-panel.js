/** The edition, the players' names and cash, whose turn it is, and where the tokens and jail cards are. */

import { html } from "../../../../live/js/dom.js";
import { range } from "../../../../live/js/numbers.js";
import { Refusal } from "../../../../live/js/refusal.js";
import { byId, chooser, tappable, typedField } from "./controls.js";
import { NOBODY, facts, layout } from "./facts.js";
import { editionOf, namesIn, newPlayer, removePlayer } from "./position.js";
import { LONGEST_NAME, cleanName, readCash } from "./wording.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/**
 * @param {Sitting} sitting
 * @param {boolean} isRefilled
 */
export function showPlayers(sitting, isRefilled) {
  const { position } = sitting;
  const names = namesIn(position);
  if (isRefilled) byId("players").replaceChildren(...names.map((_, seat) => playerRow(sitting, seat)));
  names.forEach((name, seat) => byId(`remove-${seat}`).setAttribute("aria-label", `Remove ${name}`));
  byId("add").hidden = names.length === layout.SEATS;
  byId("settings").replaceChildren(
    chooser(
      "edition",
      "Board",
      Object.entries(facts.editions).map(([key, { name }]) => [key, name]),
      position.edition,
      (edition) => sitting.tap((next) => (next.edition = edition)),
    ),
    chooser("mover", "Next to throw", [...names.entries()], position.mover, (seat) =>
      sitting.tap((next) => (next.mover = Number(seat))),
    ),
  );
  byId("tokens").replaceChildren(...tokenMenus(sitting), ...cardMenus(sitting));
}

/** @param {Sitting} sitting */
export function addPlayer(sitting) {
  sitting.tap((next) => next.players.push(newPlayer(next.edition)));
}

/**
 * @param {Sitting} sitting
 * @param {number} seat
 */
function playerRow(sitting, seat) {
  const { players } = sitting.position;
  const [{ name, cash }, usual] = [players[seat], `Player ${seat + 1}`];
  const read = (/** @type {HTMLInputElement} */ field) => readFields(sitting, field);
  const naming = { "aria-label": `${usual}: name`, placeholder: usual, maxlength: LONGEST_NAME, spellcheck: "false" };
  const counting = { "aria-label": `${usual}: cash`, placeholder: "0", inputmode: "numeric" };
  const removing = { id: `remove-${seat}`, disabled: players.length === layout.FEWEST_PLAYERS };
  return html(
    "div",
    { class: "player", "data-seat": seat },
    typedField({ id: `name-${seat}`, value: name, ...naming }, read),
    typedField({ id: `cash-${seat}`, value: cash, ...counting }, read),
    tappable(removing, () => sitting.tap((next) => removePlayer(next, seat)), "×"),
  );
}

/**
 * Every field is read each time, since mending one may leave a fault in another.
 * @param {Sitting} sitting
 * @param {HTMLInputElement} edited
 */
function readFields(sitting, edited) {
  const typed = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id)).value;
  for (const field of byId("players").querySelectorAll("input")) field.removeAttribute("aria-invalid");
  sitting.typo = "";
  try {
    sitting.change((next) => {
      next.players.forEach((player, seat) => {
        player.name = cleanName(typed(`name-${seat}`));
        player.cash = readCash(typed(`cash-${seat}`), `${namesIn(next)[seat]}'s cash`, `cash-${seat}`);
      });
    }, edited.id);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    byId(error.control).setAttribute("aria-invalid", "true");
    sitting.typo = error.message;
    sitting.show();
  }
}

/** @param {Sitting} sitting */
function tokenMenus(sitting) {
  const { places, resting, jail, visiting } = editionOf(sitting.position);
  const tries = (/** @type {number} */ count) =>
    count ? `, after ${count} failed ${count > 1 ? "tries" : "try"}` : "";
  /** @type {[number, string][]} */
  const options = resting.map((square) => [square, places[square] + (square === jail ? ` (${visiting})` : "")]);
  /** @type {[number, string][]} */
  const cells = range(layout.TRIES).map((count) => [layout.SQUARES + count, places[layout.SQUARES] + tries(count)]);
  options.splice(resting.indexOf(jail) + 1, 0, ...cells);
  return namesIn(sitting.position).map((name, seat) =>
    chooser(`place-${seat}`, `${name}'s token`, options, sitting.position.players[seat].place, (place) =>
      sitting.tap((next) => (next.players[seat].place = Number(place))),
    ),
  );
}

/** @param {Sitting} sitting */
function cardMenus(sitting) {
  const { position } = sitting;
  /** @type {[number, string][]} */
  const options = [[NOBODY, "In the deck"], ...namesIn(position).entries()];
  return editionOf(position).cards.map(({ title }, card) =>
    chooser(`card-${card}`, `Jail card: ${title}`, options, position.holders[card], (seat) =>
      sitting.tap((next) => (next.holders[card] = Number(seat))),
    ),
  );
}
