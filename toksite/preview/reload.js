// Added to each page by `toksite serve`: reloads it when it changes, and shows mistakes over it.
(() => {
  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const { events = "", page } = script.dataset;
  const scrollKey = `toksite-scroll ${location.pathname}`;

  const overlay = document.createElement("section");
  overlay.id = "toksite-problems";
  overlay.setAttribute("role", "alert");
  const style = Object.assign(document.createElement("link"), { rel: "stylesheet" });
  style.href = new URL("overlay.css", script.src).href;
  document.head.append(style);

  /**
   * @param {string} tag
   * @param {string} text
   */
  const element = (tag, text) => Object.assign(document.createElement(tag), { textContent: text });

  let shown = "[]";

  /** @param {string[]} problems */
  function showProblems(problems) {
    if (JSON.stringify(problems) === shown) return;
    shown = JSON.stringify(problems);
    if (!problems.length) return overlay.remove();
    const count = problems.length === 1 ? "One mistake" : `${problems.length} mistakes`;
    overlay.replaceChildren(
      element("h2", `${count} to mend`),
      ...problems.map((problem) => element("pre", problem)),
      element("p", "This clears by itself when you save the correction."),
    );
    document.body.append(overlay);
  }

  /** @type {EventSource | undefined} */
  let source;

  // A browser allows six connections to a host, so hidden tabs give theirs up.
  function listen() {
    source?.close();
    if (document.hidden) return;
    source = new EventSource(events);
    source.onmessage = ({ data }) => {
      const news = JSON.parse(data);
      if (news.page === page) return showProblems(news.problems);
      source?.close();
      sessionStorage.setItem(scrollKey, String(scrollY));
      location.reload();
    };
  }

  const top = sessionStorage.getItem(scrollKey);
  sessionStorage.removeItem(scrollKey);
  if (top) addEventListener("load", () => scrollTo({ top: Number(top), behavior: "instant" }));
  document.addEventListener("visibilitychange", listen);
  listen();
})();
