// A paste too long for the corpus's field is opened as a file would be, and never enters the page.

/** @typedef {import("../figure.js").Figure} Figure */

const LONGEST_TYPED = 100_000; // The limit of the figure's `text`.

/** @param {Figure} figure */
export function attach(figure) {
  /** @param {Event} event @param {string | null | undefined} added */
  const divert = (event, added) => {
    const field = event.target;
    if (!added || !(field instanceof HTMLTextAreaElement) || field.name !== "text") return;
    const parts = [field.value.slice(0, field.selectionStart), added, field.value.slice(field.selectionEnd)];
    if (parts.reduce((length, part) => length + part.length, 0) <= LONGEST_TYPED) return;
    event.preventDefault();
    const chosen = new DataTransfer();
    chosen.items.add(new File(parts, "Pasted text"));
    const chooser = Object.assign(figure.part("[data-file=file]"), { files: chosen.files });
    chooser.dispatchEvent(new Event("change", { bubbles: true }));
  };
  // A paste is caught before the browser lays it out, which for megabytes would freeze the page.
  figure.form.addEventListener("paste", (event) => divert(event, event.clipboardData?.getData("text/plain")));
  figure.form.addEventListener("beforeinput", (event) => divert(event, event.data));
}
