"""A review, before it is put into Markdown or onto a terminal."""

from typing import NamedTuple

from docpair.source import Source
from docpair.text.messages import Msg


class Remark(NamedTuple):
    """One point. `block` is text to copy as it is, and `places` are paths of the repository with their lines."""

    message: Msg
    rule: str = ""
    places: tuple[str, ...] = ()
    block: str = ""


class Basis(NamedTuple):
    """The English side of a review. `is_pull` tells that the description chose it."""

    source: Source | None
    name: Msg
    is_pull: bool = False
    problem: Remark | None = None

    @property
    def line(self) -> Msg:
        return Msg("对照的框架源码：{name}。", "Framework source: {name}.").format(name=self.name)


class Comment(NamedTuple):
    """`new` is suggested in place of `old`, the lines `first` to `last`. `keys` identify the findings later."""

    path: str
    first: int
    last: int
    remarks: list[Remark]
    old: list[str]
    new: list[str] | None
    keys: list[str]

    def listed(self) -> list[Remark]:
        """Return what it says, for a place other than its lines. The suggested lines follow the last finding."""
        place = f"{self.path}:{self.first}" + (f"-{self.last}" if self.first < self.last else "")
        remarks = [remark._replace(places=(place,)) for remark in self.remarks]
        last = max(index for index, remark in enumerate(remarks) if remark.rule)
        remarks[last] = remarks[last]._replace(block="\n".join(self.new or ()))
        return remarks


class Section(NamedTuple):
    title: Msg
    remarks: list[Remark]
    folded: bool = False


class Review(NamedTuple):
    """`concerns_us` is false for a change with no page in it and nothing to remark. `posted` were made earlier."""

    opening: list[Msg]
    sections: list[Section]
    comments: list[Comment]
    exit_code: int
    concerns_us: bool
    posted: tuple[Comment, ...] = ()

    def with_comments_listed(self, title: Msg) -> "Review":
        """Move the comments into the summary, ahead of all else."""
        remarks = [remark for comment in self.comments for remark in comment.listed()]
        return self._replace(sections=[Section(title, remarks), *self.sections], comments=[]) if remarks else self
