/** An offer that the person puts together by tapping names. Only Python says whether it is legal. */

import { button, html, labelled, menu } from "../../js/dom.js";
import { range } from "../../js/numbers.js";
import { deedName } from "./marks.js";

/**
 * @import {Scene, Screen} from "./marks.js"
 * @typedef {{cash: string, cards: number}} Extras what one side gives beside deeds
 */

export class Draft {
  /** @param {Screen} screen */
  constructor(screen) {
    this.partner = partnersIn(screen)[0];
    /** @type {Set<number>} */
    this.places = new Set();
    /** @type {Extras[]} */
    this.extras = screen.players.map(() => ({ cash: "", cards: 0 }));
  }

  /**
   * Put a deed into the offer, or take it out. A deed of a third player makes that one the partner.
   * @param {Screen} screen
   * @param {number} place
   */
  toggle(screen, place) {
    const owner = screen.deeds.find((deed) => deed.place === place)?.owner ?? null;
    if (owner === null) return;
    const isOthers = owner !== screen.seat && owner !== this.partner;
    if (isOthers) this.partner = owner;
    if (isOthers || !this.places.delete(place)) this.places.add(place);
  }

  /**
   * @param {Screen} screen
   * @param {number} seat
   */
  #gifts(screen, seat) {
    const deeds = screen.deeds.filter(({ owner, place }) => owner === seat && this.places.has(place));
    return { deeds: deeds.map((deed) => deed.place), ...this.extras[seat] };
  }

  /** @param {Screen} screen */
  tap(screen) {
    const [gives, gets] = [screen.seat, this.partner].map((seat) => this.#gifts(screen, seat));
    return { do: "offer", partner: this.partner, gives, gets };
  }

  /**
   * @param {Scene} scene
   * @param {() => void} redraw
   */
  pane(scene, redraw) {
    const { screen } = scene;
    const partners = menu(partnersIn(screen).map((seat) => [seat, `${screen.players[seat].name} gives`]));
    Object.assign(partners, { value: String(this.partner), ariaLabel: "partner" }).dataset.key = "partner";
    partners.addEventListener("change", () => {
      this.partner = Number(partners.value);
      redraw();
    });
    const sides = [
      this.#side(scene, screen.seat, html("strong", {}, "You give"), redraw),
      this.#side(scene, this.partner, partners, redraw),
    ];
    return [html("div", { class: "ml-sides" }, ...sides)];
  }

  /**
   * @param {Scene} scene
   * @param {number} seat
   * @param {HTMLElement} heading
   * @param {() => void} redraw
   */
  #side(scene, seat, heading, redraw) {
    const { screen } = scene;
    const [extras, { name, cards }] = [this.extras[seat], screen.players[seat]];
    const cash = html("input", { type: "text", inputmode: "numeric", placeholder: "cash", value: extras.cash });
    cash.ariaLabel = `cash from ${name}`;
    cash.addEventListener("input", () => (extras.cash = cash.value.trim()));
    const chips = screen.deeds
      .filter((deed) => deed.owner === seat && (deed.isTradable || this.places.has(deed.place)))
      .map((deed) => {
        const chip = button("", () => {
          this.toggle(screen, deed.place);
          redraw();
        });
        chip.append(deedName(scene, deed));
        Object.assign(chip, { ariaPressed: String(this.places.has(deed.place)) }).dataset.key = `chip ${deed.place}`;
        return chip;
      });
    const count = menu(range(cards + 1).map((each) => [each, String(each)]));
    count.value = String(extras.cards);
    count.addEventListener("change", () => (extras.cards = Number(count.value)));
    const gifts = html("div", { class: "ml-chips" }, ...chips, cards ? labelled(`jail cards from ${name}`, count) : "");
    return html("div", {}, html("div", { class: "ml-giver" }, heading, cash), gifts);
  }
}

/** @param {Screen} screen */
function partnersIn({ players, seat }) {
  return range(players.length).filter((each) => each !== seat && players[each].place !== null);
}
