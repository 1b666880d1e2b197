/** The state of the page: the position, the earlier ones for Undo, the chosen player, and the trade that is tried. */

import { attempt } from "../../../../live/js/dom.js";
import { addressOf } from "./address.js";
import { byId } from "./controls.js";
import { checkPosition, newPosition } from "./position.js";
import { newTrade, stillPossible } from "./trade.js";

/** @typedef {import("./position.js").Position} Position */

export class Sitting {
  position = newPosition();
  /** The seat that gets the deeds that are tapped. */
  chosen = 0;
  trade = newTrade();
  /** Why a name or an amount cannot be read, or "". While there is such a fault, nothing is judged or saved. */
  typo = "";
  /** @type {Position[]} */
  past = [];
  /** The address holds something that the next change must not overwrite, so Back will lead to it. */
  keepsAddress = false;
  #lastField = "";
  /** @type {((isRefilled: boolean) => void)[]} */
  views = [];

  /**
   * Edit a copy of the position, and take it if it is possible. Otherwise throw a Refusal.
   * @param {(position: Position) => void} edit
   * @param {string} [field] a run of keystrokes in one field is undone together
   */
  change(edit, field = "") {
    const next = structuredClone(this.position);
    edit(next);
    checkPosition(next);
    if (!field || field !== this.#lastField) this.past.push(this.position);
    this.#lastField = field;
    this.#take(next, next.players.length !== this.position.players.length);
  }

  /**
   * A change by a tap. If it is refused, the page says why.
   * @param {(position: Position) => void} edit
   */
  tap(edit) {
    if (attempt(byId("message"), () => this.change(edit))) this.show();
  }

  /**
   * Take a position whose cash, or whose players, may differ from those in the fields.
   * @param {Position} position
   */
  replace(position) {
    this.past.push(this.position);
    this.#take(position, true);
  }

  /** A fault in a field is undone first. */
  undo() {
    this.#take((this.typo ? undefined : this.past.pop()) ?? this.position, true);
  }

  /** @param {boolean} [isRefilled] whether what was typed gives way to the position */
  show(isRefilled = false) {
    const focused = document.querySelector(":focus-visible")?.id;
    for (const view of this.views) view(isRefilled);
    if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  }

  /**
   * @param {Position} position
   * @param {boolean} isRefilled
   */
  #take(position, isRefilled) {
    const isSameTable = position.players.length === this.position.players.length;
    if (isRefilled) [this.typo, this.#lastField] = ["", ""];
    this.position = position;
    this.chosen = Math.min(this.chosen, position.players.length - 1);
    this.trade = isSameTable ? stillPossible(position, this.trade) : newTrade();
    this.show(isRefilled);
    const address = `#${addressOf(position)}`;
    if (address !== location.hash) history[this.keepsAddress ? "pushState" : "replaceState"](null, "", address);
    this.keepsAddress = false;
  }
}
