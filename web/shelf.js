// The work that the browser keeps for all tabs. Nothing is dropped but by the user.

/**
 * @typedef {object} Work
 * @property {string} id
 * @property {number} time When it was last kept.
 * @property {string} title
 * @property {string} snapshot
 */

/** The characters of all the work together. Browsers give a site about five million. */
const KEPT_CHARACTERS = 2_000_000;

class Shelf {
  /** @type {"full" | "refused" | null} Why the latest work could not be kept. */
  failure = null;

  /** Each piece has a key of its own, so that no tab overwrites another's. */
  texts() {
    try {
      return Object.entries(localStorage).flatMap(([key, text]) => (key.startsWith(`${PREFIX}work-`) ? [String(text)] : []));
    } catch {
      return [];
    }
  }

  /**
   * The latest first.
   * @returns {Work[]}
   */
  works() {
    return this.texts().flatMap(parseWork).sort((a, b) => b.time - a.time);
  }

  /**
   * Keeps a piece of work in place of its earlier version, unless another tab has changed that since.
   * @param {Pick<Work, "id" | "time"> | undefined} earlier
   * @param {string} title
   * @param {string} snapshot
   * @returns {Pick<Work, "id" | "time"> | undefined}
   */
  keep(earlier, title, snapshot) {
    const old = (earlier && readStored("localStorage", `work-${earlier.id}`)) ?? "";
    const [stored] = parseWork(old);
    if (stored?.snapshot === snapshot) return { id: stored.id, time: stored.time };
    const isOurs = stored && stored.time === earlier?.time;
    const [id, time] = [isOurs ? stored.id : Site.freshId(), Math.max(Date.now(), (stored?.time ?? 0) + 1)];
    const text = JSON.stringify({ id, time, title, snapshot });
    const others = this.texts().reduce((sum, { length }) => sum + length, isOurs ? -old.length : 0);
    if (others + text.length > KEPT_CHARACTERS) this.failure = "full";
    else this.failure = store("localStorage", `work-${id}`, text) ? null : "refused";
    return this.failure ? earlier : { id, time };
  }

  /** @param {string} id */
  discard(id) {
    store("localStorage", `work-${id}`, null);
  }

  /** Format 2 kept one script for all tabs, under this key. */
  takeOverDraft() {
    const script = readStored("localStorage", "draft");
    const snapshot = JSON.stringify({ name: "recovered.heap", script, step: 0 });
    if (script && this.keep(undefined, "recovered.heap", snapshot)) store("localStorage", "draft", null);
  }
}

/**
 * A damaged piece gives none, so that it does not hide the others.
 * @param {string} text
 * @returns {Work[]}
 */
function parseWork(text) {
  try {
    return [JSON.parse(text)];
  } catch {
    return [];
  }
}
