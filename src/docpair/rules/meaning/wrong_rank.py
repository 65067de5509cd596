from docpair.pages.page import Page
from docpair.rules.base import Context, Fault, rule
from docpair.rules.meaning._ranks import wrong_ranks


@rule("warning", "api")
def wrong_rank(page: Page, context: Context) -> list[Fault]:
    return [fault.unless_reported("wrong-default") for fault in wrong_ranks(page, context)]
