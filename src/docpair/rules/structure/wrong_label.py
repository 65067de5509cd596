from collections.abc import Iterator

from docpair.conventions import paths
from docpair.pages.page import Page
from docpair.rst import Block, label_key
from docpair.rules._mentions import relabel_markdown, relabel_page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, unsafe
from docpair.text.span import Edit, Span


@rule("error", "api")
def wrong_label(page: Page, context: Context) -> Iterator[Fault]:
    expected = paths.page_label(page.path)
    heading_start = page.title.span.start if page.title else len(page.text)
    leading = [label for label in page.labels if label.span.start < heading_start]
    if own := next((label for label in leading if label.name == expected), None):
        yield from _not_the_first_line(page, own)
        return
    if not leading:
        first = page.doc.top[0] if page.doc.top else None
        mistyped = (
            first is not None and first.first == first.last and paths.LABEL_PREFIX in first.span.of(page.text)[:16]
        )
        edit = Edit(first.span, f".. _{expected}:") if first and mistyped else Edit.insert(0, f".. _{expected}:\n\n")
        yield Fault(
            page.doc.lines.span(1),
            f"页面应以标签 .. _{expected}: 开头",
            f"The page has to start with the label .. _{expected}:",
            unsafe(edit),
        )
        return
    label = leading[0]
    name = Span(page.text.index("_", label.span.start) + 1, page.text.rindex(":", *label.span))
    yield Fault(
        name,
        f"标签 {label.name} 与文件路径不符，应为 {expected}",
        f"Label {label.name} does not match the path; use {expected}",
        _rename(page, label, Edit(name, expected), context),
    )


def _not_the_first_line(page: Page, label: Block) -> Iterator[Fault]:
    """The docs repository's CI compares the first line, letter for letter."""
    line, rows = f".. _{label.name}:", page.doc.rows
    if rows[0].strip() == line:
        return
    own = Span(page.doc.lines.starts[label.first], min(label.span.end + 1, len(page.text)))
    if page.text[: own.start].strip():
        # A blank line keeps whatever stood first from running into the label.
        edits = [Edit.insert(0, line + ("\n" if rows[0].startswith("..") else "\n\n")), Edit(own, "")]
    else:
        edits = [Edit(Span(0, own.end), line + "\n")]
    yield Fault(
        label.span, f"页面的第一行应当正好是 {line}", f"The page's first line has to be just {line}", unsafe(*edits)
    )


def _rename(page: Page, label: Block, edit: Edit, context: Context) -> Fix:
    old, tree = label_key(label.name), context.tree
    # A label copied from another page belongs to that page, and so do the references to it.
    if not context.wants_edits or (old != edit.text.lower() and tree.label_paths(old) != [page.path]):
        return unsafe(edit)
    edits = {page.path: [edit]}
    for path in tree.files_that_mention(old):
        if path.endswith(".md"):
            references: list[Edit] | None = relabel_markdown(tree.text(path), old, edit.text)
        else:
            references = relabel_page(page if path == page.path else tree.page(path), old, edit.text)
        if references is None:
            # A page may have two labels, and then no link is broken.
            return unsafe(Edit.insert(label.span.start, f".. _{edit.text}:\n"))
        edits.setdefault(path, []).extend(references)
    own = edits.pop(page.path)
    return Fix(False, tuple(own), tuple((path, reference) for path in edits for reference in edits[path]))
