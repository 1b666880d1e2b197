/** How the game stands: the tokens and deeds on the ring, and each player's cash. */

import { html } from "../../js/dom.js";
import { builtInWords, initialOf, tokenOf } from "./marks.js";

/**
 * @import {Ring} from "../../js/ring.js"
 * @import {Scene} from "./marks.js"
 */

/**
 * @param {Ring} ring
 * @param {Scene} scene
 * @param {number[]} marked
 */
export function paintRing(ring, scene, marked) {
  const { look, screen } = scene;
  const deeds = new Map(screen.deeds.map((deed) => [deed.place, deed]));
  const mine = screen.players[screen.seat].place ?? 0;
  ring.cells.forEach(({ button, value }, place) => {
    const { owner = null, built = 0, price = "" } = deeds.get(place) ?? {};
    const seats = screen.players.flatMap((player, seat) => (player.place === place ? [seat] : []));
    const buildings = built < 0 ? "mort." : built === 5 ? "hotel" : "▲".repeat(built);
    value.textContent = owner === null ? price : `${initialOf(screen, owner)} ${buildings}`;
    button.classList.toggle("ml-unowned", owner === null);
    button.classList.toggle("ml-changed", marked.includes(place));
    button.style.setProperty("--owner", owner === null ? "#fff" : look.colours[owner]);
    button.style.setProperty("--tint", built < 0 ? "12%" : "35%");
    const about = [look.board.places[place], owner === null ? price : `owned by ${screen.players[owner].name}`];
    const visitors = seats.map((seat) => `${screen.players[seat].name} is here`);
    button.title = button.ariaLabel = [...about, builtInWords(built), ...visitors].filter(Boolean).join(", ");
    button.tabIndex = place === mine ? 0 : -1;
    button.querySelector(".ml-tokens")?.remove();
    button.append(html("span", { class: "ml-tokens" }, ...seats.map((seat) => tokenOf(scene, seat))));
  });
}

/** @param {Scene} scene */
export function standingsOf(scene) {
  return scene.screen.players.map(({ name, role, cash, place, cards }, seat) => {
    const about = ` ${role}${cards ? `, ${cards} jail card${cards > 1 ? "s" : ""}` : ""}`;
    return html(
      "div",
      { class: `ml-standing${seat === scene.screen.mover ? " ml-moved" : ""}`, title: `${name}:${about}` },
      tokenOf(scene, seat),
      html("span", {}, name, html("small", {}, about)),
      html("span", {}, place === null ? "out" : cash),
    );
  });
}
