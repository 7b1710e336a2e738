// The course site that the page is embedded in, if it is. They talk by the SPLICE protocol.

class Site {
  static isThere = window.parent !== window;
  hasReplied = false;

  /** @param {(state: unknown) => void} restore Takes what the site has kept from an earlier visit. */
  constructor(restore) {
    if (!Site.isThere) return;
    const request = { subject: "SPLICE.getState", message_id: Site.freshId() };
    addEventListener("message", ({ source, data }) => {
      const isReply = source === parent && data?.subject === `${request.subject}.response` && data.message_id === request.message_id;
      this.hasReplied ||= isReply;
      // A site that has kept nothing replies with a null state.
      if (isReply && data.state) restore(data.state);
    });
    parent.postMessage(request, "*");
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
