// Watch: a lesson one step at a time, large enough for a projector, playing each figure as it comes.
import { figures } from "./figure.js";
import { finishLesson } from "./progress.js";
import { pause, play } from "./stepper.js";

/** @typedef {import("./figure.js").Figure} Figure */

const READING_PACE = 280; // Milliseconds a word.
const LOOKING_TIME = 3500;
const BAR = `
  <button type="button" data-move="back">← Back</button>
  <button type="button" data-move="pause">Pause</button>
  <button type="button" data-move="next">Next →</button>
  <span class="watch-place" role="status"></span>
  <button type="button" data-move="close">Close</button>`;

/** @param {number} time in milliseconds */
function wait(time) {
  return new Promise((resolve) => setTimeout(resolve, time));
}

/** @param {Element} slide */
function figuresOf(slide) {
  return [...figures.values()].filter((figure) => slide.contains(figure.element));
}

/**
 * What must be pressed to answer the figure's question, while it has one open.
 * @param {Figure} figure
 */
function questionOf(figure) {
  return figure.part("details.answer:not([open]) > summary") ??
    (figure.part("[data-question]") && (figure.part("[data-answer]") ?? figure.part("[data-step=next]")));
}

class Show {
  /** Aborted whenever the reader takes over from the slide that is playing. */
  #playing = new AbortController();
  #listening = new AbortController();
  #place = 0;
  #paused = false;

  constructor() {
    this.slides = [...document.querySelectorAll(".lesson > .intro, .lesson > section")]
      .filter((slide) => slide.textContent?.trim());
    this.bar = Object.assign(document.createElement("nav"), { className: "watch-bar", ariaLabel: "Watch" });
    this.bar.innerHTML = BAR;
    document.body.append(this.bar);
    document.documentElement.setAttribute("data-watching", "");

    const { signal } = this.#listening;
    this.bar.addEventListener(
      "click",
      ({ target }) => this.#move(/** @type {HTMLElement} */ (target).dataset.move),
    );
    document.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    for (const type of ["pointerdown", "input"]) {
      document.querySelector("main")?.addEventListener(type, () => this.#setPaused(true), { signal });
    }
    this.#button("pause").focus();
    this.#turnTo(0);
  }

  /** @param {string} move */
  #button(move) {
    return /** @type {HTMLElement} */ (this.bar.querySelector(`[data-move=${move}]`));
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const target = /** @type {Element} */ (event.target);
    if (event.key !== "Escape" && target.closest("input, textarea, select")) return;
    if (event.key === " " && target.closest("button, summary")) return;
    const move = {
      ArrowLeft: "back",
      PageUp: "back",
      ArrowRight: "next",
      PageDown: "next",
      " ": "pause",
      Escape: "close",
    }[event.key];
    if (!move || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#move(move);
  }

  /** @param {string | undefined} move */
  #move(move) {
    if (move === "back") this.#turnTo(Math.max(0, this.#place - 1));
    if (move === "next") this.#next();
    if (move === "pause") this.#setPaused(!this.#paused);
    if (move === "close") this.#close();
  }

  /** Next answers the slide's open question before it leaves the slide. */
  async #next() {
    const asking = figuresOf(this.slides[this.#place]).find(questionOf);
    if (!asking) return this.#place + 1 < this.slides.length ? this.#turnTo(this.#place + 1) : this.#close();
    questionOf(asking).click();
    asking.element.scrollIntoView({ block: "nearest" });
    await asking.settled;
    this.#perform(asking);
  }

  /** @param {number} place */
  #turnTo(place) {
    this.#stop();
    this.#place = place;
    this.slides.forEach((slide, index) => slide.classList.toggle("watched", index === place));
    scrollTo({ top: 0, behavior: "instant" });
    if (place === this.slides.length - 1) finishLesson();
    this.#perform();
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (paused === this.#paused) return;
    this.#paused = paused;
    this.#button("pause").textContent = paused ? "Play" : "Pause";
    this.#perform();
  }

  #stop() {
    this.#playing.abort();
    figuresOf(this.slides[this.#place]).forEach(pause);
  }

  /**
   * Go through the slide: time to read each paragraph, each figure played, and a halt at a question.
   * @param {Figure} [from] the figure whose answer has just been shown
   */
  async #perform(from) {
    this.#stop();
    const { signal } = this.#playing = new AbortController();
    const slide = this.slides[this.#place];
    const asks = figuresOf(slide).some(questionOf);
    this.#button("next").textContent = asks ? "Show the answer →" : "Next →";
    const status = /** @type {Element} */ (this.bar.querySelector(".watch-place"));
    const steps = this.slides.filter((one) => one.matches(".step"));
    status.textContent = steps.includes(slide) ? `${steps.indexOf(slide) + 1} of ${steps.length}` : "";
    if (this.#paused) return;
    if (from) await wait(LOOKING_TIME);
    if (signal.aborted) return;

    const blocks = [...slide.children];
    for (const block of blocks.slice(from ? blocks.findIndex((one) => one.contains(from.element)) : 0)) {
      block.scrollIntoView({ block: "nearest" });
      const figure = figures.get(block);
      if (figure && questionOf(figure)) return;
      if (figure) await play(figure);
      const words = (figure ? block.querySelector("details.answer, figcaption") : block)?.textContent ?? "";
      const time = words.split(/\s+/).length * READING_PACE + (figure ? LOOKING_TIME : 0);
      if (!signal.aborted) await wait(time);
      if (signal.aborted) return;
    }
    if (this.#place + 1 < this.slides.length) this.#turnTo(this.#place + 1);
  }

  #close() {
    this.#stop();
    this.#listening.abort();
    this.bar.remove();
    document.documentElement.removeAttribute("data-watching");
    this.slides[this.#place].classList.remove("watched");
    /** @type {HTMLElement} */ (document.querySelector("[data-watch]")).focus({ preventScroll: true });
    this.slides[this.#place].scrollIntoView({ behavior: "instant" });
  }
}

export function watch() {
  new Show();
}
