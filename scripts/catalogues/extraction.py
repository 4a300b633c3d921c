"""Find the English texts in Python, templates and scripts."""

import ast
import re
from dataclasses import dataclass, field

from jinja2 import Environment, nodes

# Each function that marks a message, and how many of its first arguments are texts.
MARKERS = {"N_": 1, "Message": 1, "_": 1, "gettext": 1, "ngettext": 2}
SCRIPT_MARKERS = {"N_": 1, "t": 1, "tn": 2}

_SCRIPT_CALL = re.compile(rf"(?<![\w$.])({'|'.join(SCRIPT_MARKERS)})\(")
_SCRIPT_TEXT = re.compile(r"""\s*((["'`])(?:\\.|(?!\2)[^\\])*\2)\s*(.)""", re.DOTALL)
_SCRIPT_ESCAPE = re.compile(r"\\(?:u\{(\w+)\}|u(\w{4})|x(\w\w)|(.))", re.DOTALL)
_SCRIPT_COMMENT = re.compile(r"^\s*(//.*|/\*(?s:.*?)\*/)", re.MULTILINE)

GLUED = None
"""Stands for a text that is put together at run time, which no translator could be shown."""


@dataclass
class Text:
    forms: tuple[str, ...]
    """The English: one form, or the singular and the plural."""
    files: list[str] = field(default_factory=list)


def extract(package):
    """The texts under a folder, by their first form and in source order, and what is wrong."""
    sources = {
        path.relative_to(package).as_posix(): path.read_text(encoding="utf-8")
        for path in sorted(package.rglob("*"))
        if path.suffix in (".py", ".js") or ("templates" in path.parts and path.is_file())
    }
    modules = {file: ast.parse(text) for file, text in sources.items() if file.endswith(".py")}
    markers = MARKERS | dict.fromkeys(_errors_for_players(modules), 1)

    texts, faults = {}, []
    for file, source in sources.items():
        if file in modules:
            calls = _in_python(modules[file], markers)
        else:
            calls = _in_script(source) if file.endswith(".js") else _in_template(source)
        for line, forms in sorted(calls, key=lambda call: call[0]):
            if GLUED in forms:
                faults.append(f"{file}:{line}: a message must be one literal, with {{names}}")
            elif forms[0]:
                text = texts.setdefault(forms[0], Text(forms))
                if text.forms != forms:
                    faults.append(f'{file}:{line}: "{forms[0]}" has other forms in {text.files[0]}')
                if file not in text.files:
                    text.files.append(file)
    return texts, faults


def _errors_for_players(modules):
    """PegboardError and its descendants, but for the terminal's own, which stay English."""
    classes = [
        node
        for file, module in modules.items()
        if not file.startswith("cli/")
        for node in ast.walk(module)
        if isinstance(node, ast.ClassDef)
    ]
    errors, newest = set(), {"PegboardError"}
    while newest:
        errors |= newest
        newest = {node.name for node in classes if errors & set(map(_name, node.bases))} - errors
    return errors


def _name(node):
    return getattr(node, "id", None) or getattr(node, "attr", None) or getattr(node, "name", None)


def _in_python(module, markers):
    for node in ast.walk(module):
        if isinstance(node, ast.Call) and (count := markers.get(_name(node.func))):
            for forms in zip(*map(_python_texts, node.args[:count]), strict=False):
                yield node.lineno, forms


def _python_texts(node):
    match node:
        case ast.Constant(value=str(text)):
            return [text]
        case ast.IfExp():
            return _python_texts(node.body) + _python_texts(node.orelse)
        case ast.JoinedStr() | ast.BinOp() | ast.Call(func=ast.Attribute(attr="format")):
            return [GLUED]
    return []  # A variable, whose text was marked where it was written.


def _in_template(source):
    environment = Environment(extensions=["jinja2.ext.do", "jinja2.ext.loopcontrols"])
    for call in environment.parse(source).find_all(nodes.Call):
        if count := MARKERS.get(_name(call.node)):
            for forms in zip(*map(_template_texts, call.args[:count]), strict=False):
                yield call.lineno, forms


def _template_texts(node):
    match node:
        case nodes.Const(value=str(text)):
            return [text]
        case nodes.CondExpr():
            return _template_texts(node.expr1) + _template_texts(node.expr2)
        case nodes.Concat() | nodes.BinExpr():
            return [GLUED]
    return []


def _in_script(source):
    # Searching the text, and not tokens, finds calls at any depth of template literals.
    source = _SCRIPT_COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), source)
    for call in _SCRIPT_CALL.finditer(source):
        forms, position = [], call.end()
        while len(forms) < SCRIPT_MARKERS[call[1]]:
            if not (text := _SCRIPT_TEXT.match(source, position)):
                break
            literal, quote, after = text.groups()
            whole = after in ",)" and not (quote == "`" and "${" in literal)
            forms.append(_SCRIPT_ESCAPE.sub(_unescape, literal[1:-1]) if whole else GLUED)
            position = text.end()
        line = source.count("\n", 0, call.start()) + 1
        if forms:
            yield line, tuple(forms)
        elif re.match(r"""[^(),]*\?\s*["'`]""", source[position:]):
            yield line, (GLUED,)


def _unescape(escape):
    if letter := escape[4]:
        return {"n": "\n", "t": "\t", "\n": ""}.get(letter, letter)
    return chr(int(escape[escape.lastindex], 16))
