"use strict";

/**
 * A question with the reply to every answer. src/export/asked.rs says what each part is.
 * @typedef {object} Asked
 * @property {Record<string, number>} answers
 * @property {["right" | "wrong" | "neutral", string][]} replies
 * @property {Record<string, string[]>} names
 * @property {string[]} words
 * @property {boolean} pairs
 * @property {string} hint
 * @property {number | null} step
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
function one(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

const slides = [...document.querySelectorAll("section")];
const [slider, typed] = ["#slider", "#typed"].map((id) => one(id, HTMLInputElement));
const [back, next, spoken, feedback, form, words] = ["#back", "#next", "#spoken", "#feedback", "#answer", "#words"].map(
  (id) => one(id, HTMLElement),
);
/** A figure grows to fill the window, up to this. It never shrinks, so its text stays readable. */
const LARGEST_SCALE = 1.8;

let current = 0;
/** @type {Asked | null} */
let asked = null;
/** @type {string | null} The first node of a swap. */
let picked = null;
/** @type {Map<number, boolean>} For each question, whether the first answer given was right. */
const firstTries = new Map();

/** @param {Element} slide */
const stepOf = (slide) => Number(slide.id.split("-")[1]);

/** @param {Element[]} elements */
function bounds(elements) {
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  const [right, bottom] = [Math.max(...boxes.map((box) => box.right)), Math.max(...boxes.map((box) => box.bottom))];
  return new DOMRect(left, top, right - left, bottom - top);
}

/** Picks each heap's drawing for this window, and scrolls to the nodes that are lit. */
function fit() {
  const figure = one("figure", HTMLElement, slides[current]);
  const heaps = [...figure.querySelectorAll(".heap")];
  const aside = figure.querySelector("aside")?.offsetWidth ?? 0;
  const beside = aside < figure.clientWidth / 2 ? aside + 20 * Math.sign(aside) : 0;
  const shared = (figure.clientWidth - beside) / heaps.length - 4;
  const room = shared < 280 ? figure.clientWidth : shared;
  for (const heap of heaps) {
    const drawings = [...heap.querySelectorAll("svg")];
    const whole = drawings.filter((svg) => !svg.classList.contains("folded"));
    /** @param {SVGSVGElement} svg */
    const size = (svg) => svg.viewBox.baseVal;
    const fitting = whole.filter((svg) => size(svg).width <= room);
    // In a wide window the whole tree scrolls. In a narrow one that would part the lit nodes.
    const scrolls = whole.filter((svg) => size(svg).width <= 2 * room && room > 700).at(-1);
    const chosen =
      fitting.find((svg) => size(svg).height <= figure.clientHeight) ??
      fitting.at(-1) ??
      scrolls ??
      drawings.find((svg) => size(svg).width <= room) ??
      drawings[drawings.length - 1];
    for (const svg of drawings) svg.classList.toggle("chosen", svg === chosen);
    const scale = Math.min(LARGEST_SCALE, room / size(chosen).width, (figure.clientHeight - 4) / size(chosen).height);
    chosen.style.setProperty("--width", `${Math.max(1, scale) * size(chosen).width}px`);
  }
  const lit = [...figure.querySelectorAll(".chosen .lit")];
  if (lit.length === 0) return;
  const [action, frame] = [bounds(lit), figure.getBoundingClientRect()];
  figure.scrollLeft += action.left + action.width / 2 - (frame.left + frame.width / 2);
  if (action.top < frame.top || action.bottom > frame.bottom) {
    figure.scrollTop += action.top + action.height / 2 - (frame.top + frame.height / 2);
  }
}

/**
 * @param {string} text
 * @param {string} tone
 */
function say(text, tone = "neutral") {
  feedback.textContent = spoken.textContent = text;
  feedback.className = tone;
  fit();
}

/** @param {string | null} node */
function pick(node) {
  picked = node;
  for (const shape of slides[current].querySelectorAll("[data-node]")) {
    shape.classList.toggle("picked", shape.getAttribute("data-node") === node);
  }
}

/**
 * @param {number} wanted
 * @param {string} reply What a right answer on the way here was told.
 */
function show(wanted, reply = "") {
  const nth = Math.max(0, Math.min(slides.length - 1, wanted));
  const [slide, focused, isForward] = [slides[nth], document.activeElement, nth > current];
  pick(null);
  document.body.classList.remove("forward");
  slides[current].classList.remove("shown");
  slide.classList.add("shown");
  slide.classList.toggle("answered", reply !== "");
  current = nth;
  asked = JSON.parse(slide.dataset.asked ?? "null");
  form.hidden = !asked;
  typed.value = "";
  words.replaceChildren(...[...(asked?.words ?? []), ...(asked?.hint ? ["hint"] : [])].map(button));

  const place = one("a", HTMLElement, slide);
  slider.value = String(nth + 1);
  slider.setAttribute("aria-valuetext", place.innerText);
  // Not `disabled`, which would take the keyboard focus away.
  back.setAttribute("aria-disabled", String(nth === 0));
  next.setAttribute("aria-disabled", String(nth === slides.length - 1));
  next.textContent = asked ? "Show" : "Next";
  if (focused && focused.getClientRects().length === 0) place.focus({ preventScroll: true });

  say(reply, "right");
  document.body.classList.toggle("forward", isForward);
  const news = `.banner, .caption:not(.same), figure:not(.same) pre, ${reply ? "" : ".narration,"} .question, .output:not(.same)`;
  spoken.textContent = [reply, ...[...slide.querySelectorAll(news)].map((part) => part.textContent)].join(" ").trim();
}

