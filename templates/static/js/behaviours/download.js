// Buttons that save or copy a figure in the format that they name. Python writes the file.
import { copyText } from "../clipboard.js";
import { engine } from "../engine.js";
import { notify } from "../notice.js";

/** @typedef {import("../figure.js").Figure} Figure */

/** @param {string} base64 */
function decoded(base64) {
  const binary = atob(base64);
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  return new Blob([bytes]);
}

/** @param {Figure} figure @param {string} format */
async function fileOf(figure, format) {
  const cancel = new AbortController();
  const notice = notify(figure, "Preparing…", "working", { Cancel: () => cancel.abort() });
  /** @type {Blob[]} */
  const parts = [];
  const request = { action: "download", kind: figure.kind, values: figure.values, format };
  const { problem, name, type } = await engine.request(request, {
    signal: cancel.signal,
    onProgress: ({ number, base64 }) => {
      if (base64 !== undefined) parts[number] = decoded(base64);
    },
  }).finally(() => notice.remove());
  if (problem) throw new Error(problem);
  return new File(parts, name, { type });
}

/** @param {Figure} figure @param {Error} error */
function report(figure, error) {
  if (error.name !== "AbortError") notify(figure, error.message);
}

/** @param {Figure} figure @param {string} format @returns {Promise<boolean>} whether it was copied */
export function copy(figure, format) {
  return copyText(fileOf(figure, format).then((file) => file.text())).then(
    () => Boolean(notify(figure, "Copied.", "done")),
    (error) => (report(figure, error), false),
  );
}

/** @param {File} file */
function save(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @param {Figure} figure */
export function attach(figure) {
  figure.form.addEventListener("click", ({ target }) => {
    const button = target instanceof Element && target.closest("[data-download], [data-copy]");
    if (!(button instanceof HTMLElement) || button.matches("[aria-disabled=true]")) return;
    if (button.dataset.copy) copy(figure, button.dataset.copy);
    else fileOf(figure, String(button.dataset.download)).then(save, (error) => report(figure, error));
  });
}
