/** A switch for each card that moves the token. */

import { movingCards } from "./boards.js";
import { html, labelled } from "./dom.js";

/** @import {Board} from "./boards.js" */

/**
 * Cards are numbered as `movingCards` lists them.
 * @param {Board} board
 * @param {number[]} off the cards that start switched off
 * @param {(off: number[]) => void} change
 */
export function cardSwitches(board, off, change) {
  const cards = movingCards(board);
  const boxes = cards.map((_, number) => html("input", { type: "checkbox", checked: !off.includes(number) }));
  const decks = board.decks.flatMap((deck) => {
    const labels = cards.flatMap((card, number) =>
      deck.cards.includes(card) ? [labelled(card.text + (card.copies ? ` (×${card.copies})` : ""), boxes[number])] : [],
    );
    return labels.length ? [html("fieldset", { class: "ml-controls" }, html("legend", {}, deck.name), ...labels)] : [];
  });
  const report = () => change(boxes.flatMap((box, number) => (box.checked ? [] : [number])));
  for (const box of boxes) box.addEventListener("input", report);
  return {
    decks,
    /** @param {boolean} on */
    setAll(on) {
      for (const box of boxes) box.checked = on;
      report();
    },
  };
}
