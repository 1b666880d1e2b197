/** A port of simulated/games/network/features.py, which explains the inputs. Here no player is bankrupt. */

import { modulo, range, sum } from "../../../../live/js/numbers.js";
import { HOTEL, MORTGAGED, NOBODY, deedsOf, layout } from "./facts.js";

/**
 * @typedef {import("./facts.js").Net} Net
 * @typedef {{cash: number, place: number, jail_cards: number}} Token
 * @typedef {{mover: number, tokens: Token[], owner: number[], built: number[]}} Scene
 * @typedef {[number, number][]} Inputs the number and value of each input that may differ from 0
 * @typedef {ReturnType<typeof keepAccounts>} Books
 */

/**
 * Each player's inputs.
 * @param {Net} net
 * @param {Scene} scene
 * @returns {Inputs[]}
 */
export function describe(net, scene) {
  const books = keepAccounts(net, scene);
  const players = scene.tokens.length;
  return scene.tokens.map((token, seat) => {
    /** @type {Inputs} */
    const inputs = [
      [layout.TURN + (players - 1) * layout.SEATS + modulo(seat - scene.mover, players), 1],
      [layout.PLACE + token.place, 1],
    ];
    const bestRise = addGroups(inputs, net, scene, books, seat);
    amounts(net, scene, books, seat, bestRise).forEach((value, at) => inputs.push([layout.AMOUNTS + at, value]));
    return inputs;
  });
}

/**
 * @param {Net} net
 * @param {Scene} scene
 */
function keepAccounts(net, scene) {
  const owners = net.groups.map((group) => deedsOf(group).map((index) => scene.owner[index]));
  const heldBy = (/** @type {number} */ seat) => owners.map((some) => some.filter((each) => each === seat).length);
  const accounts = scene.tokens.map(({ cash }, seat) => {
    return { means: cash, raisable: cash, worth: cash, debt: 0, income: 0, takings: 0, spared: 0, held: heldBy(seat) };
  });
  const rents = net.deeds.map(() => 0);
  let houses = net.houses;
  net.groups.forEach((group, number) => {
    for (const index of deedsOf(group)) {
      const [deed, seat, built] = [net.deeds[index], scene.owner[index], scene.built[index]];
      if (seat === NOBODY) continue;
      const own = accounts[seat];
      if (built === MORTGAGED) {
        own.debt += deed.mortgage;
        own.worth += deed.price - deed.mortgage;
        continue;
      }
      if (group.house_cost && own.held[number] === group.size) {
        rents[index] = built ? deed.rents[built] : 2 * deed.rents[0];
      } else {
        rents[index] = deed.rents[group.house_cost ? 0 : own.held[number] - 1];
        own.means += deed.mortgage;
      }
      houses -= built < HOTEL ? built : 0;
      own.raisable += deed.mortgage + (built * group.house_cost) / 2;
      own.worth += deed.price + built * group.house_cost;
      const arrivals = scene.tokens.map(({ place }) => net.reach[place].landings[index]);
      own.income += deed.visits * rents[index];
      own.takings += (sum(arrivals) - arrivals[seat]) * rents[index];
      own.spared += arrivals[seat] * rents[index];
    }
  });
  return { owners, unsold: heldBy(NOBODY), accounts, rents, houses };
}

/**
 * The one rival who has all the rest of a group, of which this player has a part. Otherwise NOBODY.
 * @param {number[]} owners
 * @param {number} seat
 */
function soleRival(owners, seat) {
  const rest = owners.filter((each) => each !== seat);
  return rest.length < owners.length && new Set(rest).size === 1 ? rest[0] : NOBODY;
}

/**
 * Returns the most that the player's income would rise if it spent all its means on one group.
 * @param {Inputs} inputs
 * @param {Net} net
 * @param {Scene} scene
 * @param {Books} books
 * @param {number} seat
 */
