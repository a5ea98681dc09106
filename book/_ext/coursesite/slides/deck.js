// Fit each slide's text to the slide, then start reveal.js.
"use strict";

// Nobody lays these slides out by hand, so text that is too long shrinks until it fits.
function fit(slide) {
  slide.classList.add("measured");
  const content = slide.querySelector(".content");
  const spills = () =>
    content.scrollHeight > content.clientHeight + 1 || content.scrollWidth > content.clientWidth + 1;
  let size = parseFloat(getComputedStyle(content).fontSize);
  while (spills() && size > 10) content.style.fontSize = `${--size}px`;
  slide.classList.remove("measured");
}

// A figure's controls keep the arrows and the space bar. A clicker's keys still turn the slide.
addEventListener(
  "keydown",
  (event) => {
    if (!event.target.closest?.(".explore, nav")) return;
    if (event.target.closest("[data-full]")) return; // In full screen the figure takes every key.
    if (["PageUp", "PageDown", "Escape"].includes(event.key)) {
      event.preventDefault();
      event.target.blur();
      if (event.key === "Escape") event.stopPropagation();
    } else if (event.key === " " || !event.target.matches("nav *, .explore-full *")) {
      event.stopPropagation();
    }
  },
  { capture: true },
);

addEventListener("load", async () => {
  await window.MathJax?.startup?.promise;
  const slides = document.querySelectorAll(".slides > section");
  for (const image of document.querySelectorAll(".figure img")) {
    if (image.naturalWidth > 1.9 * image.naturalHeight) image.closest(".content").classList.add("wide");
  }
  slides.forEach((slide) => slide.classList.add("measured"));
  document.body.offsetHeight; // Laying the slides out is what asks for the fonts of their maths.
  await document.fonts.ready;
  slides.forEach(fit);
  for (const figure of document.querySelectorAll(".explore")) figure.dataset.preventSwipe = "";
  await Reveal.initialize({
    width: 1280,
    height: 720,
    margin: 0,
    maxScale: 4,
    center: false,
    display: "flex",
    hash: true,
    hashOneBasedIndex: true,
    slideNumber: "c/t",
    controlsTutorial: false,
    transition: "none",
    scrollActivationWidth: null,
  });
});
