// What both pages are to the user: one step on view, the controls under it, and the keys. A source
// supplies the steps, from the engine or from a recording.

/**
 * @typedef {object} Source
 * @property {(steps: 1 | -1) => void} step
 * @property {(place: number) => void} seek
 * @property {(text: string) => void} enter
 * @property {(seat: string) => void} pick
 * @property {(nth: number) => void} choose One of the words on offer.
 * @property {(event: KeyboardEvent) => boolean} press False for a key that means nothing to it.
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

/**
 * @param {string} label
 * @param {(event: MouseEvent) => void} act
 */
function button(label, act) {
  const made = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  made.addEventListener("click", act);
  return made;
}

/**
 * Stands in for a form's submit event, which a frame without `allow-forms` never gets.
 * @param {HTMLInputElement} field
 * @param {() => void} act
 */
function onEnter(field, act) {
  field.addEventListener("keydown", (event) => {
    // An Enter that only confirms an input method's text is not meant.
    if (event.key !== "Enter" || event.isComposing || event.keyCode === 229) return;
    event.preventDefault();
    if (!event.repeat) act();
  });
}

/** A button or a node that kept the focus after a click would take the next Space for another. */
function dropFocus() {
  const focused = document.activeElement;
  if ((focused instanceof HTMLElement || focused instanceof SVGElement) && focused.matches("footer button, [role=button]")) focused.blur();
}

const CONTROLS = `<footer>
  <form id="answer">
    <input id="typed" aria-label="Your answer" placeholder="Answer" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false" enterkeyhint="go">
    <span id="words"></span>
  </form>
  <nav aria-label="Steps">
    <button id="back" type="button">Back</button>
    <input id="slider" type="range" min="0" aria-label="Step">
    <button id="next" type="button">Next</button>
  </nav>
  <p id="spoken" role="status"></p>
</footer>`;

/** @type {Record<string, number>} */
const MOVES = { " ": 1, ArrowRight: 1, ArrowDown: 1, PageDown: 1, ArrowLeft: -1, ArrowUp: -1, PageUp: -1, Home: -Infinity, End: Infinity };

/** A click this near a node's middle is on it, so that each is a target of 44 pixels. */
const REACH = 26;

/** Under these heights, upright and on its side, a phone with a field in use is taken to have its keyboard up. */
const CRAMPED = { upright: 440, sideways: 260 };

/**
 * Whether the control that has the focus needs this key for itself. None needs a clicker's.
 * @param {KeyboardEvent} event
 */
function isForControl({ target, key }) {
  if (!(target instanceof Element)) return false;
  if (target.closest("dialog")) return true;
  if (key.startsWith("Page")) return false;
  if (key === "Tab") return !target.matches("#typed");
  if (key === " ") return target.matches("button, select, [role=button], [contenteditable], input:not(#typed, #slider)");
  if (key === "Enter") return !target.matches("body, #slider, figure, .text");
  if (target.matches("#slider, figure, .text")) return /^(Arrow|Home|End)/.test(key);
  return target.matches("select, [contenteditable], input:not(#typed)");
}

class Player {
  /** @type {HTMLElement | null} */
  slide = null;
  isAsked = false;
  /** Where the picture was last clicked. */
  clicked = [0, 0];
  motion = new Motion();
  dialog = one("dialog", HTMLDialogElement);
  feedback = Object.assign(document.createElement("p"), { id: "feedback" });

  /** @param {Source} source */
  constructor(source) {
    this.source = source;
    document.getElementById("unscripted")?.remove();
    one("main", HTMLElement).insertAdjacentHTML("afterend", CONTROLS);
    document.body.classList.add("stepping");
    this.form = one("#answer", HTMLFormElement);
    this.typed = one("#typed", HTMLInputElement);
    this.slider = one("#slider", HTMLInputElement);
    this.back = one("#back", HTMLElement);
    this.next = one("#next", HTMLElement);
    this.listen();
  }

