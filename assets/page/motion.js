// Moves the keys from one picture to the next, by the rules of src/scene/motion/. It knows nothing of
// steps: keys are matched by identity, so a step back is the same two pictures the other way round.

/**
 * Where a key stands, in the window's pixels.
 * @typedef {object} Stand
 * @property {string} key
 * @property {SVGGElement} shape
 * @property {SVGSVGElement} svg
 * @property {number} heap
 * @property {string} seat
 * @property {string} [side] Which of two subtrees it is in, if they have just changed places.
 * @property {DOMRect} box
 */

/** More keys than this come or go only when the view changes, and those do not travel. One key is drawn twice. */
const MOST_STRANGERS = 2;
/** How far from its place a key appears, and how far it goes before it is gone, in pixels. */
const RUN_UP = 56;
/** What two subtrees keep between them as they pass, in pixels, and how far they may shrink for want of room. */
const [CLEARANCE, SMALLEST_PASSING] = [14, 0.45];

/**
 * @param {Element} slide
 * @returns {Stand[]}
 */
function poseOf(slide) {
  return [...slide.querySelectorAll(".heap")].flatMap((part, heap) => {
    const svg = part.querySelector(".chosen");
    if (!(svg instanceof SVGSVGElement)) return [];
    // Arrivals are counted across the user's heaps, but afresh in each exhibit.
    const family = part.matches(".exhibit") ? heap : "";
    const shapes = [...svg.querySelectorAll("g")].filter((shape) => shape.dataset.key);
    const stands = shapes.map((shape) => {
      const { key, seat = "", side } = shape.dataset;
      return { key: `${family}${key}`, shape, svg, heap, seat, side, box: shape.getBoundingClientRect() };
    });
    return stands.filter(({ box }) => box.width > 0);
  });
}

/** @param {SVGSVGElement} svg */
const scaleOf = (svg) => svg.getScreenCTM()?.a ?? 1;

/** @type {(from: DOMRect, to: DOMRect) => [number, number]} */
const offsetOf = (from, to) => [(from.left + from.right - to.left - to.right) / 2, (from.top + from.bottom - to.top - to.bottom) / 2];

/**
 * What moves one shape. It is given the share of the way that is left.
 * @typedef {(left: number) => void} Mover
 */

/**
 * A key that flies to another seat keeps to its left, so two that change places pass each other.
 * @param {Stand} stand
 * @param {[number, number]} offset
 * @returns {Mover}
 */
function fly({ key, shape, svg, box }, [x, y]) {
  const [scale, length] = [scaleOf(svg), Math.hypot(x, y)];
  const breadth = (Math.abs(y) * box.width + Math.abs(x) * box.height) / length;
  if (key.includes("a")) shape.parentNode?.append(shape);
  // In an array it must also clear the cells between, and pass over their indices.
  const lane = breadth / (key.includes("a") ? 1 : 2) + 3;
  return (left) => {
    const aside = (lane * Math.sin(Math.PI * left)) / length;
    shape.style.translate = left ? `${(x * left - y * aside) / scale}px ${(y * left + x * aside) / scale}px` : "";
  };
}

/**
 * How far a node that glides is from its place, and its size, given the share of the way that is left.
 * @typedef {(left: number) => [number, number, number]} Course
 */

/**
 * The courses of two subtrees that change sides. The deeper one goes down, passes under the other and comes
 * up again. Both first shrink towards their roots, if they need to in order to keep clear and in view.
 * @param {[Stand, Stand][]} trips Each node that glides, before and after.
 * @param {number} end Which of the two pictures names the sides.
 * @param {Mover[]} movers Gets one for each text that has to make way.
 * @returns {Map<Stand, Course>}
 */
