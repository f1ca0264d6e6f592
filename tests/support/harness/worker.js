// Starts Python just as the figures' worker does, and then runs whatever a test sends.

import { boot, on, post } from "../../../templates/static/js/python/boot.js";

const ready = boot();

on("run", async ({ code, files }) => {
  try {
    const pyodide = await ready;
    for (const name of files) {
      const response = await fetch(`/some/path/files/${name}`, { cache: "no-store" });
      pyodide.FS.writeFile(name, new Uint8Array(await response.arrayBuffer()));
    }
    pyodide.globals.set("_code", code);
    const json = pyodide.runPython(
      "import json, pyodide.code; json.dumps(pyodide.code.eval_code(_code, globals()))",
    );
    post({ type: "answer", json });
  } catch (error) {
    post({ type: "answer", error: String(error) });
  }
});
