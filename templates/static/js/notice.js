// A message over a figure that leaves what the figure shows alone.

/** @typedef {import("./figure.js").Figure} Figure */

const GLANCE = 2500;
const TIME_TO_CHOOSE = 10_000;

/**
 * A refusal stays until it is closed or the reader edits; "done" goes by itself; "working" awaits the next.
 * @param {Figure} figure
 * @param {string} message
 * @param {"refusal" | "done" | "working"} tone
 * @param {Record<string, () => void>} [choice] A button's label and its action, in place of Close.
 */
export function notify(figure, message, tone = "refusal", choice = undefined) {
  const notice = Object.assign(document.createElement("p"), { className: `notice ${tone}` });
  notice.role = tone === "refusal" ? "alert" : "status";
  const words = Object.assign(document.createElement("span"), { textContent: message });
  const close = Object.assign(document.createElement("button"), { type: "button", className: "quiet" });
  const [[label, action]] = Object.entries(choice ?? { Close: () => {} });
  close.textContent = label;
  close.onclick = () => {
    notice.remove();
    action();
  };
  notice.append(words, close);
  if (!figure.part(".notices")) {
    const holder = Object.assign(document.createElement("div"), { className: "notices" });
    figure.part(".card").append(holder);
    const clear = () => holder.querySelector(".refusal")?.remove();
    figure.form.addEventListener("input", clear);
    figure.addEventListener("reset", clear);
  }
  figure.part(".notices").replaceChildren(notice);
  if (tone === "done") setTimeout(() => notice.remove(), choice ? TIME_TO_CHOOSE : GLANCE);
  return notice;
}
