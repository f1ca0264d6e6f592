// Fetches the engine's files, and turns each way in which that can fail into a plain sentence.

const STALL_MS = 15_000;

/**
 * @typedef {object} Settings What the build wrote into the page.
 * @property {string} assets
 * @property {Record<string, string>} runtime
 * @property {object} library
 * @property {Record<string, string>} resources
 * @property {string[]} preload
 */

/** @type {Settings | undefined} */
let parsed;
export function settings() {
  return parsed ??=
    /** @type {Settings} */ (JSON.parse(document.getElementById("engine")?.textContent ?? ""));
}

/** @param {string} address under assets/ */
export function locate(address) {
  return new URL(settings().assets + address, document.baseURI).href;
}

/** Addresses that have failed. A cache may hold the bad answer, so the next fetch goes to the server. */
export const suspects = /** @type {Set<string>} */ (new Set());

/** How to give up each wait. They share one timer, since one file may well be queued behind another. */
const waits = /** @type {Set<() => void>} */ (new Set());
/** @type {ReturnType<typeof setTimeout> | undefined} */
let timer;

function noteProgress() {
  clearTimeout(timer);
  if (waits.size) timer = setTimeout(() => waits.forEach((giveUp) => giveUp()), STALL_MS);
}

/**
 * `work`, unless the network goes quiet before it is done.
 * @template T
 * @param {string} what
 * @param {Promise<T>} work
 * @returns {Promise<T>}
 */
export function unlessStalled(what, work) {
  return new Promise((resolve, reject) => {
    const giveUp = () => {
      waits.delete(giveUp);
      reject(new DownloadError(what, "the download stalled"));
    };
    waits.add(giveUp);
    noteProgress();
    work.then(resolve, reject).finally(() => waits.delete(giveUp) && noteProgress());
  });
}

export class DownloadError extends Error {
  /** @param {string} what @param {string} why */
  constructor(what, why) {
    super(`${what} could not be loaded: ${why}.`);
  }
}

/** @param {Response} response */
async function watch(response) {
  const reader = response.body?.getReader();
  while (reader && !(await reader.read()).done) noteProgress();
}

/**
 * @template T
 * @param {string} what How a message names the file.
 * @param {string} url
 * @param {(response: Response) => Promise<T>} read
 * @param {AbortSignal} [signal]
 * @returns {Promise<T>}
 */
export async function download(what, url, read, signal) {
  const request = new AbortController();
  signal?.addEventListener("abort", () => request.abort());
  const attempt = async () => {
    const response = await fetch(url, {
      signal: request.signal,
      cache: suspects.has(url) ? "reload" : "default",
    })
      .catch(() => Promise.reject(new DownloadError(what, "the site could not be reached")));
    if (!response.ok) throw new DownloadError(what, `the site answered with error ${response.status}`);
    if (response.headers.get("Content-Type")?.startsWith("text/html")) {
      throw new DownloadError(what, "the site sent a web page in its place");
    }
    const [, content] = await Promise.all([watch(response.clone()), read(response)]);
    return content;
  };
  try {
    const content = await unlessStalled(what, attempt());
    suspects.delete(url);
    return content;
  } catch (error) {
    if (!request.signal.aborted) suspects.add(url);
    request.abort();
    throw error instanceof DownloadError ? error : new DownloadError(what, "it arrived damaged");
  }
}

/** @param {Response} response */
export function asBytes(response) {
  return response.arrayBuffer();
}

/** Gzip ends in a checksum, so this also refuses a file that was cut short. @param {Response} response */
export function asUnzipped(response) {
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
