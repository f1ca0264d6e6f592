// The page inside someone else's iframe. It takes the figure from the page that it came from, which has
// what no link carries (a cell's code, prose as HTML). If that has changed, the link alone draws it.
import { engine } from "../engine.js";
import { adopt } from "../figure.js";
import { locate, siteRoot } from "./address.js";
import { explain, restore } from "./opening.js";

/** @typedef {import("./address.js").Link} Link */

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let started = false;

/** @param {string} html */
const parse = (html) => new DOMParser().parseFromString(html, "text/html");

/** Slugs only: a link must not be able to name an address outside this site. @param {string} slug */
function addressOf(slug) {
  return new URL(/^([\p{L}\p{M}\p{N}_-]+\/)+$/u.test(`${slug}/`) ? `${slug}/` : "", siteRoot());
}

/** @param {URL} address */
async function fetchPage(address) {
  const response = await fetch(address, { mode: "same-origin" }).catch(() => undefined);
  return response?.ok ? parse(await response.text()) : undefined;
}

/** @param {Element} element @param {URL} source @param {Iterable<Element>} definitions */
function show(element, source, definitions = []) {
  const credit = Object.assign(document.createElement("a"), { href: source, className: "embed-source" });
  credit.textContent = main.dataset.embed ?? "";
  element.querySelector("[data-share]")?.replaceWith(credit);
  main.replaceChildren(element, ...definitions);
  // Links were written for the source page, and must not replace the figure in its frame.
  main.addEventListener("click", ({ target }) => {
    const anchor = /** @type {Element} */ (target).closest("a");
    if (anchor) {
      Object.assign(anchor, { href: new URL(anchor.getAttribute("href") ?? "", source), target: "_blank" });
    }
  });
  return adopt(element);
}

/** @param {Link} link */
async function drawAlone(link) {
  try {
    return await engine.request({ action: "draw_link", ...link });
  } catch (error) {
    return { problem: /** @type {Error} */ (error).message, failed: true };
  }
}

/** @param {Link} link */
export async function embed(link) {
  if (started) return location.reload();
  started = true;
  engine.start();
  const address = addressOf(link.page);
  const page = await fetchPage(address);
  const found = page && locate(page, link);
  const alone = found?.exact ? {} : await drawAlone(link);
  if (alone.html) {
    show(parse(alone.html).body.children[0], page ? address : siteRoot()).refresh();
  } else if (found) {
    await restore(show(found.element, address, page.querySelectorAll(".definition")), link);
  } else {
    const retry = Object.assign(document.createElement("button"), { textContent: "Retry" });
    retry.addEventListener("click", () => location.reload());
    explain(alone.problem).append(...alone.failed ? [" ", retry] : []);
  }
}
