/** The page's controls. Each has an id, so that it keeps the keyboard's focus when it is drawn again. */

import { html, menu } from "../../../../live/js/dom.js";
import { MORTGAGED, HOTEL, NOBODY } from "./facts.js";
import { deedName, editionOf, groupOf, namesIn } from "./position.js";
import { buildingsText, money } from "./wording.js";

/** @typedef {import("../../../../live/js/dom.js").Attributes} Attributes */

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {(Node | string)[]} children
 */
export function tappable(attributes, action, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * A menu, and its label.
 * @param {string} id
 * @param {string} label
 * @param {[string | number, string][]} options each a value and its text
 * @param {string | number} value
 * @param {(value: string) => void} action
 */
export function chooser(id, label, options, value, action) {
  const made = Object.assign(menu(options), { id, value });
  made.addEventListener("change", () => action(made.value));
  return html("div", { class: "choice" }, html("label", { for: id }, label), made);
}

/**
 * A field whose text is selected when it is entered, so that typing replaces it.
 * @param {Attributes} attributes
 * @param {(field: HTMLInputElement) => void} action
 */
export function typedField(attributes, action) {
  const made = html("input", { type: "text", autocomplete: "off", enterkeyhint: "done", ...attributes });
  made.addEventListener("focus", () => made.select());
  made.addEventListener("input", () => action(made));
  made.addEventListener("keydown", ({ key }) => key === "Enter" && made.blur());
  return made;
}

/**
 * A deed, with its group's colour, its buildings or mortgage, and its owner or else its price.
 * @param {import("./position.js").Position} position
 * @param {number} deed
 * @param {Attributes} attributes
 * @param {() => void} action
 */
export function deedButton(position, deed, attributes, action) {
  const [edition, seat, built] = [editionOf(position), position.owner[deed], position.built[deed]];
  const owner = seat === NOBODY ? "" : namesIn(position)[seat];
  const told = [owner || "unsold", ...(built ? [buildingsText(built)] : [])].join(", ");
  const marks = built > 0 && built < HOTEL ? "■".repeat(built) : buildingsText(built);
  return tappable(
    {
      class: `deed${built === MORTGAGED ? " mortgaged" : ""}`,
      "data-seat": owner ? seat : undefined,
      "aria-label": `${deedName(position, deed)}: ${told}`,
      style: `--group: ${edition.groups[groupOf(position, deed)].colour}`,
      ...attributes,
    },
    action,
    html("span", { class: "band" }, built ? html("span", {}, marks) : ""),
    html("span", { class: "title" }, edition.titles[deed]),
    html("span", { class: "owner" }, owner || money(edition, edition.net.deeds[deed].price)),
  );
}
