// A file that the reader chooses or drops goes to the worker, and a parameter is set to refer to it.
import { engine } from "../engine.js";
import { figures, heldFiles } from "../figure.js";
import { notify } from "../notice.js";

/** @typedef {import("../figure.js").Figure} Figure */

/**
 * 64 bits that tell one reader's files apart. Pages served over plain http have no crypto.subtle.
 * @param {ArrayBuffer} data
 * @param {string} use The same bytes as a text and as a tokenizer are two resources.
 */
function hash(data, use) {
  let [low, high] = [data.byteLength, 0x9e3779b9];
  const words = new Int32Array(data, 0, data.byteLength >> 2);
  const rest = Int32Array.from([...new Uint8Array(data, words.byteLength), ...new TextEncoder().encode(use)]);
  for (const numbers of [words, rest]) {
    for (let index = 0; index < numbers.length; index++) {
      low = Math.imul(low ^ numbers[index], 0x85ebca6b);
      low ^= low >>> 15;
      high = Math.imul(high + low, 0xc2b2ae35);
      high ^= high >>> 13;
    }
  }
  return [low, high].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** Whatever else refers to files that must be kept, such as a text that Undo would bring back. */
export const alsoInUse = new Map();

/**
 * Hand bytes to the worker, and let go of the files that nothing refers to any more.
 * @param {ArrayBuffer} data
 * @param {string} name What the reader calls it.
 * @param {string} use
 * @returns {string} The reference, for a figure's values.
 */
export function hold(data, name, use) {
  const resource = `file:${hash(data, use)}`;
  const values = [...figures.values()].map((figure) => [figure.values, figure.shown]);
  const inUse = JSON.stringify([resource, values, [...alsoInUse.values()]]);
  for (const held of heldFiles) {
    if (inUse.includes(held)) continue;
    heldFiles.delete(held);
    engine.release(held);
  }
  if (!heldFiles.has(resource)) engine.provide(resource, data);
  heldFiles.add(resource);
  return `${resource}:${name}`;
}

/** @param {HTMLInputElement} chooser @param {File} file */
async function bytesOf(chooser, file) {
  const { megabytes, limit } = chooser.dataset;
  if (file.size > Number(megabytes) * 2 ** 20) {
    const size = (Math.ceil(file.size / 2 ** 20 * 10) / 10).toLocaleString("en");
    throw new Error(`"${file.name}" is ${size} MB, and the limit is ${limit}.`);
  }
  const data = await file.arrayBuffer().catch(() => {
    throw new Error(`"${file.name}" could not be read. Is it a folder?`);
  });
  if (!data.byteLength) throw new Error(`"${file.name}" is empty.`);
  return data;
}

/** @type {WeakMap<HTMLInputElement, AbortController>} */
const openings = new WeakMap();

/** @param {Figure} figure @param {HTMLInputElement} chooser @param {File} file */
async function open(figure, chooser, file) {
  const name = String(chooser.dataset.file);
  const opening = new AbortController();
  openings.get(chooser)?.abort();
  openings.set(chooser, opening);
  const notice = notify(figure, `Reading "${file.name}"…`, "working", { Cancel: () => opening.abort() });
  const { dataset } = figure.element;
  // The figure is busy from now on, even if an earlier edit is answered meanwhile.
  let before = { state: dataset.state, settled: figure.settled };
  const stayBusy = () => {
    before = { state: dataset.state, settled: figure.settled };
    dataset.state = "busy";
  };
  stayBusy();
  figure.addEventListener("answer", stayBusy);
  try {
    const value = hold(await bytesOf(chooser, file), file.name, name);
    alsoInUse.set(opening, value);
    const request = { action: "check_file", kind: figure.kind, name, value };
    const { problem } = await engine.request(request, { signal: opening.signal });
    if (problem) throw new Error(problem);
    figure.set({ [name]: value });
  } catch (error) {
    if (!opening.signal.aborted) notify(figure, /** @type {Error} */ (error).message);
    if (before.state === "live" && before.settled === figure.settled) dataset.state = "live";
    else figure.refresh();
  } finally {
    figure.removeEventListener("answer", stayBusy);
    alsoInUse.delete(opening);
    notice.remove();
  }
}

/** @param {Figure} figure @param {DragEvent} event */
function onDrop(figure, { target, dataTransfer }) {
  const [file, ...others] = dataTransfer?.files ?? [];
  if (!file || others.length) return notify(figure, "Drop one file at a time.");
  const choosers = [...figure.form.querySelectorAll("input")].filter((input) => input.dataset.file);
  const chooser = choosers.find((input) => input === target) ??
    choosers.find(({ dataset }) => dataset.claims && new RegExp(dataset.claims, "i").test(file.name)) ??
    choosers.find(({ dataset }) => !dataset.claims);
  if (chooser) open(figure, chooser, file);
}

/** @param {Figure} figure */
export function attach(figure) {
  /** @param {EventTarget | null} chooser */
  const takeChosen = (chooser) => {
    if (!(chooser instanceof HTMLInputElement) || !chooser.dataset.file || !chooser.files?.length) return;
    open(figure, chooser, chooser.files[0]);
    chooser.value = ""; // So that the same file can be chosen again.
  };
  figure.form.addEventListener("change", ({ target }) => takeChosen(target));
  figure.form.querySelectorAll("[data-file]").forEach(takeChosen);

  // On a tool's page a drop that missed would make the browser leave, so the whole page takes it.
  const isTool = document.body.matches(".kind-tool") && figures.keys().next().value === figure.element;
  const zone = isTool ? document.documentElement : figure.element;
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    zone.addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files") || !figure.part("[data-file]")) return;
      event.preventDefault();
      event.stopPropagation();
      figure.element.toggleAttribute("data-dragging", type === "dragover");
      if (type === "drop") onDrop(figure, event);
    });
  }
}
