// The source of an exported lesson: its steps are in the page, and so is the reply to every answer.

/**
 * src/course/export/asked.rs says what each part is.
 * @typedef {object} Asked
 * @property {string} key
 * @property {string} answerKey
 * @property {Record<string, string>} tokens
 * @property {boolean} heedsOrder
 * @property {Record<string, string>} spellings
 * @property {Record<string, number>} answers
 * @property {number} usual
 * @property {["right" | "wrong" | "neutral", (string | [number, number])[]][]} replies
 * @property {Record<string, string[]>} nodes
 * @property {string[]} words
 * @property {string | null} pairing
 * @property {string} advice
 * @property {string[]} hints
 * @property {number | null} step
 */

/** In milliseconds, as at the terminal's usual speed. */
const TRAVEL = 600;

/** @param {Element} slide */
const stepOf = (slide) => Number(slide.id.split("-")[1]);

/**
 * What the mark of a slide's question is kept under, if it has a question.
 * @param {HTMLElement} slide
 * @returns {string | undefined}
 */
const keyOf = (slide) => JSON.parse(slide.dataset.asked ?? "null")?.key;

/**
 * What a hand-in's code has for an answer, unless that is no whole one.
 * src/lesson/study/hand_in.rs describes the code.
 * @param {Asked} asked
 * @param {string} key
 * @returns {string | undefined}
 */
function tokenOf({ tokens, heedsOrder, pairing }, key) {
  const nodes = key.split(" ").map(Number);
  if (nodes.length < 2 || !(pairing || heedsOrder)) return tokens[key];
  return `k${(heedsOrder ? nodes : nodes.sort((a, b) => a - b)).join("w")}`;
}

/** The token of a question that was shown or never reached. */
const BLANK = "b";

/** @implements {Source} */
class Recording {
  slides = [...document.querySelectorAll("section")];
  keys = this.slides.map(keyOf);
  current = 0;
  /** @type {Asked | null} */
  asked = null;
  /** @type {string | null} The first node of a pair. */
  picked = null;
  hints = 0;
  /** @type {Map<string, boolean>} For each question's key, whether it was answered rightly at once. */
  marks = new Map();
  /** @type {(string | undefined)[]} */
  answerKeys = this.slides.map((slide) => JSON.parse(slide.dataset.asked ?? "null")?.answerKey);
  /** @type {Map<string, string>} The token of each first answer. */
  answers = new Map();
  player = new Player(this);
  site = new Site((state, isFirst) => this.restore(state, isFirst && !this.hasMoved));
  hasMoved = false;
  /** @type {{ from: number, to: number } | null} The latest jump by the contents. A step back from its end returns. */
  jump = null;
  /** What this tab keeps the marks and the place under. */
  storageKey = `lesson ${location.pathname} ${document.title}`;

  constructor() {
    addEventListener("hashchange", () => {
      const from = this.current;
      this.followLink();
      this.leave(from);
    });
    this.listenToContents();
    document.getElementById("hand-in")?.addEventListener("click", () => this.handIn());
    this.followLink();
    // A reload keeps a tab's address, but puts a frame back to the one that it was given.
    this.restore(JSON.parse(readStored("sessionStorage", this.storageKey) ?? "null"), Site.isThere);
  }

  listenToContents() {
    const { player } = this;
    const entries = [...player.dialog.querySelectorAll("button.entry")].filter((entry) => entry instanceof HTMLElement);
    document.getElementById("topics")?.addEventListener("click", () => {
      player.showDialog();
      const inHand = entries.filter((entry) => this.slideOf(Number(entry.dataset.step)) <= this.current).at(-1);
      for (const entry of entries) entry.ariaCurrent = entry === inHand ? "true" : null;
      inHand?.focus();
    });
    for (const entry of entries) {
      entry.addEventListener("click", () => {
        const from = this.current;
        player.closeDialog();
        player.next.focus();
        this.go(this.slideOf(Number(entry.dataset.step)));
        this.jump = from === this.current ? null : { from, to: this.current };
      });
    }
  }

  handIn() {
    const dialog = one("#handed", HTMLDialogElement);
    const { opening, keys = "" } = dialog.dataset;
    const tokens = keys.split(" ").map((key) => this.answers.get(key) ?? BLANK);
    const body = `${opening}${tokens.join("")}z`;
    const checksum = [...body].reduce((sum, char) => (sum * 256 + char.charCodeAt(0)) % 999_983, 0);
    one("textarea", HTMLTextAreaElement, dialog).value = `heapstep:${body}${String(checksum).padStart(6, "0")}`;
    one("#answered", HTMLElement).textContent = String(tokens.filter((token) => token !== BLANK).length);
    one("[role=status]", HTMLElement, dialog).textContent = "";
    one(".close", HTMLElement, dialog).onclick = () => dialog.close();
    dialog.showModal();
  }

