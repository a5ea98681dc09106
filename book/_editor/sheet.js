// Put an editor in place of each task's cells, and offer the sheet as a notebook.
import { Answer } from "./answers.js";
import { Download } from "./download.js";
import { FROM_DISK, Python } from "./python.js";
import css from "./sheet.css";
import { Task } from "./task.js";

const data = JSON.parse(document.getElementById("course-sheet").textContent);
const absolute = (path) => new URL(path, new URL(data.folder, location)).href;
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

const sheet = {
  bytes: data.bytes,
  python: new Python({
    worker: absolute(data.worker),
    runtime: absolute(data.runtime),
    packages: data.packages.map(absolute),
  }),
  /** Run these snapshots of tasks in order. Check `only` the one at that place, or all if null. */
  run(snapshots, only, listen) {
    const tasks = snapshots.map(({ task: { name, answer }, code }) => ({ name, answer, code }));
    return this.python.run({ imports: data.imports, tasks, only }, listen);
  },
};
sheet.tasks = data.tasks.map(
  (task) => new Task(sheet, new Answer(data.root, data.page, task.name), task),
);

function placeEditors() {
  sheet.tasks.forEach((task, k) => {
    const cells = document.querySelectorAll(`.task-cell-${k}`);
    cells[0].before(task.element);
    for (const cell of cells) {
      // The verdict that the page was built with is about the starter.
      const verdict = cell.querySelectorAll(".output.text_html > *");
      if (task.untouched) task.part("verdict").append(...verdict);
      cell.remove();
    }
  });
}

function offerDownload() {
  const download = new Download(sheet, data.notebook, `${data.page.split("/").pop()}.ipynb`);
  function bar(...words) {
    const box = make("div", { className: "sheet-download" });
    const textContent = "Download the notebook with my answers";
    box.append(make("p"), make("button", { textContent, onclick: () => download.open() }));
    box.firstChild.append(...words);
    return box;
  }
  const here =
    `Your answers are kept in this browser. The first check loads Python (` +
    `${Math.round(data.bytes / 1e6)} MB) from this site, with NumPy as np and no other library.`;
  const opening = document.querySelector(".bd-article h1 ~ p");
  opening.after(bar(location.protocol === "file:" ? FROM_DISK : here));

  const last = [...document.querySelectorAll(".bd-article :is(.cell, .task)")].at(-1);
  if (sheet.tasks.at(-1).answer) {
    const textContent = "set up the course";
    const setUp = data.setup ? make("a", { href: data.setup, textContent }) : textContent;
    const reason = "The investigation needs more libraries than this page has. To do it, ";
    last.parentNode.append(bar(reason, setUp, " and open your download there."));
  } else {
    last.parentNode.append(bar("To keep your work or hand it in, download it."));
  }
  // The theme's own download is the blank sheet, under the same name.
  document.querySelector(".dropdown-download-buttons")?.remove();
}

document.head.append(make("style", { textContent: css }));
placeEditors();
if (data.notebook) offerDownload();
else sheet.tasks[0].editor.focus(); // The visitor has just asked for the editor.
