"""How well text and lines stand out from what lies behind them, by WCAG's contrast ratio."""

MEASURE = """root => {
    const canvas = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
    const luminance = (layers) => {
        for (const colour of ["#fff", ...layers]) {
            canvas.fillStyle = colour;
            canvas.fillRect(0, 0, 1, 1);
        }
        const [r, g, b] = [...canvas.getImageData(0, 0, 1, 1).data].map((value) => {
            const c = value / 255;
            return c <= 0.04045 ? c / 12.92 : ((c + 0.055) / 1.055) ** 2.4;
        });
        return 0.2126 * r + 0.7152 * g + 0.0722 * b;
    };
    const under = (e) => e ? [...under(e.parentElement), getComputedStyle(e).backgroundColor] : [];
    const faults = new Set();
    const check = (e, property, least, name) => {
        const ground = under(e), colour = getComputedStyle(e)[property];
        const [a, b] = [luminance(ground) + 0.05, luminance([...ground, colour]) + 0.05];
        if (Math.max(a / b, b / a) < least) faults.add(`${name.trim()}: ${colour}`);
    };
    let checked = 0;
    for (const e of root.querySelectorAll("*")) {
        const own = [...e.childNodes].some((node) => node.nodeType === 3 && node.data.trim());
        if (!e.checkVisibility() || !(own || e.matches("select, .explore-legend path"))) continue;
        checked++;
        if (e.matches("path")) check(e, "stroke", 3, e.closest("span").textContent);
        else check(e, e.matches("text") ? "fill" : "color", 4.5, e.textContent);
    }
    const papers = [root, ...root.querySelectorAll(".explore")].map((e) => luminance(under(e)));
    return { checked, faults: [...faults], dark: papers.map((paper) => paper < 0.2) };
}"""


def assert_readable(root, dark):
    """Everything in ``root`` can be read, and its ground and each figure's are as ``dark`` says."""
    found = root.evaluate(MEASURE)
    assert found["checked"] > 0
    assert found["faults"] == []
    assert set(found["dark"]) == {dark}
