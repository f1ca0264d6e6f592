// A Python cell. The reader's code stays out of the figure's values, so that no link can ever carry it.

import { runCell, stopCell } from "../python/cell-runner.js";
import { Editor } from "../python/editor.js";
import { recall, remember } from "../storage.js";

/** @typedef {import("../figure.js").Figure} Figure */
/** @typedef {import("../python/cell-runner.js").Verdict} Verdict */

class Cell {
  /** What has been printed since the last frame. */
  #unshown = "";
  /** What Reset took away. */
  #discarded = "";

  /** @param {Figure} figure */
  constructor(figure) {
    this.figure = figure;
    this.element = figure.part(".cell");
    this.area = /** @type {HTMLTextAreaElement} */ (figure.part("textarea"));
    this.editor = new Editor(this.area, figure.part(".gutter"));
    this.key = `${location.pathname.replace(/index\.html$/, "")}:cell:${this.element.dataset.cell}`;

    if (this.editor.code === this.area.defaultValue) this.editor.code = recall(this.key) ?? this.editor.code;
    else this.#keep(); // Typed before this script came.

    this.area.addEventListener("input", () => this.#keep());
    this.area.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      this.#run();
    });
    figure.part("[data-run]").addEventListener("click", () => this.#run());
    figure.part("[data-stop]").addEventListener("click", () => stopCell(this));
    figure.part("[data-undo]").addEventListener("click", () => this.#undoReset());
    figure.addEventListener("reset", () => this.#reset());
    figure.element.dataset.runnable = "";
  }

  #keep() {
    remember(this.key, this.editor.code === this.area.defaultValue ? null : this.editor.code);
    this.figure.part("[data-undo]").hidden = true;
  }

  #run() {
    const { given = "", check = "" } = this.figure.example;
    runCell({ code: this.editor.code, given, check }, this);
    this.#setOutput("");
    this.#say({ outcome: "running", message: "Starting Python…" });
  }

  #reset() {
    stopCell(this);
    if (this.editor.code !== this.area.defaultValue) {
      this.#discarded = this.editor.code;
      this.editor.code = this.area.defaultValue;
      this.#keep();
      this.figure.part("[data-undo]").hidden = false;
    }
    this.#setOutput(String(this.figure.example.output ?? ""));
    this.#say({ outcome: "", message: "" });
    delete this.element.dataset.outcome;
  }

  #undoReset() {
    this.editor.code = this.#discarded;
    this.#keep();
    this.area.focus();
  }

  started() {
    this.#say({ outcome: "running", message: "Running…" });
  }

  /** @param {string} text */
  printed(text) {
    if (!this.#unshown) requestAnimationFrame(() => this.#showPrinted());
    this.#unshown += text;
  }

  /** @param {Verdict} verdict */
  finished(verdict) {
    this.#showPrinted();
    const done = this.figure.part(".cell-output").hidden ? "Done. Nothing was printed." : "Done.";
    this.#say({ ...verdict, message: verdict.message || done });
  }

  #showPrinted() {
    if (this.#unshown) this.#setOutput(this.figure.part("[data-output]").textContent + this.#unshown);
  }

  /** @param {string} text */
  #setOutput(text) {
    this.#unshown = "";
    this.figure.part("[data-output]").textContent = text;
    this.figure.part(".cell-output").hidden = !text;
  }

  /** @param {Verdict} verdict */
  #say({ outcome, message, details = {} }) {
    /** @param {string} tag @param {string} textContent */
    const make = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    this.element.dataset.outcome = outcome;
    this.figure.part("[data-stop]").setAttribute("aria-disabled", String(outcome !== "running"));
    this.figure.part("[data-verdict]").textContent = message;
    this.figure.part("[data-details]").replaceChildren(
      ...Object.entries(details).flatMap(([label, text]) => [make("dt", label), make("dd", text)]),
    );
  }
}

/** @param {Figure} figure */
export function attach(figure) {
  new Cell(figure);
}
