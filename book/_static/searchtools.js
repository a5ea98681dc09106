// The site's search, in place of Sphinx's file of this name. coursesite/search.py writes the index,
// which calls Search.start. Stemmer and stopwords are Sphinx's, from language_data.js.
"use strict";

const Search = (() => {
  // How much a match counts, by where it is. Anywhere else it counts half.
  const WEIGHTS = { glossary: 1.5, chapters: 1, python: 0.9, exercises: 0.35, solutions: 0.25 };
  const MOST_FROM_A_PAGE = 3;
  const EXCERPT = 240; // characters
  const WORD = /[\p{L}\p{N}]+/gu;
  const QUESTION_WORDS = "what why how when which does do i my should can mean means vs".split(" ");

  const stems = new Map();
  function stem(word) {
    if (!stems.has(word)) {
      // "Regularize" finds "regularise", "neighbor" finds "neighbour", and "Demsar" finds "Demšar".
      const plain = word.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
      const american = plain.replace(/(?<=...)is(?=e|ation|ing)/, "iz").replace(/(?<=...)our/, "or");
      stems.set(word, new Stemmer().stemWord(american));
    }
    return stems.get(word);
  }
  const stemsOf = (text) => (text.match(WORD) ?? []).map(stem);
  // Text as " stem stem stem ", in which a word or a phrase can be looked for alike.
  const spaced = (text) => ` ${stemsOf(text).join(" ")} `;
  const count = (text, phrase) => text.split(` ${phrase} `).length - 1;

  function sectionsOf(pages) {
    return Object.entries(pages).flatMap(([page, sections]) => {
      const number = page.match(/chapters\/0?(\d+)/)?.[1];
      const place = (number ? `Chapter ${number}: ` : "") + sections[0].title;
      const weight = WEIGHTS[page.split("/").find((part) => part in WEIGHTS)] ?? 0.5;
      return sections.map((section) => ({
        ...section,
        page,
        place,
        weight,
        inTitle: spaced(section.title),
        inPlace: spaced(sections[0].title),
        inTerms: section.terms.map(spaced),
        inBold: section.bold.map(spaced).join(""),
        inBody: [...section.text, ...section.code].map(spaced).join(""),
      }));
    });
  }

  // Return the stems to look for. A word that is nowhere may be the start of one, or two run together.
  function termsOf(query) {
    const known = new Set(stems.values());
    const words = query.toLowerCase().match(WORD) ?? [];
    let first = 0;
    const isFiller = (word) => stopwords.includes(word) || QUESTION_WORDS.includes(word);
    while (first < words.length - 1 && isFiller(words[first])) first++;
    const mend = (word) => {
      if (known.has(stem(word))) return [stem(word)];
      const longer = [...stems.keys()].find((other) => other !== word && other.startsWith(word));
      if (longer) return [stem(longer)];
      const halves = [...word].map((_, cut) => [word.slice(0, cut), word.slice(cut)].map(stem));
      return halves.find((pair) => pair.every((half) => known.has(half))) ?? [stem(word)];
    };
    const telling = words.filter((word) => !isFiller(word));
    return {
      terms: [...new Set((telling.length ? telling : words).flatMap(mend))],
      phrase: words.slice(first).flatMap(mend).join(" "),
    };
  }

  // A section scores for a term in its heading, for being where the glossary sends a reader, for
  // having the term in bold, and for using it.
  function strength(section, phrase) {
    const uses = count(section.inBody, phrase);
    const names = (text) => (text.includes(` ${phrase} `) ? 1 : 0);
    return (
      2 * names(section.inTitle) +
      2 * (section.inTitle === ` ${phrase} `) +
      2 * section.inTerms.includes(` ${phrase} `) +
      1.5 * names(section.inBold) +
      (2 * uses) / (uses + 2) +
      0.5 * names(section.inPlace)
    );
  }

  // Sections with every term come first. Rare terms count for more, and so does the whole phrase.
  function rank(sections, { terms, phrase }) {
    const strengths = terms.map((term) => sections.map((section) => strength(section, term)));
    const rarity = strengths.map((all) => Math.log(sections.length / (1 + all.filter(Boolean).length)));
    const total = rarity.reduce((sum, value) => sum + value, 0);
    const scored = sections.map((section, i) => {
      const alone = terms.reduce((sum, _, t) => sum + (rarity[t] * strengths[t][i]) / total, 0);
      const matched = strengths.filter((all) => all[i]).length;
      return { section, matched, score: section.weight * (alone + 2 * strength(section, phrase)) };
    });
    const most = Math.max(1, ...scored.map(({ matched }) => matched));
    const fromPage = {};
    const found = scored
      .filter(({ matched }) => matched === most)
      .sort((a, b) => b.score - a.score)
      .map(({ section }) => section)
      .filter(({ page }) => (fromPage[page] = (fromPage[page] ?? 0) + 1) <= MOST_FROM_A_PAGE);
    return { found, complete: most === terms.length };
  }

  function element(tag, ...children) {
    const made = document.createElement(tag);
    made.append(...children);
    return made;
  }

  // Return the passage that best shows the terms. A term of the glossary shows its definition.
  function excerpt(section, { terms, phrase }) {
    const shows = (text) => [phrase, ...terms].filter((term) => count(spaced(text), term)).length;
    const best = (texts) => texts.filter(shows).sort((a, b) => shows(b) - shows(a))[0];
    const opening = section.page.endsWith("/glossary") && count(section.inTitle, phrase);
    const text = (!opening && (best(section.text) ?? best(section.code))) || (section.text[0] ?? "");
    const sentences = text.split(/(?<=[.?!]) (?=\p{Lu})/u);
    let passage = sentences.slice(opening ? 0 : Math.max(0, sentences.indexOf(best(sentences)))).join(" ");
    if (passage.length > EXCERPT) passage = passage.slice(0, EXCERPT).replace(/\s+\S*$/, " …");
    const pieces = passage.split(new RegExp(`(${WORD.source})`, "u"));
    const marked = (piece, i) => (i % 2 && terms.includes(stem(piece)) ? element("mark", piece) : piece);
    return element("p", ...pieces.map(marked));
  }

  function start(pages) {
    const query = new URLSearchParams(location.search).get("q")?.trim().slice(0, 200);
    if (!query) return;
    for (const field of document.querySelectorAll("input[name=q]")) field.value = query;
    const sections = sectionsOf(pages);
    const wanted = termsOf(query);
    const { found, complete } = rank(sections, wanted);
    const items = found.map((section) => {
      const link = element("a", section.title);
      link.href = `${section.page}.html${section.anchor && "#"}${section.anchor}`;
      return element("li", link, element("small", section.place), excerpt(section, wanted));
    });
    let summary = `The best ${items.length === 1 ? "match" : `${items.length} matches`} for “${query}”.`;
    if (!complete) summary = `No section has every word of “${query}”. These have some.`;
    if (!items.length) summary = `Nothing matches “${query}”. Check the spelling, or try another word.`;
    const status = element("p", summary);
    status.role = "status";
    document.getElementById("search-results").replaceChildren(status, element("ol", ...items));
  }

  return { start: (pages) => addEventListener("DOMContentLoaded", () => start(pages)) };
})();
