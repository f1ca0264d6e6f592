// Runs the figures' jobs in slices, so that a long one can be cancelled and does not hold up the others.

import { APPLICATION, boot, crash, next, on, post } from "./python/boot.js";

const ready = Promise.all([boot(), next("definition")]).then(([pyodide, { definition }]) => {
  const figures = pyodide.pyimport("toksite.runtime.browser.figures");
  return { figures, session: figures.start(definition, APPLICATION) };
});
ready.catch(crash);

/** @type {Set<number>} Jobs that have been neither finished nor cancelled. */
const wanted = new Set();

/** @typedef {{ type: string, name?: string, value?: string }} Failure How a job is to be answered. */
/** @type {Map<string, ((failure?: Failure) => void)[]>} The jobs that wait for each resource. */
const waiting = new Map();

// A message to oneself queues behind the page's messages, and without the delay that a timer has.
const turns = new MessageChannel();
/** @type {(() => void)[]} */
const queued = [];
turns.port1.onmessage = () => queued.shift()?.();

/** @returns {Promise<void>} */
function letMessagesIn() {
  return new Promise((resolve) => {
    queued.push(resolve);
    turns.port2.postMessage(null);
  });
}

/** @param {string} name @returns {Promise<Failure | undefined>} */
function waitFor(name) {
  return new Promise((resolve) => {
    if (!waiting.has(name)) post({ type: "need", name });
    waiting.set(name, [...waiting.get(name) ?? [], resolve]);
  });
}

/** @param {any} error @returns {Failure} */
function asFailure(error) {
  if (error?.name !== "PythonError" || error.pyodide_fatal_error) crash(error);
  else if (error.type !== "MemoryError") console.error(error.message);
  const cause = error?.type === "MemoryError" ? "ran out of memory" : "met an error of its own";
  return { type: "failed", value: `Python ${cause} while working on this figure.` };
}

/** @param {any} session @param {number} job @param {string} request */
async function run(session, job, request) {
  await letMessagesIn(); // A newer keystroke may already have cancelled this one.
  if (wanted.has(job)) session.begin(job, request);
  while (wanted.has(job)) {
    const answer = JSON.parse(session.resume(job));
    if ("result" in answer) return { type: "result", value: answer.result };
    if ("need" in answer) {
      const failure = await waitFor(answer.need);
      if (failure) return failure;
    } else {
      post({ type: "progress", job, value: answer.progress });
    }
    await letMessagesIn();
  }
}

on("begin", async ({ job, request }) => {
  wanted.add(job);
  const { session } = await ready;
  const answer = await run(session, job, request).catch(asFailure);
  if (wanted.delete(job)) post({ ...answer, job });
  session.cancel(job);
});

on("cancel", ({ job }) => wanted.delete(job));

on("release", async ({ name }) => (await ready).session.release(name));

on("resource", async ({ name, data, hash, problem }) => {
  const { figures, session } = await ready;
  /** @type {Failure | undefined} */
  let failure;
  try {
    if (problem) failure = { type: "failed", value: problem };
    else if (!figures.provide(session, name, data, hash)) failure = { type: "damaged", name };
  } catch (error) {
    failure = asFailure(error);
  }
  waiting.get(name)?.forEach((resume) => resume(failure));
  waiting.delete(name);
});
