// The Share dialog: a figure's link, its QR code, and the iframe that embeds it.
import { copyText } from "../clipboard.js";
import { engine } from "../engine.js";
import { fragmentFor, siteRoot } from "./address.js";

/** @typedef {import("../figure.js").Figure} Figure */

const PRIVACY =
  "The link holds the figure’s inputs after its #, a part that browsers never send to a server.";
const DENSE_LINK = 600; // Characters. Beyond this a phone must come close to read the code.
const MARKUP = `
<header><h2 id="share-title">Share this figure</h2><button type="button" class="quiet" data-close>Close</button></header>
<p class="share-note">Making the link…</p>
<div class="share-row">
  <input type="text" readonly aria-label="Link" data-link>
  <button type="button" class="primary" data-copies="link" autofocus>Copy link</button>
</div>
<div class="share-row tries">
  <button type="button" data-opens="qr" aria-pressed="false">QR code</button>
  <button type="button" data-opens="embed" aria-pressed="false">Embed</button>
  <span role="status"></span>
</div>
<div data-panel="qr" hidden></div>
<div data-panel="embed" hidden>
  <textarea readonly rows="4" aria-label="HTML that embeds this figure" data-embed></textarea>
  <div class="share-row">
    <p>Paste this into a web page or slides. It shows this figure alone, live.</p>
    <button type="button" data-copies="embed">Copy HTML</button>
  </div>
</div>`;

/** @param {Figure} figure @param {string} src */
function iframeFor({ element, kind }, src) {
  const title = `${kind[0].toUpperCase()}${kind.slice(1)} figure from ${document.title}`;
  const height = Math.ceil(element.offsetHeight / 20) * 20 + 60;
  const attributes = { src, title, width: "100%", height, frameborder: 0, allow: "clipboard-write" };
  // In a document with no window, an iframe loads nothing.
  const frame = document.implementation.createHTMLDocument().createElement("iframe");
  for (const [name, value] of Object.entries(attributes)) frame.setAttribute(name, String(value));
  return frame.outerHTML;
}

/** @param {Figure} figure */
async function makeAddresses(figure) {
  await figure.settled;
  const { element, kind, values, example } = figure;
  const caption = element.querySelector(":scope > figcaption")?.innerHTML;
  const prose = { ...JSON.parse(element.dataset.prose ?? "{}"), caption };
  const made = await engine.request({ action: "make_link", kind, values, example, prose });
  const page = document.body.dataset.slug ?? "";
  const link = fragmentFor(element, { v: made.version, state: made.link });
  const embed = fragmentFor(element, { page, v: made.version, state: made.embed });
  return {
    note: String(made.note),
    link: location.origin + location.pathname + link,
    embed: iframeFor(figure, new URL(`embed/${embed}`, siteRoot()).href),
  };
}

/** @param {HTMLElement} panel @param {string} link */
async function drawCode(panel, link) {
  const { renderSVG } = await import("../vendor/uqr.js");
  const remark = document.createElement("p");
  try {
    panel.innerHTML = renderSVG(link, { border: 4, boostEcc: true });
    Object.assign(panel.children[0], { role: "img", ariaLabel: "QR code of the link" });
    remark.textContent = link.length > DENSE_LINK
      ? "A shorter text gives a code that scans from further away."
      : "";
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    panel.replaceChildren();
    remark.textContent = "This link is too long for a QR code. Shorten the text, or send the link itself.";
  }
  panel.append(remark);
}

class ShareDialog {
  element = Object.assign(document.createElement("dialog"), { className: "share", innerHTML: MARKUP });

  /** @param {Figure} figure */
  constructor(figure) {
    const { element } = this;
    element.setAttribute("aria-labelledby", "share-title");
    element.setAttribute("closedby", "any");
    element.addEventListener("close", () => element.remove());
    element.addEventListener("keydown", (event) => event.stopPropagation()); // Watch has keys of its own.
    element.addEventListener("focusin", ({ target }) => /** @type {HTMLInputElement} */ (target).select?.());
    element.addEventListener("click", ({ target }) => this.#press(/** @type {HTMLElement} */ (target)));
    this.made = makeAddresses(figure);
    this.made.then(({ note, link, embed }) => {
      this.#part(".share-note").textContent = note || PRIVACY;
      this.#part(".share-note").classList.toggle("problem", Boolean(note));
      Object.assign(this.#part("[data-link]"), { value: link });
      Object.assign(this.#part("[data-embed]"), { value: embed });
    }, (error) => {
      this.#part(".share-note").textContent = `${error.message} Close this and press Share to try again.`;
      this.#part(".share-note").classList.add("problem");
    });
    this.#part(".share-note").ariaLive = "polite";
    document.body.append(element);
    element.showModal();
  }

  /** @param {string} selector */
  #part(selector) {
    return /** @type {HTMLElement} */ (this.element.querySelector(selector));
  }

  /** @param {HTMLElement} button */
  async #press(button) {
    const { close, copies, opens } = button.dataset;
    const status = this.#part("[role=status]");
    if (close !== undefined) return this.element.close();
    if (copies || opens) status.textContent = "";
    try {
      if (opens) await this.#toggle(opens);
      if (!copies) return;
      await copyText(this.made.then(({ link, embed }) => copies === "link" ? link : embed));
      status.textContent = copies === "link" ? "Link copied" : "HTML copied";
    } catch {
      status.textContent = copies
        ? "Not copied. Select it and copy it yourself."
        : "The code could not be loaded.";
    }
  }

  /** @param {string} name */
  async #toggle(name) {
    for (const one of ["qr", "embed"]) {
      const panel = this.#part(`[data-panel=${one}]`);
      panel.hidden = one !== name || !panel.hidden;
      this.#part(`[data-opens=${one}]`).ariaPressed = String(!panel.hidden);
    }
    if (name === "qr") await drawCode(this.#part("[data-panel=qr]"), (await this.made).link);
  }
}

/** @param {Figure} figure */
export function share(figure) {
  if (!document.querySelector("dialog.share")) new ShareDialog(figure);
}
