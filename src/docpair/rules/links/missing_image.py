from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.links._dead import dead_links, fault_of
from docpair.text.messages import Msg

_MISSING = Msg("图片 {path} 不存在", "There is no image {path}")


@rule("error", "links")
def missing_image(page: Page, context: Context) -> Iterator[Fault]:
    for image in page.doc.directives("image", "figure"):
        if not (argument := page.doc.argument(image)).of(page.text):
            yield Fault(argument, "没有给出图片的路径", "The image has no path")
    for link, target in dead_links(page, context):
        if link.kind == "image":
            yield fault_of(link, target, _MISSING, page, context)
