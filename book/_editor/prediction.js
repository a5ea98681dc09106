// A reader who is asked what some code prints may type just that: `prediction = [ 1 -2] 0`. Python
// cannot read it, or reads a subtraction. So it is put in quotes, for the check and the download.

// Numbers, brackets and commas, on one line or several. A sum such as `60 + 1` is not among them.
const LINE = String.raw`[-−.,()\[\] \t]*\d[-−\d.,()\[\] \t]*`;
const OUTPUT = String.raw`${LINE}(?:\n${LINE})*`;
const SIDE_BY_SIDE = /[\d.)\]]\s+[-−]?[\d.(\[]/;
const SUBTRACTION = /[-−]\s/;

const quoted = (text) => (text.includes("\n") ? `"""${text}"""` : `"${text}"`);

/** Return the code, with any output that is assigned to `name` or stands alone made into text. */
export function quoteOutput(code, name) {
  const uncommented = code.replace(/#.*/g, "").trim();
  const alone = uncommented.match(new RegExp(`^"?(${OUTPUT})"?$`));
  if (alone && !SUBTRACTION.test(alone[1])) {
    return code.replace(new RegExp(`^[ \t]*"?${OUTPUT}"?`, "m"), `${name} = ${quoted(alone[1])}`);
  }
  const assigned = new RegExp(String.raw`^${name} *=\s*("?)(${OUTPUT})\1(?=[ \t]*(?:#.*)?$)`, "gm");
  return code.replace(assigned, (typed, quote, output) => {
    const isPython = !SIDE_BY_SIDE.test(output) && !output.includes("−") && !/= *\n/.test(typed);
    return isPython || SUBTRACTION.test(output) ? typed : `${name} = ${quoted(output.trim())}`;
  });
}
