// A CodeMirror editor for Python. Its colours are in sheet.css, so that they follow the theme.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentLess, indentMore, undo } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

// A line that wraps goes on further right than it began, so that the indentation can still be read.
const hangingIndent = EditorView.decorations.compute(["doc"], ({ doc }) => {
  const decorations = [];
  for (let number = 1; number <= doc.lines; number++) {
    const { from, text } = doc.line(number);
    const indent = text.length - text.trimStart().length;
    const attributes = { style: `--hang: ${indent + 2}ch` };
    decorations.push(Decoration.line({ attributes }).range(from));
  }
  return Decoration.set(decorations);
});

export function makeEditor(parent, code, { label, help, onChange, onCheck }) {
  const check = () => (onCheck(), true);
  const view = new EditorView({
    parent,
    doc: code,
    extensions: [
      pythonLanguage,
      syntaxHighlighting(classHighlighter),
      indentUnit.of("    "),
      indentOnInput(),
      bracketMatching(),
      lineNumbers(),
      history(),
      EditorView.lineWrapping,
      hangingIndent,
      keymap.of([
        { key: "Mod-Enter", run: check },
        { key: "Shift-Enter", run: check },
        indentWithTab,
        ...defaultKeymap,
        ...historyKeymap,
      ]),
      EditorView.contentAttributes.of({
        "aria-label": label,
        "aria-describedby": help,
        tabindex: 0,
      }),
      EditorView.updateListener.of((update) => update.docChanged && onChange()),
    ],
  });
  // The site has keys of its own, such as "/" for search and the arrows for the next page.
  view.dom.addEventListener("keydown", (event) => event.stopPropagation());
  const command = (run) => () => (run(view), view.focus());
  return {
    get code() {
      return view.state.doc.toString();
    },
    set code(insert) {
      view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } });
    },
    focus: () => view.focus(),
    indent: command(indentMore),
    outdent: command(indentLess),
    undo: command(undo),
  };
}
