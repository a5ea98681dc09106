// What the theme leaves out for keyboards, downloads and paper. Pages read well without it.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const main = document.querySelector("main");
  const boxes = "pre, .output.text_html, .pst-scrollable-table-container, .math, .sig";

  // A box that scrolls sideways must take the focus, or the arrow keys cannot move it.
  const markScrollingBoxes = () => {
    const formulas = [...main.querySelectorAll("span.math > mjx-container")];
    const line = (formula) => formula.closest("p, li, dd, td, th, div").clientWidth;
    const tooWide = formulas.map((f) => f.getBoundingClientRect().width > line(f) + 1);
    formulas.forEach((f, i) => f.parentElement.classList.toggle("too-wide", tooWide[i]));
    for (const box of main.querySelectorAll(boxes)) {
      // A slanted letter juts out of a formula that does not scroll.
      const canScroll = !box.matches("span.math:not(.too-wide)");
      const scrolls = canScroll && box.scrollWidth > box.clientWidth;
      box.classList.toggle("scrolls", scrolls);
      if (scrolls) box.tabIndex = 0;
      else box.removeAttribute("tabindex");
    }
  };
  // The page changes size when the window does, maths is drawn or an answer is opened.
  // Marking can change its size again, so that waits for the next frame.
  new ResizeObserver(() => requestAnimationFrame(markScrollingBoxes)).observe(main);

  // A line may break after any formula, which would start the next with a full stop or a comma.
  for (const formula of main.querySelectorAll("span.math")) {
    const marks = formula.nextSibling?.data?.match(/^[.,:;?)]+/)?.[0];
    if (!marks) continue;
    formula.nextSibling.deleteData(0, marks.length);
    const together = Object.assign(document.createElement("span"), { className: "unbroken" });
    formula.replaceWith(together);
    together.append(formula, marks);
  }

  // The sidebar's arrows have no text of their own.
  for (const arrow of document.querySelectorAll(".bd-sidenav summary")) {
    arrow.ariaLabel = `Pages under ${arrow.closest("li").querySelector("a").textContent}`;
  }

  // Save the notebook, where a browser would show its JSON. From disk it would show it regardless.
  const download = document.querySelector("a.btn-download-source-button");
  download?.setAttribute("download", "");
  if (location.protocol === "file:") {
    download?.closest("li").remove();
    main.querySelector("article")?.insertAdjacentHTML(
      "afterbegin",
      `<p class="from-disk">You opened this page from disk, where a browser lets you read and
      search, but not check exercises or download notebooks. For those, type <code>make serve</code>
      in the course's folder, and open <code>http://127.0.0.1:8000</code>.</p>`,
    );
  }
});

// Paper is white, so print in the light theme. Nobody can open an answer there, so open them all.
{
  const { dataset } = document.documentElement;
  let onScreen, closed;
  addEventListener("beforeprint", () => {
    onScreen = dataset.theme;
    dataset.theme = "light";
    closed = document.querySelectorAll("article details:not([class], [open])");
    closed.forEach((answer) => (answer.open = true));
  });
  addEventListener("afterprint", () => {
    dataset.theme = onScreen;
    closed.forEach((answer) => (answer.open = false));
  });
}
