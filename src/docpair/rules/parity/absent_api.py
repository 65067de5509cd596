from collections.abc import Iterator
from typing import TYPE_CHECKING

from docpair.pages.page import Page
from docpair.pages.parts import Part
from docpair.pairing.parts import api_name
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, Fault, rule
from docpair.text.messages import Msg, did_you_mean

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
            hint = _hint(name, part, context.source)
            yield Fault(
                part.declaration.name_span if part.declaration else page.anchor,
                f"paddle {context.source.version} 中没有 {name}{hint.zh}",
                f"paddle {context.source.version} has no {name}{hint.en}",
            )


def _hint(name: str, part: Part, source: "Source") -> Msg:
    """Offer only names that exist, and in full, so that it shows how they differ."""
    from difflib import get_close_matches

    from docpair.source.quirks import TENSOR

    owner, _, short = name.rpartition(".")
    if not part.member:
        # Some in-place APIs were never exported from the top of the package.
        other = f"paddle.tensor.{short}"
        return did_you_mean([other] if owner == "paddle" and source.lookup(other).api else [])
    for other in source.near_names(name) if owner == TENSOR else ():
        if other.endswith("." + short) and (api := source.lookup(other).api) and api.kind == "function":
            return Msg(f"：它不是方法，只有函数 {other}", f": it is no method, there is only the function {other}")
    near = get_close_matches(short, [member.name for member in source.members(owner)], 3, 0.85)
    return did_you_mean([f"{owner}.{other}" for other in near if source.lookup(f"{owner}.{other}").api][:1])
