/** Keeping a game in the address or in a file, and keeping the page itself for use with no connection. */

import { attempt, html } from "../../../../live/js/dom.js";
import { Refusal } from "../../../../live/js/refusal.js";
import { positionAt } from "./address.js";
import { byId } from "./controls.js";
import { FILE_NAME, positionFile } from "./position-file.js";
import { newPosition } from "./position.js";

/** @typedef {import("./sitting.js").Sitting} Sitting */

/**
 * Show the position in the address. If it is damaged, both it and the position on the page stay as they are.
 * @param {Sitting} sitting
 */
export function followAddress(sitting) {
  const address = location.hash.slice(1);
  byId("notice").replaceChildren();
  if (!address || document.getElementById(address)) return;
  try {
    sitting.replace(positionAt(address));
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    sitting.keepsAddress = true;
    byId("notice").append(
      html("p", {}, `The game in this address cannot be opened, and is not the one below. ${error.message}`),
      html("code", {}, location.hash),
    );
    scrollTo(0, 0);
  }
}

/**
 * Keep the players' names and the board. Back, like Undo, leads to the game before.
 * @param {Sitting} sitting
 */
export function startAgain(sitting) {
  const { edition, players } = sitting.position;
  const position = newPosition(edition);
  position.players = players.map(({ name }) => ({ ...position.players[0], name }));
  sitting.keepsAddress = true;
  sitting.replace(position);
}

/** @param {Sitting} sitting */
export function saveFile({ position, typo }) {
  attempt(byId("message"), () => {
    if (typo) throw new Refusal(`Nothing was saved. ${typo}`);
    const file = new Blob([positionFile(position)], { type: "application/toml" });
    html("a", { href: URL.createObjectURL(file), download: FILE_NAME }).click();
  });
}

/** Resolves to a sentence that says whether the page will open again with no connection. */
export async function keepOffline() {
  if (location.protocol === "file:") return "This page is a file on your device, and needs no connection.";
  const unkept = "This page works with no connection while it stays open, but this browser cannot keep a copy of it.";
  try {
    await navigator.serviceWorker.register("kitchen-worker.js", { scope: location.pathname });
    const { scope } = await navigator.serviceWorker.ready;
    return (await caches.match(scope)) ? "This page will now open here with no connection." : unkept;
  } catch {
    return unkept; // as over plain http, and in some private windows
  }
}
