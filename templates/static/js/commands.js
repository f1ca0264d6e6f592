// A console's commands wait in its values until Python has carried them out, so none is ever lost.
// This listens from the start, unlike a behaviour, since a reader may type as soon as the page shows.
import { figures } from "./figure.js";

/** @type {Element | undefined} The control that sent the latest command. */
let latestSender;

/**
 * @param {Element} sender
 * @param {string} line
 * @param {boolean} continuous whether this supersedes the sender's last command, as in a drag
 */
function send(sender, line, continuous = false) {
  const figure = figures.get(/** @type {Element} */ (sender.closest("figure")));
  const waiting = [figure?.values.commands ?? []].flat();
  if (continuous && sender === latestSender) waiting.pop();
  latestSender = sender;
  figure?.set({ commands: [...waiting, line] });
}

document.addEventListener("submit", ({ target }) => {
  const prompt = /** @type {Element} */ (target).querySelector("input[name=command]");
  if (!(prompt instanceof HTMLInputElement) || !prompt.value.trim()) return;
  send(prompt, prompt.value);
  prompt.dispatchEvent(new CustomEvent("sent", { detail: prompt.value }));
  prompt.value = "";
});

document.addEventListener("click", ({ target }) => {
  const button = /** @type {Element} */ (target).closest("button[data-command]");
  if (button) send(button, String(button.getAttribute("data-command")));
});

document.addEventListener("input", ({ target }) => {
  const control = /** @type {HTMLInputElement} */ (target);
  if (control.dataset.command) send(control, `${control.dataset.command} ${control.value}`, true);
});
