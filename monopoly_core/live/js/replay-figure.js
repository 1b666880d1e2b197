/** A whole game, a turn at a time. */

import { button, html, labelled, playButton } from "./dom.js";
import { Ring } from "./ring.js";

/**
 * @import {Board} from "./boards.js"
 *
 * @typedef {object} Turn the table after it
 * @property {string} story
 * @property {number | null} [mover]
 * @property {(number | null)[]} places null for a bankrupt
 * @property {string[]} cash
 * @property {[number, number, number][]} deeds that changed: the square, its owner or -1, and its buildings or -1
 */

const MILLISECONDS_A_TURN = 900;

/**
 * @param {HTMLElement} root
 * @param {{board: Board, players: string[], colours: string[], turns: Turn[]}} model
 */
export function replayFigure(root, { board, players, colours, turns }) {
  const detail = html("p", { class: "ml-hint" });
  const ring = new Ring((place) => (detail.textContent = ring.cells[place].button.title));
  ring.build(board);
  const racks = ring.cells.map((cell) => cell.button.appendChild(html("span", { class: "ml-tokens" })));
  const slider = html("input", { type: "range", min: 0, max: turns.length - 1, value: 0 });
  const story = html("p", { class: "ml-story", role: "status" });
  const standings = html("div", { class: "ml-legend ml-standings" });

  const go = (/** @type {number} */ turn) => {
    slider.value = String(turn);
    draw();
  };
  const player = playButton((starting) => {
    const atEnd = slider.valueAsNumber === turns.length - 1;
    go(starting && atEnd ? 0 : slider.valueAsNumber + 1);
    return slider.valueAsNumber < turns.length - 1 ? MILLISECONDS_A_TURN : undefined;
  });
  const stepBy = (/** @type {number} */ change) => () => {
    player.stop();
    go(slider.valueAsNumber + change);
  };
  slider.addEventListener("input", stepBy(0));
  const buttons = [button("Back", stepBy(-1)), button("Next", stepBy(1)), player.element];
  root.append(
    html("div", { class: "ml-controls" }, ...buttons, labelled("turn", slider)),
    html(
      "div",
      { class: "ml-table ml-replay" },
      html("div", { class: "ml-board" }, ring.element, standings),
      html("div", { class: "ml-panel" }, story, detail),
    ),
  );

  /** @param {number} seat */
  function token(seat) {
    const made = html("span", { class: "ml-token" }, String(seat));
    Object.assign(made.style, { background: colours[seat], color: [0, 1, 2, 6].includes(seat) ? "#fff" : "#000" });
    return made;
  }

  function draw() {
    const now = slider.valueAsNumber;
    const { places, cash, mover } = turns[now];
    const changes = turns.slice(0, now + 1).flatMap((turn) => turn.deeds);
    const deeds = new Map(changes.map(([square, owner, built]) => [square, { owner, built }]));
    ring.cells.forEach((cell, place) => {
      const { owner, built } = deeds.get(place) ?? { owner: -1, built: 0 };
      const here = players.flatMap((_, seat) => (places[seat] === place ? [seat] : []));
      const state = built < 0 ? "mortgaged" : built === 5 ? "a hotel" : `${built} house${built === 1 ? "" : "s"}`;
      const told = [
        ...(owner < 0 ? [] : [`owned by ${players[owner]}`]),
        ...(built ? [state] : []),
        ...here.map((seat) => `${players[seat]} is here`),
      ];
      cell.value.textContent = owner < 0 ? "" : `#${owner} ${built < 0 ? "M" : built === 5 ? "H" : "•".repeat(built)}`;
      const fill = owner < 0 ? "#fff" : `color-mix(in srgb, ${colours[owner]} ${built < 0 ? 12 : 35}%, #fff)`;
      Object.assign(cell.button.style, { backgroundColor: fill, color: "#000" });
      cell.button.title = cell.button.ariaLabel = [board.places[place], ...told].join(", ");
      cell.button.tabIndex = place ? -1 : 0;
      cell.button.classList.toggle("ml-moved", here.includes(mover ?? -1));
      racks[place].replaceChildren(...here.map(token));
    });
    standings.replaceChildren(
      ...players.map((name, seat) => {
        const money = html("span", {}, places[seat] === null ? "out" : cash[seat]);
        const look = `ml-standing${seat === mover ? " ml-moved" : ""}`;
        return html("div", { class: look }, token(seat), html("span", {}, name), money);
      }),
    );
    story.textContent = `Turn ${now} of ${turns.length - 1}. ${turns[now].story}`;
    detail.textContent =
      "A frame marks who moved. A deed shows # and its owner, • for a house, H for a hotel and M for a mortgage.";
  }
  draw();
  root.classList.add("ml-ready");
}
