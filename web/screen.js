// The grid of cells: how many fit the window, and their text.

/**
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 */
function element(id, type) {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`the page has no #${id}`);
  return found;
}

// biome-ignore lint/correctness/noUnusedVariables: page.js uses it
class Grid {
  /** The type is as large as leaves this many cells, which every lesson fits. */
  static COLUMNS = 80;
  static ROWS = 24;
  static SMALLEST_TYPE = 11;
  /** Close enough for the lines of one row to meet those of the next. */
  static LEADING = 1.16;

  window = element("window", HTMLElement);
  screen = element("screen", HTMLElement);
  cursor = element("cursor", HTMLElement);
  caret = element("caret", HTMLElement);
  ground = "";
  /** @type {WeakMap<Element, string[]>} */
  drawn = new WeakMap();
  /** @type {Map<string, HTMLElement>} A span for each style, which is quicker to copy than to parse. */
  models = new Map();
  cell = { width: 1, height: 1 };
  zoom = 1;
  display = { ratio: devicePixelRatio, pixels: innerWidth * devicePixelRatio };

  /** Sizes the type to the window, and says how many cells that gives. */
  fit() {
    this.followZoom();
    const { width, height } = this.window.getBoundingClientRect();
    const advance = this.measure(100) / 100;
    const filling = Math.min(width / Grid.COLUMNS / advance, Math.floor(height / Grid.ROWS) / Grid.LEADING);
    const size = Math.max(Grid.SMALLEST_TYPE, Math.floor(filling * this.zoom));
    this.cell = { width: this.measure(size), height: Math.floor(size * Grid.LEADING) };
    // Where a font's advance is rounded up to whole pixels, the last column would not fit.
    if (this.zoom === 1 && size > Grid.SMALLEST_TYPE && width < Grid.COLUMNS * this.cell.width) {
      this.cell.width = this.measure(size - 1);
    }
    this.window.style.setProperty("--row", `${this.cell.height}px`);
    const rows = Math.max(1, Math.floor(height / this.cell.height));
    if (this.screen.querySelector("p")) this.screen.replaceChildren();
    while (this.screen.children.length > rows) this.screen.lastChild?.remove();
    while (this.screen.children.length < rows) this.screen.append(document.createElement("div"));
    return { columns: Math.max(1, Math.floor(width / this.cell.width)), rows };
  }

  /**
   * Type that always filled the window would undo the browser's zoom. A zoom changes the pixel ratio
   * and keeps the window's pixels, which tells it from a move to another display.
   */
  followZoom() {
    const now = { ratio: devicePixelRatio, pixels: innerWidth * devicePixelRatio };
    if (Math.abs(now.pixels - this.display.pixels) < 8) this.zoom *= now.ratio / this.display.ratio;
    if (Math.abs(this.zoom - 1) < 0.01) this.zoom = 1;
    this.display = now;
  }

  /**
   * Sets the type's size, and gives the width of a cell.
   * @param {number} size
   */
  measure(size) {
    this.window.style.fontSize = `${size}px`;
    const ruler = this.window.appendChild(document.createElement("span"));
    ruler.style.cssText = "position:absolute;width:100ch";
    const { width } = ruler.getBoundingClientRect();
    ruler.remove();
    return width / 100;
  }

  /** @param {Frame} frame */
  draw({ rows, ground, cursor }) {
    for (const [row, spans] of rows) this.patch(this.screen.children[row], spans);
    if (ground !== this.ground) document.body.style.cssText = this.ground = ground;
    this.cursor.hidden = !cursor;
    if (cursor) this.caret.style.translate = `${cursor[0]}ch calc(${cursor[1]} * var(--row))`;
  }

  /**
   * Keeps the spans that a row starts and ends with as before, since laying one out is the slow part.
   * @param {Element} row
   * @param {Span[]} spans
   */
  patch(row, spans) {
    const [old, now] = [this.drawn.get(row) ?? [], spans.map(({ text, css }) => `${css}|${text}`)];
    const most = Math.min(old.length, now.length);
    let [start, end] = [0, 0];
    while (start < most && old[start] === now[start]) start++;
    while (start + end < most && old.at(-1 - end) === now.at(-1 - end)) end++;
    const nodes = [...row.childNodes];
    for (const stale of nodes.slice(start, old.length - end)) stale.remove();
    for (const span of spans.slice(start, now.length - end)) {
      row.insertBefore(this.span(span), nodes[old.length - end] ?? null);
    }
    this.drawn.set(row, now);
  }

  /** @param {Span} span */
  span({ text, css, cells }) {
    const style = cells ? `${css};width:${cells}ch;text-align:center` : css;
    let model = this.models.get(style);
    if (!model) {
      model = document.createElement("span");
      model.style.cssText = style;
      this.models.set(style, model);
    }
    const span = model.cloneNode();
    span.textContent = text;
    return span;
  }

  /** @param {MouseEvent} event */
  cellAt({ clientX, clientY }) {
    const { left, top } = this.screen.getBoundingClientRect();
    return {
      column: Math.max(0, Math.floor((clientX - left) / this.cell.width)),
      row: Math.max(0, Math.floor((clientY - top) / this.cell.height)),
    };
  }
}
