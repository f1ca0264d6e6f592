// The workbench's textarea, which holds only a window of a long text. Python keeps the whole.
// A long paste goes to the worker as a file, and one character stands in its place until the answer comes,
// so whatever is typed meanwhile lands on the right side of it.
import { notify } from "../notice.js";
import { copy } from "./download.js";
import { alsoInUse, hold } from "./files.js";

/** @typedef {import("../figure.js").Figure} Figure */
/** @typedef {import("../controls.js").Values} Values */

const LONGEST_TEXT = 5_000_000;
const LONGEST_IN_BOX = 100_000;
const LONGEST_IN_WINDOW = 10_000;
const KEPT_BY_CARET = 2_000;
const FIRST_STAND_IN = 0x1f4c4;
const NO_TEXT = { document: null, file: null, pasted: null, caret: null, page: null };

/** As Python counts them: a surrogate pair is one. @param {string} text */
function characters(text) {
  let count = text.length;
  if (!/[\ud800-\udbff]/.test(text)) return count;
  for (let at = 0; at < text.length; at++) {
    if (Number(text.codePointAt(at)) > 0xffff) count--;
  }
  return count;
}

/** @param {EventTarget | null} target @returns {target is HTMLTextAreaElement} */
function isBox(target) {
  return target instanceof HTMLTextAreaElement && target.name === "text";
}

class LongText {
  /** The values before a whole text was replaced, for as long as Undo means that. @type {Values | undefined} */
  #replaced;
  /** @type {HTMLElement | undefined} */
  #offer;
  /** A text that replaces all before it is shown from its start, and not from the caret. */
  #startsAfresh = false;
  #length = 0;

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    const { form } = figure;
    form.addEventListener(
      "paste",
      (event) => this.#insert(event, event.clipboardData?.getData("text/plain")),
    );
    form.addEventListener("beforeinput", (event) => this.#beforeInput(event));
    form.addEventListener("input", (event) => this.#onInput(/** @type {InputEvent} */ (event)), true);
    form.addEventListener("copy", (event) => this.#copyAll(event));
    form.addEventListener("cut", (event) => this.#copyAll(event));
    form.addEventListener("keydown", (event) => this.#onKey(event));
    form.addEventListener("click", (event) => this.#onClick(event), true);
    figure.addEventListener("answer", () => this.#placeCaret());
    figure.addEventListener("answer", () => this.#staggerLayout());
    figure.addEventListener("progress", (event) => this.#showCount(/** @type {CustomEvent} */ (event)));
  }

  get #box() {
    return /** @type {HTMLTextAreaElement} */ (this.figure.part(".text-box textarea"));
  }

  /** Selecting all that the box holds is selecting all of the text. */
  get #allSelected() {
    const { selectionStart, selectionEnd, value } = this.#box;
    return value !== "" && selectionStart === 0 && selectionEnd === value.length;
  }

  get #replacesAll() {
    return this.#allSelected || !(this.#box.value || this.figure.values.document);
  }

  /** @param {Values} changes Joins the edit that the figure is about to hear of. */
  #alsoSet(changes) {
    const entries = Object.entries({ ...this.figure.values, ...changes });
    this.figure.values = Object.fromEntries(entries.filter(([, value]) => value !== null));
  }

  #dropWholeText() {
    const before = this.figure.values;
    this.#alsoSet(NO_TEXT);
    if (!before.document) return;
    alsoInUse.set(this, this.#replaced = before);
    this.#offer = notify(this.figure, "The whole text was replaced.", "done", {
      Undo: () => this.#undo(before),
    });
  }

  /** @param {Values} values */
  #undo(values) {
    this.#replaced = undefined;
    this.#offer?.remove();
    this.#box.value = String(values.text);
    this.figure.restore(values);
  }

  /** @param {string} text @returns {string} the character that stands for it */
  #standIn(text) {
    const pasted = /** @type {Values} */ (this.figure.values.pasted ?? {});
    let code = FIRST_STAND_IN;
    const taken = this.#box.value + Object.keys(pasted).join("");
    while (taken.includes(String.fromCodePoint(code))) code++;
    const mark = String.fromCodePoint(code);
    const file = hold(new TextEncoder().encode(text).buffer, "The pasted text", "file");
    this.#alsoSet({ pasted: { ...pasted, [mark]: file } });
    return mark;
  }

