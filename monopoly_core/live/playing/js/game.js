/** A game that a person plays. This draws the screens that Python sends, and sends each tap back. */

import { button, html, menu, onResize } from "../../js/dom.js";
import { Ring } from "../../js/ring.js";
import { Draft } from "./draft.js";
import { advicePane, deedPane, deedsPane, morePane, storyPane } from "./panes.js";
import { paintRing, standingsOf } from "./standing.js";

/**
 * @import {Look, Scene, Screen} from "./marks.js"
 * @typedef {"Story" | "Deeds" | "Trade" | "Hint" | "More" | "Review" | number} Pane a number is a deed's place
 *
 * @typedef {object} Model anywidget's link to Python
 * @property {{(name: "look"): Look, (name: "screen"): Screen}} get
 * @property {(tap: object) => void} send
 * @property {(event: string, listener: () => void) => void} on
 * @property {(event: string, listener: () => void) => void} off
 */

// A new screen takes no tap for this long, so that the second half of a double tap answers no unread question.
const MILLISECONDS_DEAF = 400;
const MILLISECONDS_OF_PATIENCE = 2500;
const MOST_BUTTONS = 6;

class GameFigure {
  /** @type {Pane} */
  #pane = "Story";
  #isDeaf = false;
  #timer = 0;
  #parts = {
    standings: html("div", { class: "ml-players" }),
    tabs: html("div", { class: "ml-tabs" }),
    pane: html("div", { class: "ml-pane", tabindex: 0, role: "region", "data-key": "pane" }),
    notice: html("p", { class: "ml-doubt", role: "status" }),
    alert: html("p", { class: "ml-alert", role: "alert" }),
    question: html("p", { class: "ml-question", role: "status" }),
    choices: html("div", { class: "ml-choices" }),
  };

  /**
   * @param {HTMLElement} root
   * @param {Model} model
   */
  constructor(root, model) {
    this.root = root;
    this.model = model;
    /** @type {Scene} */
    this.scene = { look: model.get("look"), screen: model.get("screen"), sender: this.#sender.bind(this) };
    this.draft = new Draft(this.scene.screen);
    this.ring = new Ring((place) => this.#tapSquare(place));
    this.ring.build(this.scene.look.board);
    const middle = html("div", { class: "ml-middle" }, ...Object.values(this.#parts));
    root.append(html("div", { class: "ml-board" }, this.ring.element, middle));
    this.receive();
    onResize(root, () => this.#draw());
  }

  receive() {
    const [before, screen] = [this.scene.screen, this.model.get("screen")];
    const owners = (/** @type {Screen} */ each) => String([each.turn, ...each.deeds.map((deed) => deed.owner)]);
    if (owners(screen) !== owners(before)) this.draft = new Draft(screen);
    this.scene.screen = screen;
    this.#pane = this.#paneFor(screen);
    this.#deafen(MILLISECONDS_DEAF, () => this.#setDeaf(false));
    this.#draw();
  }

  /**
   * The pane stays after a refusal or a step, since the person is likely to go on there.
   * @param {Screen} screen
   * @returns {Pane}
   */
  #paneFor(screen) {
    if (screen.hint || screen.review) return screen.hint ? "Hint" : "Review";
    const stays = screen.alert || (["step", "pause"].includes(this.lastTap ?? "") && screen.choices.length === 1);
    if (stays && this.#pane !== "Hint" && this.#pane !== "Review") return this.#pane;
    return screen.isRaising ? "Deeds" : "Story";
  }

  /** @param {{do?: string}} tap */
  #send(tap) {
    this.lastTap = tap.do;
    this.model.send({ screen: this.scene.screen.number, ...tap });
    this.#deafen(MILLISECONDS_OF_PATIENCE, () => {
      const work = tap.do === "review" ? "Reviewing, which can take a minute or two" : "Waiting for the kernel";
      this.#parts.notice.textContent = `${work}. If the kernel has been restarted, run this cell again.`;
    });
  }

  /**
   * @param {number} milliseconds
   * @param {() => void} then
   */
  #deafen(milliseconds, then) {
    this.#setDeaf(true);
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }

  /** @param {boolean} isDeaf */
  #setDeaf(isDeaf) {
    this.#isDeaf = isDeaf;
    for (const each of this.root.querySelectorAll(".ml-sender")) each.ariaDisabled = String(isDeaf);
  }

  /** @type {Scene["sender"]} */
  #sender(text, tap, key = text) {
    const made = button(text, () => this.#isDeaf || this.#send(tap()));
    made.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());
    Object.assign(made, { className: "ml-sender", ariaDisabled: String(this.#isDeaf) }).dataset.key = key;
    return made;
  }

  /** @param {Pane} pane */
  #show(pane) {
    this.#pane = pane;
    this.scene.screen = { ...this.scene.screen, alert: "" };
    this.#draw();
  }

  /** @param {number} place */
  #tapSquare(place) {
    const { screen } = this.scene;
    // The arrow keys only walk round the board, and put no deed into an offer.
    if (this.#isTrading && !(window.event instanceof KeyboardEvent)) this.draft.toggle(screen, place);
    this.#show(this.#isTrading ? "Trade" : screen.deeds.some((deed) => deed.place === place) ? place : "Story");
  }

  get #isTrading() {
    return this.#pane === "Trade" && !this.scene.screen.whyNoTrade && !this.scene.screen.isOver;
  }

  #draw() {
    const { screen } = this.scene;
    const { standings, tabs, pane, notice, alert, question, choices } = this.#parts;
    const focused = this.root.contains(document.activeElement) ? document.activeElement : null;
    const [name, scrolled] = [String(this.#pane), pane.scrollTop];
    const marked = typeof this.#pane === "number" ? [this.#pane] : screen.marked;
    paintRing(this.ring, this.scene, this.#isTrading ? this.#offered() : marked);
    standings.replaceChildren(...standingsOf(this.scene));
    tabs.replaceChildren(...this.#tabs(), html("span", {}, screen.round));
    pane.replaceChildren(...this.#contents());
    [notice.textContent, alert.textContent] = [screen.notice, screen.alert];
    question.textContent = this.#isTrading ? "" : screen.question;
    const bid = choices.querySelector("input")?.value;
    choices.replaceChildren(...this.#choices(this.asked === screen.question ? bid : undefined));
    this.asked = screen.question;
    this.root.classList.toggle("ml-reviewing", name === "Review");
    pane.scrollTop = name === "Story" ? pane.scrollHeight : name === pane.dataset.name ? scrolled : 0;
    pane.dataset.name = name;
    pane.ariaLabel = typeof this.#pane === "number" ? "deed" : name;
    if (focused instanceof HTMLElement && !focused.isConnected) this.#refocus(focused.dataset.key ?? "");
  }

  #offered() {
    const { gives, gets } = this.draft.tap(this.scene.screen);
    return [...gives.deeds, ...gets.deeds];
  }

  /**
   * After a step whose button has gone, the keyboard must not land on "End turn".
   * @param {string} key
   */
  #refocus(key) {
    const keyed = [...this.root.querySelectorAll(/** @type {"button"} */ ("[data-key]"))];
    const keys = [key, key.startsWith("step") ? "pane" : "choice 0", "pane"];
    const [next] = keys.flatMap((wanted) => keyed.filter((each) => each.dataset.key === wanted));
    next.focus({ preventScroll: true });
  }

  #tabs() {
    const { isOver, hint } = this.scene.screen;
    /** @type {Extract<Pane, string>[]} */
    const names = isOver ? ["Story", "More"] : ["Story", "Deeds", "Trade", "Hint", "More"];
    return names.map((name) => {
      const asks = name === "Hint" && !hint;
      const tab = asks ? this.#sender(name, () => ({ do: "hint" })) : button(name, () => this.#show(name));
      Object.assign(tab, { ariaPressed: String(name === this.#pane) }).dataset.key = name;
      return tab;
    });
  }

  #contents() {
    const [scene, pane] = [this.scene, this.#pane];
    const deed = scene.screen.deeds.find(({ place }) => place === pane);
    const advice = pane === "Hint" ? scene.screen.hint : pane === "Review" ? scene.screen.review : undefined;
    if (deed) return deedPane(scene, deed);
    if (advice) return advicePane(scene, advice);
    if (this.#isTrading) return this.draft.pane(scene, () => this.#show("Trade"));
    if (pane === "Trade") return [html("p", {}, scene.screen.whyNoTrade)];
    if (pane === "More") return morePane(scene, (tap) => this.#send(tap));
    return pane === "Deeds" ? deedsPane(scene) : storyPane(scene);
  }

  /** @param {string} [typed] the bid in its field, if the question is still the same */
  #choices(typed) {
    const { screen, sender } = this.scene;
    const back = button(this.#isTrading ? "Cancel" : "Back to the board", () => this.#show("Story"));
    back.dataset.key = this.#isTrading ? "cancel" : "choice 0";
    if (this.#isTrading) {
      const offer = () => this.draft.tap(screen);
      return [sender(`Offer to ${screen.players[this.draft.partner].name}`, offer, "choice 0"), back];
    }
    if (screen.isOver) {
      const review = screen.review
        ? button("Review", () => this.#show("Review"))
        : sender("Review", () => ({ do: "review" }));
      review.dataset.key = "choice 0";
      return [this.#pane === "Review" ? back : review, sender("New game", () => ({ do: "begin again" }))];
    }
    if (this.#pane === "Review") return [back];
    const fields = screen.bidding ? bidFields(screen.bidding, typed) : [];
    const choose = (/** @type {number} */ choice) => ({ do: "choose", choice, amount: fields[0]?.value });
    if (screen.choices.length <= MOST_BUTTONS) {
      return [...screen.choices.map((text, at) => sender(text, () => choose(at), `choice ${at}`)), ...fields];
    }
    const options = Object.assign(menu([...screen.choices.entries()]), { ariaLabel: "choice" });
    const tapped = typeof this.#pane === "number" ? this.scene.look.board.places[this.#pane] : "";
    options.selectedIndex = Math.max(0, screen.choices.indexOf(tapped));
    return [sender("Choose", () => choose(Number(options.value)), "choice 0"), options, ...fields];
  }
}

/**
 * A field for the amount, and a slider that moves with it.
 * @param {[number, number, number]} bidding
 * @param {string} [typed]
 */
function bidFields([least, most, first], typed) {
  const value = typed ?? first;
  const field = html("input", { type: "text", inputmode: "numeric", value, "aria-label": "your limit" });
  const slider = html("input", { type: "range", min: least, max: most, value, "aria-label": "slide your limit" });
  field.addEventListener("input", () => (slider.value = field.value));
  slider.addEventListener("input", () => (field.value = slider.value));
  return [field, slider];
}

/**
 * What anywidget calls.
 * @param {{model: Model, el: Element}} view
 */
export function render({ model, el }) {
  const root = html("div", { class: "ml-live ml-game mathjax_ignore tex2jax_ignore" });
  // JupyterLab would take Enter, the arrows and the digits for its own shortcuts.
  root.addEventListener("focusin", ({ target }) => {
    if (target instanceof HTMLElement) target.dataset.lmSuppressShortcuts = "true";
  });
  el.append(root);
  const figure = new GameFigure(root, model);
  const receive = () => figure.receive();
  model.on("change:screen", receive);
  root.classList.add("ml-ready");
  return () => model.off("change:screen", receive);
}
