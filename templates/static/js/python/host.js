// The page's end of a worker that runs Python: it fetches the parts, and notices when the worker is lost.

import {
  asUnzipped,
  download,
  DownloadError,
  locate,
  settings,
  suspects,
  unlessStalled,
} from "./downloads.js";

const PYTHON = "Python";

/** @type {WebAssembly.Module | undefined} Compiled once, for every worker that this page starts. */
let interpreter;

/** @param {Response} response */
async function asInterpreter(response) {
  if (response.headers.get("Content-Type") !== "application/wasm") {
    throw new DownloadError(PYTHON, "the site does not send .wasm files as application/wasm");
  }
  return interpreter = await WebAssembly.compileStreaming(response);
}

/**
 * @typedef {object} Options
 * @property {URL} script The worker's module, which calls `boot`.
 * @property {"library" | "full-library"} library Which standard library it gets.
 * @property {(message: any) => void} onMessage
 * @property {(error: Error) => void} onLost Called at most once, and never after `stop`.
 */

export class PythonHost {
  #life = new AbortController();
  #options;
  /** @type {Promise<Worker>} */
  #worker;

  /** @param {Options} options */
  constructor(options) {
    this.#options = options;
    const { signal } = this.#life;
    const { wasm, application } = settings().runtime;
    this.#worker = this.#spawn();
    const parts = Promise.all([
      interpreter ?? download(PYTHON, locate(wasm), asInterpreter, signal),
      download(PYTHON, locate(settings().runtime[options.library]), asUnzipped, signal),
      download(PYTHON, locate(application), asUnzipped, signal),
    ]);
    parts.then(
      ([module, library, application]) =>
        this.send({ type: "parts", module, library, application }, [library, application]),
      (error) => this.#lose(error),
    );
    this.#worker.catch((error) => this.#lose(error));
  }

  /** @param {object} message @param {Transferable[]} [transfer] */
  send(message, transfer = []) {
    this.#worker.then((worker) => worker.postMessage(message, transfer), () => {/* Reported by onLost. */});
  }

  /** Aborted when the worker is stopped or lost. */
  get signal() {
    return this.#life.signal;
  }

  stop() {
    this.#life.abort();
  }

  /** @param {Error} error */
  #lose(error) {
    if (this.#life.signal.aborted) return;
    this.stop();
    this.#options.onLost(error);
  }

  async #spawn() {
    const { signal } = this.#life;
    const [loader, glue] = [settings().runtime.loader, settings().runtime.glue].map(locate);
    const scripts = [this.#options.script.href, new URL("./boot.js", import.meta.url).href, loader, glue];
    // An import cannot be told to pass the cache by, but a fetch just before it can mend the cache.
    await Promise.all(
      scripts.filter((url) => suspects.has(url)).map((url) =>
        download(PYTHON, url, (body) => body.blob(), signal)
      ),
    );
    signal.throwIfAborted();

    // A name reaches the worker at once. A message would wait until this thread had nothing else to do.
    const name = JSON.stringify({ loader, glue, abi: settings().runtime.abi });
    const worker = new Worker(this.#options.script, { type: "module", name });
    signal.addEventListener("abort", () => worker.terminate());
    const imported = new Promise((resolve, reject) => {
      const refuse = () =>
        reject(new DownloadError(PYTHON, "one of its scripts is missing or cannot run here"));
      signal.addEventListener("abort", resolve);
      worker.onerror = refuse;
      worker.onmessage = ({ data }) => {
        if (signal.aborted) return;
        if (data.type === "imported") resolve(this.#watch(worker, data.lock));
        else if (data.type === "unimported") refuse();
        else if (data.type === "crashed") this.#loseWorker();
        else this.#options.onMessage(data);
      };
    });
    unlessStalled(PYTHON, imported).catch((error) => {
      scripts.forEach((url) => suspects.add(url));
      this.#lose(error);
    });
    return worker;
  }

  /**
   * A worker that is killed fires no event, but the lock that it held comes free.
   * @param {Worker} worker
   * @param {string | null} lock
   */
  #watch(worker, lock) {
    const lost = () => this.#loseWorker();
    worker.onerror = lost;
    if (lock) {
      navigator.locks.request(lock, { signal: this.#life.signal }, lost).catch(() => {/* Stopped. */});
    }
  }

  #loseWorker() {
    this.#lose(new Error("Python stopped unexpectedly. It may have run out of memory."));
  }
}
