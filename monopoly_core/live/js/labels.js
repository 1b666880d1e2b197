/** Fitting a square's name and value into its box, with no word split across lines. */

/** @typedef {{lines: string[], size: number, value: "below" | "beside" | "hidden"}} Label */

const SMALLEST_TYPE = 7.5;
const LEADING = 1.1;
const LETTERS_KEPT = [12, 9, 6];
export const LABEL_FONT = "Arial, Helvetica, sans-serif";

/** @type {CanvasRenderingContext2D | null} */
let ruler = null;

/**
 * In type of size 1.
 * @param {string} text
 */
export function textWidth(text) {
  ruler ??= document.createElement("canvas").getContext("2d");
  if (!ruler) return 0.6 * text.length;
  ruler.font = `100px ${LABEL_FONT}`;
  return ruler.measureText(text).width / 100;
}

/**
 * Each name without a word that many share, such as Avenue, where it still tells the squares apart.
 * @param {string[]} names
 */
export function shortNames(names) {
  const distinct = [...new Set(names)].map((name) => name.split(" "));
  const shorten = (/** @type {string} */ name) => {
    const words = name.split(" ");
    const common = (/** @type {number} */ at) => distinct.filter((other) => other.at(at) === words.at(at)).length > 3;
    if (words.length === 1) return name;
    return (common(-1) ? words.slice(0, -1) : common(0) ? words.slice(1) : words).join(" ");
  };
  const short = names.map(shorten);
  return short.map((each, at) =>
    short.some((other, i) => other === each && names[i] !== names[at]) ? names[at] : each,
  );
}

/**
 * The most that can be said legibly: a name, or its beginning, or else the square's number.
 * @param {string[]} names from the fullest to the shortest
 * @param {number} number
 * @param {number} width
 * @param {number} height
 * @returns {Label}
 */
export function fittedLabel(names, number, width, height) {
  const largest = Math.min(20, Math.max(11, Math.min(width / 7.5, height / 3.6)));
  const valueWidth = 1.06 * textWidth("00.00%");

  /** @type {(text: string, value: Label["value"]) => Label} */
  const best = (text, value) => {
    const words = text.split(" ");
    const wrappings = (value === "beside" ? [99] : [99, 16, 12, 8, 1]).map((columns) => wrapped(words, columns));
    const sized = wrappings.map((lines) => {
      const widest = Math.max(...lines.map(textWidth), value === "below" ? valueWidth : 0);
      const across = widest + (value === "beside" ? valueWidth + 0.4 : 0);
      const down = LEADING * (lines.length + Number(value === "below"));
      return { lines, value, size: Math.min(largest, width / across, height / down) };
    });
    return sized.reduce((first, second) => (second.size > first.size ? second : first));
  };

  const withValues = (/** @type {string} */ text) => [best(text, "below"), best(text, "beside")];
  const named = names.flatMap(withValues);
  const fallbacks = [
    ...LETTERS_KEPT.flatMap((letters) => withValues(beginning(names[names.length - 1], letters))),
    ...withValues(String(number)),
    ...names.map((name) => best(name, "hidden")),
    best(String(number), "hidden"),
  ];
  return (
    named.find((label) => label.size >= Math.min(10, largest)) ??
    [...named.sort((first, second) => second.size - first.size), ...fallbacks].find(
      (label) => label.size >= SMALLEST_TYPE,
    ) ?? { lines: [], size: SMALLEST_TYPE, value: "hidden" }
  );
}

/**
 * @param {string} name
 * @param {number} letters
 */
function beginning(name, letters) {
  return `${[...name].slice(0, letters).join("").trimEnd()}…`;
}

/**
 * @param {string[]} words
 * @param {number} columns
 */
function wrapped([first, ...words], columns) {
  const lines = [first];
  for (const word of words) {
    if (lines[lines.length - 1].length + word.length < columns) lines[lines.length - 1] += ` ${word}`;
    else lines.push(word);
  }
  return lines;
}
