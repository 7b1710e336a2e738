// Fits a step's picture to the window. Each heap comes in several drawings, and this picks one of each.

/**
 * One way to show a part of the picture, at its smallest.
 * @typedef {object} Way
 * @property {number} width
 * @property {number} height
 * @property {number} loss How much worse it is than the whole part.
 * @property {number} [least] The scale at which its text is as small as text may be, if that is not `SMALLEST_SCALE`.
 * @property {(scale: number) => void} apply
 */

/** A picture that fits in no other way shrinks this far before it scrolls. Text of 13 pixels then has 11. */
const SMALLEST_SCALE = 0.85;
/** A picture grows to fill the window, up to this. */
const LARGEST_SCALE = { drawing: 2.6, slide: 2.8 };
/** In pixels. */
const [GAP, TEXT_SIZE, SMALLEST_TEXT, SHORTEST_TEXT] = [6, 13, 11, 84];
/**
 * The loss when a tree hides nodes, and when an idle heap is folded to a line. Three idle heaps fold before
 * the one at work hides a node, but none that has keys folds only to keep the arrays under two trees.
 */
const LOSS = { hidden: 14, idle: 5.5, empty: 0.05 };

/**
 * An idle heap as one line. An empty forest has nothing else to show.
 * @param {Element} heap
 * @param {HTMLElement} brief
 * @returns {Way}
 */
function wayOfBrief(heap, brief) {
  /** @param {number} scale */
  const apply = (scale) => {
    choose(brief);
    brief.style.setProperty("--size", `${TEXT_SIZE * scale}px`);
  };
  apply(1);
  const loss = heap.matches(".empty.linked") ? -1 : LOSS[heap.matches(".empty") ? "empty" : "idle"];
  return { width: brief.offsetWidth + 1, height: brief.offsetHeight + 1, loss, apply };
}

/** @param {Element} drawing */
function choose(drawing) {
  for (const other of drawing.parentElement?.children ?? []) other.classList.toggle("chosen", other === drawing);
}

/**
 * Each drawing whole, and cropped to its tree.
 * @param {Element} heap
 * @returns {Way[]}
 */
function waysOfHeap(heap) {
  const drawings = [...heap.children].filter((svg) => svg instanceof SVGSVGElement);
  const brief = heap.querySelector(".brief");
  // Of several heaps, those at work give up the least.
  const weight = brief ? 1 : 1.5;
  /** @type {Way[]} */
  const ways = drawings.flatMap((svg, nth) => {
    const whole = [0, 0, ...["width", "height"].map((side) => Number(svg.getAttribute(side)))];
    const core = (svg.dataset.core ?? "").split(" ").map(Number);
    const loss = nth / 10 + (svg.matches(".folded") ? LOSS.hidden : 0) + (svg.matches(".short") ? 1.9 : 0);
    return [whole, core].map(([left, top, width, height], cropped) => ({
      width,
      height,
      loss: weight * (loss + 2 * cropped),
      apply(scale) {
        choose(svg);
        svg.classList.toggle("cropped", cropped > 0);
        svg.setAttribute("viewBox", `${left} ${top} ${width} ${height}`);
        // The notes of a drawing are as small as text may be, so they do not shrink with it.
        svg.style.cssText = `--width:${width * scale}px;--height:${height * scale}px;--notes:${SMALLEST_TEXT / Math.min(1, scale)}px`;
      },
    }));
  });
  return brief instanceof HTMLElement ? [...ways, wayOfBrief(heap, brief)] : ways;
}

/**
 * As it is written, wrapped, in smaller type, or as a few lines that scroll.
 * @param {HTMLElement} text
 * @param {number} room The window's width.
 * @returns {Way[]}
 */
function waysOfText(text, room) {
  // A listing keeps one size whichever function it shows, so that the picture beside it stays put.
  const { columns = 0, rows = 0 } = text.dataset;
  /** @type {(size: number, loss: number, wrap?: number) => Way} */
  const way = (size, loss, wrap) => {
    const least = `--columns:${columns};--rows:${size === TEXT_SIZE ? rows : 0}`;
    /** @param {number} scale */
    const apply = (scale) => {
      text.style.cssText = `--size:${size * scale}px;${least};${wrap ? `--wrap:pre-wrap;--width:${wrap * scale}px` : ""}`;
    };
    apply(1);
    return { width: text.offsetWidth + 1, height: text.offsetHeight + 1, loss, least: Math.max(SMALLEST_SCALE, SMALLEST_TEXT / size), apply };
  };
  const written = way(TEXT_SIZE, 0);
  const ways = [written];
  const isSlide = text.matches(".slide");
  if (text.matches(".prose") && written.width * (isSlide ? 1.3 : 1) > room) {
    ways.unshift(way(isSlide ? 19 : TEXT_SIZE, isSlide ? -1 : 0.5, room - 2));
  }
  const small = way(SMALLEST_TEXT, 1, text.matches(".prose") && written.width > room ? room - 2 : undefined);
  const [width, height] = [Math.min(small.width, room), Math.min(small.height, SHORTEST_TEXT)];
  /** @param {number} scale */
  const scroll = (scale) => {
    small.apply(Math.max(1, scale));
    text.style.setProperty("--width", `${width * scale}px`);
    text.style.setProperty("--most", `${height * scale}px`);
  };
  if (text.matches(".optional")) return [written, { width: -GAP, height: -GAP, loss: 1, apply: () => (text.style.cssText = "--shown:none") }];
  return isSlide ? [...ways, small, way(TEXT_SIZE, 2, room - 2)] : [...ways, small, { width, height, loss: 3, apply: scroll }];
}

