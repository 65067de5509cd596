from collections.abc import Iterator

from docpair.docstrings import copied_example
from docpair.pages.page import Page
from docpair.pairing.parts import api_name
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace


@rule("warning", "api")
def foreign_copy_from(page: Page, context: Context) -> Iterator[Fault]:
    source = context.source
    for copy in page.copies:
        part = page.part_at(copy.span.start)
        name, colon, block = copy.target.partition(":")
        if source is None or name == part.name or copied_example(source, copy.target).status != "found":
            continue
        own_name, own, other = api_name(page, part, context.source), api_of(page, part, context), context.api(name)
        # A class may borrow from its methods, and any API from another if it has no example itself.
        if (
            own is None
            or other is None
            or name.startswith(own_name + ".")
            or copied_example(source, own_name).status != "found"
        ):
            continue
        # A switch and its settings are shown in one example.
        if own.kind == other.kind == "property":
            continue
        same_code = copied_example(source, own_name + colon + block).code == copied_example(source, copy.target).code
        if own.defined_as != other.defined_as and not same_code:
            yield Fault(
                copy.target_span,
                f"这是 {name} 的示例，而这里描述的是 {own_name}",
                f"This is the example of {name}, but the text is about {own_name}",
                replace(copy.target_span, own_name, is_safe=False),
            )