function addGroups(inputs, net, scene, books, seat) {
  const partners = books.owners.map((owners) => soleRival(owners, seat));
  let bestRise = 0;
  net.groups.forEach((group, number) => {
    const [held, partner] = [books.accounts[seat].held[number], partners[number]];
    if (group.house_cost && held === group.size) {
      bestRise = Math.max(bestRise, addWholeGroup(inputs, net, scene, books, seat, number));
    } else if (held) {
      let rest = layout.SWAPPABLE + books.unsold[number];
      if (!books.unsold[number]) {
        const isSwappable = net.groups.some(
          (other, at) => at !== number && other.house_cost && partners[at] === partner,
        );
        rest = partner === NOBODY ? layout.SCATTERED : isSwappable ? layout.SWAPPABLE : layout.ONE_RIVAL;
      }
      inputs.push([layout.PART + (number * layout.LARGEST_GROUP + held - 1) * layout.RESTS + rest, 1]);
    }
  });
  return bestRise;
}

/**
 * @param {Inputs} inputs
 * @param {Net} net
 * @param {Scene} scene
 * @param {Books} books
 * @param {number} seat
 * @param {number} number
 */
function addWholeGroup(inputs, net, scene, { accounts, rents, houses }, seat, number) {
  const group = net.groups[number];
  const streets = deedsOf(group);
  const mortgaged = streets.filter((index) => scene.built[index] === MORTGAGED);
  const buildings = sum(streets.map((index) => Math.max(scene.built[index], 0)));
  const budget = accounts[seat].means - sum(mortgaged.map((index) => net.deeds[index].mortgage));
  const income = sum(streets.map((index) => net.deeds[index].visits * rents[index]));
  const most = buildings + houses >= (HOTEL - 1) * group.size ? HOTEL * group.size : buildings + houses;
  const afforded = Math.min(buildings + Math.max(budget, 0) / group.house_cost, most) / group.size;
  addLevel(inputs, layout.BUILT + number * (layout.LEVELS + 1), buildings / group.size);
  addLevel(inputs, layout.AFFORDED + number * (layout.LEVELS + 1), afforded);
  inputs.push([layout.PLEDGED + number, mortgaged.length / group.size]);
  const [below, beyond] = [Math.floor(afforded), afforded % 1];
  return (1 - beyond) * group.incomes[below] + beyond * group.incomes[below + 1] - income;
}

/**
 * @param {Net} net
 * @param {Scene} scene
 * @param {Books} books
 * @param {number} seat
 * @param {number} bestRise
 */
function amounts(net, scene, { accounts, rents, houses, unsold }, seat, bestRise) {
  const [own, token] = [accounts[seat], scene.tokens[seat]];
  const { landings } = net.reach[token.place];
  let [rent, forSale, unmet, usuallyUnmet, ruin, usualRuin] = [-own.spared, 0, 0, 0, 0, 0];
  for (const index of range(layout.DEEDS)) {
    const [due, chance, visits] = [rents[index], landings[index], net.deeds[index].visits];
    const short = due - Math.max(own.means, 0);
    rent += chance * due;
    if (scene.owner[index] === NOBODY) forSale += chance;
    if (short <= 0 || scene.owner[index] === seat) continue;
    unmet += chance * short;
    usuallyUnmet += visits * short;
    if (due <= own.raisable) continue;
    ruin += chance;
    usualRuin += visits;
  }
  return [
    squashed(own.means, 150),
    squashed(own.means, 800),
    squashed(own.means, 5000),
    squashed(own.debt, 800),
    squashed(own.worth, 3000),
    squashed(own.income, 15),
    squashed(own.income, 120),
    squashed(bestRise, 60),
    squashed(own.takings, 200),
    squashed(rent, 150),
    squashed(unmet, 80),
    squashed(usuallyUnmet, 60),
    2 * ruin,
    4 * usualRuin,
    forSale,
    sum(unsold) / layout.DEEDS,
    token.jail_cards / 2,
    houses / net.houses,
    Math.max(1 - houses / 8, 0),
  ];
}

/**
 * @param {number} amount
 * @param {number} half
 */
function squashed(amount, half) {
  return (2 * amount) / (Math.abs(amount) + half);
}

/**
 * @param {Inputs} inputs
 * @param {number} first
 * @param {number} level
 */
function addLevel(inputs, first, level) {
  inputs.push([first + Math.floor(level), 1 - (level % 1)], [first + Math.floor(level) + 1, level % 1]);
}
