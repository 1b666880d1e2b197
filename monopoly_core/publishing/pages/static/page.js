/** What a page needs beyond its style: headings held in place, figures at full size, and downloads from disk. */

addEventListener("DOMContentLoaded", () => {
  /**
   * A table's row names may take several columns, and each must know how far from the edge to stop.
   * @param {HTMLTableElement} table
   * @param {HTMLElement} frame
   */
  function holdRowNames(table, frame) {
    const cells = [...table.querySelectorAll(/** @type {"td"} */ ("th, td"))];
    for (const cell of cells) cell.classList.remove("held");
    const scrolls = frame.scrollWidth > frame.clientWidth;
    const first = table.tBodies[0]?.rows[0];
    if (!scrolls || !first) return;
    const names = [...first.cells].filter((cell, column) => column === 0 || cell.tagName === "TH");
    const edge = Math.max(...names.map((cell) => cell.offsetLeft + cell.offsetWidth));
    const held = cells.filter((cell) => cell.offsetLeft + cell.offsetWidth <= edge + 1);
    const offsets = held.map((cell) => cell.offsetLeft);
    held.forEach((cell, number) => {
      cell.style.left = `${offsets[number]}px`;
      cell.classList.add("held");
    });
  }

  /**
   * Many screens show no scroll bar until it is used.
   * @param {HTMLElement} frame
   * @param {HTMLElement} note
   */
  function tellOfMore(frame, note) {
    const [wide, long] = [frame.scrollWidth > frame.clientWidth + 1, frame.scrollHeight > frame.clientHeight + 1];
    const hidden = [...(long ? ["rows ↓"] : []), ...(wide ? ["columns →"] : [])];
    note.textContent = hidden.length ? `Scroll the table for more ${hidden.join(" and ")}` : "";
    frame.tabIndex = hidden.length ? 0 : -1;
  }

  for (const table of document.querySelectorAll(/** @type {"table"} */ ("article table"))) {
    const frame = Object.assign(document.createElement("div"), { className: "table-frame" });
    const note = Object.assign(document.createElement("small"), { className: "table-note" });
    table.replaceWith(frame, note);
    frame.append(table);
    const observer = new ResizeObserver(() => {
      holdRowNames(table, frame);
      tellOfMore(frame, note);
    });
    for (const each of [table, frame]) observer.observe(each);
  }

  /** @param {HTMLImageElement} image */
  function enlarge(image) {
    const dialog = Object.assign(document.createElement("dialog"), { className: "full-size" });
    const close = Object.assign(document.createElement("button"), { textContent: "Close" });
    dialog.append(close, Object.assign(new Image(), { src: image.src, alt: image.alt }));
    dialog.addEventListener("click", () => dialog.close());
    dialog.addEventListener("close", () => dialog.remove());
    document.body.append(dialog);
    dialog.showModal();
  }

  for (const image of document.querySelectorAll(/** @type {"img"} */ ("article img:not(a img)"))) {
    const opener = Object.assign(document.createElement("button"), { className: "enlarge", title: "Open full size" });
    image.replaceWith(opener);
    opener.append(image);
    opener.addEventListener("click", () => enlarge(image));
  }

  // From disk, a browser would show a notebook's JSON instead of saving it, and may fetch nothing but scripts.
  // So each download has a twin, a script that hands over the same text.
  for (const link of document.querySelectorAll(/** @type {"a"} */ ("a.notebook-download"))) {
    link.addEventListener("click", (event) => {
      if (location.protocol !== "file:") return;
      event.preventDefault();
      const twin = Object.assign(document.createElement("script"), { src: `${link.href}.js` });
      twin.addEventListener("load", () => {
        const href = URL.createObjectURL(new Blob([twin.dataset.text ?? ""], { type: "application/x-ipynb+json" }));
        Object.assign(document.createElement("a"), { href, download: link.download }).click();
        twin.remove();
      });
      document.head.append(twin);
    });
  }
});
