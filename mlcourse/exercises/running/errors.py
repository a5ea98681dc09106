"""The usual errors of Python and NumPy, in a beginner's words."""

import re

UNEXPLAINED = "Call your function on this case yourself, and look at the values at that line."
SIZES = "The sizes of the arrays on that line do not fit together."
NOTHING = "There is nothing to choose from on this case. What should happen then?"
NUMBERS = r"'(?:int|float|bool|numpy\.(?:int|float|bool)\w*)'"
COMPARED, OPERAND = "(?:[=!]=|[<>]=?)", r"[\w\s.+*/~-]*"

# Meanings that need a pattern in the line too, because the error alone has other causes.
WITH_THE_LINE = {
    (
        r"truth value of a|for [&|]:|bitwise_(?:and|or)",
        f"{COMPARED}{OPERAND}[&|]|[&|]{OPERAND}{COMPARED}",
    ): "& and | are worked out before a comparison. Put each comparison in brackets of its own.",
    ("truth value of a", r"[<>]=? *\w+ *[<>]"): "A chain such as a < x < b compares single values. "
    "For an array, make two comparisons, each in brackets, and join them with &.",
    ("could not be broadcast", r":[^\[\]]*\] *\+ *\w+\[[^\[\]]*:"): f"{SIZES} + joins two lists, "
    "but it adds two arrays item by item. To join arrays, use np.concatenate.",
}
# A pattern in the error, and what it means. The first that matches is used.
MEANINGS = {
    "SystemExit": "End a function with return. exit() tries to end Python itself.",
    "MemoryError": "That line asks for more memory than there is. How large should its result be?",
    "RecursionError": "The function keeps calling itself. What should stop it?",
    "'ellipsis'|ellipsis object": "A ... still stands where a value should be. Replace it.",
    r"for \^=?:|bitwise_xor": "In Python, ^ is not a power. A power is written **.",
    r"for [&|]:|bitwise_(?:and|or)": "& and | combine values that are True or False. Print what "
    "stands on each side.",
    r"No module named '(\w+)": "{0} is not installed where this check runs. Check its spelling, or "
    "do without it: NumPy is enough.",
    "cannot import name": "That module has nothing of this name. Check the spelling.",
    r"name '(np|numpy|math|random|itertools|pd)' is not": "{0} has not been imported. Add the "
    "import, or run the code that has it.",
    r"name '(sqrt|exp|log|sign|mean|median|std|dot|zeros|array|argmax|argsort)' is not": "{0} is "
    "not part of Python itself. NumPy has it, as np.{0}.",
    r"name '(\w+)' is not": "Nothing is called {0} here. Check its spelling against your def line "
    "and your variables, and that you have run the code that defines it.",
    r"(?:local|free) variable '(\w+)'": "On this case, {0} is used before any line of the function "
    "has given it a value. Does it need a starting value?",
    "ZeroDivisionError": "That line divides by something that is zero on this case. Which count is "
    "it, and should it be zero?",
    "math domain error|expected a (?:nonnegative|positive) input": "A root or a logarithm was "
    "given a number that is too low for it. Print what goes into it.",
    "OverflowError": "A number has grown too large to store. Look for a wrong sign or power.",
    "NoneType": "Something on that line is None. It may have kept its starting value, or come from "
    "append, sort, shuffle or a function without return, which all give None.",
    "Cannot cast ufunc": "An array of integers cannot take fractions. Start it with floats.",
    "negative integer powers": "NumPy takes no negative power of an integer. Use a float.",
    "truth value of a": "One True or False is needed here, and a whole array was given. if, and, "
    "or, max and sorted all compare single values. Did you mean one row, or np.where?",
    r"'(?:builtin_function_or_method|method|function)'|not (?:builtin_function_or_)?method": "A "
    "function or method is used as if it were a value. Round brackets after its name call it.",
    "'module' object is not callable": "That is a module. Call one of the functions inside it.",
    r"'([\w.]+)' object is not callable": "Round brackets call a function, but what stands before "
    "them is a value, of type {0}. A product needs *, an item needs square brackets, and shape "
    "and size need none. Or has a variable taken the name of a function, such as sum?",
    r"'(?:float|numpy\.float\d+)' object cannot be interpreted as an integer|slice indices must"
    r"|only integers, slices|arrays used as indices|indices must be integers or slices, not "
    r"(?:numpy\.)?float": "A position or a count must be a whole number, of type int. / always "
    "gives a float, while // and int() do not. Or is a value used where its position is meant?",
    "only integer scalar arrays|indices must be integers|be interpreted as an integer": "One "
    "whole number is needed here. range wants a count, and a plain list takes one position at a "
    "time: only a NumPy array can be indexed by several.",
    r"can't multiply sequence|can only concatenate (?:list|tuple)|unary -: 'list'"
    r"|operand type.*'(?:list|tuple|range)'": "A list does no arithmetic: + joins two lists, and * "
    "repeats one. For arithmetic on every item, use a NumPy array.",
    "not supported between": "These two kinds of value cannot be compared. Print both sides. A "
    "list is not compared item by item, as an array is.",
    "unsupported operand|did not contain a loop": "That operator does not work on these two kinds "
    "of value. Print the type of each side.",
    f"{NUMBERS} object is not (?:iterable|subscriptable)|invalid index to scalar"
    f"|{NUMBERS} has no len|0-d array|0-dimensional,|non-iterable|{NUMBERS} object does not": "A "
    "single number is used as if it held several. A loop over a count needs range. Or has the "
    "name of an array been reused for one of its items?",
    "is not subscriptable": "This value has no positions to look up. Make a list of it first.",
    "does not support item assignment": "A tuple, range or text cannot be changed in place. Make a "
    "list or an array of it first.",
    "values to unpack": "The names before = or in must be as many as the values that they are "
    "given. To walk through two arrays together, use zip.",
    "arrays can be converted to Python scalars|array of size 1|0-dimensional arrays": "One number "
    "is needed here, and an array was given. The functions of math take one number; NumPy's take "
    "arrays.",
    "setting an array element with a sequence|inhomogeneous": "Each place in an array holds one "
    "number, and all its rows have one length. That line gives it something else.",
    "boolean index did not match": "A mask needs one True or False for each item that it picks "
    "from. Was it made from another array?",
    "too many indices|AxisError|tuple index out of range": "That line asks for an axis or a "
    "position that is not there. A vector has only axis 0; a table has 0 for rows, 1 for columns.",
    "out of bounds for axis . with size 0": NOTHING,
    "out of bounds|out of range": "Positions run from 0 to one less than the length. Print the "
    "position on that line, and the length of what it picks from.",
    "Cannot interpret .* as a data type": "A shape is one argument, so its sizes need brackets of "
    "their own.",
    "Quantiles must be in": "np.quantile takes shares, from 0 to 1. np.percentile takes 0 to 100.",
    "not fitted": "The model is used before fit has been called on it.",
    "inconsistent numbers of samples|one label for each": "The rows and the labels differ in "
    "number. Pick both with the same row numbers.",
    "Expected 2D array|Found array with dim": "The model needs a table: a row for each example.",
    "concatenation|to concatenate|be concatenated|array to stack|same number of dim": "To be "
    "joined, arrays go in one list that is not empty, and must agree in all their other sizes.",
    "matmul|not aligned": f"{SIZES} In a dot product, the last size on the left must equal the "
    "first on the right.",
    r"broadcast|reshape|zip\(\) argument": f"{SIZES} Which one has a size that you did not expect, "
    "and where was it made?",
    "must have no negative|no negative elements": "np.bincount cannot count the label -1.",
    "empty|zero-size|StopIteration|a must be greater than 0": NOTHING,
    "larger sample|Sample larger": "More rows are drawn than there are left to draw from.",
    "unhashable": "A list or an array cannot be a key of a dictionary or a member of a set.",
    r"KeyError: (.+)": "{0} is looked up as a key, and is not one on this case.",
    r"module '([\w.]+)' has no attribute '(\w+)'": "{0} has no {1}. Check the spelling.",
    r"'numpy.ndarray' object has no attribute '(\w+)'": "A NumPy array has no {0}. Lists and "
    "tables have methods that arrays lack; look for a function of NumPy that does the job.",
    r"'([\w.]+)' object has no attribute '(\w+)'": "A value of type {0} has no {1}. Is it the kind "
    "of value that you meant, and is the name spelled right?",
    r"keyword argument|positional argument|takes (?:no|exactly|at) |expected .* argument"
    "|multiple values for|return arrays must be|missing required": "That call's arguments are not "
    "the ones that the function takes. Read its help, and check your brackets.",
    "changed size during iteration": "A container is changed while a loop walks through it.",
    "not in list": "That value is not in the list on this case.",
    "NaN to integer|infinity to integer": "A count has become NaN or infinite. Look for a division "
    "by zero.",
}


def meaning(error: str, line: str = "") -> str:
    """Explain the text of an error, and of the line that raised it if that is known."""
    for (in_error, in_line), explanation in WITH_THE_LINE.items():
        if re.search(in_error, error) and re.search(in_line, line.partition("#")[0]):
            return explanation
    for pattern, explanation in MEANINGS.items():
        if match := re.search(pattern, error):
            return explanation.format(*match.groups())
    return UNEXPLAINED
