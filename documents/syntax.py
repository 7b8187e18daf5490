"""YAML as people type and paste it, made fit for the parser. Every line keeps its number."""

import json
import re

import yaml

from documents.errors import DocumentError

_CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufffe\uffff]")
_TAB_INDENT = re.compile(r"^ *\t[ \t]*", re.MULTILINE)
_FENCE = re.compile(r"^```[a-z]* *$", re.MULTILINE)
_SURROGATES = re.compile(r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}")
_TAB_WIDTHS = (4, 2)


def readings(text: str, name: str) -> list[str]:
    """The text to parse. With tabs for indents, one for each likely tab width."""
    if control := _CONTROL.search(text):
        line = text.count("\n", 0, control.start()) + 1
        raise DocumentError(name, f"holds the control character U+{ord(control[0]):04X}", line)
    text = _FENCE.sub("", text.replace("\u00a0", " "))
    texts = (
        [_untabbed(text, width) for width in _TAB_WIDTHS] if _TAB_INDENT.search(text) else [text]
    )
    # JSON escapes an emoji as two halves, which YAML refuses.
    joined = [_SURROGATES.sub(lambda pair: json.loads(f'"{pair[0]}"'), text) for text in texts]
    return list(dict.fromkeys(texts + joined))


def _untabbed(text: str, width: int) -> str:
    return _TAB_INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


def syntax_error(name: str, error: yaml.MarkedYAMLError) -> DocumentError:
    """An open quote or bracket is noticed far below its line, so both lines are named."""
    line = error.problem_mark.line + 1 if error.problem_mark else None
    cause = " ".join(filter(None, (error.problem, error.context)))
    if error.context_mark and error.context_mark.line + 1 != line:
        cause += f" that starts on line {error.context_mark.line + 1}"
    if "mapping values are not allowed" in cause:
        cause += "; check the indent, and put quotes around text that holds a colon"
    return DocumentError(name, f"is not valid YAML or JSON: {cause}", line)
