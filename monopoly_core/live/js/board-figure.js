/** The live board: it joins the controls, the solver, the ring of squares and the page's address. */

import { boardControls } from "./board-controls.js";
import { breakdown, formatFor, legend, ranking } from "./board-panel.js";
import { boardFile, jailOf, moves } from "./boards.js";
import { cardSwitches } from "./card-switches.js";
import { attempt, button, html, labelled, playButton } from "./dom.js";
import { Odds } from "./odds.js";
import { Refusal } from "./refusal.js";
import { Ring } from "./ring.js";
import { addressWith, badLink, carriedOver, firstSettings, gameOf, LAST_STEP, settingsFrom } from "./settings.js";
import { scaleFor } from "./shades.js";

/**
 * @import {Board} from "./boards.js"
 * @import {Settings} from "./settings.js"
 * @typedef {{key: string, board?: Board, official?: string, problem?: string, doubt?: string}} Edition
 * @typedef {{editions: Edition[], first: Pick<Settings, "edition" | "dice" | "jail_turns">}} BoardModel
 */

export class BoardFigure {
  /**
   * @param {HTMLElement} root
   * @param {BoardModel} model
   * @param {boolean} ownsAddress whether the settings are kept in the page's address
   */
  constructor(root, model, ownsAddress) {
    this.root = root;
    this.model = model;
    this.ownsAddress = ownsAddress;
    this.settings = this.#usual(model.first.edition);
    /** @type {Map<string, Odds>} the game shown, and the one that it is compared with */
    this.solved = new Map();
    this.addressTimer = 0;

    this.controls = boardControls(
      model.editions.map((edition) => edition.key),
      (change) => this.#change(change),
    );
    this.player = playButton((starting) => this.#advance(starting));
    this.ring = new Ring((place) => this.#pick(place === this.settings.square ? null : place));
    this.alert = html("p", { class: "ml-alert", role: "alert" });
    this.doubt = html("p", { class: "ml-doubt" });
    this.eachCard = html("input", { type: "checkbox" });
    this.eachCard.addEventListener("input", () => this.#pick(null));
    this.legend = html("div", { class: "ml-legend" });
    this.details = html("div", { class: "ml-details" });
    this.actions = {
      to_jail: button("Make it Go To Jail", () => this.#remake("to_jail")),
      plain: button("Make it plain", () => this.#remake("plain")),
      undo: button("Put it back", () => this.#remake()),
      close: button("Close", () => this.#close()),
    };
    this.save = button("Save as a board file", () => this.#save());
    const again = button("Start again", () => this.#restart());
    const actions = html("div", { class: "ml-controls" }, ...Object.values(this.actions));
    this.panel = html("div", { class: "ml-panel" }, this.details, actions);
    root.append(
      html("div", { class: "ml-controls ml-rules" }, ...this.controls.rules),
      html("div", { class: "ml-controls" }, ...this.controls.switches, labelled("each card", this.eachCard)),
      html("div", { class: "ml-controls ml-time" }, this.player.element, ...this.controls.slider, this.save, again),
      this.alert,
      this.doubt,
      html(
        "div",
        { class: "ml-table" },
        html("div", { class: "ml-board" }, this.ring.element, this.legend),
        this.panel,
      ),
    );
    this.#draw(() => ownsAddress && this.#readAddress());
    // The picture is of the usual game, so it must not stand in for the one that a link asks for.
    if (ownsAddress && location.search) root.classList.add("ml-ready");
    if (ownsAddress) addEventListener("popstate", () => this.#followAddress());
  }

  /** @param {string} key */
  #board(key) {
    const edition = this.model.editions.find((each) => each.key === key);
    if (!edition) throw badLink("edition", key);
    if (!edition.board) throw new Refusal(edition.problem ?? "", "edition");
    return edition.board;
  }

  /**
   * An edition's own rules, or for the first edition the rules that the figure was made with.
   * @param {string} key
   * @returns {Settings}
   */
  #usual(key) {
    const { first } = this.model;
    return { ...this.#own(key), ...(key === first.edition ? first : {}) };
  }

  /** @param {string} key */
  #own(key) {
    const { first, editions } = this.model;
    return firstSettings(key, editions.find((each) => each.key === key)?.board ?? this.#board(first.edition));
  }

  #followAddress() {
    this.player.stop();
    clearTimeout(this.addressTimer);
    this.#draw(() => this.#readAddress());
  }

  #readAddress() {
    const query = new URLSearchParams(location.search);
    const key = query.get("edition") ?? this.model.first.edition;
    this.settings = settingsFrom(query, this.#usual(key), this.#board(key));
  }

  /** @param {Partial<Settings>} change from a control */
  #change(change) {
    if ("step" in change) this.player.stop();
    if (!change.edition) return this.#set(change);
    this.#set({ ...this.#own(change.edition), ...carriedOver(this.settings, this.#own(this.settings.edition)) });
  }

  #restart() {
    this.player.stop();
    this.eachCard.checked = false;
    this.#set(this.#usual(this.model.first.edition));
  }

  /** @param {number | null} square */
  #pick(square) {
    if (square !== null) this.eachCard.checked = false;
    this.#set({ square });
    // On a phone, the answer stands below the ring.
    this.panel.scrollIntoView({ block: "nearest", behavior: "instant" });
  }

  /** @param {Partial<Settings>} change */
  #set(change) {
    this.settings = { ...this.settings, ...change };
    this.#draw();
    if (!this.ownsAddress) return;
    const usual = { ...this.#usual(this.settings.edition), edition: this.model.first.edition };
    const write = () => history.replaceState(history.state, "", addressWith(location.href, this.settings, usual));
    // Browsers refuse to change the address as often as a slider moves.
    clearTimeout(this.addressTimer);
    if ("step" in change && !change.edition) this.addressTimer = setTimeout(write, 150);
    else write();
  }

  /** @param {boolean} starting */
  #advance(starting) {
    const before = starting && this.settings.step === Infinity ? -1 : this.settings.step;
    this.#set({ step: before < LAST_STEP ? before + 1 : Infinity });
    return this.settings.step === Infinity || this.alert.textContent ? undefined : Math.max(90, 600 - 35 * before);
  }

  /** @param {"to_jail" | "plain"} [kind] with none, the square is as the edition has it */
  #remake(kind) {
    const { square, to_jail, plain } = this.settings;
    const others = (/** @type {number[]} */ squares) => squares.filter((each) => each !== square);
    const kept = { to_jail: others(to_jail), plain: others(plain) };
    if (kind && square !== null) kept[kind].push(square);
    this.#set(kept);
    Object.values(this.actions)
      .find((action) => !action.hidden)
      ?.focus({ preventScroll: true });
  }

  #close() {
    this.ring.cells[this.settings.square ?? 0].button.focus({ preventScroll: true });
    this.#set({ square: null });
  }

  #save() {
    const game = gameOf(this.#board(this.settings.edition), this.settings);
    const text = boardFile({ ...game, name: "My board" });
    html("a", { download: "my-board.toml", href: `data:application/toml,${encodeURIComponent(text)}` }).click();
  }

  /** @param {Board} game */
  #odds(game) {
    const key = JSON.stringify(game);
    const odds = this.solved.get(key) ?? new Odds(game);
    this.solved = new Map([...this.solved].filter(([other]) => other !== key).slice(-1)).set(key, odds);
    return odds;
  }

  /** @param {() => void} [prepare] */
  #draw(prepare) {
    for (const action of Object.values(this.actions)) action.hidden = true;
    this.doubt.textContent = "";
    const refusal = attempt(this.alert, () => {
      prepare?.();
      this.#show();
    });
    if (refusal) {
      this.ring.paint(null, new Map());
      this.legend.replaceChildren(html("strong", {}, "Nothing to show"), "See the message above the board.");
      this.details.replaceChildren();
    } else {
      this.root.classList.add("ml-ready");
    }
    this.save.disabled = Boolean(refusal);
    this.controls.show(this.settings, refusal?.control ?? "");
  }

