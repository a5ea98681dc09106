// What the "Full screen" button does. It is the body of the button's onclick, because a notebook's
// widgets run no script element, and it works the controls as a reader would, whoever drew them.
const button = this;
const figure = button.closest(".explore");
if (figure.leaveFullScreen) return figure.leaveFullScreen();

const controls = [...figure.querySelectorAll("input[type=range], select, [role=slider]")];
const named = (name) => [...figure.querySelectorAll("button")].find((b) => name.test(b.textContent));
const play = named(/^\s*(Play|Pause)\s*$/);
const row = play?.closest(".explore-control, .widget-hbox");
let current = controls.find((control) => row?.contains(control)) ?? controls[0];

const move = (key) => {
  if (current.matches("[role=slider]")) return current.dispatchEvent(new KeyboardEvent("keydown", { key }));
  const [place, last] = current.options ? ["selectedIndex", current.length - 1] : ["valueAsNumber", +current.max];
  const wanted = { ArrowLeft: current[place] - 1, ArrowRight: current[place] + 1, Home: 0, End: last }[key];
  current[place] = Math.min(Math.max(wanted, 0), last);
  for (const type of ["input", "change"]) current.dispatchEvent(new Event(type, { bubbles: true }));
};

// Panels take turns. The style sheet decides how many are on show: a pair, or on a phone one.
const turns = figure.querySelector(".explore-turn");
const onShow = (element) => element.getClientRects().length > 0;
turns.onclick = () => {
  const panels = [...figure.querySelectorAll(".explore-panel")];
  const last = panels.findLastIndex(onShow) + 1;
  if (last < panels.length) figure.dataset.large = last + 1;
  else figure.dataset.large = panels.filter(onShow).length === 2 ? "all" : 1;
};

const press = (event) => {
  if (!figure.isConnected) return figure.leaveFullScreen();
  if (!event.isTrusted) return;
  event.stopImmediatePropagation(); // A notebook or a slide deck must not act on keys unseen.
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  if (controls.includes(event.target)) current = event.target;
  // A presenter's clicker sends Page Up and Page Down.
  const key = { PageUp: "ArrowLeft", PageDown: "ArrowRight" }[event.key] ?? event.key;
  const turn = { ArrowUp: controls.length - 1, ArrowDown: 1 }[key];
  if (key === "Escape") return figure.leaveFullScreen();
  if (turn !== undefined) current = controls[(controls.indexOf(current) + turn) % controls.length];
  else if (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key)) move(key);
  else if (key === " " && !event.target.matches("button, select")) play?.click();
  else if (key.toLowerCase() === "p" && onShow(turns)) turns.click();
  else return;
  event.preventDefault();
  current.focus({ focusVisible: true });
};

const stop = new AbortController();
const { style } = figure.parentElement;
const before = { minHeight: style.minHeight, large: figure.dataset.large, top: button.getBoundingClientRect().top };
figure.leaveFullScreen = async () => {
  if (stop.signal.aborted) return;
  stop.abort();
  // Until the browser has left full screen, the figure is not back in the page.
  if (document.fullscreenElement === figure) await document.exitFullscreen();
  delete figure.leaveFullScreen;
  for (const name of ["popover", "data-full", "data-large"]) figure.removeAttribute(name);
  if (before.large) figure.dataset.large = before.large;
  style.minHeight = before.minHeight;
  button.textContent = "Full screen";
  button.focus({ preventScroll: true });
  // The page behind may have been scrolled, or laid out again for a phone that was turned.
  const top = Math.min(before.top, innerHeight - button.offsetHeight);
  window.scrollBy({ top: button.getBoundingClientRect().top - top, behavior: "instant" });
};
window.addEventListener("keydown", press, { capture: true, signal: stop.signal });
const changed = () => document.fullscreenElement === figure || figure.leaveFullScreen();
document.addEventListener("fullscreenchange", changed, { signal: stop.signal });

style.minHeight = `${figure.offsetHeight}px`; // The page behind keeps its place.
figure.dataset.large ??= 1;
figure.dataset.full = "";
button.textContent = "Close";
(async () => {
  try {
    await figure.requestFullscreen();
  } catch {
    // A frame or a phone may not allow it. The figure then fills the window instead.
    figure.popover = "manual";
    figure.showPopover();
  }
  current.focus({ focusVisible: true });
})();
