// On the exercises' index: how many of each sheet's checks the reader has passed.
import { Answer } from "./answers.js";

function showProgress() {
  const { root, sheets } = JSON.parse(document.getElementById("course-sheets").textContent);
  const links = [...document.querySelectorAll(".bd-article .toctree-wrapper a")];
  for (const old of document.querySelectorAll(".sheet-progress")) old.remove();
  let [passedInAll, tasksInAll] = [0, 0];
  for (const [page, tasks] of Object.entries(sheets)) {
    const link = links.find((a) => a.href === new URL(`${root}${page}.html`, location).href);
    if (!link) continue;
    const records = tasks.map((task) => new Answer(root, page, task).load());
    const passed = records.filter((record) => record && record.passed === record.code).length;
    link.after(meter("span", passed, tasks.length, "passed"));
    passedInAll += passed;
    tasksInAll += tasks.length;
  }
  const total = meter("p", passedInAll, tasksInAll, "checks passed in this browser");
  document.querySelector(".bd-article .toctree-wrapper").before(total);
}

function meter(tag, value, max, words) {
  const box = Object.assign(document.createElement(tag), { className: "sheet-progress" });
  const bar = Object.assign(document.createElement("progress"), { max, value, ariaHidden: "true" });
  box.style.cssText = `display:block;margin-bottom:.5em;color:var(--pst-color-text-muted)`;
  bar.style.cssText = "width:5em;margin-right:.6em;accent-color:#009e73";
  box.append(bar, `${value} of ${max} ${words}`);
  return box;
}

// "pageshow" also fires when the reader comes back to this page with the Back button.
addEventListener("pageshow", showProgress);
addEventListener("storage", showProgress);
