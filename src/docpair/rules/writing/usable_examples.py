"""Tell why a docstring's example is of no use on a page."""

import ast
import re

from docpair.conventions.model import Param
from docpair.conventions.paths import short_name
from docpair.docstrings import aliases_of
from docpair.rules.docstring._examples import Program, bare_code, code_of, used_names, with_bare_rows
from docpair.source import Api, Source
from docpair.source.split import syntax_error
from docpair.text.messages import Msg


def why_unusable(source: Source, api: Api, code: str) -> Msg | None:
    return why_it_fails(source, code) or _why_it_misleads(api, code)


def why_it_fails(source: Source, code: str) -> Msg | None:
    python = _python(code)
    if python is None:
        return Msg("它不是有效的 Python", "it is not valid Python")
    if absent := next(filter(source.lacks, used_names(bare_code(python))), None):
        return Msg(f"它用到了源码中没有的 {absent}", f"it uses {absent}, which the source lacks")
    return None


def _why_it_misleads(api: Api, code: str) -> Msg | None:
    name, python = short_name(api.name), _python(code) or ""
    if api.kind == "class" and not re.search(rf"\b{name}\b", python):
        return Msg(f"它没有用到 {name}", f"it does not use {name}")
    calls = (node for node in ast.walk(ast.parse(python)) if isinstance(node, ast.Call))
    own = [call for call in calls if short_name(ast.unparse(call.func)) == name]
    if api.call_params is not None and not aliases_of(api) and not all(_fits(call, api.call_params) for call in own):
        return Msg(f"它对 {name} 的调用与签名不符", f"its call of {name} does not fit the signature")
    return None


def _python(code: str) -> str | None:
    rows = code.split("\n")
    program = Program(0, rows, code_of(rows))
    return next((text for text in (program.code, with_bare_rows(program)) if not syntax_error(text)), None)


def _fits(call: ast.Call, params: tuple[Param, ...]) -> bool:
    keywords = {keyword.arg for keyword in call.keywords}
    if None in keywords or any(isinstance(one, ast.Starred) for one in call.args) or any(p.variadic for p in params):
        return True
    positional = [param.name for param in params if param.kind != "KEYWORD_ONLY"]
    given = keywords.union(positional[: len(call.args)])
    required = {param.name for param in params if param.default is None}
    return len(call.args) <= len(positional) and required <= given <= {param.name for param in params}
