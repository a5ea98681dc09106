"""The notebooks are safe to play with, and read as a whole argument before they are run.

nbval runs them strictly, with their own seeds. Here they meet a reader who changes the seeds.
"""

import ast
import re
import sys
import warnings
from numbers import Integral
from pathlib import Path
from types import ModuleType

import matplotlib
import nbformat
import numpy as np
import pytest
import sklearn
from IPython.display import display

from mlcourse.lessons import claims

BOOK = Path(__file__).parents[1] / "book"
CONTENTS = (BOOK.parent / "_toc.yml").read_text(encoding="utf-8")


def course_notebooks(folder):
    """Return a folder's notebooks, without the copies that a student has made among them."""
    found = sorted((BOOK / folder).glob("*.ipynb"))
    return [path for path in found if re.fullmatch(r"\d\d_\w+|build_it|audit_it", path.stem)]


CHAPTERS = course_notebooks("chapters")
OTHERS = [path for path in sorted(BOOK.glob("*.ipynb")) if f"book/{path.stem}" in CONTENTS]
NOTEBOOKS = CHAPTERS + course_notebooks("solutions") + OTHERS

#: Stands in a written sentence for whatever the cell computes.
COMPUTED = "\N{OBJECT REPLACEMENT CHARACTER}"


def name(path):
    return path.relative_to(BOOK).as_posix()


def cells_of(path):
    return nbformat.read(path, 4).cells


def code_of(cells):
    return [ast.parse(cell.source) for cell in cells if cell.cell_type == "code"]


def nodes_of(trees):
    return [node for tree in trees for node in ast.walk(tree)]


def is_call(node, *names):
    return isinstance(node, ast.Call) and ast.unparse(node.func).split(".")[-1] in names


def claims_in(nodes):
    blocks = [node for node in nodes if isinstance(node, ast.With)]
    return [block for block in blocks if is_call(block.items[0].context_expr, "claim")]


def bare_asserts(cells):
    nodes = nodes_of(code_of(cells))
    guarded = set(nodes_of(claims_in(nodes)))
    return [ast.unparse(n) for n in nodes if isinstance(n, ast.Assert) and n not in guarded]


def names_set_in(nodes):
    names = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    names |= {n.arg for n in nodes if isinstance(n, ast.arg)}
    names |= {n.asname or n.name for n in nodes if isinstance(n, ast.alias)}
    return names | {n.name for n in nodes if isinstance(n, ast.FunctionDef | ast.ClassDef)}


def names_lost_with_a_claim(cells):
    """Return the names that only a claim sets, which may stop early, and that others read."""
    nodes = nodes_of(code_of(cells))
    blocks = [set(ast.walk(block)) for block in claims_in(nodes)]
    unguarded = set(nodes).difference(*blocks)
    fragile = names_set_in(nodes) - names_set_in(unguarded)
    lost = set()
    for part in [unguarded, *blocks]:
        lost |= {n.id for n in part if isinstance(n, ast.Name)} & (fragile - names_set_in(part))
    return sorted(lost)


def wording(node):
    """Return the text that an expression writes, with a mark for each computed piece."""
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    if isinstance(node, ast.JoinedStr):
        return "".join(map(wording, node.values))
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Add):
        return wording(node.left) + wording(node.right)
    return COMPUTED


def plain(text):
    text = re.sub(r"\[([^\]]*)\]\([^)]*\)", r"\1", text)
    return " ".join(re.sub(r"(?m)^\s*> |[*_`$]", "", text).lower().split())


def misquotations(cells):
    """Return the quotations that a reader could not find on the page. Alt text is not shown."""
    nodes = nodes_of(code_of(cells))
    quotations = [node.args[0] for node in nodes if is_call(node, "claim")]
    quoted = set(nodes_of(quotations))
    texts = [cell.source for cell in cells if cell.cell_type == "markdown"]
    texts += [wording(node) for node in nodes if node not in quoted]
    text = plain("\n".join(texts))
    words = [wording(quotation) for quotation in quotations]
    return [w for w in words if COMPUTED in w or not plain(w) or plain(w) not in text]


def fixed_sentences(cells):
    calls = [node for node in nodes_of(code_of(cells)) if is_call(node, "Markdown")]
    text = "\n\n".join(wording(call.args[0]) for call in calls)
    sentences = re.split(r"\n\s*\n|\n\s*- |(?<=[^\d\s][.?!]|\d\.)[*\"”)]*\s+(?![a-z(])", text)
    return [s.strip() for s in sentences if COMPUTED not in s and re.search("[A-Za-z]", s)]


RULES = {
    bare_asserts: 'Put each assert inside `with claim("words from the text"):`.',
    names_lost_with_a_claim: "Set these names outside the claim, which may stop early.",
    misquotations: "Quote words that the reader sees, in a stretch with nothing computed.",
    fixed_sentences: "These sentences hold nothing computed. Move them to a Markdown cell.",
}


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.__name__)
@pytest.mark.parametrize("path", NOTEBOOKS, ids=name)
def test_notebook_has_no(path, rule):
    assert rule(cells_of(path)) == [], RULES[rule]


