// The source of the live page: it carries what the user does to the engine, and shows what comes back.

/** Work is stored once the user has paused for so many milliseconds, and on leaving. */
const KEEPING_DELAY = 400;
const RANDOM_KEYS = 10;
/** The pieces of work that are offered on arriving. The rest are under Lessons. */
const OFFERED_WORKS = 5;
const NOT_KEPT = {
  full: "The room for your work is full, so this is not being kept. Delete some under Lessons, or choose More and Save.",
  refused: "This browser is not keeping your work. To keep it, choose More and Save.",
};

const randomKey = () => 1 + Math.floor(Math.random() * 99);

/**
 * @param {string} selector
 * @returns {HTMLElement}
 */
const partOf = (selector) => /** @type {HTMLElement} */ (one(selector, HTMLElement, one("#parts", HTMLTemplateElement).content).cloneNode(true));

/** @param {string} html The engine's, in which the user's text is escaped. */
const nodesOf = (html) => [...document.createRange().createContextualFragment(html).childNodes];

/** @implements {Source} */
class Live {
  tab = new wasm_bindgen.Tab(Math.floor(Math.random() * 2 ** 32));
  shelf = new Shelf();
  records = new Records(this.tab);
  player = new Player(this);
  script = new ScriptView((line, text) => {
    this.send({ is: "edit", line, text });
    return this.view?.reply?.[0] === "wrong" ? this.player.feedback.textContent : null;
  });
  site = new Site((state, isFirst) => this.load({ is: isFirst ? "assign" : "merge", state: JSON.stringify(state) }));
  dialog = this.player.dialog;
  picker = one("#picker", HTMLInputElement);
  /** @type {View | null} */
  view = null;
  /** @type {Map<string, Pick<Work, "id" | "time"> | undefined>} Where each piece of this visit's work is stored. */
  works = new Map();
  /** The state of the course site's lesson, and whether something else is on view. */
  embedded = { state: "", isAway: false };
  /** @type {Shelf["failure"]} What the user was last told of. */
  warned = null;
  timers = { update: 0, keep: 0 };

  start() {
    const { form, typed, next } = this.player;
    form.before(partOf("#tools"));
    form.append(partOf("#suggestions"));
    next.before(partOf("#speed"), partOf("#play"));
    one("#kind", HTMLSelectElement).append(...wasm_bindgen.Tab.kinds().map((kind) => new Option(kind)));
    this.setTheme(readStored("localStorage", "theme"));
    this.shelf.takeOverDraft();
    this.reopen();
    this.listenToControls();
    this.listenToFiles();
    addEventListener("hashchange", () => location.hash && this.send({ is: "link", fragment: location.hash.slice(1) }));
    addEventListener("pagehide", () => this.keep());
    document.addEventListener("visibilitychange", () => this.keep());
    // On a touch screen the focus would bring up a keyboard.
    if (!Site.isThere && !matchMedia("(pointer: coarse)").matches) typed.focus();
  }

  /** A reload goes on where it was. Following a link starts where the link says. */
  reopen() {
    const { shelf } = this;
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    // A frame cannot tell a reload from a first visit, but its place is kept under its own link.
    const isLink = !Site.isThere && location.hash && (visit?.type === "navigate" || readStored("sessionStorage", "hash") !== location.hash);
    const [snapshot, state] = [readStored("sessionStorage", "place"), readStored("sessionStorage", "assignment")];
    const works = shelf.works();
    if (works.length > 0) this.take({ is: "recover", script: JSON.parse(works[0].snapshot).script });
    if (state) this.take({ is: "assign", state });
    else if (location.hash && (isLink || !snapshot)) this.take({ is: "link", fragment: location.hash.slice(1) });
    if (Site.isThere && location.hash && !state) this.take({ is: "assign", state: null });
    if (snapshot && !isLink) this.take({ is: "restore", snapshot });
    this.draw();
    if (!isLink) this.storeAs(JSON.parse(readStored("sessionStorage", "work") ?? "null"));
    const earlier = one("#earlier", HTMLElement);
    earlier.replaceChildren("Earlier work:", ...works.slice(0, OFFERED_WORKS).map((work) => this.workButton(work)));
    earlier.hidden = works.length === 0;
  }

  /** @param {Message} message It opens something in place of what is on view. */
  load(message) {
    this.keep();
    this.take(message);
    this.draw();
  }

  /** @param {Pick<Work, "id" | "time"> | null} work Where what is on view is stored. */
  storeAs(work) {
    if (work && this.view) this.works.set(this.workKey(this.view), work);
  }

