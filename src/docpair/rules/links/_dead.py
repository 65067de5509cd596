"""The links and images that lead nowhere."""

import posixpath
from collections.abc import Iterator

from docpair.conventions import site
from docpair.pages.addresses import Target, is_served, locate
from docpair.pages.links import Link, is_target_name, rest_links
from docpair.pages.page import Page
from docpair.pages.view import TreeView
from docpair.rules.base import Context, Fault, shared
from docpair.rules.fixes import replace
from docpair.text.messages import Msg, did_you_mean

_OUTSIDE = Msg("{address} 在 docs 目录之外，官网上没有它", "{address} is outside the docs folder, so the site lacks it")


@shared
def dead_links(page: Page, context: Context) -> Iterator[tuple[Link, Target]]:
    if page.is_markdown:
        from docpair.pages.markdown import possible_links, real_links

        links = real_links(page.text, [link for link in possible_links(page.text) if _dead(link, page, context.tree)])
    else:
        links = list(rest_links(page.doc))
    return ((link, target) for link in links if (target := _dead(link, page, context.tree)))


def fault_of(link: Link, target: Target, missing: Msg, page: Page, context: Context) -> Fault:
    """`missing` says that `{path}` does not exist."""
    from docpair.rules.links._meant import meant_address

    said = (_OUTSIDE if target.is_outside else missing).format(path="docs/" + target.path, address=link.address)
    meant = meant_address(link, target, page.path, context)
    hint = did_you_mean([meant] if meant else [])
    is_verbatim = link.span.of(page.text) == link.address
    fix = replace(link.span, meant, is_safe=False) if meant and is_verbatim else None
    return Fault(link.span, said.zh + hint.zh, said.en + hint.en, fix)


def _dead(link: Link, page: Page, tree: TreeView) -> Target | None:
    target = locate(page.path, link.address)
    if target is None or target.is_outside:
        return target
    return None if is_served(target.path, tree) or _may_be_good(link, target, page, tree) else target


def _may_be_good(link: Link, target: Target, page: Page, tree: TreeView) -> bool:
    if target.base == "site":
        # A checkout of the API pages alone knows nothing of the other sections.
        return not (tree.exists(site.FRONT_PAGE) or tree.exists(target.path.partition("/")[0]))
    # malformed-link reports a target's name that lacks its underscore.
    if not page.is_markdown and link.kind == "link" and is_target_name(page.doc, link.address):
        return True
    if link.is_own and link.address.endswith(".*"):
        return True  # Sphinx picks the image's suffix.
    if target.base == "docs":
        # To a browser, this is a path on the host, which has more than the docs.
        return not link.is_own or (page.is_markdown and posixpath.splitext(target.path)[1] in ("", ".html"))
    # Sphinx takes the address of a Markdown link for a label too.
    return page.is_markdown and link.is_own and bool(tree.label_paths(link.address.lower()))