  /** @param {number} step One that a press passes over is shown by the slide after it. */
  slideOf(step) {
    const later = this.slides.findIndex((slide) => stepOf(slide) >= step);
    return later < 0 ? this.slides.length - 1 : later;
  }

  followLink() {
    const { slides } = this;
    const id = location.hash.slice(1);
    const exact = slides.findIndex((slide) => slide.id === id);
    if (exact >= 0 || !id) return this.show(exact);
    const step = Number(/^step-(\d+)/.exec(id)?.[1] ?? 0);
    this.show(this.slideOf(step));
    // A step that a press passes over is no mistake in the link.
    if (id === `step-${step}` && step > 0 && step < stepOf(slides[this.current])) return;
    this.say(`This page has no ${step ? `step ${step}` : "such step"}, so here is step ${stepOf(slides[this.current])}.`, "wrong");
  }

  /**
   * @param {unknown} state Its marks are of earlier tries, so they stand over any made since.
   * @param {boolean} goesThere Whether to go to its slide too.
   */
  restore(state, goesThere) {
    const { slide, marks, answers } = Object(state);
    for (const key of this.answerKeys) {
      if (key && typeof answers?.[key] === "string") this.answers.set(key, answers[key]);
    }
    for (const [nth, key] of this.keys.entries()) {
      // Format 3 kept a mark under its slide's id.
      const mark = key && (marks?.[key] ?? marks?.[this.slides[nth].id]);
      if (key && typeof mark === "boolean") this.marks.set(key, mark);
    }
    const place = this.slides.findIndex(({ id }) => id === slide);
    const step = Number(/^step-(\d+)/.exec(slide)?.[1]);
    if (goesThere && step) this.show(place >= 0 ? place : this.slideOf(step));
    if (this.hasMoved) this.report();
  }

  /**
   * Only the first try at a question counts.
   * @param {boolean} isRight
   */
  mark(isRight, nth = this.current) {
    const key = this.keys[nth];
    if (key && !this.marks.has(key)) this.marks.set(key, isRight);
  }

  /** @param {string | undefined} token It is kept if it is the question's first. */
  noteAnswer(token) {
    const key = this.answerKeys[this.current];
    if (key && token && !this.answers.has(key)) this.answers.set(key, token);
  }

  /** Keeps the marks and the place, in the tab and on any course site. */
  report() {
    this.hasMoved = true;
    const state = { slide: this.slides[this.current].id, marks: Object.fromEntries(this.marks), answers: Object.fromEntries(this.answers) };
    store("sessionStorage", this.storageKey, JSON.stringify(state));
    const questions = this.keys.filter((key) => key !== undefined);
    if (this.marks.size > 0) this.site.report(questions.filter((key) => this.marks.get(key)).length / questions.length, state);
  }

  /** @param {number} from Every question between here and the slide on view has had its answer shown. */
  leave(from) {
    for (let nth = from; nth < this.current; nth++) this.mark(false, nth);
    this.report();
  }

  /**
   * @param {number} wanted
   * @param {string} reply What a right answer on the way here was told.
   */
  show(wanted, reply = "") {
    const { player, slides } = this;
    const nth = Math.max(0, Math.min(slides.length - 1, wanted));
    const [slide, isNear] = [slides[nth], reply !== "" || Math.abs(nth - this.current) === 1];
    player.update(() => {
      this.hold(null);
      [this.current, this.hints, this.asked] = [nth, 0, JSON.parse(slide.dataset.asked ?? "null")];
      player.show(slide);
      player.reply([reply], "right");
      player.offer(this.choices());
      player.locate({ at: nth, last: slides.length - 1, name: one("a", HTMLElement, slide).innerText, isAsked: this.asked !== null });
      player.form.hidden = !this.asked;
      player.typed.value = "";
    }, isNear ? TRAVEL : 0);
    const news = `.banner, .caption:not(.same), .text:not(.same, :has(.listing)), mark, ${reply ? "" : ".narration,"} .question, .output:not(.same)`;
    player.announce([reply, ...[...slide.querySelectorAll(news)].map((part) => part.textContent)].join(" ").trim());
  }

  /**
   * @param {number} wanted
   * @param {string} [reply]
   */
  go(wanted, reply) {
    const from = this.current;
    this.show(wanted, reply);
    // A frame that is given its text and no address has none to change.
    if (location.protocol !== "about:") history.replaceState(null, "", `#${this.slides[this.current].id}`);
    this.leave(from);
  }

  /** @param {number} steps */
  step(steps) {
    const { jump } = this;
    if (steps === -1 && jump?.to === this.current) {
      this.jump = null;
      return this.go(jump.from);
    }
    if (steps === 1) this.noteAnswer(BLANK);
    this.go(steps === 1 ? this.following() : this.current + steps);
  }

  /** The next slide, or past a question the one with its answer. */
  following() {
    const step = this.asked?.step;
    return step ? this.slideOf(step) : this.current + 1;
  }

  /** @param {number} place */
  seek(place) {
    this.go(place);
  }