  listen() {
    const { source, typed } = this;
    const main = one("main", HTMLElement);
    this.back.addEventListener("click", () => source.step(-1));
    // The second click of a double one would land on Show, and give a question away.
    this.next.addEventListener("click", ({ detail }) => (detail > 1 && this.isAsked) || source.step(1));
    this.slider.addEventListener("input", () => source.seek(this.slider.valueAsNumber));
    onEnter(typed, () => source.enter(typed.value));
    document.addEventListener("click", ({ detail }) => detail > 0 && dropFocus(), { capture: true });
    main.addEventListener("click", (event) => this.click(event));
    document.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (event.isComposing || event.keyCode === 229 || event.metaKey || event.defaultPrevented) return;
      if (this.wouldReveal(event)) return event.preventDefault();
      const seat = target instanceof SVGElement && [" ", "Enter"].includes(key) && target.dataset.seat;
      if (seat) source.pick(seat);
      if (seat || this.scrollSlide(key) || (!isForControl(event) && source.press(event))) return event.preventDefault();
      if (key.length === 1 && !event.ctrlKey && !isForControl(event) && !this.form.hidden) typed.focus();
    });
    one("#close", HTMLElement).addEventListener("click", () => this.closeDialog());
    this.dialog.addEventListener("click", ({ target }) => target === this.dialog && this.closeDialog());
    this.dialog.addEventListener("cancel", () => this.closeDialog());
    this.dialog.addEventListener("keydown", (event) => this.workList(event));
    // An embedded page gets the keyboard by a click, and never takes it.
    addEventListener("pointerdown", () => window.focus());
    // Paper gets the whole of a drawing that the window has cropped.
    addEventListener("beforeprint", () => {
      for (const svg of main.querySelectorAll(".cropped")) svg.setAttribute("viewBox", `0 0 ${svg.getAttribute("width")} ${svg.getAttribute("height")}`);
    });
    addEventListener("afterprint", () => this.refit());
    new ResizeObserver(() => this.refit()).observe(main);
    for (const change of ["resize", "scroll"]) visualViewport?.addEventListener(change, () => this.avoidKeyboard());
  }

  /** Safari lays its keyboard over the page, so the page is made to fill only what is left in view. */
  avoidKeyboard() {
    if (!visualViewport || visualViewport.scale > 1.01) return;
    const [{ width, height, offsetTop }, { classList, style }] = [visualViewport, document.body];
    const isCovered = height < innerHeight - 1 || offsetTop > 0;
    style.cssText = isCovered ? `--in-view:${height}px;--scrolled:${offsetTop}px` : "";
    // A press on a button takes the focus from the field, and the button must not move under the finger.
    const isTyping = classList.contains("typing") || document.activeElement?.matches("footer input:not(#slider)") === true;
    const isShort = height < CRAMPED[width < 544 ? "upright" : "sideways"];
    classList.toggle("typing", isTyping && isShort && matchMedia("(pointer: coarse)").matches);
  }

  showDialog() {
    this.dialog.showModal();
    this.dialog.scrollTop = 0;
    document.activeElement?.scrollIntoView({ block: "nearest" });
  }

  /**
   * Chromium gives the field its focus back, but after a click in the dialog not its caret, and it drops the
   * keys that are typed without one. The `close` event comes a frame too late to mend that.
   */
  closeDialog() {
    this.dialog.close();
    if (document.activeElement !== this.typed) return;
    this.typed.blur();
    this.typed.focus();
  }

  /**
   * A clicker's keys move through a list in the dialog, and pick from it.
   * @param {KeyboardEvent} event
   */
  workList(event) {
    const entries = [...this.dialog.querySelectorAll("button.entry")].filter((entry) => entry instanceof HTMLElement);
    const at = entries.findIndex((entry) => entry === document.activeElement);
    const move = MOVES[event.key];
    if (entries.length === 0) return;
    if (["F5", ".", "b"].includes(event.key) && at >= 0) entries[at].click();
    else if (move && event.key !== " ") entries[Math.max(0, Math.min(entries.length - 1, at + move))].focus();
    else return;
    event.preventDefault();
  }

  /**
   * Whether a key would show the answer by accident, as a space before it or a key held down would.
   * @param {KeyboardEvent} event
   */
  wouldReveal(event) {
    const { key, target, repeat } = event;
    const isStep = target === this.next || !isForControl(event);
    if (!this.isAsked || !isStep || (target === this.typed && this.typed.value !== "")) return false;
    return repeat ? [" ", "Enter", "ArrowRight", "ArrowDown", "PageDown"].includes(key) : key === " " && !document.body.matches(".presenting");
  }

  /**
   * A clicker goes through a long slide before it goes on. False if it did not.
   * @param {string} key
   */
  scrollSlide(key) {
    const figure = this.slide?.querySelector(".overfull:has(.slide)");
    if (!figure || key !== "PageDown" || figure.scrollTop + figure.clientHeight + 1 >= figure.scrollHeight) return false;
    figure.scrollBy(0, 0.8 * figure.clientHeight);
    return true;
  }

  /** @param {MouseEvent} event */
  click({ clientX, clientY, detail, target }) {
    // The second click of a double one would answer the next question. Quick taps on two nodes are counted as one too.
    const isDouble = detail > 1 && Math.hypot(clientX - this.clicked[0], clientY - this.clicked[1]) < REACH / 2;
    this.clicked = [clientX, clientY];
    if (isDouble || !(target instanceof Element) || !target.closest("figure")) return;
    const nodes = [...(this.slide?.querySelectorAll(".chosen [role=button]") ?? [])];
    const distances = nodes.map((node) => {
      const { x, y, width, height } = node.getBoundingClientRect();
      return node.contains(target) ? 0 : Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    });
    const nearest = Math.min(REACH, ...distances);
    const seat = nodes[distances.indexOf(nearest)]?.getAttribute("data-seat");
    if (seat) this.source.pick(seat);
  }

  refit() {
    this.motion.land();
    const { slide } = this;
    if (!slide) return;
    fit(one("figure", HTMLElement, slide));
    // In a window too short for the whole step, the words under the picture come first.
    const words = slide.querySelector(".question:not(:empty)") ?? slide.querySelector("#feedback:not(:empty), #feedback:empty + .narration");
    if (words) slide.scrollTop += words.getBoundingClientRect().bottom - slide.getBoundingClientRect().bottom;
  }

  /**
   * Runs what changes the page, then fits the picture and lets its keys travel there.
   * @param {() => void} change
   * @param {number} travel In milliseconds, or 0 for a jump.
   */
  update(change, travel = 0) {
    const focused = document.activeElement;
    const moves = travel > 0 && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.motion.land();
    const earlier = this.slide && moves ? poseOf(this.slide) : [];
    change();
    this.refit();
    if (this.slide && earlier.length > 0) this.motion.start(earlier, this.slide, travel);
    if (focused && focused !== document.body && focused.getClientRects().length === 0) this.refocus(focused);
  }

  /** @param {Element} lost It had the focus, and is no longer shown. */
  refocus(lost) {
    const seat = lost.getAttribute("data-seat");
    const node = this.slide?.querySelector(`.chosen [tabindex="0"][data-seat="${seat}"]`);
    const word = lost.matches("button") ? this.form.querySelector("button") : null;
    const heir = [node, word].find((it) => it?.getClientRects().length) ?? this.next;
    if (heir instanceof HTMLElement || heir instanceof SVGElement) heir.focus({ preventScroll: true });
  }

  /** @param {HTMLElement} slide */
  show(slide) {
    this.slide?.classList.remove("shown");
    this.slide = slide;
    slide.classList.add("shown");
    one(".narration", HTMLElement, slide).before(this.feedback);
  }

  /**
   * Stands in place of the narration.
   * @param {(string | Node)[]} words
   * @param {string} tone
   */
  reply(words, tone = "neutral") {
    this.feedback.replaceChildren(...words.filter((word) => word !== ""));
    this.feedback.className = tone;
  }

  /** @param {string | null} seat The first node of a pair, while the second is awaited. */
  hold(seat) {
    for (const shape of this.slide?.querySelectorAll("[role=button]") ?? []) shape.classList.toggle("picked", shape.getAttribute("data-seat") === seat);
  }

  /** @param {string} text For a screen reader. */
  announce(text) {
    one("#spoken", HTMLElement).textContent = text;
  }

  /** @param {string[]} labels */
  offer(labels) {
    const words = one("#words", HTMLElement);
    // Buttons that stay keep the focus.
    if ([...words.children].map((word) => word.textContent).join() === labels.join()) return;
    words.replaceChildren(...labels.map((label, nth) => button(label, ({ detail }) => detail > 1 || this.source.choose(nth))));
  }

  /** @param {{ at: number, last: number, name: string, isAsked: boolean }} place */
  locate({ at, last, name, isAsked }) {
    this.isAsked = isAsked;
    Object.assign(this.slider, { max: last, value: at, ariaValueText: name });
    // Not `disabled`, which would take the keyboard focus away.
    this.back.ariaDisabled = String(at === 0 && !isAsked);
    this.next.ariaDisabled = String(at === last && !isAsked);
    this.next.classList.toggle("primary", at < last && !isAsked);
    this.next.textContent = isAsked ? "Show" : "Next";
  }
}
