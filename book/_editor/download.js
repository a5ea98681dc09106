// The sheet as a notebook. Before the file goes, the whole sheet is checked, and its marks shown.
import { explain, FROM_DISK, loadingWords } from "./python.js";

const FRAME = `
  <h2 id="marks-title">Your marks</h2>
  <p class="marks-total" role="status"></p>
  <ul class="marks-list"></ul>
  <button type="button" class="marks-save"></button>
  <button type="button" class="marks-close">Back to the sheet</button>`;

// Such a link leads to a page of this site, and would lead nowhere from the reader's own folder.
const RELATIVE_LINK = /\]\(([\w./-]+\.html(?:#[\w-]+)?)\)/g;

export class Download {
  /** `sheet` supplies python, bytes, tasks and run. `notebook` is the blank sheet. */
  constructor(sheet, notebook, fileName) {
    Object.assign(this, { sheet, notebook, fileName });
    this.dialog = Object.assign(document.createElement("dialog"), { innerHTML: FRAME });
    this.dialog.className = "sheet-marks";
    this.dialog.setAttribute("aria-labelledby", "marks-title");
    this.part("close").onclick = () => this.dialog.close();
    this.dialog.onclose = () => this.checking && sheet.python.stop();
    document.body.append(this.dialog);
  }

  part(name) {
    return this.dialog.querySelector(`.marks-${name}`);
  }

  async open() {
    const { sheet } = this;
    const snapshots = sheet.tasks.map((task) => task.snapshot());
    if (sheet.tasks.every((task) => task.untouched)) return this.save(snapshots);
    this.part("save").onclick = () => {
      this.save(snapshots);
      this.dialog.close();
    };
    this.part("save").textContent = "Download without marks";
    this.part("list").replaceChildren();
    this.say("Starting…");
    this.dialog.showModal();
    if (location.protocol === "file:") return this.say(FROM_DISK);

    const checked = snapshots.filter(({ task }) => task.answer);
    this.checking = true;
    const outcome = await sheet.run(checked, null, (message) => this.hear(message));
    this.checking = false;
    if (outcome.verdicts) this.showMarks(checked, outcome.verdicts);
    else this.say(explain(outcome));
  }

  hear({ loaded, running }) {
    const { bytes, tasks } = this.sheet;
    if (loaded) return this.say(loadingWords(loaded, bytes));
    this.say(`Checking “${tasks.find(({ name }) => name === running).title}”…`);
  }

  say(words) {
    this.part("total").textContent = words;
  }

  showMarks(snapshots, verdicts) {
    snapshots.forEach(({ task, typed }, k) => {
      const item = document.createElement("li");
      item.textContent = `${verdicts[k].passed ? "✓" : "✗"} ${task.title}`;
      if (!verdicts[k].passed) item.append(document.createElement("br"), whyNot(task, typed));
      this.part("list").append(item);
      // The verdict on an untouched starter would give its bug away.
      if (verdicts[k].passed || !task.untouched) task.accept(verdicts[k], typed);
    });
    const earned = verdicts.filter(({ passed }) => passed).length;
    this.say(`${earned} of ${verdicts.length} checks pass when the sheet is run from the top.`);
    this.part("save").textContent = "Download";
  }

  save(snapshots) {
    const notebook = structuredClone(this.notebook);
    for (const cell of notebook.cells.filter(({ cell_type }) => cell_type === "markdown")) {
      const text = [cell.source].flat().join("");
      cell.source = text.replace(RELATIVE_LINK, (_, page) => `](<${new URL(page, location)}>)`);
    }
    for (const { task, code } of snapshots) {
      notebook.cells.find(({ id }) => id === task.cell).source = code;
    }
    const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: this.fileName }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

function whyNot(task, typed) {
  const where = "The reason is under the task.";
  if (task.untouched) return "Not attempted.";
  if (task.passed === null) return where;
  if (task.passed !== typed) return `You edited it after it passed. ${where}`;
  return `This code passed before, so look at what has changed in the tasks above it. ${where}`;
}
