from collections.abc import Iterator

from docpair.pages.includes import inclusions
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.text.messages import Msg

_TROUBLES = {
    "missing": Msg("引入的文件 {path} 不存在", "The included file {path} does not exist"),
    "unreadable": Msg(
        "引入的 {path} 不是可读的 UTF-8 文本文件", "The included {path} is not a readable file of UTF-8 text"
    ),
    "outside": Msg(
        "引入的文件 {path} 在文档目录之外，没有读取", "The included file {path} is outside the docs, and was not read"
    ),
    "circular": Msg("{path} 最终引入了它自己", "{path} ends up including itself"),
}


@rule("error")
def bad_include(page: Page, context: Context) -> Iterator[Fault]:
    for directive, _, trouble, path in inclusions(page, context.tree):
        if trouble in _TROUBLES:
            yield Fault(page.doc.argument(directive), *_TROUBLES[trouble].format(path=path))
