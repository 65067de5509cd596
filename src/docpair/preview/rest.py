"""Render reST with docutils, which here may open no file and no address."""

import copy
from bisect import bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from docutils import frontend, nodes, utils
from docutils.parsers import rst
from docutils.parsers.rst import roles
from docutils.readers import standalone
from docutils.statemachine import StringList
from docutils.transforms import writer_aux
from docutils.writers import html5_polyglot

from docpair.pages.copy_from import Row
from docpair.pages.page import MAX_LINE_LENGTH
from docpair.preview.addresses import image_problem, is_remote
from docpair.preview.directives import register_directives
from docpair.preview.labels import anchor
from docpair.preview.machine import parse
from docpair.preview.roles import register_roles
from docpair.preview.scope import Scope
from docpair.preview.writer import Translator
from docpair.text.messages import Msg

_WARNING, _ERROR, _NEVER = 2, 3, 5
# Warnings about what no reader can see. `docpair check` has rules for them.
_HARMLESS = ("Title underline too short", "Title overline too short", "Duplicate explicit target name")
_NEEDS_WHOLE_PAGE = (
    nodes.citation_reference, nodes.footnote, nodes.footnote_reference, nodes.pending, nodes.substitution_reference,
    nodes.transition,
)  # fmt: skip
# docutils takes these for line breaks or for spaces.
_SPACES = dict.fromkeys(map(ord, "\v\f\x1c\x1d\x1e\x85\u2028\u2029"), " ")


class Text(NamedTuple):
    """Some of a page. Lines count from `line_offset`; `level` is that of its first title, from 1."""

    rows: Sequence[Row]
    errors: Mapping[int, Msg]
    line_offset: int = 0
    level: int = 1


class Rendered(NamedTuple):
    """`html` is not yet safe. Unless `alone` is set, the text would read differently as a part of a longer one."""

    html: str
    alone: bool


def render_rest(text: Text, scope: Scope) -> Rendered:
    settings = copy.copy(_settings())
    settings.scope, settings.line_offset, settings.initial_header_level = scope, text.line_offset, text.level
    settings.auto_id_prefix = "id" if text.level == 1 else f"id{hash(tuple(text.rows)) % 10**6}-"
    document = utils.new_document(scope.page, settings)
    new_roles = _parse(text.rows, document)
    alone = not (new_roles or scope.stateful or any(map(_needs_whole_page, document.findall(nodes.Element))))

    settings.language_code = "en" if scope.english else "zh_cn"
    document.transformer.add_transforms([*standalone.Reader().get_transforms(), writer_aux.Admonitions])
    document.transformer.apply_transforms()
    if text.level == 1:
        _drop_metadata(document)
    for node in document.ids.values():
        node["ids"] += [name for name in map(anchor, node["names"] + node["dupnames"]) if name not in node["ids"]]
    _place_errors(document, text.errors, scope)
    for message in list(document.findall(nodes.system_message)):
        if message["level"] < _WARNING or message[0].astext().startswith(_HARMLESS):
            message.parent.remove(message)

    translator = Translator(document)
    document.walkabout(translator)
    return Rendered("".join(translator.fragment), alone)


@cache
def _settings() -> Any:
    """Start from the defaults alone: a `docutils.conf` in the tree is not to be trusted."""
    register_directives()
    register_roles()
    settings = frontend.get_default_settings(rst.Parser, standalone.Reader, html5_polyglot.Writer)
    vars(settings).update(
        file_insertion_enabled=False,
        report_level=_WARNING,
        halt_level=_NEVER,
        warning_stream=False,
        doctitle_xform=False,
        docinfo_xform=False,
        line_length_limit=MAX_LINE_LENGTH,
        stylesheet_path=[],
        syntax_highlight="none",
        section_self_link=False,
    )
    return settings


def _parse(rows: Sequence[Row], document: nodes.document) -> bool:
    """Tell whether the text has defined roles. docutils keeps those for the whole process, so they are undone."""
    lines = StringList(
        [row.text.translate(_SPACES).expandtabs().rstrip() for row in rows],
        items=[(document["source"], row.line - 1) for row in rows],
    )
    # docutils has no public way to list or remove a role. Sphinx restores this same dict.
    registry = vars(roles)["_roles"]
    before = dict(registry)
    document.reporter.attach_observer(document.note_parse_message)
    try:
        parse(lines, document)
        return any(isinstance(role, roles.CustomRole) for role in registry.values())
    finally:
        document.reporter.detach_observer(document.note_parse_message)
        registry.clear()
        registry.update(before)


def _needs_whole_page(node: nodes.Element) -> bool:
    return isinstance(node, _NEEDS_WHOLE_PAGE) or "refname" in node.attributes or "anonymous" in node.attributes


def _drop_metadata(document: nodes.document) -> None:
    """Sphinx does not show the fields at the top of a page, such as `:orphan:`."""
    first = document.first_child_not_matching_class(nodes.PreBibliographic)  # type: ignore[arg-type]
    if first is not None and isinstance(document[first], nodes.field_list):
        del document[first]


def _place_errors(document: nodes.document, errors: Mapping[int, Msg], scope: Scope) -> None:
    """Put the errors that have no place yet behind the block that they are about."""

    def error(message: str, line: int | None) -> nodes.system_message:
        return nodes.system_message(message, level=_ERROR, line=line, source=document["source"])

    marks = {node.get("refid"): node for node in document.findall(nodes.problematic)}
    for message in document.transform_messages:
        if message.parent is None:
            _put_behind(next((marks[name] for name in message["ids"] if name in marks), document), message)
    for image in list(document.findall(nodes.image)):
        if not is_remote(image["uri"]) and (problem := image_problem(image["uri"], scope.page, scope.files)):
            _put_behind(image, error(f"{problem}: {image['uri']}", image.line or image.parent.line))
    if errors:
        texts = document.findall(nodes.TextElement)
        blocks: dict[int, nodes.Element] = {0: document} | {node.line: node for node in texts if node.line}
        starts = sorted(blocks)
        for line, reason in reversed(list(errors.items())):
            _put_behind(blocks[starts[bisect_right(starts, line) - 1]], error(str(reason), line))


def _put_behind(node: nodes.Element, message: nodes.system_message) -> None:
    while isinstance(node.parent, nodes.TextElement | nodes.definition_list_item | nodes.line_block):
        node = node.parent
    if node.parent is None:
        node.append(message)
    else:
        node.parent.insert(node.parent.index(node) + 1, message)
