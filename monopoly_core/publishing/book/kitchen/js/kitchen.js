/** The page for the kitchen table. sitting.js holds its state, and every change draws each panel again. */

import { showChances } from "./chances-bar.js";
import { byId } from "./controls.js";
import { showDeeds, showHouses } from "./deeds-panel.js";
import { followAddress, keepOffline, saveFile, startAgain } from "./keeping.js";
import { addPlayer, showPlayers } from "./players-panel.js";
import { Sitting } from "./sitting.js";
import { mountTrade } from "./trade-panel.js";

export function mountKitchen() {
  const sitting = new Sitting();
  for (const view of [showPlayers, showChances, showDeeds, showHouses]) {
    sitting.views.push((isRefilled) => view(sitting, isRefilled));
  }
  mountTrade(sitting);
  byId("undo").addEventListener("click", () => sitting.undo());
  byId("add").addEventListener("click", () => addPlayer(sitting));
  byId("save").addEventListener("click", () => saveFile(sitting));
  byId("again").addEventListener("click", () => startAgain(sitting));
  byId("to-trust").addEventListener("click", (event) => {
    event.preventDefault(); // the link would put its own target in the address, in place of the position
    byId("trust").focus();
    byId("trust").scrollIntoView();
  });
  addEventListener("click", () => (byId("message").textContent = ""), { capture: true });
  addEventListener("hashchange", () => followAddress(sitting));
  followAddress(sitting);
  sitting.past = [];
  sitting.show(true);
  byId("game").hidden = false;
  keepOffline().then((sentence) => (byId("offline").textContent = sentence));
}
