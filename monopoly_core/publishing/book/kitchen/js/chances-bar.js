/** The bar that stays in view: each player's chance, and whose deeds are being tapped. */

import { html } from "../../../../live/js/dom.js";
import { byId, tappable } from "./controls.js";
import { chancesIn, namesIn } from "./position.js";
import { chancesAfter } from "./trade.js";
import { chanceText } from "./wording.js";

/** @param {import("./sitting.js").Sitting} sitting */
export function showChances(sitting) {
  const { position, typo, chosen } = sitting;
  const [names, chances] = [namesIn(position), chancesIn(position)];
  const after = typo ? undefined : chancesAfter(position, sitting.trade);
  const texts = chances.map((chance) => (typo ? "?" : chanceText(chance)));
  const choose = (/** @type {number} */ seat) => {
    sitting.chosen = seat;
    sitting.show();
  };
  const chips = names.map((name, seat) =>
    tappable(
      { id: `chip-${seat}`, "data-seat": seat, "aria-pressed": `${seat === chosen}` },
      () => choose(seat),
      html("span", { class: "name" }, name),
      html("b", { class: "chance" }, texts[seat]),
      after
        ? html("span", { class: "after" }, `→ ${chanceText(after[seat])}`)
        : html("span", { class: "meter", style: `--share: ${typo ? 0 : 100 * chances[seat]}%` }),
    ),
  );
  byId("chances").replaceChildren(...chips);
  byId("prompt").textContent =
    typo || (after ? "The arrows show the chances after the trade." : `Deeds that you tap go to ${names[chosen]}.`);
  byId("prompt").className = typo ? "fault" : "";
  byId("undo").toggleAttribute("disabled", !sitting.past.length && !typo);
  const spoken = typo || names.map((name, seat) => `${name} ${texts[seat]}`).join(", ");
  if (byId("spoken").textContent !== spoken) byId("spoken").textContent = spoken;
}
