import { asUnzipped, download, locate, settings } from "../../../templates/static/js/python/downloads.js";
import { PYTHON, PythonHost } from "../../../templates/static/js/python/host.js";

/** @type {(answer: object) => void} */
let answer;
const host = new PythonHost({
  script: new URL("./worker.js", import.meta.url),
  library: (signal) => download(PYTHON, locate(settings().runtime.library), asUnzipped, signal),
  onMessage: (message) => answer(message),
  onLost: (error) => answer({ error: error.message }),
});

/** @param {string} code @param {string[]} files */
export function run(code, files) {
  return new Promise((resolve) => {
    answer = resolve;
    host.send({ type: "run", code, files });
  });
}
