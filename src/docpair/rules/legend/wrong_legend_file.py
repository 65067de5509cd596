from collections.abc import Iterator

from docpair.conventions import legends, paths
from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.legend._figures import page_figures


@rule("warning", "api")
def wrong_legend_file(page: Page, context: Context) -> Iterator[Fault]:
    api = paths.api_name(page.path)
    for span, path in page_figures(page):
        if not path.startswith(legends.FOLDER + "/"):
            expected = legends.figure_path(api)
            yield Fault(
                span,
                f"图例放错了目录，应存放为 docs/{expected}",
                f"The legend is in the wrong folder; keep it as docs/{expected}",
            )
        # An alias, or an in-place form, may show the legend of the API that it stands for.
        elif not legends.is_named_for(path, api) and not context.tree.api_page(f"paddle.{legends.named_stem(path)}"):
            found, expected = path.rpartition("/")[2], f"{legends.stem(api)}.png"
            yield Fault(
                span, f"图例 {found} 应以 API 命名：{expected}", f"Name the legend {found} for its API: {expected}"
            )
        if (size := context.tree.size(path)) > legends.MAX_BYTES:
            yield Fault(
                span,
                f"图例有 {size:,} 字节，上限是 {legends.MAX_BYTES:,}。请压缩，或用 docpair legend 重画",
                f"The legend takes {size:,} bytes, and the limit is {legends.MAX_BYTES:,}. "
                "Compress it, or redraw it with docpair legend",
            )
