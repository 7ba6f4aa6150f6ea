// The code, the watch table and the memory, which follow the current frame.

/** @import { Frame, Telling } from "./types" */
import { grouped, html, set } from "./dom.js";

/** A long table is slow to lay out. So it keeps one or two blocks of rows, until it is scrolled. */
const BLOCK = 50;

/**
 * @param {string} name
 * @param {HTMLElement} heading
 * @param {Node[]} content
 */
function panel(name, heading, ...content) {
  const box = html("div", { class: "scrolls", role: "group", tabindex: 0 }, ...content);
  new ResizeObserver(() => reveal(box)).observe(box);
  return { box, heading, element: html("div", { class: `panel ${name}` }, heading, box) };
}

/**
 * Highlights `items`, and nothing else in `box`.
 * @param {HTMLElement} box
 * @param {(Element | undefined)[]} items
 */
function light(box, ...items) {
  for (const lit of box.querySelectorAll("[aria-current]")) lit.removeAttribute("aria-current");
  for (const item of items) item?.setAttribute("aria-current", "step");
  reveal(box);
}

/**
 * Scrolls `box`, but never the page, to the first item that is highlighted.
 * @param {HTMLElement} box
 */
function reveal(box) {
  const lit = box.querySelector("[aria-current]");
  if (!lit) return;
  const [outer, inner] = [box.getBoundingClientRect(), lit.getBoundingClientRect()];
  // The line before stays in view too, or the table's heading.
  const above = inner.top - outer.top - Math.min(inner.height, outer.height / 3) - 2;
  const below = inner.bottom - (outer.top + box.clientHeight) + 2;
  if (below > 0) box.scrollTop += below;
  else if (above < 0) box.scrollTop += above;
}

/**
 * When a line wraps, its second part is indented more, so that it still looks inside its block.
 * @param {string} line
 */
function drawLine(line) {
  const indent = line.replaceAll("\t", "    ").search(/\S|$/);
  return html("li", {}, html("code", { style: `--hang: ${Math.min(indent + 2, 22)}ch` }, line));
}

export class Panels {
  #lines = html("ol");
  #idea = html("p", { class: "idea" });
  #head = html("tr");
  #rows = html("tbody");
  #entries = html("ul");
  #code = panel("code", html("h2"), this.#lines, this.#idea);
  #watch = panel("watch", html("h2", {}, "Watch table"));
  #memory = panel("memory", html("h2"), this.#entries);
  element = html("div", { class: "panels" });
  /** @type {Frame[]} */
  #frames = [];
  /** The frame of the watch table's first row. */
  #first = 0;

  /** @param {(index: number) => void} go Goes to the frame of a row that was chosen. */
  constructor(go) {
    this.element.append(this.#code.element, this.#watch.element, this.#memory.element);
    this.#watch.box.append(html("table", {}, html("thead", {}, this.#head), this.#rows));
    set(this.#watch.box, { "aria-label": "Watch table", tabindex: -1 });
    this.#rows.addEventListener("click", (event) => {
      const row = /** @type {Element} */ (event.target).closest("tr");
      // The first click of a double click moves the rows, so the second is on another one.
      if (row && event.detail <= 1) go(this.#first + row.sectionRowIndex);
    });
    this.#watch.box.addEventListener("keydown", (event) => {
      const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10 }[event.key];
      if (by === undefined) return;
      event.preventDefault();
      go(this.#first + this.#rows.children.length - 1 + by);
    });
    this.#watch.box.addEventListener("scroll", () => this.#showEarlierRows());
  }

  /** @param {Telling} method */
  load({ codeHeading, complexity, code, idea, watchHeadings, memoryHeading, frames }) {
    this.#frames = frames;
    this.#code.heading.replaceChildren(codeHeading, " ", html("small", {}, complexity));
    this.#memory.heading.textContent = memoryHeading;
    set(this.#code.box, { "aria-label": codeHeading });
    set(this.#memory.box, { "aria-label": memoryHeading });
    this.#lines.replaceChildren(...code.map(drawLine));
    this.#idea.textContent = idea;
    const headings = ["step", ...watchHeadings].map((text) => html("th", { scope: "col" }, text));
    this.#head.replaceChildren(...headings);
    this.#rows.replaceChildren();
  }

  /** @param {number} index */
  show(index) {
    const { line } = this.#frames[index];
    this.#showWatch(index);
    this.#showMemory(index);
    light(this.#code.box, line === undefined ? undefined : this.#lines.children[line]);
  }

  /** @param {number} index */
  #showWatch(index) {
    const rows = this.#rows;
    const hadFocus = this.#watch.box.contains(document.activeElement);
    const first = Math.max(0, Math.floor(index / BLOCK) - 1) * BLOCK;
    if (first !== this.#first) rows.replaceChildren();
    this.#first = first;
    while (first + rows.children.length > index + 1) rows.lastElementChild?.remove();
    rows.append(...this.#drawRows(first + rows.children.length, index + 1));
    // Tab stops on the current row, and the arrow keys move it.
    rows.querySelector("[tabindex]")?.removeAttribute("tabindex");
    const current = set(rows.rows[index - first], { tabindex: 0 });
    light(this.#watch.box, current);
    if (hadFocus) current.focus({ preventScroll: true });
  }

  #showEarlierRows() {
    const { box } = this.#watch;
    if (this.#first === 0 || box.scrollTop > 0) return;
    const height = box.scrollHeight;
    this.#rows.prepend(...this.#drawRows(0, this.#first));
    this.#first = 0;
    box.scrollTop = box.scrollHeight - height;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  #drawRows(start, end) {
    const across = { colspan: this.#head.children.length - 1 };
    return this.#frames.slice(start, end).map(({ step, row }) => {
      const cells = row.map((cell) => html("td", row.length === 1 ? across : {}, cell));
      return html("tr", {}, html("td", {}, step ? grouped(step) : ""), ...cells);
    });
  }

  /** @param {number} index */
  #showMemory(index) {
    const past = this.#frames.slice(0, index + 1);
    const afresh = past.findLastIndex((frame) => frame.forgets);
    const kept = past.slice(Math.max(0, afresh));
    const entries = [...new Map(kept.flatMap((frame) => frame.entries))];
    if (entries.every(([name]) => /^-?\d+$/.test(name))) {
      entries.sort(([a], [b]) => (BigInt(a) < BigInt(b) ? -1 : 1));
    }
    const items = entries.map(([name, value]) => html("li", {}, `${name}: ${value}`));
    this.#entries.replaceChildren(...items);
    const touched = past[index].entries.map(([name]) => name);
    light(this.#memory.box, ...items.filter((_, rank) => touched.includes(entries[rank][0])));
  }
}
