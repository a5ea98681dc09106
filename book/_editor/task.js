// One task: its editor, its buttons and its verdict. An investigation is run, and has no check.
import { makeEditor } from "./editor.js";
import { quoteOutput } from "./prediction.js";
import { explain, FROM_DISK, loadingWords } from "./python.js";

const FRAME = `
  <div class="task-editor"></div>
  <div class="task-buttons">
    <button type="button" class="task-check"></button>
    <button type="button" class="task-stop" disabled>Stop</button>
    <button type="button" class="task-reset">Reset</button>
    <span class="task-touch">
      <button type="button" class="task-indent">Indent</button>
      <button type="button" class="task-outdent">Unindent</button>
      <button type="button" class="task-undo">Undo</button>
    </span>
    <span class="task-state"></span>
    <button type="button" class="task-restore" hidden>Restore what passed</button>
  </div>
  <p class="task-keys"></p>
  <p class="task-loading" hidden><progress aria-label="Loading Python"></progress> <span></span></p>
  <div class="task-verdict" role="status"></div>
  <div class="task-printed" role="group" aria-label="Printed output" tabindex="0" hidden></div>`;

const KEYS = "Tab indents; to leave the editor, press Esc and then Tab.";
const NOT_KEPT = "This browser is not keeping your answer. Copy or download it before you leave.";

export class Task {
  /** `sheet` supplies python, bytes (its size), imports and tasks. `stored` is an Answer. */
  constructor(sheet, stored, { name, title, answer, starter, cell, predicts }) {
    Object.assign(this, { sheet, stored, name, title, answer, starter, cell, predicts });
    this.element = Object.assign(document.createElement("div"), { innerHTML: FRAME });
    this.element.className = "task tex2jax_ignore mathjax_ignore";
    this.element.dataset.task = name;
    this.part("check").textContent = answer ? "Check" : "Run";
    this.part("keys").textContent = `Shift+Enter ${answer ? "checks" : "runs"}. ${KEYS}`;
    this.part("keys").id = `keys-${name}`;

    const record = stored.load();
    this.passed = record?.passed ?? null;
    this.editor = makeEditor(this.part("editor"), record?.code ?? starter, {
      label: `Your code for ${name}`,
      help: `keys-${name}`,
      onChange: () => this.edited(),
      onCheck: () => this.check(),
    });
    this.showState(true);

    for (const name of ["indent", "outdent", "undo"]) this.part(name).onclick = this.editor[name];
    this.part("check").onclick = () => this.check();
    this.part("stop").onclick = () => sheet.python.stop();
    this.part("reset").onclick = () => this.reset();
    this.part("restore").onclick = () => this.restore();
    addEventListener("storage", ({ key }) => key === stored.key && this.followStorage());
    // A page that Back brings out of the browser's memory may have missed such events.
    addEventListener("pageshow", ({ persisted }) => persisted && this.followStorage());
  }

  part(name) {
    return this.element.querySelector(`.task-${name}`);
  }

  get untouched() {
    return this.editor.code === this.starter;
  }

  /** Return the task as it stands: the text as `typed`, and the `code` that Python is to get. */
  snapshot() {
    const typed = this.editor.code;
    return { task: this, typed, code: this.predicts ? quoteOutput(typed, this.answer) : typed };
  }

  edited() {
    // A hint is read while typing, but a pass must not stand under other code.
    if (this.showsPass) this.clear("");
    if (!this.following) this.keep();
  }

  keep() {
    this.showState(this.stored.save(this.editor.code, this.passed));
  }

  followStorage() {
    const record = this.stored.load();
    if (!record || (record.code === this.editor.code && record.passed === this.passed)) return;
    if (this.running) this.sheet.python.stop();
    this.following = true; // Saving now could undo what the other tab has typed since.
    this.passed = record.passed;
    this.editor.code = record.code;
    this.following = false;
    this.clear("");
    this.showState(true);
  }

  showState(saved) {
    const editedSince = this.passed !== null && this.passed !== this.editor.code;
    let words = this.passed === null ? "" : "✓ Passed";
    if (editedSince) words = "Edited since it passed";
    this.part("state").textContent = saved ? words : NOT_KEPT;
    this.part("restore").hidden = !editedSince;
  }

  reset() {
    if (!confirm("Replace your code for this task with the starter?")) return;
    this.passed = null;
    this.replaceCode(this.starter);
  }

  restore() {
    if (!confirm("Replace your code for this task with the code that last passed?")) return;
    this.replaceCode(this.passed);
    this.editor.focus();
  }

  replaceCode(code) {
    if (this.running) this.sheet.python.stop();
    this.editor.code = code;
    this.keep();
    this.clear("");
  }

  clear(message) {
    this.showsPass = false;
    this.part("verdict").textContent = message;
    this.part("printed").replaceChildren();
    this.part("printed").hidden = true;
  }

  async check() {
    if (this.running) return;
    if (location.protocol === "file:") return this.clear(FROM_DISK);
    const tasks = this.sheet.tasks.filter((task) => task.answer || task === this);
    const snapshots = tasks.map((task) => task.snapshot());
    const place = tasks.indexOf(this);
    this.clear("Starting…");
    this.setRunning(true);
    const outcome = await this.sheet.run(snapshots, place, (message) => this.hear(message));
    this.setRunning(false);
    if (outcome.verdicts) this.accept(outcome.verdicts[0], snapshots[place].typed);
    else this.part("verdict").textContent = explain(outcome);
  }

  /** Show and keep the verdict on the text `typed`. */
  accept({ passed, html }, typed) {
    this.part("verdict").innerHTML = html; // Feedback escapes all that it quotes.
    if (!this.answer) {
      if (passed) this.part("verdict").textContent = "Finished.";
      return;
    }
    if (passed) this.passed = typed;
    else if (this.passed === typed) this.passed = null;
    this.showsPass = passed;
    if (typed !== this.editor.code) this.clear("Your code changed during the check. Check again.");
    this.keep();
  }

  setRunning(running) {
    // A disabled button loses the focus, so hand it on.
    if (!running && document.activeElement === this.part("stop")) this.part("check").focus();
    this.running = running;
    this.part("check").ariaDisabled = String(running);
    this.part("stop").disabled = !running;
    this.part("loading").hidden = true;
  }

  hear({ loaded, running, printed }) {
    const { bytes, tasks } = this.sheet;
    if (loaded) {
      const [bar, words] = this.part("loading").children;
      Object.assign(bar, { max: bytes, value: loaded });
      words.textContent = loadingWords(loaded, bytes);
      this.part("loading").hidden = false;
    } else if (printed) {
      const [line, text] = [0, 1].map(() => document.createElement("span"));
      line.textContent = printed.line ? `line ${printed.line}` : "";
      text.textContent = printed.text;
      this.part("printed").append(line, text);
      this.part("printed").hidden = false;
    } else if (running) {
      const { title } = tasks.find(({ name }) => name === running);
      const other = `Running your code for “${title}” first…`;
      this.part("loading").hidden = true;
      this.part("verdict").textContent = running === this.name ? "Running…" : other;
    }
  }
}
