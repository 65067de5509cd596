import re
from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._confusions import confused, listed


@rule("warning", "api")
def mistranslated_term(page: Page, context: Context) -> Iterator[Fault]:
    if context.source is None:
        return
    seen = set()
    entries = [confusion for confusion in listed(page, context) if "english" in confusion.conditions]
    for span, (wrong, right, conditions) in confused(entries, page, context):
        part = page.part_at(span.start)
        api = api_of(page, part, context)
        if api is None or (part, wrong) in seen:
            continue
        seen.add((part, wrong))
        english, barred = api.docstring.lower(), conditions.get("not-english")
        found = re.search(rf"(?:{conditions['english']})[a-z]*", english)
        if found and not (barred and re.search(barred, english)):
            yield Fault(
                span,
                f"英文文档写的是 {found[0]}，即“{right}”，而不是“{wrong}”",
                f"The docstring has “{found[0]}”, which is “{right}” and not “{wrong}”",
            )
