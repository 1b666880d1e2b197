/** What facts.py writes into the page. Deeds are numbered group by group, as the network numbers them. */

/**
 * @typedef {object} Net the `Network` of layout.py, without its weights
 * @property {number} houses
 * @property {{square: number, price: number, mortgage: number, visits: number, rents: number[]}[]} deeds
 * @property {{first: number, size: number, house_cost: number, incomes: number[]}[]} groups
 * @property {{landings: number[]}[]} reach
 *
 * @typedef {object} Edition
 * @property {string} name
 * @property {Net} net
 * @property {{name: string, colour: string}[]} groups
 * @property {string[]} titles each deed's name, with soft hyphens
 * @property {number[]} interest due from whoever receives each deed mortgaged
 * @property {string[]} places the squares' labels, and then a prisoner's
 * @property {number[]} resting the squares on which a token can rest
 * @property {number} jail
 * @property {string} visiting
 * @property {{deck: string, title: string}[]} cards those that free a prisoner
 * @property {number} hotels
 * @property {number} startingCash
 * @property {string} thousand how the edition writes an amount of 1000
 *
 * @typedef {object} Facts
 * @property {Record<string, number>} layout the constants of layout.py
 * @property {Record<string, string>} weights each matrix, row by row, as 32-bit floats in Base64
 * @property {Record<string, Edition>} editions
 */

/** @type {Facts} */
export const facts = JSON.parse(document.getElementById("facts")?.textContent ?? "");
export const { layout } = facts;
export const { NOBODY, MORTGAGED, HOTEL } = layout;

/**
 * The numbers of a group's deeds.
 * @param {Net["groups"][number]} group
 */
export function deedsOf({ first, size }) {
  return Array.from({ length: size }, (_, offset) => first + offset);
}
