// A student's own practice: the records in the browser's storage, and the lists that narrow a mixed set.

const RECORD_PREFIX = `${PREFIX}progress-`;

/** Each tab writes under a key of its own, so that none overwrites another's. */
class Records {
  own = RECORD_PREFIX + Site.freshId();
  isRefused = false;

  /** @param {wasm_bindgen.Tab} tab */
  constructor(tab) {
    this.tab = tab;
    document.addEventListener("click", askBeforeClearing, { capture: true });
  }

  /** Stores what the module has counted. */
  write() {
    for (const [key, text] of Object.entries(JSON.parse(this.tab.changedRecords()))) {
      this.isRefused = !store("localStorage", key.slice(PREFIX.length), text);
    }
  }

  /** Gives the module the records as they stand now, since another tab may have changed them. */
  read() {
    let texts = {};
    try {
      texts = Object.fromEntries(Object.entries(localStorage).filter(([key]) => key.startsWith(RECORD_PREFIX)));
    } catch {
      this.isRefused = true;
    }
    this.tab.holdRecords(messageOf({ own: this.own, texts, isRefused: this.isRefused }));
  }
}

/** @param {object} value Half of a surrogate pair is no text that the module can read. */
function messageOf(value) {
  return JSON.stringify(value, (_, part) => (typeof part === "string" ? part.replace(/\p{Cs}/gu, "\ufffd") : part));
}

/** @param {MouseEvent} event Clearing takes two presses, so that a slip costs nothing. */
function askBeforeClearing(event) {
  const clear = event.target instanceof Element && event.target.closest('[data-run="progress clear"]');
  if (!(clear instanceof HTMLElement) || (clear.dataset.asked && event.detail < 2)) return;
  event.stopPropagation();
  clear.dataset.asked = "yes";
  one("span", HTMLElement, clear).textContent = "Press again to clear it for good";
}

/**
 * The command for a choice in one of the header's lists. In a mixed set it starts a set of that sort.
 * @param {HTMLSelectElement} list
 * @param {View | null} view
 */
function commandFor({ id, value }, view) {
  if (!view || view.topic === null) return `set ${value}`;
  if (id === "kind") return `practice ${value}`;
  return `practice ${view.kind} ${value} ${id === "order" ? view.topic : ""}`;
}

/** @param {View} view */
function showTopic({ topic, kind }) {
  const list = Object.assign(one("#topic", HTMLSelectElement), { hidden: topic === null, value: topic ?? "" });
  one('[value="sort"]', HTMLOptionElement, list).disabled = kind !== "binary";
}