function passing(trips, end, movers) {
  const subtrees = ["0", "1"].map((side) => trips.filter((trip) => trip[end].side === side).sort((a, b) => a[1].box.y - b[1].box.y));
  if (subtrees.some((subtree) => subtree.length === 0)) return new Map();
  /** @type {(subtree: [Stand, Stand][]) => number} */
  const heightOf = (subtree) => subtree[subtree.length - 1][1].box.bottom - subtree[0][1].box.top + CLEARANCE;
  const [upper, lower] = subtrees.sort((a, b) => heightOf(a) - heightOf(b));
  const apart = [0, 1].map((nth) => offsetOf(lower[0][nth].box, upper[0][nth].box));
  if (apart[0][0] * apart[1][0] >= 0 || apart.some(([, down]) => Math.abs(down) > CLEARANCE)) return new Map();

  /** @type {(subtree: [Stand, Stand][], nth: number, way: number) => number} */
  const reach = (subtree, nth, way) => Math.max(...subtree.map((trip) => way * offsetOf(trip[nth].box, subtree[0][nth].box)[0] + trip[nth].box.width / 2));
  const sideBySide = apart.map(([across], nth) => Math.abs(across) / (reach(upper, nth, Math.sign(across)) + reach(lower, nth, -Math.sign(across))));
  const [, { svg, box }] = upper[0];
  const figure = svg.closest("figure") ?? svg;
  const room = figure.getBoundingClientRect().bottom - box.top;
  const size = Math.min(1, ...sideBySide, Math.max(SMALLEST_PASSING, room / (heightOf(upper) + heightOf(lower))));
  /** @type {(share: number, from: number, to: number) => number} */
  const within = (share, from, to) => Math.min(1, Math.max(0, (share - from) / (to - from)));
  for (const text of figure.querySelectorAll(".chosen .under, .brief")) {
    const { top, left: start } = text.getBoundingClientRect();
    const isReached = top < box.top + size * (heightOf(upper) + heightOf(lower)) && start < svg.getBoundingClientRect().right;
    if (!isReached || !(text instanceof SVGElement || text instanceof HTMLElement)) continue;
    movers.push((left) => (text.style.opacity = left ? String(1 - within(Math.min(left, 1 - left), 0, 0.15)) : ""));
  }
  const shrinking = size < 1 ? 0.08 : 1e-6;
  /** @type {(subtree: [Stand, Stand][], depth: number) => [Stand, Course][]} */
  const courses = (subtree, depth) =>
    subtree.map((trip) => [trip[1], (left) => {
      const [fromEnd, across] = [Math.min(left, 1 - left), within(left, 0.27, 0.73)];
      const scale = 1 - (1 - size) * within(fromEnd, 0, shrinking);
      const [own, root] = [trip, subtree[0]].map(([from, to]) => offsetOf(from.box, to.box).map((part) => part * across));
      const [x, y] = offsetOf(subtree[0][1].box, trip[1].box).map((part, axis) => own[axis] + (1 - scale) * (part + root[axis] - own[axis]));
      return [x, y + depth * within(fromEnd, shrinking, 0.27), scale];
    }]);
  return new Map([...courses(upper, 0), ...courses(lower, size * heightOf(upper))]);
}

/**
 * @param {SVGGElement} shape
 * @param {number} scale That of its drawing.
 * @param {Course} course
 * @returns {Mover}
 */
function glide(shape, scale, course) {
  return (left) => {
    const [x, y, size] = course(left);
    shape.style.translate = left ? `${x / scale}px ${y / scale}px` : "";
    shape.style.scale = size < 1 ? String(size) : "";
  };
}

/**
 * The edges and tags of the nodes that glide go with them. The tag of a shrunken node is hidden.
 * @param {SVGSVGElement} svg
 * @param {Map<string, Course>} courses By seat.
 * @returns {Mover[]}
 */
function follow(svg, courses) {
  const scale = scaleOf(svg);
  /** @type {Mover[]} */
  const movers = [];
  for (const group of svg.querySelectorAll("g")) {
    const [tag, line] = [courses.get(group.dataset.tag ?? ""), group.firstElementChild];
    if (tag) movers.push(glide(group, scale, tag), (left) => (group.style.opacity = tag(left)[2] < 1 ? "0" : ""));
    for (const [nth, seat] of (group.dataset.ends?.split(" ") ?? []).entries()) {
      const course = courses.get(seat);
      if (!course) continue;
      for (const [axis, name] of [`x${nth + 1}`, `y${nth + 1}`].entries()) {
        const rest = Number(line?.getAttribute(name));
        movers.push((left) => line?.setAttribute(name, String(rest + course(left)[axis] / scale)));
      }
    }
  }
  return movers;
}