@pytest.mark.parametrize(
    ("rule", "code", "found"),
    [
        (bare_asserts, "with claim('x'):\n  assert a\nwith open(f):\n  assert b", ["assert b"]),
        (names_lost_with_a_claim, "a = 1\nwith claim('x'):\n  a = b = c = 2; c\na + b", ["b"]),
        (misquotations, "claim('The pocket never loses'); claim('It wins')", ["It wins"]),
        (misquotations, "claim('rows right'); Markdown(f'It got {n} rows right.')", []),
        (fixed_sentences, "Markdown(f'It got {n:.1f} of 0.5. So it won.')", ["So it won."]),
        (fixed_sentences, "Markdown('Look:\\n\\n' + f'- {a} wins\\n- b too')", ["Look:", "b too"]),
    ],
)
def test_rule_finds_a_planted_fault_and_nothing_else(rule, code, found):
    prose = nbformat.v4.new_markdown_cell("So the [pocket](02.ipynb) **never**\nloses.")
    assert rule([prose, nbformat.v4.new_code_cell(code)]) == found


def test_a_quotation_from_a_figures_alt_text_is_a_misquotation():
    figure = nbformat.v4.new_code_cell("plot()", metadata={"mystnb": {"image": {"alt": "It fell"}}})
    assert misquotations([figure, nbformat.v4.new_code_cell("claim('It fell')")]) == ["It fell"]


class Reader(ast.NodeTransformer):
    """Runs cells with every seed changed, and with simulations cut short to save time.

    A simulation is `n_draws=N`, or a loop `for seed in range(N)` or `for _ in range(N)`.
    """

    REPEATS = 5

    def __init__(self):
        self.seeds_changed = 0
        self.module = ModuleType("__main__")
        vars(self.module).update(display=display, another_seed=self.another_seed)

    def run(self, source, title="cell"):
        tree = ast.fix_missing_locations(self.visit(ast.parse(source)))
        exec(compile(tree, title, "exec"), vars(self.module))

    def another_seed(self, seed):
        if not isinstance(seed, Integral):
            return seed
        self.seeds_changed += 1
        return seed + 1000

    def reseeded(self, node):
        return ast.Call(ast.Name("another_seed", ast.Load()), [node], [])

    def shortened(self, node):
        is_count = isinstance(node, ast.Constant) and isinstance(node.value, int)
        return ast.Constant(min(node.value, self.REPEATS)) if is_count else node

    def visit_Call(self, node):
        self.generic_visit(node)
        if is_call(node, "make_noisy") and "random_state" not in [k.arg for k in node.keywords]:
            node.keywords.append(ast.keyword("random_state", ast.Constant(42)))  # its default
        if is_call(node, "default_rng", "RandomState"):
            node.args = [self.reseeded(argument) for argument in node.args]
        for keyword in node.keywords:
            if keyword.arg == "random_state":
                keyword.value = self.reseeded(keyword.value)
            elif keyword.arg == "n_draws":
                keyword.value = self.shortened(keyword.value)
        return node

    def visit_For(self, node):
        self.generic_visit(node)
        repeats = ast.unparse(node.target) in ("seed", "_") and is_call(node.iter, "range")
        if repeats and len(node.iter.args) == 1:
            node.iter.args = [self.shortened(node.iter.args[0])]
        return node

    visit_comprehension = visit_For


@pytest.mark.parametrize(
    "draw",
    [
        "np.random.default_rng(0).random(5)",
        "make_noisy()[0]",
        "make_noisy(random_state=3)[0]",
        "[make_gaussians(4, variance=1, random_state=seed)[0] for seed in range(3)]",
    ],
)
def test_reader_gets_other_numbers(draw):
    source = f"import numpy as np\nfrom mlcourse.datasets import *\nnumbers = {draw}"
    author, reader = {}, Reader()
    exec(source, author)
    reader.run(source)
    assert not np.isin(reader.module.numbers, author["numbers"]).any()


@pytest.mark.parametrize("path", CHAPTERS, ids=name)
def test_chapter_runs_to_its_end_with_other_seeds(path, monkeypatch, tmp_path):
    # In this process, which spares each chapter a kernel, its imports and the painting of figures.
    reader = Reader()
    monkeypatch.delenv(claims.STRICT, raising=False)
    monkeypatch.setitem(sys.modules, "__main__", reader.module)
    monkeypatch.chdir(tmp_path)
    with warnings.catch_warnings(record=True), matplotlib.rc_context(), sklearn.config_context():
        for number, cell in enumerate(cells_of(path)):
            if cell.cell_type == "code" and "raises-exception" not in cell.metadata.get("tags", []):
                reader.run(cell.source, f"{path.name}, cell {number}")
    assert reader.seeds_changed