/**
 * @param {number} wanted
 * @param {string} [reply]
 */
function go(wanted, reply) {
  show(wanted, reply);
  history.replaceState(null, "", `#${slides[current].id}`);
}

/** @param {string} word */
function button(word) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: word });
  button.addEventListener("click", () => answer(word));
  return button;
}

/** @param {string} key A word, a node's number, or two of those in order. */
function answer(key) {
  if (!asked) return;
  pick(null);
  if (key === "hint" && asked.hint) return say(asked.hint);
  if (!Object.hasOwn(asked.answers, key)) return say(`That is no answer here. Try a node, or ${asked.words.join(" or ")}.`);
  const [tone, text] = asked.replies[asked.answers[key]];
  if (tone !== "neutral" && !firstTries.has(current)) firstTries.set(current, tone === "right");
  if (tone !== "right") return say(text, tone);
  const { step } = asked;
  if (step !== null) return go(slides.findIndex((slide) => stepOf(slide) >= step), text);
  const moves = [...slides.keys()].filter((nth) => stepOf(slides[nth]) === stepOf(slides[current])).slice(0, -1);
  const score = ` Finished: ${moves.filter((nth) => firstTries.get(nth)).length} of ${moves.length} right first time.`;
  go(current + 1, current === moves.at(-1) ? text + score : text);
}

/** @param {string[]} nodes */
const keyOf = (nodes) => nodes.map(Number).sort((a, b) => a - b).join(" ");

/** @param {EventTarget | null} target */
function choose(target) {
  const node = target instanceof Element && target.closest("[data-node]")?.getAttribute("data-node");
  if (!asked || !node) return;
  if (!asked.pairs) return answer(node);
  if (picked && picked !== node) return answer(keyOf([picked, node]));
  pick(picked ? null : node);
  say(picked ? `Swap ${asked.names[node][0]} with which node?` : "");
}

/** @param {string} text */
function answerTyped(text) {
  if (!asked || !text) return;
  const { names } = asked;
  /** @param {string} name */
  const named = (name) => Object.keys(names).filter((node) => names[node].includes(name));
  const parts = named(text).length > 0 ? [text] : text.split(/[\s,]+/);
  const [unknown, shared] = [parts.find((part) => named(part).length === 0), parts.find((part) => named(part).length > 1)];
  typed.value = "";
  if (unknown !== undefined) return answer(/^[a-z]+$/i.test(text) ? text.toLowerCase() : "");
  if (shared !== undefined) return say(`Several nodes are called ${shared}. Click the one that you mean.`);
  answer(keyOf(parts.flatMap(named)));
}

function followLink() {
  const id = location.hash.slice(1);
  const exact = slides.findIndex((slide) => slide.id === id);
  if (exact >= 0 || !id) return show(exact);
  const step = Number(/^step-(\d+)/.exec(id)?.[1] ?? 0);
  const later = slides.findIndex((slide) => stepOf(slide) >= step);
  show(later < 0 ? slides.length : later);
  say(`This page has no ${step ? `step ${step}` : "such step"}, so here is step ${stepOf(slides[current])}.`, "wrong");
}

/** @type {Record<string, number>} */
const MOVES = { " ": 1, ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity, End: Infinity };

document.addEventListener("keydown", (event) => {
  const isEditing = event.target === typed && typed.value !== "" && !event.key.startsWith("Page");
  if (event.altKey || event.ctrlKey || event.metaKey || isEditing) return;
  if (event.key in MOVES) {
    event.preventDefault();
    go(current + MOVES[event.key]);
  } else if (event.key === "Enter") {
    choose(event.target);
  } else if (asked && event.key.length === 1) {
    typed.focus();
  }
});
// A button would take the same Space again when it is let go.
document.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
one("main", HTMLElement).addEventListener("click", (event) => choose(event.target));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  answerTyped(typed.value.trim());
});
back.addEventListener("click", () => go(current - 1));
next.addEventListener("click", () => go(current + 1));
slider.addEventListener("input", () => go(slider.valueAsNumber - 1));
addEventListener("hashchange", followLink);
addEventListener("resize", fit);

one("footer", HTMLElement).hidden = false;
document.body.classList.add("stepping");
followLink();
