// The course site that the page is embedded in, if it is. They talk by the SPLICE protocol.

class Site {
  static isThere = window.parent !== window;
  hasReplied = false;

  /** @param {(state: unknown, isFirst: boolean) => void} restore Takes what the site has kept. */
  constructor(restore) {
    if (!Site.isThere) return;
    const request = { subject: "SPLICE.getState", message_id: Site.freshId() };
    addEventListener("message", ({ source, data }) => {
      if (source !== parent || data?.subject !== `${request.subject}.response` || data.message_id !== request.message_id) return;
      const isFirst = !this.hasReplied;
      this.hasReplied = true;
      // A site that has kept nothing replies with a null state.
      if (data.state) restore(data.state, isFirst);
    });
    parent.postMessage(request, "*");
    // The student may have answered in another tab meanwhile, and a report from this one would undo that.
    const askAgain = () => this.hasReplied && !document.hidden && parent.postMessage(request, "*");
    document.addEventListener("visibilitychange", askAgain);
    addEventListener("focus", askAgain);
  }

  static freshId() {
    return crypto.getRandomValues(new Uint32Array(2)).join("-");
  }

  /**
   * @param {number} score From 0 to 1.
   * @param {unknown} state
   */
  report(score, state) {
    if (Site.isThere) parent.postMessage({ subject: "SPLICE.reportScoreAndState", message_id: Site.freshId(), score, state }, "*");
  }
}
