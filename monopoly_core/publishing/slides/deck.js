/** Turning slides by key, tap and swipe. The address holds the slide's number, so a reload keeps the place. */

addEventListener("DOMContentLoaded", () => {
  const slides = [...document.querySelectorAll(/** @type {"section"} */ (".slide"))];
  const turns = new Map(
    Object.entries({ ArrowRight: 1, ArrowDown: 1, PageDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1 }),
  );
  let current = 0;

  /** @param {number} number from 0 */
  function show(number) {
    current = Math.min(slides.length - 1, Math.max(0, number || 0));
    slides.forEach((slide, each) => {
      slide.classList.toggle("current", each === current);
      for (const step of slide.querySelectorAll(".step")) step.classList.toggle("revealed", each < current);
    });
    history.replaceState(null, "", `#${current + 1}`);
  }

  /** @param {number} direction */
  function turn(direction) {
    const waiting = slides[current].querySelector(".step:not(.revealed)");
    if (direction > 0 && waiting) waiting.classList.add("revealed");
    else if (slides[current + direction]) show(current + direction);
  }

  /** @param {Element} body its type shrinks until it fits */
  function fit(body) {
    const overflows = () => body.scrollHeight > body.clientHeight + 1 || body.scrollWidth > body.clientWidth + 1;
    for (let percent = 100; percent >= 30; percent -= 4) {
      body.setAttribute("style", `--fit: ${percent / 100}`);
      if (!overflows()) return;
    }
  }

  const inControl = (/** @type {Event} */ { target }) =>
    target instanceof Element && target.closest(".ml-live, a, dialog, button:not(.enlarge)");

  // A control that was reached by Tab keeps its keys. One that was clicked does not, or the lecture would stop there.
  let cameByTab = false;
  addEventListener("pointerdown", () => (cameByTab = false), { capture: true });

  /** @param {KeyboardEvent} event */
  function belongsToControl(event) {
    const { target, key, repeat, shiftKey } = event;
    if (!inControl(event) || key.startsWith("Page")) return false;
    if (cameByTab || !(target instanceof HTMLInputElement && target.type === "text")) return cameByTab;
    const end = { ArrowLeft: 0, ArrowRight: target.value.length }[key];
    const atEnd = target.selectionStart === end && target.selectionEnd === end && !repeat && !shiftKey;
    return !atEnd && key !== "ArrowUp" && key !== "ArrowDown";
  }

  addEventListener(
    "keydown",
    (event) => {
      cameByTab ||= event.key === "Tab";
      if (belongsToControl(event) || event.altKey || event.ctrlKey || event.metaKey) return;
      const direction = turns.get(event.key);
      if (direction) turn(direction);
      else if (event.key === "Home" || event.key === "End") show(event.key === "Home" ? 0 : Infinity);
      else return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
  addEventListener(
    "click",
    (event) => {
      if (inControl(event)) return;
      event.stopPropagation(); // a figure already fills the slide
      turn(event.clientX < innerWidth / 4 ? -1 : 1);
    },
    { capture: true },
  );
  let touchedAt = 0;
  addEventListener("touchstart", (event) => (touchedAt = event.changedTouches[0].clientX));
  addEventListener("touchend", (event) => {
    const moved = touchedAt - event.changedTouches[0].clientX;
    if (Math.abs(moved) > 50 && !inControl(event)) turn(Math.sign(moved));
  });

  const scale = () => document.body.style.setProperty("--scale", `${Math.min(innerWidth / 1280, innerHeight / 720)}`);
  const follow = () => show(Number(location.hash.slice(1)) - 1);
  addEventListener("resize", scale);
  addEventListener("hashchange", follow);
  scale();
  follow();

  // Formulas and live figures take their sizes a moment after the page has loaded.
  for (const body of document.querySelectorAll(".slide .body")) {
    const observer = new MutationObserver(() => fit(body));
    observer.observe(body, { childList: true, subtree: true });
    fit(body);
  }
});
