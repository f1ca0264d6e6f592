// The page around the figures: its buttons, definitions in place, and the reader's progress.
import { attachDefinitions } from "./definitions.js";
import { trackProgress } from "./progress.js";
import { remember } from "./storage.js";

function toggleTheme() {
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (root.dataset.theme ?? system) === "dark" ? "light" : "dark";
  root.dataset.theme = next;
  remember("theme", next === system ? null : next);
}

/** @type {Record<string, () => unknown>} */
const buttons = {
  "data-theme-toggle": toggleTheme,
  "data-search": async () => (await import("./search.js")).openSearch(),
  "data-watch": async () => (await import("./watch.js")).watch(),
  "data-print": () => print(),
};

for (const [attribute, action] of Object.entries(buttons)) {
  document.querySelector(`button[${attribute}]`)?.addEventListener("click", action);
}
attachDefinitions();
trackProgress();
