"""What surrounds an output in Colab and in VS Code, as far as their makers publish it.

Colab gives each output a frame as tall as its content, and marks the dark theme with
``html[theme=dark]`` (googlecolab/colabtools, issue 1214). Its colours are not published as stable,
so ours stand in for them. VS Code names the kind of theme in classes of the body, and gives text
the editor's colour (microsoft/vscode: webview/browser/pre/index.html, and theme-defaults).
"""

#: The attributes of the html element, the classes of the body, the ground and the text.
HOSTS = {
    "Colab light": ("theme=light", "", "#fff", "#212121"),
    "Colab dark": ("theme=dark", "", "#383838", "#d5d5d5"),
    "VS Code light": ("", "vscode-light", "#fff", "#3b3b3b"),
    "VS Code dark": ("", "vscode-dark", "#1f1f1f", "#ccc"),
    "VS Code dark high contrast": ("", "vscode-high-contrast", "#000", "#fff"),
    "VS Code light high contrast": (
        "", "vscode-high-contrast vscode-high-contrast-light", "#fff", "#292929",
    ),
}  # fmt: skip

#: In every theme, VS Code's Jupyter extension draws widgets on white, with the light colours that
#: ipywidgets falls back on (npm's @vscode/jupyter-ipywidgets8 1.0.9; vscode-jupyter, issue 7161).
VS_CODE_WIDGETS = """
:root {
  --jp-content-font-color1: black; --jp-ui-font-color1: rgb(0 0 0 / 0.8); --jp-ui-font-size1: 13px;
  --jp-layout-color1: white; --jp-layout-color2: #eee; --jp-layout-color3: #bdbdbd;
  --jp-brand-color1: #2196f3; --jp-ui-inverse-font-color1: white;
  --jp-border-width: 1px; --jp-border-color1: #9e9e9e;
}
.cell-output-ipywidget-background { background: white !important; }
"""


def host_page(host, output=""):
    """Return a page that shows ``output`` in an element of the class "output"."""
    attributes, classes, ground, text = HOSTS[host]
    return (
        f"<!doctype html><html {attributes} style='background: {ground}'>"
        f"<body class='{classes}' style='margin: 0; color: {text}; font: 14px sans-serif'>"
        f"<div class='output'>{output}</div>"
    )
