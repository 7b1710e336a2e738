// Carries the browser's events to the module, and does what the module asks for.

class Page {
  grid = new Grid();
  prompt = element("prompt", HTMLTextAreaElement);
  picker = element("picker", HTMLInputElement);
  link = element("link", HTMLInputElement);
  tab = new wasm_bindgen.Tab(Math.floor(Math.random() * 2 ** 32));
  /** What an input method has put in the prompt so far. */
  composed = "";
  timer = 0;

  start() {
    const dark = matchMedia("(prefers-color-scheme: dark)");
    dark.addEventListener("change", () => this.send({ is: "scheme", dark: dark.matches }));
    this.take({ is: "scheme", dark: dark.matches });
    this.take({ is: "resize", ...this.grid.fit() });
    this.reopen();
    this.draw();
    new ResizeObserver(() => this.send({ is: "resize", ...this.grid.fit() })).observe(this.grid.window);
    this.listenToKeys();
    this.listenToPointer();
    this.listenToFiles();
    addEventListener("hashchange", () => {
      if (location.hash) this.send({ is: "link", fragment: location.hash.slice(1) });
    });
    addEventListener("beforeunload", (event) => {
      if (!this.keepPlace()) event.preventDefault();
    });
    document.addEventListener("visibilitychange", () => this.keepPlace());
    this.refocus();
  }

  /** A reload goes on where it was. Following a link starts where the link says. */
  reopen() {
    const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    const isLink = location.hash && (visit?.type === "navigate" || stored("sessionStorage", "hash") !== location.hash);
    const [snapshot, script] = [stored("sessionStorage", "place"), stored("localStorage", "draft")];
    if (isLink) this.take({ is: "link", fragment: location.hash.slice(1) });
    else if (snapshot) this.take({ is: "restore", snapshot });
    else if (script) this.take({ is: "recover", script });
  }

  /** False if there is no room for it, or the browser keeps nothing. */
  keepPlace() {
    return store("sessionStorage", "hash", location.hash) && store("sessionStorage", "place", this.tab.snapshot());
  }

  listenToKeys() {
    document.addEventListener("keydown", (event) => {
      const { key, target, shiftKey: shift, ctrlKey: ctrl } = event;
      const presses = target instanceof HTMLButtonElement && ["Enter", " ", "Tab"].includes(key);
      const copies = ctrl && key === "c" && String(getSelection());
      if (event.isComposing || event.metaKey || presses || copies || target === this.link) return;
      if (this.send({ is: "key", key, shift, ctrl, alt: event.altKey })) event.preventDefault();
    });
    // Dead keys, input methods and the keyboards of tablets edit the text, and send no keys.
    this.prompt.addEventListener("input", (event) => {
      const [before, now] = [[...this.composed], [...this.prompt.value]];
      const differs = before.findIndex((character, at) => character !== now[at]);
      const kept = differs < 0 ? before.length : differs;
      this.composed = this.prompt.value;
      this.send({ is: "edit", erased: before.length - kept, text: now.slice(kept).join("") });
      if (!(event instanceof InputEvent && event.isComposing)) this.composed = this.prompt.value = "";
    });
    this.prompt.addEventListener("compositionend", () => setTimeout(() => (this.composed = this.prompt.value = "")));
    document.addEventListener("paste", (event) => {
      event.preventDefault();
      this.send({ is: "paste", text: event.clipboardData?.getData("text/plain") ?? "" });
    });
  }

