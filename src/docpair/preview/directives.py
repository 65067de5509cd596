"""Sphinx's directives, and stand-ins for those of docutils that open files or addresses."""

import posixpath
import re
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

from docutils import nodes
from docutils.parsers.rst import Directive, directives
from docutils.parsers.rst.directives import admonitions, misc, tables
from docutils.statemachine import StringList, string2lines

from docpair.conventions.site import EXTENSION_DIRECTIVES
from docpair.preview.files import beside
from docpair.preview.roles import page_reference
from docpair.preview.scope import Scope
from docpair.text.messages import Msg, UserError

MAX_INCLUDES = 50

_KINDS = ("attribute", "class", "classmethod", "data", "decorator", "exception", "function", "method", "property")
_PREFIXES = {"class": "class ", "classmethod": "classmethod ", "exception": "exception ", "property": "property "}
_SIGNATURE = re.compile(r"([\w.]*\.)?(\w+)\s*(\(.*\)(?:\s*->.*)?)?")
_UNDRAWN = ("centered", "glossary", "hlist", "productionlist", "c:function", "cpp:class", "cpp:enum", "cpp:function")
_VERSIONS = {
    "versionadded": Msg("在 {} 版本加入：", "Added in version {}:"),
    "versionchanged": Msg("在 {} 版本发生变更：", "Changed in version {}:"),
    "deprecated": Msg("自 {} 版本弃用：", "Deprecated since version {}:"),
}


def _options(names: str) -> dict[str, Any]:
    return dict.fromkeys(names.split(), directives.unchanged)


class _Base(Directive):
    @property
    def scope(self) -> Scope:
        scope: Scope = self.state.document.settings.scope
        return scope

    def placed(self, node: nodes.Element) -> list[nodes.Node]:
        node.source, node.line = self.state_machine.get_source_and_line(self.lineno)
        self.add_name(node)
        return [node]

    def with_body(self, node: nodes.Element) -> list[nodes.Node]:
        self.state.nested_parse(self.content, self.content_offset, node)
        return self.placed(node)

    def read(self, target: str) -> str:
        self.scope.stateful = True
        self.scope.includes += 1
        if self.scope.includes > MAX_INCLUDES:
            raise self.error(str(Msg(f"引入文件超过 {MAX_INCLUDES} 次", f"More than {MAX_INCLUDES} files included")))
        try:
            return self.scope.files.text(beside(self.scope.page, target))
        except UserError as error:
            raise self.error(str(error)) from None

    def load_content(self) -> None:
        """Take `:file:` and `:url:` away from docutils."""
        if "url" in self.options:
            raise self.error(str(Msg("预览不访问网络，:url: 未加载", "The preview loads no :url:")))
        if "file" in self.options:
            self.content = StringList(self.read(self.options.pop("file")).splitlines(), "")


class Declaration(_Base):
    required_arguments, final_argument_whitespace, has_content = 1, True, True
    option_spec = _options(
        "abstractmethod annotation async canonical classmethod final module no-contents-entry no-index no-index-entry "
        "nocontentsentry noindex noindexentry staticmethod type value"
    )

    def run(self) -> list[nodes.Node]:
        kind = self.name.lower().removeprefix("py:")
        box = nodes.container(classes=["declaration"])
        for written in self.arguments[0].replace("\\\n", "").split("\n"):
            box += self.placed(signature(written.strip(), kind))
        return self.with_body(box)


def signature(written: str, kind: str) -> nodes.paragraph:
    node = nodes.paragraph(classes=["signature"])
    found = _SIGNATURE.fullmatch(written)
    if found is None:
        node += nodes.Text(written)
        return node
    module, name, rest = found.groups("")
    # Sphinx gives a function its brackets, and drops a class's if they are empty.
    if rest.replace(" ", "") in ("", "()"):
        rest = "()" if kind.endswith(("function", "method")) else ""
    pieces = {"kind": _PREFIXES.get(kind, ""), "module": "@" * (kind == "decorator") + module, "name": name}
    node.extend(nodes.inline("", text, classes=[f"signature-{part}"]) for part, text in pieces.items() if text)
    node += nodes.Text(rest)
    return node


class CodeBlock(_Base):
    optional_arguments, has_content = 1, True
    option_spec = _options("caption class dedent emphasize-lines force lineno-start linenos name number-lines")

    def run(self) -> list[nodes.Node]:
        return self.code("\n".join(self.content), self.arguments[0] if self.arguments else None)

    def code(self, text: str, language: str | None) -> list[nodes.Node]:
        block = self.placed(nodes.literal_block(text, text, language=language or self.scope.code_language))
        caption = self.options.get("caption")
        return [nodes.paragraph("", caption, classes=["caption"]), *block] if caption else block


class Include(CodeBlock):
    required_arguments, optional_arguments, final_argument_whitespace, has_content = 1, 0, True, False
    option_spec = CodeBlock.option_spec | _options("code encoding end-before language literal start-after")
    option_spec |= {"start-line": int, "end-line": int}

    def run(self) -> list[nodes.Node]:
        options = self.options
        text = "\n".join(self.read(self.arguments[0]).splitlines()[options.get("start-line") : options.get("end-line")])
        if options.get("start-after"):
            text = text.partition(options["start-after"])[2]
        if options.get("end-before"):
            text = text.partition(options["end-before"])[0]
        if self.name.lower() == "literalinclude" or "literal" in options or "code" in options:
            return self.code(text, "text" if "literal" in options else options.get("language") or options.get("code"))
        self.state_machine.insert_input(string2lines(text, convert_whitespace=True), self.arguments[0])
        return []


