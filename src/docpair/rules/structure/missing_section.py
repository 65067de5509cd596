import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.conventions import forms
from docpair.docstrings import copied_example, docstring_of
from docpair.pages.page import Page
from docpair.rst.blocks import CODE_DIRECTIVES
from docpair.rules._signatures import api_of, declared_params, leaves_it_to_another
from docpair.rules.base import Context, Fault, rule

if TYPE_CHECKING:
    from docpair.source import Api

# In their order on a page.
_ORDER: tuple[forms.SectionKind, ...] = ("parameters", "shape", "returns", "example", "methods", "attributes")
_REQUIRED: tuple[forms.SectionKind, ...] = ("parameters", "returns", "example")


@rule("warning", "api")
def missing_section(page: Page, context: Context) -> Iterator[Fault]:
    main = page.parts[0]
    missing = [kind for kind in _REQUIRED if not any(part.section(kind) for part in page.own_parts)]
    if not missing or main.declaration is None or leaves_it_to_another(page, main):
        return
    api = api_of(page, main, context)
    for kind in missing:
        if _is_wanted(kind, page, api, context):
            later = [section for section in main.sections if section.kind in _ORDER[_ORDER.index(kind) :]]
            last_row = page.doc.row_span(page.doc.row_of(len(page.text[: main.span.end].rstrip())))
            word = forms.HEADINGS[kind]
            yield Fault(
                later[0].heading if later else last_row, f"页面缺少“{word}”一节", f"The page lacks the section “{word}”"
            )


def _is_wanted(kind: forms.SectionKind, page: Page, api: "Api | None", context: Context) -> bool:
    main = page.parts[0]
    if kind == "parameters":
        has_own_heading = any(forms.HEADINGS[kind] in section.heading.of(page.text) for section in main.sections)
        return not has_own_heading and any(not param.variadic for param in declared_params(main, api) or ())
    if api is None:
        return False
    if kind == "returns":
        return (
            api.kind == "function"
            and not main.section("shape")
            and not re.match(r"None|No\b|$", docstring_of(api).returns)
        )
    if api.kind == "class" and api.docstring_inherited:
        # The example is its base's.
        return False
    has_code = page.copies or page.doc.directives(*CODE_DIRECTIVES)
    examples = [] if has_code else [one.code for one in docstring_of(api).examples if one.in_examples]
    if not examples or context.source is None:
        return False
    from docpair.rules.writing.usable_examples import why_unusable

    # One that only the page could hold is not worth holding if it is broken.
    is_copied = copied_example(context.source, api.name).status != "not-public"
    return is_copied or not all(why_unusable(context.source, api, code) for code in examples)