  #show() {
    const { settings } = this;
    const { edition, count, step, difference, square, to_jail, plain } = settings;
    const board = this.#board(edition);
    this.ring.build(board);
    const odds = this.#odds(gameOf(board, settings));
    const { official, doubt } = this.model.editions.find((each) => each.key === edition) ?? {};
    this.doubt.textContent = doubt ?? "";
    const baseline = this.#board(official ?? edition);
    const usual = difference ? this.#odds(baseline).values(count, step) : [];
    const values = odds.values(count, step).map((value, place) => value - (usual[place] ?? 0));
    const [scale, format] = [scaleFor(values, difference), formatFor(settings, difference)];

    const changes = new Map(to_jail.map((place) => [place, "a Go To Jail"]));
    for (const place of plain) changes.set(place, "a plain square");
    this.ring.paint(square, changes, { values, scale, format });
    const against = official ? `the official ${baseline.name} game` : `${baseline.name} as it was given`;
    this.legend.replaceChildren(...legend(board, settings, against, scale));
    if (square === null && this.eachCard.checked) return this.#showCards(board);
    if (square === null) {
      const hint = html("p", { class: "ml-hint" }, "Pick a square to see where its tokens come from, or to change it.");
      return this.details.replaceChildren(ranking(board, values, format, difference), hint);
    }

    const now = changes.has(square) ? `, now ${changes.get(square)}` : "";
    const sources = breakdown(odds.sources(square, count, step), formatFor(settings, false));
    this.details.replaceChildren(html("strong", {}, board.places[square] + now), step ? sources : "");
    const own = odds.board.squares[square];
    this.actions.to_jail.hidden = !own || jailOf(board) < 0 || Boolean(own.to_jail);
    this.actions.plain.hidden = !own || !(moves(own) || own.deck);
    this.actions.undo.hidden = !changes.has(square);
    this.actions.close.hidden = false;
  }

  /** @param {Board} board */
  #showCards(board) {
    if (this.details.contains(document.activeElement)) return; // a switch that is in use keeps the focus
    const { cards, cards_off } = this.settings;
    const { decks } = cardSwitches(board, cards_off, (off) => this.#set({ cards_off: off }));
    const reason = cards ? "No card of this board moves the token." : "All cards are off.";
    this.details.replaceChildren(...(cards && decks.length ? decks : [html("p", {}, reason)]));
  }
}
