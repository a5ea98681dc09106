// Looks up the state that the controls select, and shows it. Python has computed them all.
for (const figure of document.querySelectorAll(".explore:has(> .explore-desk > [hidden])")) {
  const source = figure.querySelector('script[type="application/json"]');
  const { texts, interval, readouts, pieces, slots } = JSON.parse(source.textContent);
  const inputs = [...figure.querySelectorAll("input, select")];
  const readout = figure.querySelector("[role=status]");
  const settings = figure.querySelectorAll(".explore-settings span");
  const panels = figure.querySelector(".explore-panels");

  const draw = () => {
    // States are listed with the last control changing fastest, like the digits of a number.
    const state = inputs.reduce((n, input, i) => n * texts[i].length + Number(input.value), 0);
    panels.innerHTML = slots.map((slot) => pieces[slot[state] ?? slot[0]]).join("");
    if (readout.textContent !== readouts[state]) readout.textContent = readouts[state];
    inputs.forEach((input, i) => {
      settings[i].textContent = texts[i][input.value];
      if (input.type !== "range") return;
      input.setAttribute("aria-valuetext", texts[i][input.value]);
      input.nextElementSibling.textContent = texts[i][input.value];
    });
  };

  for (const buttons of figure.querySelectorAll(".explore-buttons")) {
    const slider = buttons.parentElement.querySelector("input");
    const [previous, play, next] = buttons.children;
    let timer = null;
    const pause = () => {
      clearInterval(timer);
      timer = null;
      play.textContent = "Play";
      readout.setAttribute("aria-live", "polite");
    };
    const move = (step) => {
      slider.valueAsNumber += step;
      if (slider.value === slider.max) pause();
      draw();
    };
    previous.addEventListener("click", () => (pause(), move(-1)));
    next.addEventListener("click", () => (pause(), move(+1)));
    slider.addEventListener("input", pause);
    play.addEventListener("click", () => {
      if (timer) return pause();
      play.textContent = "Pause";
      readout.setAttribute("aria-live", "off"); // Speech cannot keep up with playback.
      timer = setInterval(move, interval, +1);
      move(slider.value === slider.max ? -slider.max : +1);
    });
  }

  figure.addEventListener("input", draw);
  figure.querySelector(".explore-controls").hidden = false;
  draw();
}
