"""List what a block of Python binds, as plain data that the cache can keep.

An expression is a list that starts with its form:

    ["def" | "class", start, end, line]    a definition, by its place in the block
    ["module", name]                       `import name`
    ["from", module, name]                 `from module import name`; a relative module keeps its dots
    ["name", dotted]                       a name or an attribute of one
    ["call", function, arguments]
    ["str", text, line, end_line, column]
    ["list", items, type], ["sum", left, right]
    ["code", text]                         a short expression of another form
    ["data"]                               some value that is neither a function nor a class
    ["deleted"], ["other"]
"""

import ast
from contextlib import suppress
from itertools import accumulate
from typing import Any, TypedDict

from docpair.source.expressions import dotted
from docpair.source.split import UNPARSABLE, parse, split

Expr = list[Any]
OTHER: Expr = ["other"]
DATA: Expr = ["data"]
MAX_STEPS = 200_000


class Outline(TypedDict):
    """Steps number the bindings in running order. `weak` ones are in a branch that may not be taken."""

    names: dict[str, list[tuple[int, Expr, bool]]]  # Also dotted targets: name -> (step, value, weak).
    stars: list[tuple[int, str]]
    calls: list[tuple[int, Expr]]  # Calls made for their effect, with a string among the arguments.
    open: bool  # It also binds names that cannot be listed.


def outline(text: str, line: int = 1, *, short_cut: bool = True) -> Outline:
    """Outline a module, or the body of a class or function that starts at `line`."""
    if short_cut:
        with suppress(*UNPARSABLE):
            return _outline_pieces(text, line)
    builder = _Builder()
    builder.run(text, 0, line)
    return builder.outline


def _outline_pieces(text: str, line: int) -> Outline:
    """Parse only the runs of statements that are no definitions."""
    builder, counted = _Builder(), 0
    run: tuple[int, int] | None = None
    for start, end, keyword, name in split(text):
        line += text.count("\n", counted, start)
        counted = start
        if not keyword:
            run = run or (start, line)
            continue
        if run:
            builder.run(text[run[0] : start], *run)
            run = None
        builder.bind(name, [keyword, start, end, line], False)
    if run:
        builder.run(text[run[0] :], *run)
    return builder.outline


def first_line(node: ast.stmt) -> int:
    return min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))


