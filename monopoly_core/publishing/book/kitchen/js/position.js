/** A position, the changes that a tap makes to it, and the check that `read_position` would accept it. */

import { range, sum } from "../../../../live/js/numbers.js";
import { Refusal } from "../../../../live/js/refusal.js";
import { HOTEL, MORTGAGED, NOBODY, deedsOf, facts, layout } from "./facts.js";
import { judge } from "./layers.js";
import { foldedName } from "./wording.js";

/**
 * @typedef {object} Player
 * @property {string} name or "" for "Player 1" and so on
 * @property {number} cash
 * @property {number} place its square, or the number of squares plus its failed tries in jail
 *
 * @typedef {object} Position
 * @property {string} edition
 * @property {Player[]} players
 * @property {number} mover the seat that throws next
 * @property {number[]} owner of each deed: a seat, or NOBODY
 * @property {number[]} built on each deed, or MORTGAGED
 * @property {number[]} holders of each jail card: a seat, or NOBODY
 */

const USUAL_PLAYERS = 4;

/**
 * @param {string} [edition]
 * @returns {Position}
 */
export function newPosition(edition = Object.keys(facts.editions)[0]) {
  const { net, cards } = facts.editions[edition];
  return {
    edition,
    players: range(USUAL_PLAYERS).map(() => newPlayer(edition)),
    mover: 0,
    owner: net.deeds.map(() => NOBODY),
    built: net.deeds.map(() => 0),
    holders: cards.map(() => NOBODY),
  };
}

/** @param {string} edition */
export function newPlayer(edition) {
  return { name: "", cash: facts.editions[edition].startingCash, place: 0 };
}

/** @param {Position} position */
export function editionOf(position) {
  return facts.editions[position.edition];
}

/** @param {Position} position */
export function namesIn({ players }) {
  return players.map(({ name }, seat) => name || `Player ${seat + 1}`);
}

/**
 * @param {Position} position
 * @param {number} deed
 */
export function deedName(position, deed) {
  const { places, net } = editionOf(position);
  return places[net.deeds[deed].square];
}

/**
 * The number of a deed's group.
 * @param {Position} position
 * @param {number} deed
 */
export function groupOf(position, deed) {
  return editionOf(position).net.groups.findIndex(({ first, size }) => deed < first + size);
}

/**
 * The deed's whole group, itself included.
 * @param {Position} position
 * @param {number} deed
 */
export function siblings(position, deed) {
  return deedsOf(editionOf(position).net.groups[groupOf(position, deed)]);
}

/**
 * Whether the deed is a street in a group that one player has whole.
 * @param {Position} position
 * @param {number} deed
 */
export function isInWholeGroup(position, deed) {
  const { owner } = position;
  const isStreet = editionOf(position).net.groups[groupOf(position, deed)].house_cost > 0;
  return isStreet && owner[deed] !== NOBODY && siblings(position, deed).every((each) => owner[each] === owner[deed]);
}

/**
 * @param {Position} position
 * @param {number} deed
 */
export function isInBuiltGroup(position, deed) {
  return siblings(position, deed).some((each) => position.built[each] > 0);
}

/**
 * The buildings that the bank has left.
 * @param {Position} position
 */
export function stockLeft(position) {
  const { net, hotels } = editionOf(position);
  return {
    houses: net.houses - sum(position.built.filter((built) => built > 0 && built < HOTEL)),
    hotels: hotels - position.built.filter((built) => built === HOTEL).length,
  };
}

/** @param {Position} position */
export function chancesIn(position) {
  const tokens = position.players.map(({ cash, place }, seat) => {
    return { cash, place, jail_cards: position.holders.filter((holder) => holder === seat).length };
  });
  return judge(editionOf(position).net, { ...position, tokens });
}

/**
 * Refuse a position that no game could reach.
 * @param {Position} position
 */
export function checkPosition(position) {
  const { built, owner } = position;
  const names = namesIn(position);
  const folded = names.map(foldedName);
  const twin = folded.findIndex((name, seat) => folded.indexOf(name) < seat);
  if (twin >= 0) throw new Refusal(`Two players are called ${names[twin]}. Change one name.`, `name-${twin}`);
  for (const deed of range(layout.DEEDS).filter((each) => built[each])) {
    const name = deedName(position, deed);
    if (owner[deed] === NOBODY) throw new Refusal(`${name} has no owner, so it can have no house or mortgage.`);
    if (built[deed] === MORTGAGED) continue;
    if (!isInWholeGroup(position, deed)) throw new Refusal(`Houses on ${name} need a whole group of streets.`);
    for (const other of siblings(position, deed)) {
      const otherName = deedName(position, other);
      if (built[other] === MORTGAGED) throw new Refusal(`${otherName} is mortgaged, so its group can have no houses.`);
      if (built[deed] > built[other] + 1) throw new Refusal(`${name} and ${otherName} are not evenly built.`);
    }
  }
  for (const [kind, left] of Object.entries(stockLeft(position))) {
    if (left < 0) throw new Refusal(`The bank has not enough ${kind} for that: it is ${-left} short.`);
  }
}

/**
 * The first tap gives the deed to the player, the second mortgages it, and the third returns it to the bank.
 * @param {Position} position
 * @param {number} deed
 * @param {number} seat
 */
export function tapDeed(position, deed, seat) {
  const { owner, built } = position;
  if (isInBuiltGroup(position, deed)) {
    throw new Refusal(`The group of ${deedName(position, deed)} has buildings. First set them to 0, under Houses.`);
  }
  if (owner[deed] !== seat) [owner[deed], built[deed]] = [seat, 0];
  else if (built[deed] !== MORTGAGED) built[deed] = MORTGAGED;
  else [owner[deed], built[deed]] = [NOBODY, 0];
}

/**
 * Any street of the group that would be left uneven gets the same buildings.
 * @param {Position} position
 * @param {number} deed
 * @param {number} level
 */
export function buildTo(position, deed, level) {
  for (const each of siblings(position, deed)) {
    const built = position.built[each];
    if (built === MORTGAGED) throw new Refusal(`${deedName(position, each)} is mortgaged, so its group has no houses.`);
    if (each === deed || Math.abs(built - level) > 1) position.built[each] = level;
  }
}

/**
 * The player's deeds, buildings and cards go back to the bank.
 * @param {Position} position
 * @param {number} seat
 */
export function removePlayer(position, seat) {
  const renumbered = (/** @type {number} */ each) => (each === seat ? NOBODY : each - Number(each > seat));
  position.players.splice(seat, 1);
  position.built = position.built.map((built, deed) => (position.owner[deed] === seat ? 0 : built));
  position.owner = position.owner.map(renumbered);
  position.holders = position.holders.map(renumbered);
  position.mover = (position.mover - Number(position.mover > seat)) % position.players.length;
}
