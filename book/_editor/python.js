// The page's side of the worker. Python starts at the first check, and runs one at a time.
export class Python {
  #worker = null;
  #end = null;

  /** `files` holds the addresses of the worker, the runtime's folder and the packages. */
  constructor(files) {
    this.files = files;
  }

  /**
   * Resolve to {verdicts}, {notLoaded}, {crashed} or {stopped}. `listen` gets the messages on the
   * way: {loaded} bytes, the name of the task that is {running}, and what is {printed}.
   */
  run(request, listen) {
    this.stop();
    const worker = (this.#worker ??= new Worker(this.files.worker, { type: "module" }));
    return new Promise((resolve) => {
      this.#end = (outcome) => {
        this.#end = worker.onmessage = worker.onerror = null;
        // Ending the worker is the only way to stop every kind of run, or to recover from a crash.
        if (!outcome.verdicts) {
          worker.terminate();
          this.#worker = null;
        }
        resolve(outcome);
      };
      worker.onmessage = ({ data }) => (data.outcome ? this.#end(data.outcome) : listen(data));
      worker.onerror = ({ message }) =>
        this.#end(message ? { crashed: message } : { notLoaded: this.files.worker });
      worker.postMessage({ files: this.files, request });
    });
  }

  stop() {
    this.#end?.({ stopped: true });
  }
}

export const FROM_DISK =
  "A browser will not run Python in a page that was opened from disk. In the course's folder, " +
  "type “make serve” (or “python -m http.server --directory _build/html”), and open the " +
  "address that it prints.";

/** Say why a run ended without verdicts. */
export function explain({ notLoaded, crashed }) {
  if (notLoaded) {
    const cause = navigator.onLine
      ? "Try again, and if that fails too, send this message to whoever runs the site."
      : "You are offline. Try again when you are connected.";
    return `Python did not load. Your code is kept. ${cause} (${notLoaded})`;
  }
  if (crashed) {
    const cause = "Look for a list or a recursion that never ends.";
    return `Python broke off, and may have run out of room. Your code is kept. ${cause} (${crashed})`;
  }
  return "Stopped. Your code is kept.";
}

const megabytes = (bytes) => (bytes / 1e6).toFixed(1);

export const loadingWords = (loaded, bytes) =>
  `Loading Python: ${megabytes(loaded)} of ${megabytes(bytes)} MB`;