/**
 * A copy of a key that has left, which rises and fades.
 * @param {Stand} from
 * @param {SVGSVGElement} svg
 * @returns {Mover}
 */
function leave(from, svg) {
  const shape = document.createElementNS(svg.namespaceURI, "g");
  shape.append(...[...from.shape.children].map((part) => part.cloneNode(true)));
  svg.append(shape);
  const [[x, y], scale] = [offsetOf(from.box, shape.getBoundingClientRect()), scaleOf(svg)];
  return (left) => {
    shape.setAttribute("style", `opacity:${left};translate:${(x + RUN_UP * (1 - left)) / scale}px ${(y - (RUN_UP / 4) * (1 - left)) / scale}px`);
    if (!left) shape.remove();
  };
}

/**
 * @param {Stand[]} earlier
 * @param {Stand[]} later
 */
function moversBetween(earlier, later) {
  const gone = new Set(earlier);
  /** @type {Mover[]} */
  const movers = [];
  /** @type {Map<Stand, Course>} */
  const courses = new Map();
  /** @type {[Stand, Stand][]} */
  const trips = [];
  /** @type {(to: Stand, offset: [number, number], isGliding: boolean) => void} */
  const move = (to, [x, y], isGliding) => {
    if (isGliding) courses.set(to, (left) => [x * left, y * left, 1]);
    else movers.push(fly(to, [x, y]));
  };
  const come = later.filter((to) => {
    const twins = [...gone].filter(({ key }) => key === to.key);
    const from = twins.find(({ seat }) => seat === to.seat) ?? twins[0];
    if (!from) return true;
    gone.delete(from);
    const offset = offsetOf(from.box, to.box);
    const isGliding = from.heap === to.heap ? from.seat === to.seat : to.svg.closest(".linked") !== null;
    if (isGliding) trips.push([from, to]);
    // A heavier outline shifts a box by less than this.
    if (Math.hypot(...offset) > 1.5) move(to, offset, isGliding);
    return false;
  });
  for (const to of come.length <= MOST_STRANGERS ? come : []) {
    move(to, [RUN_UP, 0], to.svg.closest(".linked") !== null);
    movers.push((left) => (to.shape.style.opacity = left ? String(1 - left) : ""));
  }
  for (const from of gone.size <= MOST_STRANGERS ? gone : []) {
    const svg = later.find(({ heap }) => heap === from.heap)?.svg;
    if (svg) movers.push(leave(from, svg));
  }
  // After a step back, it is the picture before that names the two subtrees.
  for (const [to, course] of [...passing(trips, 0, movers), ...passing(trips, 1, movers)]) courses.set(to, course);
  for (const [{ shape, svg }, course] of courses) movers.push(glide(shape, scaleOf(svg), course));
  for (const svg of new Set([...courses.keys()].map((stand) => stand.svg))) {
    const nodes = [...courses].filter(([stand]) => stand.svg === svg && stand.key.includes("t"));
    movers.push(...follow(svg, new Map(nodes.map(([{ seat }, course]) => [seat, course]))));
  }
  return movers;
}

class Motion {
  /** @type {Mover[]} */
  movers = [];
  request = 0;

  /** Puts every key in its place. */
  land() {
    cancelAnimationFrame(this.request);
    for (const mover of this.movers.splice(0)) mover(0);
  }

  /**
   * @param {Stand[]} earlier
   * @param {Element} slide
   * @param {number} milliseconds
   */
  start(earlier, slide, milliseconds) {
    this.movers = moversBetween(earlier, poseOf(slide));
    const departure = performance.now();
    const draw = () => {
      const time = (performance.now() - departure) / milliseconds;
      if (time >= 1 || this.movers.length === 0) return this.land();
      for (const mover of this.movers) mover(1 - time * time * (3 - 2 * time));
      this.request = requestAnimationFrame(draw);
    };
    draw();
  }
}
