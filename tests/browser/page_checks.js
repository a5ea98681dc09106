// What test_site_pages.py asks of a page, from inside it.
window.checks = {
  async settle() {
    await window.MathJax?.startup?.promise;
    await document.fonts.ready;
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    document.getAnimations().forEach((animation) => animation.finish());
  },

  async faults() {
    await this.settle();
    const all = (selector) => [...document.querySelectorAll(selector)];
    const root = document.documentElement;
    const edge = root.clientWidth + 1;
    const scrolls = (box) =>
      box && box.localName != "article" &&
      (getComputedStyle(box).overflowX != "visible" || scrolls(box.parentElement));
    return [
      ...(root.scrollWidth > edge ? ["the page scrolls sideways"] : []),
      ...all("article *")
        .filter((e) => e.getBoundingClientRect().right > edge && !scrolls(e.parentElement))
        .slice(0, 1).map((e) => "past the right edge: " + e.outerHTML.slice(0, 120)),
      ...all("img").filter((e) => !e.naturalWidth).map((e) => "broken image: " + e.src),
      ...all("article .math").filter((e) => !e.querySelector("mjx-container"))
        .map((e) => "maths not drawn: " + e.textContent),
      ...all("span.math:not(.too-wide)")
        .filter((e) => getComputedStyle(e).overflowX !== "visible")
        .map((e) => "formula scrolls: " + e.textContent),
      ...all(".math:not(.scrolls), .math mjx-container").filter((e) => e.tabIndex >= 0)
        .slice(0, 1).map((e) => "formula is a tab stop: " + e.textContent),
      ...all("mjx-merror, mjx-mtext[style*='red']").map((e) => "bad maths: " + e.outerHTML),
    ];
  },

  // Remove each paragraph, cell, table or menu that has only kinds of element seen before, and
  // return the new kinds. A kind is all that axe-core judges an element by, with its parent's.
  keepWhatIsNew(known) {
    const describe = (e) => {
      const { color, backgroundColor, fill } = getComputedStyle(e);
      const classes = [...e.classList].filter((name) => !name.startsWith("tag_"));
      const state = [e.textContent.trim() != "", e.scrollWidth > e.clientWidth + 1];
      return [e.localName, classes, e.getAttributeNames(), state, color, backgroundColor, fill];
    };
    const blocks = "section > :not(section), .bd-sidebar-primary > *, .bd-sidebar-secondary > *";
    const seen = new Set(known);
    // Most elements only colour code. One of each colour on each ground stays; the rest become text.
    const ground = (e) => {
      const colour = getComputedStyle(e).backgroundColor;
      return colour === "rgba(0, 0, 0, 0)" && e.parentElement ? ground(e.parentElement) : colour;
    };
    const tokens = [...document.querySelectorAll("pre > span:not(:has(*))")];
    const kinds = tokens.map((e) => e.className + getComputedStyle(e).color + ground(e));
    const newTokens = new Set();
    tokens.forEach((token, i) => {
      if (seen.has(kinds[i]) || !token.textContent.trim()) return token.replaceWith(token.textContent);
      seen.add(kinds[i]);
      newTokens.add(token);
    });
    const isNew = (block) => {
      const before = seen.size;
      for (const e of [block, ...block.querySelectorAll(":not(path, mjx-container *, pre > span)")]) {
        seen.add(JSON.stringify([describe(e.parentElement), describe(e)]));
      }
      return seen.size > before || [...newTokens].some((token) => block.contains(token));
    };
    const repeats = [...document.querySelectorAll(blocks)].filter((block) => !isNew(block));
    isNew(document.body); // What lies outside the blocks is never removed.
    repeats.forEach((block) => block.remove());
    return [...seen].slice(known.length);
  },

  async violations(rules) {
    await this.settle();
    // With preload, axe fetches style sheets itself, and gets the address of an @import wrong.
    const options = { preload: false, resultTypes: ["violations"], ...(rules && { runOnly: rules }) };
    const { violations } = await axe.run(options);
    return violations
      .filter((v) => ["serious", "critical"].includes(v.impact))
      .map(({ id, nodes }) =>
        `${id} (${nodes.length}): ${nodes[0].html.slice(0, 160)} ${nodes[0].any[0]?.message ?? ""}`);
  },
};
