"""A figure, a quiz, the maths and an exercise, in the Firefox that is installed.

Playwright wants a Firefox of its own, so this speaks the W3C's WebDriver BiDi to the browser.
MLCOURSE_FIREFOX names one that is not on PATH.
"""

import json
import os
import shutil
import subprocess
import time

import pytest
import websocket

PATIENCE = 120  # Seconds. Only so that a fault cannot hang the tests.
CONTROL = "\ue009"


def wait_until(look, what):
    end = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < end, f"waited in vain for {what}"
        time.sleep(0.1)
    return found


class Tab:
    """A page, and a mouse and a keyboard to work it with."""

    def __init__(self, address):
        self.socket = websocket.create_connection(address, PATIENCE, suppress_origin=True)
        self.errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        self.id = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        while (message := json.loads(self.socket.recv()))["type"] == "event":
            if message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        assert message["type"] == "success", message
        return message["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.id, url=url, wait="complete")

    def ask(self, script):
        """Return the value of some JavaScript, in which `one` and `all` find elements."""
        find = "one = s => document.querySelector(s), all = s => [...document.querySelectorAll(s)]"
        code = f"(async ({find}) => JSON.stringify(await ({script}) ?? null))()"
        target = {"context": self.id}
        answer = self.send("script.evaluate", expression=code, target=target, awaitPromise=True)
        assert answer["type"] == "success", answer["exceptionDetails"]["text"]
        return json.loads(answer["result"]["value"])

    def wait_for(self, script):
        wait_until(lambda: self.ask(script), script)

    def act(self, device, actions):
        source = {"type": device, "id": device, "actions": actions}
        self.send("input.performActions", context=self.id, actions=[source])

    def press(self, element, *shares):
        """Click an element's middle, or drag the mouse through these shares of its width."""
        self.ask(f"{element}.scrollIntoView({{block: 'center', behavior: 'instant'}})")
        box = self.ask(f"{element}.getBoundingClientRect()")
        y = box["y"] + box["height"] / 2
        places = [box["x"] + share * box["width"] for share in shares or [0.5]]
        first, *rest = [{"type": "pointerMove", "x": round(x), "y": round(y)} for x in places]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        self.act("pointer", [first, down, *rest, up])

    def keys(self, *chords):
        """Strike each key, or each string of keys that are held together."""
        strokes = [
            {"type": kind, "value": key}
            for chord in chords
            for kind in ("keyDown", "keyUp")
            for key in chord
        ]
        self.act("key", strokes)


def button(words, within):
    return f"all('{within} button').find(button => button.textContent.trim() === '{words}')"


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    found = filter(None, map(shutil.which, ["firefox-esr", "firefox"]))
    if not (program := os.environ.get("MLCOURSE_FIREFOX") or next(found, None)):
        pytest.fail("Install Firefox, or name it in MLCOURSE_FIREFOX.", pytrace=False)
    profile = tmp_path_factory.mktemp("firefox")
    # The site is at 127.0.0.1, so no other host need be in reach.
    (profile / "user.js").write_text('user_pref("network.dns.disabled", true);')
    command = [program, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command) as process:
        try:
            notice = profile / "WebDriverBiDiServer.json"
            server = json.loads(wait_until(lambda: notice.exists() and notice.read_text(), notice))
            yield Tab(f"ws://{server['ws_host']}:{server['ws_port']}/session")
        finally:
            process.kill()


@pytest.fixture
def tab(firefox):
    firefox.errors.clear()
    yield firefox
    assert firefox.errors == []


def test_a_slider_and_play_move_the_figure(tab, site):
    tab.open(f"{site}book/intro.html")
    slider, picture = "one('.explore input[type=range]')", "one('.explore-panels').innerHTML"
    tab.press(slider, 0.02, 0.2)
    early, drawn = tab.ask(f"[{slider}.valueAsNumber, {picture}]")
    tab.press(slider, 0.2, 0.5)
    assert early < (middle := tab.ask(f"{slider}.valueAsNumber"))
    assert tab.ask(picture) != drawn
    tab.press(button("Play", ".explore"))
    tab.wait_for(f"{slider}.valueAsNumber > {middle + 1}")


def test_the_threshold_follows_the_mouse(tab, site):
    tab.open(f"{site}book/chapters/14_mistakes.html")
    tab.press("one('.explore-drag')", 4 / 8, 5 / 8, 6 / 8)  # The axis runs from -4 to 4.
    figure = "one('.explore-drag').closest('.explore')"
    assert float(tab.ask(f"{figure}.querySelector('[aria-label=Threshold]').ariaValueText")) == 2


@pytest.fixture
def chapter(tab, site):
    if not tab.ask("location.href").endswith(page := "book/chapters/01_perceptron.html"):
        tab.open(site + page)
    return tab


def test_every_formula_is_typeset_without_a_scrollbar(chapter):
    chapter.wait_for("all('.math').every(formula => formula.querySelector('mjx-container'))")
    assert chapter.ask("all('span.math').length") > 20
    assert chapter.ask("all('mjx-merror').length") == 0
    bars = "all('span.math').filter(f => f.clientHeight && f.offsetHeight > f.clientHeight + 1)"
    assert chapter.ask(f"{bars}.length") == 0


def test_each_option_of_a_question_gives_its_verdict(chapter):
    options = "one('.quiz').querySelectorAll('details')"
    verdicts = []
    for k in range(chapter.ask(f"{options}.length")):
        reason = f"{options}[{k}].querySelector('p')"
        assert not chapter.ask(f"{reason}.checkVisibility()")
        chapter.press(f"{options}[{k}].querySelector('summary')")
        assert chapter.ask(f"{reason}.checkVisibility()")
        verdicts.append(chapter.ask(f"{reason}.textContent").split(".")[0])
    assert sorted(verdicts) == ["✓ Right"] + ["✗ Not quite"] * (len(verdicts) - 1)


def test_an_exercise_names_a_mistake_and_passes_its_repair(tab, site):
    tab.open(f"{site}book/exercises/01_perceptron.html")
    task = "[data-task=predict]"

    def check(comparison, expected):
        tab.press(f"one('{task} [role=textbox]')")
        code = f"def predict(X, w, b): return np.where(X @ w + b {comparison} 0, 1, -1)"
        tab.keys(CONTROL + "a", *code)
        tab.press(button("Check", task))
        verdict = f"one('{task} [role=status]').innerText"
        tab.wait_for(f"{button('Stop', task)}.disabled && {verdict}")
        assert tab.ask(verdict).startswith(f"predict: {expected}")
        return tab.ask(verdict)

    assert "Cause" in check(">=", "not yet.")
    check(">", "passed.")
