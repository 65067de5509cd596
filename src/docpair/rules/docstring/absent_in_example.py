import re
from collections.abc import Iterator

from docpair.rules.base import Context, Fault
from docpair.rules.docstring._examples import programs
from docpair.rules.docstring._page import DocstringPage, docstring_rule
from docpair.text.messages import did_you_mean
from docpair.text.patterns import lazy

_TEXT = lazy(r"""#.*|"[^"\n]*"|'[^'\n]*'""")
_IMPORT = lazy(r"(?m)\n *(?:import (paddle[\w.]*)(?: as (\w+))?|from (paddle[\w.]*) import ([\w, ]+)$)")


@docstring_rule("error")
def absent_in_example(page: DocstringPage, context: Context) -> Iterator[Fault]:
    source = context.source
    for program in programs(page, context) if source else ():
        code = _TEXT.sub("", program.code)
        for name, (offset, written) in _names(code).items():
            if source and source.lacks(name):
                hint = did_you_mean(source.near_names(name))
                yield Fault(
                    program.span(page.docstring, code.count("\n", 0, offset), written),
                    f"示例用到了 {name}，而源码中没有{hint.zh}",
                    f"The example uses {name}, which the source lacks{hint.en}",
                )


def _names(code: str) -> dict[str, tuple[int, str]]:
    """Map each name that the code imports from the framework or calls to where it first does, and how it is written."""
    found: dict[str, tuple[int, str]] = {}
    bound = {"paddle": "paddle"}
    for statement in _IMPORT.finditer("\n" + code):
        module, alias, package, names = statement.groups()
        if module:
            found.setdefault(module, (statement.start(), module))
            bound[alias or "paddle"] = module if alias else "paddle"
        for words in filter(None, map(str.split, (names or "").split(","))):
            found.setdefault(f"{package}.{words[0]}", (statement.start(), words[0]))
            bound[words[-1]] = f"{package}.{words[0]}"
    for name, full in bound.items():
        # A name that the example binds again may stand for anything.
        if f"{name}." in code and (name == "paddle" or not re.search(rf"\b{name} ?[=,)]", code)):
            for call in re.finditer(rf"{name}(?<![\w.]{name})((?:\.\w+)+)\(", code):
                found.setdefault(full + call[1], (call.start(), name + call[1]))
    return found