  /** @param {Event} event @param {string | null | undefined} given @returns {boolean} whether it was long */
  #insert(event, given) {
    const { figure } = this;
    const box = event.target;
    const room = figure.values.document ? LONGEST_IN_WINDOW : LONGEST_IN_BOX;
    if (!isBox(box) || !given || given.length <= room) return false;
    event.preventDefault();
    const text = given.replace(/\r\n?/g, "\n"); // As the textarea would.
    const replacesAll = this.#replacesAll;
    const selected = characters(box.value.slice(box.selectionStart, box.selectionEnd));
    const kept = replacesAll ? 0 : Number(figure.part(".text-box").dataset.characters ?? 0) - selected;
    const total = kept + characters(text);
    if (total > LONGEST_TEXT || text.includes("\0")) {
      const [count, limit] = [total, LONGEST_TEXT].map((number) => number.toLocaleString("en"));
      const cause = total > LONGEST_TEXT
        ? `That would make ${count} characters, and the limit is ${limit}.`
        : "That has zero bytes in it, so it is not plain text.";
      notify(figure, `${cause} Nothing was pasted.`);
      return true;
    }
    this.#replaced = undefined;
    if (replacesAll) this.#dropWholeText();
    box.setRangeText(this.#standIn(text), box.selectionStart, box.selectionEnd, "end");
    figure.set({ text: box.value, caret: replacesAll ? null : { at: String(box.selectionEnd) } }, box);
    return true;
  }

  /** @param {InputEvent} event */
  #beforeInput(event) {
    if (!isBox(event.target) || event.inputType.startsWith("history")) return;
    if (event.cancelable && this.#insert(event, event.data)) return;
    this.#replaced = undefined;
    this.#startsAfresh = this.#replacesAll;
    if (this.#startsAfresh) this.#dropWholeText();
  }

  /** Runs before the figure reads the box. @param {InputEvent} event */
  #onInput({ target: box, isComposing }) {
    if (!isBox(box)) return;
    if (!isComposing && box.value.length > LONGEST_IN_BOX && characters(box.value) > LONGEST_IN_BOX) {
      this.#shed(box);
    }
    if (!this.#startsAfresh) this.#alsoSet({ caret: { at: String(box.selectionEnd) } });
    this.#startsAfresh = false;
  }

  /** Hand all but what is near the caret to the worker. @param {HTMLTextAreaElement} box */
  #shed(box) {
    const { value, selectionEnd: caret } = box;
    if (this.figure.values.pasted || value.includes("\0")) return; // Python will cut the window itself.
    const whole = (/** @type {number} */ at) => Number(value.codePointAt(at - 1)) > 0xffff ? at + 1 : at;
    const [start, end] = [whole(Math.max(0, caret - KEPT_BY_CARET)), whole(caret + KEPT_BY_CARET)];
    const [head, tail] = [value.slice(0, start), value.slice(end)].map((part) => part && this.#standIn(part));
    box.value = head + value.slice(start, end) + tail;
    box.selectionStart = box.selectionEnd = head.length + caret - start;
  }

  /** @param {ClipboardEvent} event */
  async #copyAll(event) {
    const { values } = this.figure;
    if (!isBox(event.target) || !values.document || !this.#allSelected) return;
    event.preventDefault();
    const copied = await copy(this.figure, "text");
    if (copied && event.type === "cut" && this.figure.values.text === values.text) this.#clear();
  }

  #clear() {
    const box = this.#box;
    if (isBox(box)) this.#dropWholeText();
    box.value = "";
    this.figure.set({ [box.name]: "" }, box);
    box.focus();
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const undoes = (event.ctrlKey || event.metaKey) && !event.shiftKey && event.key === "z";
    if (!undoes || !isBox(event.target) || !this.#replaced) return;
    event.preventDefault();
    this.#undo(this.#replaced);
  }

  /** @param {MouseEvent} event */
  #onClick({ target }) {
    if (!(target instanceof Element)) return;
    if (target.closest("[data-clear]")) this.#clear();
    else if (target.closest(".source .tries button")) this.#dropWholeText();
    else if (target.closest("[data-decode][aria-pressed=false]")) {
      const shown = [...this.figure.form.querySelectorAll("[data-token-id]")];
      this.figure.set({ ids: shown.map((token) => token.getAttribute("data-token-id")).join(", ") });
    }
  }

  /** Python sends the new count ahead of its drawing. @param {CustomEvent} event */
  #showCount(event) {
    const { stage, done } = event.detail;
    if (stage !== "Counted") return;
    event.preventDefault();
    this.figure.part("[data-count]")?.setAttribute("data-count", done);
    this.figure.part("[data-count] b")?.replaceChildren(done.toLocaleString("en"));
  }

  /** New text can need a new font, so its box and its tokens are laid out in a frame each. */
  #staggerLayout() {
    const before = this.#length;
    this.#length = Number(this.figure.part(".text-box").dataset.characters ?? 0);
    if (Math.abs(this.#length - before) < LONGEST_IN_WINDOW) return;
    const { element } = this.figure;
    element.setAttribute("data-arriving", "");
    requestAnimationFrame(() => requestAnimationFrame(() => element.removeAttribute("data-arriving")));
  }

  #placeCaret() {
    const { caret } = this.figure.part(".text-box").dataset;
    if (caret === undefined) return;
    const box = this.#box;
    box.setSelectionRange(Number(caret), Number(caret));
    // Measuring waits for the frame, so that morphing and layout are two short tasks and not one long one.
    requestAnimationFrame(() => {
      box.scrollTop = box.scrollHeight * Number(caret) / (box.value.length || 1) - box.clientHeight / 2;
    });
  }
}

/** @param {Figure} figure */
export function attach(figure) {
  new LongText(figure);
}
