/** A port of simulated/games/network/layers.py: from each player's inputs to each player's chance of winning. */

import { sum } from "../../../../live/js/numbers.js";
import { facts, layout } from "./facts.js";
import { describe } from "./features.js";

const weights = Object.fromEntries(
  Object.entries(facts.weights).map(([name, packed]) => {
    const bytes = Uint8Array.from(atob(packed), (letter) => letter.charCodeAt(0));
    return [name, new Float32Array(bytes.buffer)];
  }),
);

/**
 * @param {import("./facts.js").Net} net
 * @param {import("./features.js").Scene} scene
 */
export function judge(net, scene) {
  const first = describe(net, scene).map((inputs) => weighed(Array(layout.WIDE).fill(0), weights.first, inputs));
  const third = laterLayer("third", laterLayer("second", first));
  const odds = third.map((units) => Math.exp(sum(rectified(units).map((unit, at) => unit * weights.last[at]))));
  return odds.map((each) => each / sum(odds));
}

/**
 * @param {string} name
 * @param {number[][]} before each player's units in the layer before
 */
function laterLayer(name, before) {
  const given = before.map(rectified);
  const mean = given[0].map((_, unit) => sum(given.map((units) => units[unit])) / given.length);
  const shared = weighed(weights[`${name}_bias`], weights[`${name}_table`], mean.entries());
  return given.map((units) => weighed(shared, weights[name], units.entries()));
}

/** @param {number[]} units */
function rectified(units) {
  return units.map((unit) => Math.max(unit, 0));
}

/**
 * start + given @ rows
 * @param {Iterable<number>} start
 * @param {Float32Array} rows
 * @param {Iterable<[number, number]>} given the number of a row, and its factor
 */
function weighed(start, rows, given) {
  const out = [...start];
  for (const [row, factor] of given) {
    for (let unit = 0; factor && unit < out.length; unit++) out[unit] += factor * rows[row * out.length + unit];
  }
  return out;
}
