/** A picture of the board, laid out again for a slide, where a wide ring leaves room for larger names. */

import { html } from "./dom.js";
import { Ring } from "./ring.js";

/** @import {Outline} from "./boards.js" */

/**
 * @param {HTMLElement} root
 * @param {{board: Outline, title: string, label: string, cells: {value: string, fill: string, ink: string}[]}} model
 */
export function shadedFigure(root, { board, title, label, cells }) {
  const ring = new Ring(() => {});
  ring.build(board);
  ring.cells.forEach(({ button, value }, place) => {
    value.textContent = cells[place].value;
    button.tabIndex = -1;
    Object.assign(button.style, { backgroundColor: cells[place].fill, color: cells[place].ink });
  });
  const legend = html("div", { class: "ml-legend" }, html("strong", {}, title), html("span", {}, label));
  root.append(html("div", { class: "ml-board" }, ring.element, legend));
  root.classList.add("ml-ready", "ml-still");
}
