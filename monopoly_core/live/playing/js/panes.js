/** What the middle of the board can show, apart from a trade. */

import { button, html, labelled } from "../../js/dom.js";
import { deedName, tokenOf } from "./marks.js";

/** @import {Advice, Deed, Scene, Step} from "./marks.js" */

/** @param {Scene} scene */
export function storyPane(scene) {
  const { story } = scene.screen;
  if (!story.length) return [html("p", { class: "ml-hint" }, "A new game. Tap any deed to read it.")];
  return story.map(({ mover, text, isNew }) =>
    html("p", { class: `ml-told${isNew ? "" : " ml-old"}` }, tokenOf(scene, mover), html("span", {}, text)),
  );
}

/**
 * @param {Scene} scene
 * @param {number} place
 * @param {Step} step
 */
function stepButton({ look, sender }, place, { action, verb, amount }) {
  const made = sender(`${verb} ${amount}`, () => ({ do: "step", action, place }), `step ${action} ${place}`);
  made.ariaLabel = `${verb} ${amount}, ${look.board.places[place]}`;
  return made;
}

/**
 * Each kind of step keeps its own column, so that no other one slides under the finger.
 * @param {Scene} scene
 */
export function deedsPane(scene) {
  const { deeds, seat } = scene.screen;
  const rows = deeds
    .filter((deed) => deed.owner === seat)
    .map((deed) => {
      const cells = deed.steps.map((step) => (step.whyNot ? html("span") : stepButton(scene, deed.place, step)));
      return html("div", { class: "ml-holding" }, deedName(scene, deed), ...cells);
    });
  const help = rows.length ? "If a button is missing, tap that deed on the board to see why." : "You own no deed.";
  return [...rows, html("p", { class: "ml-hint" }, help)];
}

/**
 * @param {Scene} scene
 * @param {Deed} deed
 */
export function deedPane(scene, deed) {
  const owner = deed.owner === null ? "the bank" : scene.screen.players[deed.owner].name;
  const [legal, barred] = [deed.steps.filter((step) => !step.whyNot), deed.steps.filter((step) => step.whyNot)];
  return [
    html("p", {}, html("strong", {}, deedName(scene, deed)), `, owned by ${owner}`),
    html("p", {}, deed.facts),
    html("div", { class: "ml-controls" }, ...legal.map((step) => stepButton(scene, deed.place, step))),
    ...barred.map(({ verb, whyNot }) => html("p", { class: "ml-old" }, `${verb}? ${whyNot}`)),
  ];
}

/**
 * A hint, or a review.
 * @param {Scene} scene
 * @param {Advice} advice
 */
export function advicePane({ sender }, { summary, lines, picture, alt, follow }) {
  return [
    html("p", {}, html("strong", {}, summary), " ", follow ? sender(follow, () => ({ do: "follow hint" })) : ""),
    ...(picture ? [html("img", { src: `data:image/png;base64,${picture}`, alt })] : []),
    html("ul", {}, ...lines.map((line) => html("li", {}, line))),
  ];
}

/**
 * @param {Scene} scene
 * @param {(tap: object) => void} send
 */
export function morePane({ screen, sender }, send) {
  const saved = html("p", {}, `Each move is saved in ${screen.file}. To go on later, run this cell again.`);
  if (screen.isOver) return [saved];
  const pauses = html("input", { type: "checkbox", checked: screen.pauses === true, "data-key": "pauses" });
  pauses.addEventListener("change", () => send({ do: "pause", pauses: pauses.checked }));
  const sure = html("p", { hidden: true }, "This ends the game for good. ");
  sure.append(sender("Yes, resign", () => ({ do: "resign" })));
  const review = sender("Review the game so far", () => ({ do: "review" }));
  const resign = button("Resign…", () => (sure.hidden = !sure.hidden));
  return [
    ...(screen.pauses === null ? [] : [labelled("Let me build and trade before every player's throw", pauses)]),
    html("div", { class: "ml-controls" }, review, resign),
    sure,
    saved,
  ];
}