  /** @param {View} view The site's lesson stays one piece of work, however often it is opened again. */
  workKey(view) {
    return this.embedded.state && !this.embedded.isAway ? "assignment" : view.work.key;
  }

  /** @param {Work} work */
  workButton({ id, time, title, snapshot }) {
    const when = new Date(time).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
    return button(`${title}, ${when}`, () => {
      this.player.closeDialog();
      one("#earlier", HTMLElement).hidden = true;
      this.load({ is: "restore", snapshot });
      // The site's own lesson opens as the site has it, which must not replace this piece.
      if (this.embedded.isAway || !this.embedded.state) this.storeAs({ id, time });
    });
  }

  /** @param {Work} work It is deleted by two presses, so that a slip costs nothing. */
  workRow(work) {
    const row = Object.assign(document.createElement("div"), { className: "work" });
    const discard = button("Delete", ({ detail }) => {
      if (detail > 1) return;
      if (discard.textContent === "Delete") return void Object.assign(discard, { textContent: "Delete for good" });
      this.shelf.discard(work.id);
      one("#earlier", HTMLElement).hidden = true;
      row.replaceChildren(`Deleted ${work.title}.`);
    });
    row.append(Object.assign(this.workButton(work), { className: "entry" }), discard);
    return row;
  }

  keep() {
    const { shelf, view, works, embedded } = this;
    clearTimeout(this.timers.keep);
    if (!view) return;
    const [snapshot, key, { title, isBegun }] = [this.tab.snapshot(), this.workKey(view), view.work];
    if (isBegun || works.has(key)) works.set(key, shelf.keep(works.get(key), title, snapshot));
    const place = {
      hash: location.hash,
      place: embedded.state && !embedded.isAway ? null : snapshot,
      assignment: embedded.state || null,
      work: JSON.stringify(works.get(key) ?? null),
    };
    for (const [name, text] of Object.entries(place)) store("sessionStorage", name, text);
    const isKeptBySite = this.site.hasReplied && embedded.state && !embedded.isAway;
    if (shelf.failure && isBegun && shelf.failure !== this.warned && !isKeptBySite) {
      this.warned = shelf.failure;
      const earlier = one("#earlier", HTMLElement);
      earlier.replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: NOT_KEPT[shelf.failure] }));
      earlier.hidden = false;
    }
  }

  /**
   * Tells the course site of any change to its lesson, once there is a score.
   * @param {Update} update
   */
  report({ report, away }) {
    if (!report) return;
    const state = JSON.stringify(report.state);
    // A first state is what the page opened on, and must not go out ahead of the site's reply.
    if (report.score !== null && this.embedded.state && state !== this.embedded.state) this.site.report(report.score, report.state);
    this.embedded = { state, isAway: away };
    one("#away", HTMLElement).hidden = !away;
  }

  listenToControls() {
    const [key, { typed }] = [one("#key", HTMLInputElement), this.player];
    /** @param {string} line */
    const run = (line) => this.send({ is: "run", line });
    typed.addEventListener("input", () => this.send({ is: "text", text: typed.value }));
    const insert = () => {
      run(`insert ${key.value}`);
      if (this.view?.reply?.[0] !== "wrong" && /^\d+$/.test(key.value)) key.value = String(randomKey());
    };
    onEnter(key, insert);
    one("#insert", HTMLElement).addEventListener("click", insert);
    one("#return", HTMLElement).addEventListener("click", () => this.load({ is: "return" }));
    one("#random", HTMLElement).addEventListener("click", () => {
      const keys = new Set();
      while (keys.size < RANDOM_KEYS) keys.add(randomKey());
      run(`build ${[...keys].join(" ")}`);
    });
    one("#play", HTMLElement).addEventListener("click", () => this.send({ is: "play" }));
    one("#more", HTMLElement).addEventListener("click", () => this.openDialog([partOf("#menu")]));
    for (const select of one("header", HTMLElement).querySelectorAll("select")) select.addEventListener("change", () => run(commandFor(select, this.view)));
    const speed = one("#speed", HTMLSelectElement);
    speed.addEventListener("change", () => this.send({ is: "speed", speed: Number(speed.value) }));
    // Choosing a suggestion leaves the focus, and a phone's keyboard, where they are.
    one("#suggestions", HTMLElement).addEventListener("pointerdown", (event) => event.preventDefault());
    document.addEventListener("click", ({ target }) => {
      const pressed = target instanceof Element && target.closest("[data-run], [data-sample], [data-present], [data-picture], [data-script]");
      if (!(pressed instanceof HTMLElement)) return;
      this.player.closeDialog();
      const { run: line, sample, present, picture } = pressed.dataset;
      if (line) run(line);
      else if (present) this.send({ is: "present", on: present === "on" });
      else if (picture) this.send({ is: "picture", name: picture === "save" ? "heap.png" : null });
      else if (sample) this.send({ is: "link", fragment: `sample=${sample}` });
      else this.send({ is: "script", shown: this.script.pane.hidden });
      // Space is then a step, and does not open the dialog again.
      if (sample || present || pressed.matches(".topic")) this.player.next.focus();
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text/plain") ?? "";
      const field = event.target instanceof Element ? event.target.closest("input, [contenteditable]") : null;
      if (field && (field !== typed || !text.trim().includes("\n"))) return;
      event.preventDefault();
      this.send({ is: "paste", text });
    });
  }

  listenToFiles() {
    this.picker.addEventListener("change", () => this.open(this.picker.files?.[0]));
    addEventListener("dragover", (event) => event.preventDefault());
    addEventListener("drop", (event) => {
      event.preventDefault();
      const files = event.dataTransfer?.files ?? [];
      if (files.length > 1) this.send({ is: "complain", text: "drop one file at a time" });
      else void this.open(files[0]);
    });
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    const bytes = await file.slice(0, wasm_bindgen.Tab.mostBytes()).arrayBuffer().catch(() => null);
    this.picker.value = "";
    if (!bytes) return void this.send({ is: "complain", text: "that cannot be read; is it a folder?" });
    this.keep();
    this.tab.receive(file.name, new Uint8Array(bytes));
    this.draw();
  }

  /** @param {1 | -1} steps */
  step(steps) {
    this.send({ is: steps > 0 ? "next" : "back" });
  }

  /** @param {number} step */
  seek(step) {
    this.send({ is: "seek", step });
  }

  enter() {
    this.send({ is: "enter" });
  }

  /** @param {string} seat A node's number, or `v` and a vertex's. */
  pick(seat) {
    this.send(seat.startsWith("v") ? { is: "vertex", number: Number(seat.slice(1)) } : { is: "pick", seat: Number(seat) });
  }

  /** @param {number} nth */
  choose(nth) {
    this.send({ is: "choose", nth });
  }

  /** @param {KeyboardEvent} event */
  press({ key, shiftKey: shift, ctrlKey: ctrl, altKey: alt }) {
    const wasLocked = this.view?.isLocked;
    const isTaken = this.send({ is: "key", key, shift, ctrl, alt });
    if (wasLocked && key === ":") this.player.typed.focus();
    return isTaken;
  }

  /** @param {Message} message */
  take(message) {
    if (message.is !== "text") this.records.read();
    return this.tab.take(messageOf(message));
  }

  /**
   * Passes on what the user has done. False for a key that is the browser's own.
   * @param {Message} message
   */
  send(message) {
    // These may put another script or problem in place of the one on view.
    if (message.is !== "text" && this.view?.work.isBegun) this.keep();
    if (!this.take(message)) return false;
    if (message.is !== "text") one("#earlier", HTMLElement).hidden = true;
    this.draw();
    return true;
  }

  /** With nothing playing no timer is left for long, so an idle page costs nothing. */
  draw() {
    /** @type {Update} */
    const update = JSON.parse(this.tab.update());
    const { view, text, blamed, travel, wait, speech, requests } = update;
    const { player, timers, view: before } = this;
    this.view = view;
    this.records.write();
    this.report(update);
    /** @param {View | null} it */
    const layoutOf = (it) => JSON.stringify([it?.slide, it?.reply, it?.choices, it?.isLocked, it?.isInLesson, it?.isPresenting, it?.script === null]);
    if (layoutOf(view) !== layoutOf(before)) player.update(() => this.showStep(view, before), travel);
    this.showControls(view);
    if (text !== null) player.typed.value = text;
    if (text) player.typed.focus();
    if (blamed && speech !== null) player.typed.setSelectionRange(...blamed);
    if (speech !== null) player.announce(speech);
    for (const request of requests) this.grant(request);
    clearTimeout(timers.update);
    clearTimeout(timers.keep);
    if (wait !== null) timers.update = setTimeout(() => this.draw(), wait);
    timers.keep = setTimeout(() => this.keep(), KEEPING_DELAY);
  }

  /**
   * All that bears on the room for the picture.
   * @param {View} view
   * @param {View | null} before
   */
  showStep(view, before) {
    const { player } = this;
    if (view.slide !== before?.slide) {
      const main = one("main", HTMLElement);
      main.innerHTML = view.slide;
      player.show(one("section", HTMLElement, main));
    }
    player.reply(nodesOf(view.reply?.[1] ?? ""), view.reply?.[0]);
    player.offer(view.choices);
    player.typed.hidden = view.isLocked;
    player.form.hidden = view.isLocked && view.choices.length === 0;
    this.script.pane.hidden = view.script === null;
    const classes = { asked: view.place.isAsked, presenting: view.isPresenting, lesson: view.isInLesson };
    for (const [name, holds] of Object.entries(classes)) document.body.classList.toggle(name, holds);
  }

  /** @param {View} view */
  showControls(view) {
    const { player } = this;
    player.locate(view.place);
    player.hold(view.picked === null ? null : String(view.picked));
    player.typed.ariaLabel = view.place.isAsked ? "Your answer" : "Command";
    player.typed.placeholder = view.place.isAsked ? "Answer" : "Command, or help";
    document.title = one("h1", HTMLElement).textContent = view.title ?? "heapstep";
    one("#topics", HTMLElement).hidden = !view.hasContents;
    one("#hand-in", HTMLElement).hidden = !view.hasQuestions;
    one("#kind", HTMLSelectElement).value = view.kind;
    one("#order", HTMLSelectElement).value = view.order;
    showTopic(view);
    one("#speed", HTMLSelectElement).value = String(view.speed);
    one("#play", HTMLElement).textContent = view.isPlaying ? "Pause" : "Play";
    const suggestions = view.suggestions.map(([word, line]) => {
      const choose = () => {
        player.typed.value = line;
        this.send({ is: "text", text: line });
      };
      return Object.assign(button(word, choose), { tabIndex: -1 });
    });
    one("#suggestions", HTMLElement).replaceChildren(...suggestions, ...(view.hint ? [view.hint] : []));
    this.script.show(view.script);
  }

  /** @param {TabRequest} request */
  grant(request) {
    switch (request.is) {
      case "pick":
        return this.picker.click();
      case "download":
        return download(request.name, request.text);
      case "picture":
        return void handOver(request).then((reply) => this.send(reply));
      case "share":
        return this.share(request.fragment);
      case "dialog":
        return this.openDialog(nodesOf(request.html));
      case "theme":
        return this.setTheme(request.name);
    }
  }

  /** @param {Node[]} contents */
  openDialog(contents) {
    one("#contents", HTMLElement).replaceChildren(...contents);
    const works = this.dialog.querySelector("[data-sample]") ? this.shelf.works().map((work) => this.workRow(work)) : [];
    // A long list of work must not push the lessons out of reach.
    const [latest, older] = [works.slice(0, OFFERED_WORKS), works.slice(OFFERED_WORKS)];
    if (latest.length > 0) one("#dialog-title", HTMLElement).after(...nodesOf("<h3>Your latest work</h3>"), ...latest);
    if (older.length > 0) one("#contents", HTMLElement).append(...nodesOf("<h3>Your older work</h3>"), ...older);
    this.player.showDialog();
  }

  /** @param {string | null} name */
  setTheme(name) {
    if (!name || !["dark", "light", "mono"].includes(name)) return;
    document.documentElement.dataset.theme = name;
    store("localStorage", "theme", name);
  }

  /** @param {string} fragment */
  share(fragment) {
    // On a course site the query can hold the viewer's own token.
    const { href } = Object.assign(new URL(location.href), { search: "", hash: fragment });
    this.openDialog([partOf("#shared")]);
    const link = Object.assign(one("#link", HTMLInputElement), { value: href });
    link.select();
    const copied = one("#copied", HTMLElement);
    copied.textContent = "Copy it from here.";
    navigator.clipboard?.writeText(href).then(
      () => (copied.textContent = "It has been copied."),
      () => (copied.textContent = "The browser would not copy it, so copy it from here."),
    );
  }
}

/** @param {string} text */
function giveUp(text) {
  one("main", HTMLElement).replaceChildren(Object.assign(document.createElement("p"), { role: "alert", textContent: text }));
}

async function main() {
  const text = atob(one("#module", HTMLScriptElement).text);
  const module = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) module[at] = text.charCodeAt(at);
  await wasm_bindgen({ module_or_path: module });
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) giveUp(`heapstep has stopped (${error.message}). Reload the page to start again.`);
  });
  new Live().start();
}

main().catch((cause) => giveUp(`heapstep cannot start here. Download the file, or open it in a new tab. (${cause})`));
