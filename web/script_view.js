// The lesson's lines beside the picture. Each is edited where it stands, as the `edit` command would.

class ScriptView {
  pane = one("#script", HTMLElement);
  lines = one("#lines", HTMLElement);
  /** @type {string | null} */
  html = null;
  /** What the line that has the focus held when it got it. */
  unedited = "";

  /** @param {(line: number, text: string) => string | null} edit Gives the reason if the new line is refused. */
  constructor(edit) {
    const { lines } = this;
    /** @param {HTMLElement} line */
    const commit = (line) => {
      const text = line.innerText.replace(/\n+$/, "");
      if (!line.dataset.line || text === this.unedited) return true;
      const before = this.unedited;
      // The edit draws the lines anew, which takes the focus from this one again.
      this.unedited = text;
      const refusal = edit(Number(line.dataset.line), text);
      one("#refusal", HTMLElement).textContent = refusal;
      if (refusal !== null) this.unedited = before;
      return refusal === null;
    };
    lines.addEventListener("focusin", ({ target }) => {
      if (target instanceof HTMLElement) this.unedited = target.dataset.was ??= target.innerText;
    });
    /**
     * An edit draws all the lines anew, and may add or remove some, so the line that was chosen is found again.
     * @param {HTMLElement} edited
     * @param {EventTarget | null} chosen
     */
    const leave = (edited, chosen) => {
      const before = this.editable();
      const nth = chosen instanceof HTMLElement ? before.indexOf(chosen) : -1;
      const isTaken = commit(edited);
      if (nth < 0 || (isTaken && edited.isConnected)) return false;
      (isTaken ? this.editable().at(nth > before.indexOf(edited) ? nth - before.length : nth) : edited)?.focus();
      return true;
    };
    lines.addEventListener("mousedown", (event) => {
      const [edited, chosen] = [document.activeElement, event.target instanceof Element ? event.target.closest("[data-line]") : null];
      if (edited instanceof HTMLElement && lines.contains(edited) && chosen && chosen !== edited && leave(edited, chosen)) event.preventDefault();
    });
    lines.addEventListener("focusout", ({ target, relatedTarget }) => target instanceof HTMLElement && target.isConnected && leave(target, relatedTarget));
    lines.addEventListener("keydown", (event) => {
      const { key, target } = event;
      if (!(target instanceof HTMLElement) || event.isComposing || event.keyCode === 229 || event.shiftKey) return;
      if (!["Enter", "Escape", "ArrowUp", "ArrowDown"].includes(key)) return;
      event.preventDefault();
      if (key === "Escape") target.textContent = this.unedited;
      if (key === "Escape") one("#refusal", HTMLElement).textContent = "";
      const nth = this.editable().indexOf(target) + Number(key === "ArrowDown") - Number(key === "ArrowUp");
      if (commit(target)) this.editable().at(Math.min(Math.max(nth, 0), this.editable().length - 1))?.focus();
    });
  }

  editable() {
    return [...this.lines.querySelectorAll("[data-line]")].filter((line) => line instanceof HTMLElement);
  }

  /** @param {string | null} html */
  show(html) {
    this.pane.hidden = html === null;
    if (html === this.html) return;
    const line = this.lines.contains(document.activeElement) ? document.activeElement : null;
    // A step that plays must not take away what is being typed.
    if (html !== null && line instanceof HTMLElement && line.innerText.replace(/\n+$/, "") !== this.unedited) return;
    this.html = html;
    this.lines.innerHTML = html ?? "";
    const heir = this.editable().find(({ dataset }) => dataset.line === line?.getAttribute("data-line"));
    if (heir) heir.focus();
    else this.lines.querySelector("[aria-current]")?.scrollIntoView({ block: "nearest" });
  }
}
