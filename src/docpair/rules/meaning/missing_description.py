from collections.abc import Iterator

from docpair.pages.page import Page
from docpair.pairing.wording import chinese_sentences, read_english
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._compared import blanked, named_texts, quoted

# A longer text says more than its default.
_SHORT = 40


@rule("warning", "api")
def missing_description(page: Page, context: Context) -> Iterator[Fault]:
    for text in named_texts(page, context):
        chinese = text.zh.strip()
        if not text.place.item or len(chinese) > _SHORT or not (chinese == "" or chinese.startswith(("默认", "可选"))):
            continue
        explained = read_english(text.place.en).sentences
        if explained and not chinese_sentences(chinese, is_parameter=True):
            english = quoted(blanked(explained[0]))
            yield Fault(
                text.anchor,
                f"{text.subject.zh}：页面没有说明它的作用，英文（{text.where}）是{english}",
                f"{text.subject.en}: the page does not say what it is for. The docstring ({text.where}) has {english}",
            )
