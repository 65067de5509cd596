from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.parts import api_name
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, Fault, rule
from docpair.text.messages import did_you_mean

if TYPE_CHECKING:
    from docpair.source import Source


@rule("error", "api")
def absent_api(page: Page, context: Context) -> Iterator[Fault]:
    if context.source is None:
        return
    main = page.parts[0]
    owner = api_of(page, main, context)
    for part in page.parts if owner and owner.kind == "class" else [main]:
        name = api_name(page, part, context.source)
        # A bare word in capitals, such as `Note`, is a title of the author's own.
        is_prose = (
            part.member and part.declaration and not part.declaration.brackets and name.rpartition(".")[2].istitle()
        )
        if not is_prose and context.is_absent(name):
            hint = did_you_mean(_near_names(name, part, context.source))
            yield Fault(
                part.declaration.name_span if part.declaration else page.anchor,
                f"paddle {context.source.version} 中没有 {name}{hint.zh}",
                f"paddle {context.source.version} has no {name}{hint.en}",
            )


def _near_names(name: str, part: Part, source: "Source") -> list[str]:
    owner, _, short = name.rpartition(".")
    if part.member:
        from difflib import get_close_matches

        return get_close_matches(short, [member.name for member in source.members(owner)], 1, 0.85)
    # Some in-place APIs were never exported from the top of the package.
    return [other for other in (f"paddle.tensor.{short}",) if owner == "paddle" and source.lookup(other).api]
