from collections.abc import Iterator

from docpair.conventions.paths import GENERATED_LABEL_PREFIX, is_on_chinese_site
from docpair.pages.page import Page
from docpair.pages.view import TreeView
from docpair.rst import label_key
from docpair.rules.base import Context, Fault, rule
from docpair.rules.fixes import replace
from docpair.text.messages import did_you_mean


@rule("error", "chinese")
def english_ref(page: Page, context: Context) -> Iterator[Fault]:
    for ref in page.refs:
        label = ref.label
        if _is_english_only(label, context.tree):
            twins = ("cn_" + label.removeprefix("en_"), label.removesuffix("_en"), label.removesuffix("_en") + "_cn")
            chinese = [twin for twin in twins if _any_chinese(context.tree.label_paths(label_key(twin)))][:1]
            hint = did_you_mean(chinese)
            yield Fault(
                ref.label_span,
                f"{label} 是英文页面的标签，中文站点上没有它{hint.zh}",
                f"{label} is an English page's label, which the Chinese site does not have{hint.en}",
                replace(ref.label_span, chinese[0], is_safe=False) if chinese else None,
            )


def _is_english_only(label: str, tree: TreeView) -> bool:
    labelled = tree.label_paths(label_key(label))
    if _any_chinese(labelled):
        return False
    titled = tree.title_paths(label_key(label))
    return bool(labelled or titled or label.startswith(GENERATED_LABEL_PREFIX)) and not _any_chinese(titled)


def _any_chinese(paths: list[str]) -> bool:
    return any(map(is_on_chinese_site, paths))
