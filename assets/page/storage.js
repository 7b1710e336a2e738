// The browser's two stores. Where it forbids them, even naming one throws.

const PREFIX = "heapstep-";
/** The frames of one tab share its storage, so each keeps its place under the link that it opened on. */
const FRAME = { sessionStorage: Site.isThere ? location.hash : "", localStorage: "" };

/**
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} key
 */
function readStored(storage, key) {
  try {
    return window[storage].getItem(PREFIX + key + FRAME[storage]);
  } catch {
    return null;
  }
}

/**
 * False if it could not be kept.
 * @param {"sessionStorage" | "localStorage"} storage
 * @param {string} key
 * @param {string | null} text Null removes it.
 */
function store(storage, key, text) {
  try {
    if (text === null) window[storage].removeItem(PREFIX + key + FRAME[storage]);
    else window[storage].setItem(PREFIX + key + FRAME[storage], text);
    return true;
  } catch {
    return false;
  }
}