  /** @param {KeyboardEvent} event */
  press({ key, target, altKey, ctrlKey }) {
    const { typed } = this.player;
    if (key === "F8") document.getElementById("topics")?.click();
    const isEditing = target === typed && typed.value !== "" && !key.startsWith("Page");
    if (altKey || ctrlKey || isEditing || !Object.hasOwn(MOVES, key)) return false;
    this.step(MOVES[key]);
    return true;
  }

  /**
   * @param {string} text
   * @param {string} [tone]
   */
  say(text, tone) {
    this.player.update(() => this.player.reply([text], tone));
    this.player.announce(text);
  }

  choices() {
    return [...(this.asked?.words ?? []), ...(this.asked?.hints.length ? ["hint"] : [])];
  }

  /** @param {number} nth */
  choose(nth) {
    const word = this.choices()[nth];
    if (word === "hint") this.hint();
    else this.answer(word);
  }

  /** The second hint is the move itself, which then does not score. */
  hint() {
    const hints = this.asked?.hints ?? [];
    if (this.hints > 0) {
      this.mark(false);
      this.noteAnswer(BLANK);
    }
    this.report();
    this.say(hints[Math.min(this.hints++, hints.length - 1)]);
  }

  /** @param {string | null} seat */
  hold(seat) {
    this.picked = seat;
    this.player.hold(seat);
  }

  /** @param {string} seat */
  pick(seat) {
    const { asked, picked } = this;
    if (!asked) return;
    if (!asked.pairing) return this.answer(seat);
    if (picked && picked !== seat) return this.answer(`${picked} ${seat}`);
    this.hold(picked ? null : seat);
    this.say(picked ? "" : `${asked.pairing} ${asked.nodes[seat][0]} with which node?`);
  }

  /**
   * The program has read each word and name already. This only parts a line into those.
   * @param {string} line
   */
  enter(line) {
    const { asked } = this;
    const text = line.trim();
    if (!asked || !text) return;
    this.player.typed.value = "";
    /** @param {string} name */
    const read = (name) => {
      const isWord = /^[a-z]+$/.test(asked.spellings[name.toLowerCase()] ?? "");
      const spellings = [name, isWord ? name.toLowerCase() : "", /^[-+]?[\d.]+$/.test(name) ? String(Number(name)) : ""];
      return asked.spellings[spellings.find((spelling) => Object.hasOwn(asked.spellings, spelling)) ?? ""];
    };
    if (!read(text) && text.toLowerCase() === "hand-in" && document.getElementById("handed")) return this.handIn();
    if (!read(text) && text.toLowerCase() === "hint" && asked.hints.length > 0) return this.hint();
    const tokens = [...text.replace(/^swap\b/i, "").matchAll(/"([^"]*)"|'([^']*)'|[^\s,()]+/g)].map((found) => found[1] ?? found[2] ?? found[0]);
    const names = tokens.filter((token, nth) => nth === 0 || !/^(and|with)$/i.test(token));
    const whole = Object.hasOwn(asked.spellings, text) || tokens.length < 2 ? read(text) : undefined;
    const keys = whole ? [whole] : read(names.join(" "))?.includes(" ") ? [read(names.join(" "))] : names.map(read);
    const key = keys.find((it) => it?.startsWith("?")) ?? keys.join(" ");
    const isPair = /^(\d+) (?!\1$)\d+$/.test(key);
    if (!isPair && (!Object.hasOwn(asked.answers, key) || (!whole && /^[a-z]/.test(key)))) {
      return this.say(`That is no answer here. ${asked.advice}`);
    }
    const isHalf = asked.pairing && Object.hasOwn(asked.nodes, key) && (this.picked || asked.replies[asked.answers[key]][0] === "neutral");
    if (isHalf) this.pick(key);
    else this.answer(key);
  }

  /** @param {string} key A word, a vertex's seat, a node's number, or two of those numbers. */
  answer(key) {
    const { asked, slides, current } = this;
    if (!asked) return;
    this.hold(null);
    const [tone, parts] = asked.replies[asked.answers[key] ?? asked.usual];
    const text = parts.map((part) => (typeof part === "string" ? part : asked.nodes[key.split(" ")[part[0]]][part[1]])).join("");
    this.noteAnswer(tokenOf(asked, key));
    if (tone !== "neutral") this.mark(tone === "right");
    if (tone !== "right") this.report();
    if (tone !== "right") return this.say(text, tone);
    if (asked.step !== null) return this.go(this.following(), text);
    const moves = slides.filter((slide) => stepOf(slide) === stepOf(slides[current])).slice(0, -1);
    // A link may have led into the middle of the problem, so only the moves that were tried are counted.
    const tried = moves.map((move) => this.marks.get(keyOf(move) ?? "")).filter((mark) => mark !== undefined);
    const score = ` Finished: ${tried.filter(Boolean).length} of ${tried.length} right first time.`;
    this.go(current + 1, slides[current] === moves.at(-1) ? text + score : text);
  }
}

new Recording();