class _Builder:
    def __init__(self) -> None:
        self.outline = Outline(names={}, stars=[], calls=[], open=False)
        self.step = 0
        self.loop_values: dict[str, Expr] = {}

    def run(self, text: str, offset: int, line: int) -> None:
        body, self.shift = parse(text)
        self.text, self.offset, self.line = text, offset, line + self.shift
        self.line_starts: list[int] = []
        self.block(body, False)

    def next_step(self) -> int:
        self.step += 1
        if self.step > MAX_STEPS:
            raise ValueError("too many statements")
        return self.step

    def bind(self, name: str, value: Expr, weak: bool) -> None:
        self.outline["names"].setdefault(name, []).append((self.next_step(), value, weak))

    def block(self, body: list[ast.stmt], weak: bool) -> None:
        for node in body:
            self.statement(node, weak)

    def statement(self, node: ast.stmt, weak: bool) -> None:
        match node:
            case ast.ImportFrom():
                module = "." * node.level + (node.module or "")
                for alias in node.names:
                    if alias.name == "*":
                        self.outline["stars"].append((self.next_step(), module))
                    else:
                        self.bind(alias.asname or alias.name, ["from", module, alias.name], weak)
            case ast.Import():
                for alias in node.names:
                    module = alias.name if alias.asname else alias.name.partition(".")[0]
                    self.bind(alias.asname or module, ["module", module], weak)
            case ast.Assign():
                for target in node.targets:
                    self.assign(target, self.expression(node.value), weak)
            case ast.AnnAssign():
                self.assign(node.target, self.expression(node.value) if node.value else DATA, weak or not node.value)
            case ast.AugAssign(op=ast.Add()):
                self.assign(node.target, ["sum", self.expression(node.target), self.expression(node.value)], False)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.ClassDef():
                self.bind(node.name, self.definition(node), weak)
            case ast.Expr(value=ast.Call() as call):
                self.call(call, weak)
            case ast.If() if dotted(node.test).endswith("TYPE_CHECKING") or _is_main_guard(node.test):
                self.block(node.orelse, weak)
            case ast.If() | ast.While():
                self.block(node.body, True)
                self.block(node.orelse, weak)
            case ast.Try():
                self.block(node.body + node.orelse, weak)
                for handler in node.handlers:
                    self.block(handler.body, True)
                self.block(node.finalbody, weak)
            case ast.With():
                for item in node.items:
                    if item.optional_vars:
                        self.assign(item.optional_vars, OTHER, weak)
                self.block(node.body, weak)
            case ast.For():
                self.loop(node, weak)
            case ast.Match():
                for case in node.cases:
                    self.block(case.body, True)
            case ast.Delete():
                for target in filter(dotted, node.targets):
                    self.bind(dotted(target), ["deleted"], weak)
            case _ if isinstance(getattr(node, "name", None), ast.Name):  # `type X = ...`
                self.bind(dotted(node.name), OTHER, weak)  # type: ignore[attr-defined]

    def definition(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef) -> Expr:
        if not self.line_starts:
            self.line_starts = list(accumulate((len(row) + 1 for row in self.text.split("\n")), initial=self.offset))
        first, last = first_line(node), node.end_lineno or node.lineno
        start, end = self.line_starts[first + self.shift], self.line_starts[last + self.shift + 1]
        return ["class" if isinstance(node, ast.ClassDef) else "def", start, end, self.line + first]

    def assign(self, target: ast.expr, value: Expr, weak: bool) -> None:
        if name := dotted(target):
            self.bind(name, value, weak)
        elif isinstance(target, ast.Tuple | ast.List):
            paired = value[0] == "list" and len(value[1]) == len(target.elts)
            for index, part in enumerate(target.elts):
                self.assign(part, value[1][index] if paired else OTHER, weak)
        elif isinstance(target, ast.Starred):
            self.assign(target.value, OTHER, weak)
        elif isinstance(target, ast.Subscript) and _is_namespace(target.value):
            key = self.expression(target.slice)
            if key[0] == "str":
                self.bind(key[1], value, weak)
            else:
                self.outline["open"] = True

    def call(self, node: ast.Call, weak: bool) -> None:
        function = dotted(node.func)
        arguments = [self.expression(argument) for argument in node.args]
        if function in ("__all__.append", "__all__.extend") and arguments:
            more = arguments[0] if function.endswith("extend") else ["list", arguments, "List"]
            self.bind("__all__", ["sum", ["name", "__all__"], more], False)
        elif function == "setattr" and len(arguments) == 3:
            if dotted(node.args[0]) and arguments[1][0] == "str":
                self.bind(f"{dotted(node.args[0])}.{arguments[1][1]}", arguments[2], weak)
            elif isinstance(node.args[0], ast.Subscript):  # sys.modules[__name__]
                self.outline["open"] = True
        elif function == "exec" or any(map(_is_namespace, [getattr(node.func, "value", None), *node.args])):
            self.outline["open"] = True
        elif len(arguments) > 1 and any(argument[0] == "str" for argument in arguments):
            self.outline["calls"].append((self.next_step(), ["call", ["name", function], arguments]))

    def loop(self, node: ast.For, weak: bool) -> None:
        """Unroll a loop over a literal list, which is how families of functions are generated."""
        items = self.expression(node.iter)
        if items[0] == "call" and items[1] in (["name", "set"], ["name", "sorted"]) and items[2]:
            items = items[2][0]
        if items[0] == "name" and items[1] in self.outline["names"]:
            items = self.outline["names"][items[1]][-1][1]
        variable = dotted(node.target)
        literal = items[0] == "list" and all(item[0] == "str" for item in items[1])
        for item in items[1] if literal and variable else [OTHER]:
            self.assign(node.target, item, weak)
            self.loop_values[variable] = item
            self.block(node.body, weak)
        self.loop_values.pop(variable, None)

    def expression(self, node: ast.expr) -> Expr:
        match node:
            case ast.Constant(value=str(text)):
                return ["str", text, self.line + node.lineno, self.line + (node.end_lineno or 0), node.col_offset]
            case ast.Name() | ast.Attribute() if name := dotted(node):
                return self.loop_values.get(name, ["name", name])
            case ast.Call():
                arguments = [self.expression(item) for item in node.args] + [OTHER] * len(node.keywords)
                return ["call", self.expression(node.func), arguments]
            case ast.JoinedStr():
                with suppress(ValueError, TypeError):  # Only an f-string whose fields are literals.
                    parts = (part.value if isinstance(part, ast.FormattedValue) else part for part in node.values)
                    return self.expression(ast.copy_location(ast.Constant("".join(map(_literal_text, parts))), node))
            case ast.Subscript() if _is_namespace(node.value) and (key := self.expression(node.slice))[0] == "str":
                return ["name", key[1]]
            case ast.List() | ast.Tuple() | ast.Set():
                return ["list", [self.expression(item) for item in node.elts], type(node).__name__]
            case ast.BinOp(op=ast.Add()):
                return ["sum", self.expression(node.left), self.expression(node.right)]
            case ast.Constant(value=None | bool() | int() as number):
                return ["code", repr(number)]
            case ast.Constant() | ast.UnaryOp() | ast.BinOp():
                return ["code", ast.unparse(node)]
            case ast.Dict() | ast.ListComp() | ast.DictComp() | ast.SetComp():
                return DATA
        return OTHER


def _literal_text(node: ast.expr) -> str:
    return str(ast.literal_eval(node))


def _is_namespace(node: ast.AST | None) -> bool:
    return isinstance(node, ast.Call) and dotted(node.func) in ("globals", "locals", "vars") and not node.args


def _is_main_guard(test: ast.expr) -> bool:
    return isinstance(test, ast.Compare) and dotted(test.left) == "__name__" and isinstance(test.ops[0], ast.Eq)