  listenToPointer() {
    this.grid.window.addEventListener("click", (event) => {
      if (String(getSelection())) return;
      this.send({ is: "click", ...this.grid.cellAt(event) });
      this.refocus();
    });
    // A double click would select a word, and the second click of a swap may come that fast.
    this.grid.window.addEventListener("mousedown", (event) => {
      if (event.detail > 1) event.preventDefault();
    });
    for (const is of /** @type {const} */ (["back", "next", "play"])) {
      const button = element(is, HTMLButtonElement);
      button.addEventListener("mousedown", (event) => event.preventDefault());
      button.addEventListener("click", () => this.send({ is }));
    }
    element("keyboard", HTMLButtonElement).addEventListener("click", () => this.prompt.focus());
    this.link.addEventListener("focus", () => this.link.select());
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

  /** On a touch screen the focus would bring up a keyboard, which has a button of its own. */
  refocus() {
    if (!matchMedia("(pointer: coarse)").matches) this.prompt.focus({ preventScroll: true });
  }

  /** @param {File | undefined} file */
  async open(file) {
    if (!file) return;
    const bytes = await file.slice(0, wasm_bindgen.Tab.mostBytes()).arrayBuffer().catch(() => null);
    this.picker.value = "";
    if (bytes) this.tab.receive(file.name, new Uint8Array(bytes));
    else this.take({ is: "complain", text: "that cannot be read; is it a folder?" });
    this.draw();
  }

  /** @param {Message} message */
  take(message) {
    // Half of a surrogate pair is no text that the module can read.
    return this.tab.take(JSON.stringify(message, (_, part) => (typeof part === "string" ? part.replace(/\p{Cs}/gu, "\ufffd") : part)));
  }

  /**
   * False for a key that is the browser's own.
   * @param {Message} message
   */
  send(message) {
    const isTaken = this.take(message);
    if (isTaken) this.draw();
    return isTaken;
  }

  /** With nothing playing no timer is left, so an idle page costs nothing. */
  draw() {
    /** @type {Frame} */
    const frame = JSON.parse(this.tab.frame());
    this.grid.draw(frame);
    element("play", HTMLButtonElement).textContent = frame.playing ? "pause" : "play";
    if (frame.speech !== null) {
      element("speech", HTMLElement).textContent = frame.speech;
      element("shared", HTMLElement).hidden = true;
    }
    for (const request of frame.requests) this.grant(request);
    clearTimeout(this.timer);
    if (frame.wait !== null) this.timer = setTimeout(() => this.draw(), frame.wait);
  }

  /** @param {TabRequest} request */
  grant(request) {
    switch (request.is) {
      case "pick":
        return this.picker.click();
      case "download":
        return download(request.name, request.text);
      case "share":
        return this.share(request.fragment);
      case "keep":
        return void store("localStorage", "draft", request.script);
    }
  }

  /** @param {string} fragment */
  share(fragment) {
    const label = element("shared-label", HTMLElement);
    this.link.value = `${location.href.split("#")[0]}#${fragment}`;
    label.textContent = "Link";
    element("shared", HTMLElement).hidden = false;
    history.replaceState(null, "", this.link.value);
    navigator.clipboard?.writeText(this.link.value).then(
      () => (label.textContent = "Link, copied"),
      () => (label.textContent = "Link, to copy"),
    );
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}

/**
 * Even naming a storage throws where the browser forbids it.
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} key
 */
function stored(storage, key) {
  try {
    return window[storage].getItem(`heapstep-${key}`);
  } catch {
    return null;
  }
}

/**
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} key
 * @param {string | null} text
 */
function store(storage, key, text) {
  try {
    window[storage].removeItem(`heapstep-${key}`);
    if (text !== null) window[storage].setItem(`heapstep-${key}`, text);
    return true;
  } catch {
    return false;
  }
}

/** @param {unknown} cause */
function giveUp(cause) {
  const message = document.createElement("p");
  message.setAttribute("role", "alert");
  message.textContent = `heapstep has stopped (${cause}). Reload the page to start again.`;
  element("screen", HTMLElement).replaceChildren(message);
}

async function main() {
  const text = atob(element("module", HTMLScriptElement).text);
  const module = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) module[at] = text.charCodeAt(at);
  await wasm_bindgen({ module_or_path: module });
  addEventListener("error", ({ error }) => {
    if (error instanceof WebAssembly.RuntimeError) giveUp(error.message);
  });
  new Page().start();
}

main().catch(giveUp);
