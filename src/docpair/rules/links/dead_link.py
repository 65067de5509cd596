from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.links._dead import dead_links, fault_of
from docpair.text.messages import Msg

_MISSING = Msg("链接的目标 {path} 不存在", "The link leads to {path}, which does not exist")


@rule("error", "links")
def dead_link(page: Page, context: Context) -> Iterator[Fault]:
    for link, target in dead_links(page, context):
        if link.kind == "link":
            yield fault_of(link, target, _MISSING, page, context)
