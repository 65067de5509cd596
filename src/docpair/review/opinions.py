"""Add a model's opinion of the changed passages to a review. It is labelled as one, and fails no change."""

from collections.abc import Collection

from docpair.check import Checker, Finding, Selection
from docpair.check.since import Earlier
from docpair.llm.model import Model
from docpair.proofread import RULE, proofread, sheets_for
from docpair.report.summary import count
from docpair.review import summary
from docpair.review.change import Change
from docpair.review.comments import choose_comments, find_spots
from docpair.review.model import Basis, Comment, Remark, Review, Section
from docpair.review.suggestions import suggest
from docpair.text.messages import Msg

# Anyone can open a pull request, and the maintainers pay for each request.
MAX_REQUESTS = 60

_TITLE = Msg("模型的意见（可能有误）", "A model's opinion, which may be wrong")
_NO_SOURCE = Msg("没有框架源码，因此没有询问模型。", "With no framework source, the model was not asked.")
_TOO_MANY = Msg(
    f"改动太大，模型只读了前 {MAX_REQUESTS} 个请求的内容。",
    f"The change is large, so the model read only what fits {MAX_REQUESTS} requests.",
)
# The causes name the server, and are for the log alone.
_FAILED = Msg(
    "模型没有回答全部请求，有的段落未经校对。",
    "The model did not answer every request, so some passages were not read.",
)


def with_opinions(
    review: Review, model: Model, change: Change, basis: Basis, posted: Collection[str] = ()
) -> tuple[Review, list[Msg]]:
    """Return the review, and why requests failed."""
    checker = Checker(change.after, basis.source, Selection(change.settings))
    earlier = Earlier(change.before, change.renamed)
    changed = {new for _, new in change.files}
    pages = [path for path in checker.pages_in() if path in changed]
    if basis.source is None:
        return _with_remarks(review, [Remark(_NO_SOURCE)] if pages else []), []
    sheets = sheets_for(checker, pages, earlier)
    reader, _, failures = proofread(model, checker, change.settings, sheets[:MAX_REQUESTS])
    findings = [finding for finding in reader.check(pages).findings if finding.rule == RULE]

    # Two suggestions for one line cannot both be accepted, so the rules' comments keep their lines.
    earlier_comments = [*review.comments, *review.posted]
    free = [one for one in findings if not any(_covers(comment, one, change.prefix) for comment in earlier_comments)]
    hunks = change.commentable()
    suggested = suggest(reader, free, hunks)
    room = change.settings.review._replace(max_comments=change.settings.review.max_comments - len(earlier_comments))
    capped = change._replace(settings=change.settings._replace(review=room))
    comments, old, commented = choose_comments(find_spots(free, suggested, hunks), suggested, capped, posted)

    remarks = summary.grouped((finding for finding in findings if finding not in commented), change.prefix)
    remarks += [Remark(note) for note, applies in ((_TOO_MANY, sheets[MAX_REQUESTS:]), (_FAILED, failures)) if applies]
    passages = sum(len(sheet.entries) for sheet in sheets[:MAX_REQUESTS])
    told = Msg(
        f"模型 {model.name} 校对了改动的 {passages} 段文字，有 {len(findings)} 条意见。这只是模型的意见，可能有误。",
        f"The model {model.name} read {count(passages, 'changed passage')}, "
        f"and has {count(len(findings), 'opinion')} on them, which may be wrong.",
    )
    review = review._replace(
        opening=[*review.opening, told] if sheets and not failures else review.opening,
        comments=review.comments + comments,
        posted=(*review.posted, *old),
    )
    return _with_remarks(review, remarks), failures


def _covers(comment: Comment, finding: Finding, prefix: str) -> bool:
    overlaps = comment.first <= finding.end_line and finding.line <= comment.last
    return comment.new is not None and comment.path == prefix + finding.path and overlaps


def _with_remarks(review: Review, remarks: list[Remark]) -> Review:
    return review._replace(sections=[*review.sections, Section(_TITLE, remarks)]) if remarks else review
