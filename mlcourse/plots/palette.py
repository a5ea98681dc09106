"""One look for every figure: the same thing has the same colour in every chapter.

Colour never carries meaning alone. Classes also differ by marker, algorithms by line style.
"""

INK = "#222222"
GREY = "#767676"
#: The numbers along an axis, and the grid.
FAINT, RULE = "#595959", "#dfe2e6"

#: In the order of ``classes_``: the first is the book's -1, the second its +1.
CLASS_COLOURS = ("#7b4fa3", "#e06c00", "#008b8b", "#c2428f", "#6b4a2b", "#556b8d")
CLASS_MARKERS = ("o", "^", "s", "D", "v", "P", "X")

ALGORITHM_COLOURS = {
    "Perceptron": "#d62728",
    "Averaged Perceptron": "#1f6fc4",
    "Pocket": "#b08600",
    "Pegasos": "#238b45",
}
ALGORITHM_LINES = {"Perceptron": ":", "Averaged Perceptron": "--", "Pocket": "-", "Pegasos": "-."}

#: Rows, and the scores measured on them. "true" is the score on unlimited fresh rows.
ROLE_COLOURS = {"training": "#6f8fb3", "validation": "#c2428f", "test": "#007a78", "true": INK}
ROLE_LINES = {"training": ":", "validation": "--", "test": "-.", "true": "-"}

#: Inches. At these widths ten-point text is 13 px high, across the book's page and on a phone.
FIGURE_SIZE = (7.6, 3.7)
PHONE_WIDTH = 3.5
