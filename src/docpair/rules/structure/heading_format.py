from collections.abc import Iterator

from docpair.conventions import forms
from docpair.pages.page import Page
from docpair.pages.parts import Section
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import Fix, replace
from docpair.text.messages import Msg
from docpair.text.width import width

_NO_COLON = Msg("标题末尾不加冒号", "A heading has no colon")


@rule("warning", "api")
def heading_format(page: Page, context: Context) -> Iterator[Fault]:
    # A few pages head every member's sections with bare words, which passes review.
    styles = [section.style for part in page.parts if part.member for section in part.sections]
    prefers_bold = styles.count("bold") > styles.count("bare")
    titled = {section.kind for section in page.parts[0].sections if section.style == "title"}
    for part in page.parts:
        for section in (section for section in part.sections if section.kind != "other"):
            written, word = section.heading.of(page.text), section.word.of(page.text)
            if word in forms.HEADING_VARIANTS:
                wanted = forms.HEADINGS[section.kind]
                fix: Fix | None = replace(section.word, wanted, is_safe=False)
                yield Fault(section.word, f"这一节的标题是“{wanted}”", f"This section is headed “{wanted}”", fix)
            if section.style == "title":
                if written.endswith((":", "：")):
                    is_linked = page.doc.is_linked(section.block)
                    fix = None if is_linked else replace(section.heading, written.rstrip(" :："))
                    yield Fault(section.heading, *_NO_COLON, fix)
            elif word not in forms.HEADINGS.values():
                continue
            elif part.member:
                yield from _member_heading(page, section, prefers_bold)
            elif not _is_subheading(section, titled) and not _has_detached_underline(page, section):
                message = Msg(f"“{word}”应为带下划线的标题", f"“{word}” should be an underlined title")
                yield Fault(section.heading, *message, _make_title(page, section))


def _member_heading(page: Page, section: Section, prefers_bold: bool) -> Iterator[Fault]:
    written = section.heading.of(page.text)
    wanted = f"**{written.strip('*:： ')}**"
    alone = _stands_alone(page, section)
    if section.style == "bold" and written != wanted and alone:
        yield Fault(section.heading, *_NO_COLON, replace(section.heading, wanted))
    elif section.style == "bare" and prefers_bold and section.kind in ("parameters", "returns", "example"):
        fix = replace(section.heading, wanted, is_safe=False) if alone else None
        yield Fault(
            section.heading,
            f"与本页其他小节一致，写作单独一行的 {wanted}",
            f"Write {wanted} on a line of its own, as the rest of this page does",
            fix,
        )


def _is_subheading(section: Section, titled: set[forms.SectionKind]) -> bool:
    """Tell whether the words label something within a section, rather than start one."""
    if section.style == "bare" and section.kind in ("shape", "methods", "attributes"):
        return True
    return section.block.parent is not None or not titled.isdisjoint((section.kind, "methods", "attributes"))


def _has_detached_underline(page: Page, section: Section) -> bool:
    return any(line.previous is section.block for line in page.doc.all("rule"))


def _stands_alone(page: Page, section: Section) -> bool:
    return section.heading == page.doc.row_span(page.doc.row_of(section.heading.start))


def _make_title(page: Page, section: Section) -> Fix | None:
    if not _stands_alone(page, section) or section.heading.start != section.block.span.start:
        return None
    title = section.heading.of(page.text).strip("*:： ")
    return replace(section.heading, f"{title}\n{forms.SECTION_UNDERLINE * max(width(title), 9)}", is_safe=False)
