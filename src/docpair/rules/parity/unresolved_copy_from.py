import re
from collections.abc import Iterator

from docpair.docstrings import copied_example
from docpair.pages.page import Page
from docpair.pairing.parts import api_name
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.messages import Msg, did_you_mean
from docpair.text.span import Span


@rule("error", "api")
def unresolved_copy_from(page: Page, context: Context) -> Iterator[Fault]:
    source = context.source
    for copy in page.copies:
        name, _, block = copy.target.partition(":")
        # malformed-copy-from reports a target that is no name.
        if source is None or not name.replace(".", "_").isidentifier():
            continue
        result = copied_example(source, copy.target)
        part = page.part_at(copy.span.start)
        own = api_name(page, part, source)
        better = None
        if result.status == "absent":
            message = Msg(f"源码中没有 {name}", f"The source has no {name}")
            better = own + ":" * bool(block) + block
        elif result.status == "not-public":
            message = Msg(
                f"官网构建不收录 {name} 这个名称，因此找不到它", f"The official build does not index the name {name}"
            )
            better = (result.public_name or own) + ":" * bool(block) + block
        elif result.status == "no-example":
            message = Msg(f"{name} 的英文文档中没有示例", f"The docstring of {name} has no example")
        elif result.status == "no-such-block":
            names = result.block_names
            message = Msg(
                f"{name} 没有名为 {block} 的示例，只有 {'、'.join(names)}",
                f"{name} has no example named {block}; it has {', '.join(names)}",
            )
            better = _same_number(name, block, names)
        else:
            continue
        works = better is not None and copied_example(source, better).status == "found"
        hint = did_you_mean([better] if better and works else [])
        fix = replace(copy.target_span, better, is_safe=False) if better and works else None
        fault = Fault(copy.target_span, message.zh + hint.zh, message.en + hint.en, fix)
        if result.status == "absent" and context.is_absent(own):
            # The members of an absent class have no findings of their own.
            is_whole = context.is_absent(api_name(page, page.parts[0], source))
            fault = fault.unless_reported("absent-api", at=Span(0, len(page.text)) if is_whole else part.span)
        yield fault


def _same_number(name: str, block: str, names: tuple[str, ...]) -> str | None:
    """Find a block that was renamed: it differs only in punctuation, or ends in the same number."""
    for ignored in (r"[-_ ]", r"\D"):
        key = re.sub(ignored, "", block)
        same = [other for other in names if key and re.sub(ignored, "", other) == key]
        if len(same) == 1:
            return f"{name}:{same[0]}"
    return None