/**
 * The size of these in rows of so many.
 * @param {Way[]} ways
 * @param {number} columns
 */
function packed(ways, columns) {
  let [width, height] = [0, -GAP];
  for (let first = 0; first < ways.length; first += columns) {
    const row = ways.slice(first, first + columns);
    width = Math.max(width, row.reduce((sum, way) => sum + way.width + GAP, -GAP));
    height += Math.max(...row.map((way) => way.height)) + GAP;
  }
  return [width, height];
}

/**
 * Takes the arrangement that loses least among those that fit, or else the one that comes nearest.
 * @param {HTMLElement} figure
 */
function fit(figure) {
  figure.style.overflow = "hidden";
  const room = [figure.clientWidth - 2, figure.clientHeight - 2];
  figure.style.overflow = "";
  const parts = [...figure.children].filter((part) => part instanceof HTMLElement && !part.matches(".break"));
  // A frame that is hidden has no size yet, and is fitted when it gets one.
  if (room[0] <= 0 || parts.length === 0) return;
  const waysOf = parts.map((part) => (part.matches(".heap") ? waysOfHeap(part) : waysOfText(/** @type {HTMLElement} */ (part), room[0])));
  const combinations = waysOf.reduce((all, ways) => all.flatMap((some) => ways.map((way) => [...some, way])), /** @type {Way[][]} */ ([[]]));
  const largest = LARGEST_SCALE[figure.querySelector(".slide") ? "slide" : "drawing"];
  let best = { ways: combinations[0], columns: 1, scale: 0, loss: Infinity, isOverfull: true };
  for (const ways of combinations) {
    for (let columns = parts.length; columns > 0; columns--) {
      const [width, height] = packed(ways, columns);
      const scale = Math.min(largest, room[0] / width, room[1] / height);
      const isOverfull = ways.some((way) => scale < (way.least ?? SMALLEST_SCALE));
      const loss = ways.reduce((sum, way) => sum + way.loss, isOverfull ? 1000 : 0) + (scale < 1 ? 1000 - 100 * scale : -scale / 100);
      if (loss < best.loss) best = { ways, columns, scale, loss, isOverfull };
    }
  }
  const { isOverfull } = best;
  // A slide that must scroll anyway keeps its large type.
  if (isOverfull && figure.querySelector(".slide")) best = { ...best, ways: combinations[0], scale: Math.min(1.6, room[0] / combinations[0][0].width) };
  for (const rule of figure.querySelectorAll(":scope > .break")) rule.remove();
  best.ways.forEach((way, nth) => {
    way.apply(isOverfull ? Math.max(1, best.scale) : best.scale);
    if (nth > 0 && nth % best.columns === 0) parts[nth].before(Object.assign(document.createElement("div"), { className: "break" }));
  });
  figure.classList.toggle("overfull", isOverfull);
  for (const box of [figure, ...figure.querySelectorAll(".text")]) centre(box);
}

/**
 * Scrolls to what is lit, and lets the keyboard reach a box that scrolls.
 * @param {Element} box
 */
function centre(box) {
  const scrolls = box.scrollWidth > box.clientWidth + 1 || box.scrollHeight > box.clientHeight + 1;
  if (scrolls) box.setAttribute("tabindex", "0");
  else box.removeAttribute("tabindex");
  const lit = scrolls ? [...box.querySelectorAll(box.matches(".text") ? "mark" : ".chosen .lit")] : [];
  if (lit.length === 0) return;
  const [frame, boxes] = [box.getBoundingClientRect(), lit.map((element) => element.getBoundingClientRect())];
  /** @type {(low: "left" | "top", high: "right" | "bottom") => number} */
  const offset = (low, high) => (Math.min(...boxes.map((it) => it[low])) + Math.max(...boxes.map((it) => it[high])) - frame[low] - frame[high]) / 2;
  box.scrollBy(box.matches(".text") ? 0 : offset("left", "right"), offset("top", "bottom"));
}
