/**
 * Sphinx's search finds the pages. This gives each an excerpt, and opens it with the word in view.
 * Sphinx's own excerpts need a server, and its highlighting can split a formula before MathJax has read it.
 */

(() => {
  /**
   * @typedef {object} Loaded what other scripts of the page provide
   * @property {Record<string, string>} pageTexts
   * @property {new () => {stemWord: (word: string) => string}} Stemmer
   * @property {{startup?: {promise: Promise<void>}}} [MathJax]
   */
  const loaded = /** @type {Loaded} */ (/** @type {unknown} */ (window));
  const query = new URLSearchParams(location.search);
  const AROUND = 110;
  const WORD = /[\p{L}\p{N}_]+/gu;

  /** @param {string} text */
  const marked = (text) => Object.assign(document.createElement("span"), { className: "highlighted", innerText: text });

  /**
   * The whole phrase if the text has it, or else a word that shares its stem with one of the phrase's.
   * @param {string} text
   * @param {string} phrase
   */
  function found(text, phrase) {
    const stemmer = new loaded.Stemmer();
    const stem = (/** @type {string} */ word) => stemmer.stemWord(word.toLowerCase());
    const longestFirst = (phrase.match(WORD) ?? []).sort((first, second) => second.length - first.length);
    if (text.toLowerCase().includes(phrase.toLowerCase())) return phrase;
    const words = [...new Set(text.match(WORD))];
    return longestFirst.map((wanted) => words.find((word) => stem(word) === stem(wanted))).find(Boolean);
  }

  /** @param {HTMLAnchorElement} link */
  function describe(link) {
    const [page, anchor] = (link.getAttribute("href") ?? "").split("#");
    const text = loaded.pageTexts[page] ?? "";
    const word = found(text, query.get("q")?.trim() ?? "");
    if (!word) return;
    link.search = new URLSearchParams({ find: word }).toString();
    if (anchor) return;
    const start = text.toLowerCase().indexOf(word.toLowerCase());
    const end = start + word.length;
    const excerpt = Object.assign(document.createElement("p"), { className: "context" });
    const before = start > AROUND ? text.slice(start - AROUND, start).replace(/^\S*/, "…") : text.slice(0, start);
    excerpt.append(before, marked(text.slice(start, end)), text.slice(end, end + AROUND).replace(/\s\S*$/, " …"));
    link.parentElement?.append(excerpt);
  }

  /** @param {Element} results */
  function describeResults(results) {
    const describeNew = () => {
      localStorage.removeItem("sphinx_highlight_terms");
      for (const link of results.querySelectorAll(/** @type {"a"} */ ("li > a:not(.described)"))) {
        link.classList.add("described");
        describe(link);
      }
    };
    const texts = Object.assign(document.createElement("script"), { src: "page-texts.js" });
    texts.addEventListener("load", () => {
      new MutationObserver(describeNew).observe(results, { childList: true, subtree: true });
      describeNew();
    });
    document.head.append(texts);
  }

  /** @param {string} word */
  function bringIntoView(word) {
    const walker = document.createTreeWalker(document.querySelector("article") ?? document, NodeFilter.SHOW_TEXT);
    const nodes = [];
    while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
    const marks = nodes.flatMap((node) => {
      const start = node.data.toLowerCase().indexOf(word.toLowerCase());
      if (start < 0 || node.parentElement?.closest("mjx-container, .ml-live, script, style")) return [];
      const match = node.splitText(start);
      match.splitText(word.length);
      const mark = marked(match.data);
      match.replaceWith(mark);
      return [mark];
    });
    const section = document.getElementById(decodeURIComponent(location.hash.slice(1)));
    const wanted = marks.filter((mark) => section?.contains(mark) ?? true);
    const first = wanted.find((mark) => !mark.closest("details:not([open])")) ?? wanted[0];
    first?.closest("details")?.setAttribute("open", "");
    first?.scrollIntoView({ block: "center", behavior: "instant" });
  }

  addEventListener("load", async () => {
    const [results, word] = [document.getElementById("search-results"), query.get("find")];
    if (results) describeResults(results);
    await loaded.MathJax?.startup?.promise;
    if (word) bringIntoView(word);
  });
})();
