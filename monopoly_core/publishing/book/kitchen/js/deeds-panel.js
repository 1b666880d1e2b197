/** The deeds, and the houses. Houses have a list of their own, so that no deed moves while deeds are being tapped. */

import { html } from "../../../../live/js/dom.js";
import { range } from "../../../../live/js/numbers.js";
import { byId, deedButton, tappable } from "./controls.js";
import { HOTEL, deedsOf } from "./facts.js";
import { buildTo, deedName, editionOf, isInWholeGroup, namesIn, stockLeft, tapDeed } from "./position.js";
import { buildingsText } from "./wording.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/** @param {Sitting} sitting */
export function showDeeds(sitting) {
  const { position } = sitting;
  const { groups } = editionOf(position).net;
  const streetsFirst = [...groups.filter((each) => each.house_cost), ...groups.filter((each) => !each.house_cost)];
  const tile = (/** @type {number} */ deed) =>
    deedButton(position, deed, { id: `deed-${deed}` }, () =>
      sitting.tap((next) => tapDeed(next, deed, sitting.chosen)),
    );
  byId("deeds").replaceChildren(
    ...streetsFirst.map((group) => html("div", { class: "group" }, ...deedsOf(group).map(tile))),
  );
}

/** @param {Sitting} sitting */
export function showHouses(sitting) {
  const { position } = sitting;
  const edition = editionOf(position);
  const lists = edition.net.groups.flatMap((group, number) => {
    if (!isInWholeGroup(position, group.first)) return [];
    const { name, colour } = edition.groups[number];
    const seat = position.owner[group.first];
    return html(
      "div",
      { class: "estate", "data-seat": seat, style: `--group: ${colour}` },
      html("h3", {}, `${namesIn(position)[seat]}'s ${name} group`),
      ...deedsOf(group).map((deed) => streetRow(sitting, deed)),
    );
  });
  const { houses, hotels } = stockLeft(position);
  const hint = lists.length
    ? `H is a hotel. The group is kept even for you. Houses left in the bank: ${houses}. Hotels: ${hotels}.`
    : "A group appears here once one player has all its streets.";
  byId("houses").replaceChildren(...lists, html("p", { class: "hint" }, hint));
}

/**
 * @param {Sitting} sitting
 * @param {number} deed
 */
function streetRow(sitting, deed) {
  const { position } = sitting;
  const levels = range(HOTEL + 1).map((level) =>
    tappable(
      {
        id: `build-${deed}-${level}`,
        "aria-label": `${buildingsText(level)} on ${deedName(position, deed)}`,
        "aria-pressed": `${position.built[deed] === level}`,
      },
      () => sitting.tap((next) => buildTo(next, deed, level)),
      level === HOTEL ? "H" : `${level}`,
    ),
  );
  return html("div", { class: "street" }, html("span", {}, editionOf(position).titles[deed]), ...levels);
}
