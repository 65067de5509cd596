"""Put the wordings that a model proposes through the guard. One that fails leaves a finding with no fix."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from docpair.pages.prose import block_around, replace_prose
from docpair.pages.tree import Tree
from docpair.pages.view import TreeView
from docpair.proofread.opinions import Opinion
from docpair.settings import Settings
from docpair.text.span import Edit
from docpair.translate.anchors import Reading
from docpair.translate.briefing import signature
from docpair.translate.guard import Refusal, additions, guard
from docpair.translate.placing import place


def with_guarded_wordings(
    tree: Tree, settings: Settings, opinions: Mapping[str, Sequence[Opinion]]
) -> dict[str, list[Opinion]]:
    view = TreeView(tree)
    edits: dict[str, dict[Opinion, Edit]] = {}
    for path in opinions:
        for opinion in opinions[path]:
            edit = _edit(view, path, opinion)
            if edit and not any(edit.span.touches(other.span) for other in edits.get(path, {}).values()):
                edits.setdefault(path, {})[opinion] = edit
    placed = place(tree, settings, {path: list(edits[path].values()) for path in edits})
    texts = {(path, span): text for path in placed for span, text in placed[path].edits}

    def guarded(path: str, opinion: Opinion) -> Opinion:
        edit = edits.get(path, {}).get(opinion)
        wording = texts.get((path, edit.span), "") if edit else ""
        return replace(opinion, wording=wording if wording != opinion.chinese else "")

    return {path: [guarded(path, opinion) for opinion in opinions[path]] for path in opinions}


def _edit(view: TreeView, path: str, opinion: Opinion) -> Edit | None:
    page, entry = view.page(path), opinion.entry
    span = opinion.span(page)
    block = block_around(page.doc, span) if span and opinion.wording else None
    if not (span and block and entry.span):
        return None
    beside = f"{page.text[entry.span.start : span.start]} {page.text[span.end : entry.span.end]}"
    try:
        wording = guard(opinion.english, opinion.wording, view, previous=opinion.chinese, beside=beside)
    except Refusal:
        return None
    # The model chose its own quotation, so the wording has to be true to the rest of the English too.
    english, after = Reading(entry.english), Reading(f"{wording} {beside}")
    loses = any(english.has(anchor) and not after.has(anchor) for anchor in Reading(opinion.chinese).anchors)
    if loses or additions(wording, entry.api.docstring, signature(entry.api), entry.chinese):
        return None
    return replace_prose(page.doc, block, span, wording)