class Highlight(_Base):
    required_arguments = 1
    option_spec = _options("force linenothreshold")

    def run(self) -> list[nodes.Node]:
        self.scope.code_language, self.scope.stateful = self.arguments[0], True
        return []


class Math(_Base):
    optional_arguments, final_argument_whitespace, has_content = 1, True, True
    option_spec = _options("class label name no-wrap nowrap")

    def run(self) -> list[nodes.Node]:
        tex = "\n\n".join([*self.arguments, "\n".join(self.content)])
        return self.placed(nodes.math_block(tex, tex))


class Raw(_Base):
    required_arguments, final_argument_whitespace, has_content = 1, True, True
    option_spec = _options("class encoding file url")

    def run(self) -> list[nodes.Node]:
        self.load_content()
        # An element may open here and close further down.
        self.scope.stateful = True
        return self.placed(nodes.raw("", "\n".join(self.content), format=self.arguments[0].lower()))


class CsvTable(_Base, tables.CSVTable):
    def run(self) -> Sequence[nodes.table | nodes.system_message]:
        starts = [offset + 1 for _, offset, text in self.content.xitems() if text.strip()]
        self.load_content()
        made = tables.CSVTable.run(self)
        # docutils counts the lines of each cell from the start of the cell.
        rows = list(made[0].findall(nodes.row))
        body = [row for row in rows if isinstance(row.parent, nodes.tbody)]
        lines = dict(zip(body, starts, strict=True)) if len(body) == len(starts) else {}
        own_line = self.state_machine.get_source_and_line(self.lineno)[1]
        for row in rows:
            for node in row.findall(nodes.Element):
                node.line = lines.get(row, own_line)
                if isinstance(node, nodes.system_message):
                    node["line"] = node.line
        return made


class Toctree(_Base):
    has_content = True
    option_spec = _options("caption class glob hidden includehidden maxdepth name numbered reversed titlesonly")

    def run(self) -> list[nodes.Node]:
        if "hidden" in self.options:
            return []
        items = nodes.bullet_list(classes=["toctree"])
        for written in filter(None, map(str.strip, self.content)):
            entries = [written]
            if "glob" in self.options and any(char in written for char in "*?["):
                pattern = beside(self.scope.page, written)
                others = (page for page in self.scope.files.pages if page != self.scope.page)
                entries = [f"/{page}" for page in others if fnmatchcase(posixpath.splitext(page)[0], pattern)]
            for entry in entries:
                items += nodes.list_item("", nodes.paragraph("", "", page_reference(entry, self.scope)))
        caption = [nodes.rubric("", self.options["caption"])] if self.options.get("caption") else []
        return [*caption, *self.placed(items)]


class SeeAlso(_Base, admonitions.Note):
    def run(self) -> list[nodes.Node]:
        title = nodes.title("", "See also" if self.scope.english else "参见")
        return self.with_body(nodes.admonition("", title, classes=["note"]))


class Version(_Base):
    required_arguments, optional_arguments, final_argument_whitespace, has_content = 1, 1, True, True

    def run(self) -> list[nodes.Node]:
        words = _VERSIONS[self.name.lower()].text("en" if self.scope.english else "zh").format(self.arguments[0])
        rest, messages = self.state.inline_text(" ".join(["", *self.arguments[1:]]), self.lineno)
        return self.with_body(nodes.container("", nodes.paragraph("", "", nodes.emphasis("", words), *rest), *messages))


class Only(_Base):
    required_arguments, final_argument_whitespace, has_content = 1, True, True

    def run(self) -> list[nodes.Node]:
        return self.with_body(nodes.container()) if self.arguments[0] not in ("latex", "not html") else []


class Unseen(_Base):
    """Stands for a directive that puts nothing on the page."""

    optional_arguments, final_argument_whitespace, has_content = 1, True, True
    option_spec = _options("class deprecated name no-index noindex platform synopsis")

    def run(self) -> list[nodes.Node]:
        return []


class Undrawn(_Base):
    """Stands for a directive that is no error, but that only the official build can draw."""

    has_content = True

    def run(self) -> list[nodes.Node]:
        remark = Msg(f"官网会绘制 {self.name}，预览不会", f"The official site draws {self.name}; the preview does not")
        source = nodes.literal_block(self.block_text, self.block_text, language="text")
        return [*self.placed(nodes.paragraph("", str(remark), classes=["undrawn"])), source]


class DefaultRole(_Base, misc.DefaultRole):
    def run(self) -> list[nodes.Node]:
        self.scope.stateful = True
        return list(misc.DefaultRole.run(self))


def register_directives() -> None:
    table: dict[str, type[Directive]] = {
        **{f"py:{kind}": Declaration for kind in _KINDS},
        **dict.fromkeys(_KINDS, Declaration),
        **dict.fromkeys(("code", "code-block", "sourcecode"), CodeBlock),
        **dict.fromkeys(("include", "literalinclude"), Include),
        **dict.fromkeys(("currentmodule", "index", "module", "py:currentmodule", "py:module", "todo"), Unseen),
        "tabularcolumns": Unseen,
        **dict.fromkeys(_VERSIONS, Version),
        **dict.fromkeys((*_UNDRAWN, *EXTENSION_DIRECTIVES.split()), Undrawn),
        "csv-table": CsvTable,
        "default-role": DefaultRole,
        "highlight": Highlight,
        "math": Math,
        "only": Only,
        "raw": Raw,
        "rst-class": misc.Class,
        "seealso": SeeAlso,
        "toctree": Toctree,
    }
    for name, directive in table.items():
        directives.register_directive(name, directive)
