/** A small chain as circles and arrows. */

import { svg } from "./dom.js";
import { textWidth } from "./labels.js";

/** @typedef {[number, number]} Point */

const DIAGRAM_SIDE = 340;
const ORBIT = 98;
const NODE = 27;

/**
 * @param {Point} point
 * @param {number} angle
 * @param {number} distance
 * @returns {Point}
 */
function toward([x, y], angle, distance) {
  return [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
}

/** @type {(from: Point, to: Point) => number} */
const bearing = (from, to) => Math.atan2(to[1] - from[1], to[0] - from[0]);

/**
 * @param {string[]} states
 * @param {number[][]} chances
 * @param {string[][]} written each chance as the reader wrote it
 */
export function diagram(states, chances, written) {
  const angles = states.map((_, state) => 2 * Math.PI * (state / states.length - 0.25));
  const centres = angles.map((angle) => toward([DIAGRAM_SIDE / 2, DIAGRAM_SIDE / 2], angle, ORBIT));
  const steps = chances.flatMap((row, from) => row.flatMap((chance, to) => (chance ? [{ from, to, chance }] : [])));
  const told = steps.map(({ from, to }) => `${states[from]} to ${states[to]}, ${written[from][to]}`).join("; ");
  const element = svg("svg", { viewBox: `0 0 ${DIAGRAM_SIDE} ${DIAGRAM_SIDE}`, role: "img", "aria-label": told });
  const text = (/** @type {Point} */ [x, y], /** @type {string} */ words, size = 13) =>
    svg("text", { x, y: y + 0.35 * size, "text-anchor": "middle", style: `font-size: ${size}px` }, words);

  for (const { from, to, chance } of steps) {
    const { path, tip, heading, label } =
      from === to ? loop(centres[from], angles[from]) : bow(centres[from], centres[to]);
    const head = [tip, ...[-0.42, 0.42].map((turn) => toward(tip, heading + Math.PI + turn, 11))];
    element.append(
      svg("path", { class: "ml-line", d: path, style: `stroke-width: ${0.8 + 2.4 * chance}` }),
      svg("polygon", { class: "ml-main", points: head.join(" ") }),
      text(label, shortened(written[from][to], chance)),
    );
  }
  centres.forEach((centre, state) => {
    const size = Math.min(14, (2 * NODE - 6) / textWidth(states[state]));
    element.append(
      svg("circle", { class: "ml-node", cx: centre[0], cy: centre[1], r: NODE }),
      size >= 8 ? text(centre, states[state], size) : text(centre, `${states[state].slice(0, 6)}…`, 11),
    );
  });
  element.style.maxWidth = `${DIAGRAM_SIDE}px`;
  return element;
}

/**
 * @param {string} written
 * @param {number} chance
 */
function shortened(written, chance) {
  if (written.length <= 7) return written;
  const rounded = Number(chance.toPrecision(3));
  return (rounded === chance ? "" : "≈") + (rounded < 1e-3 ? rounded.toExponential() : rounded);
}

/**
 * An arrow that bends to its left, so that the one coming back passes it.
 * @param {Point} from
 * @param {Point} to
 */
function bow(from, to) {
  const angle = bearing(from, to);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const bend = toward(toward(from, angle, length / 2), angle - Math.PI / 2, 20);
  const [start, tip, end] = [
    toward(from, bearing(from, bend), NODE),
    ...[1, 9].map((gap) => toward(to, bearing(to, bend), NODE + gap)),
  ];
  const label = toward(toward(from, angle, length * 0.46), angle - Math.PI / 2, 26);
  return { path: `M${start} Q${bend} ${end}`, tip, heading: bearing(bend, to), label };
}

/**
 * @param {Point} centre
 * @param {number} outward
 */
function loop(centre, outward) {
  const at = (/** @type {number} */ turn, /** @type {number} */ reach) => toward(centre, outward + turn, NODE + reach);
  const path = `M${at(-0.45, 0)} C${at(-0.45, 40)} ${at(0.45, 38)} ${at(0.45, 9)}`;
  return { path, tip: at(0.45, 1), heading: outward + 0.45 + Math.PI, label: at(0, 37) };
}
