from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules._aliases import alias_edits, lacking_aliases
from docpair.rules._signatures import api_of
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import unsafe


@rule("warning", "api")
def missing_alias(page: Page, context: Context) -> Iterator[Fault]:
    for part in page.parts if context.source else ():
        api = api_of(page, part, context)
        if api is None or part.declaration is None or not (lacking := lacking_aliases(page, part, api)):
            continue
        places = {name: item.name for item in part.items for name in item.entry.names}
        for name, aliases in lacking.items():
            # One note tells of all of them.
            edits = alias_edits(page, part, {name: aliases} if part.items else lacking)
            yield Fault(
                places.get(name, part.declaration.name_span),
                f"页面没有提到 {name} 的别名 {'、'.join(aliases)}",
                f"The page does not tell that {name} has the alias {', '.join(aliases)}",
                unsafe(*edits) if edits else None,
            )
