"""The framework as one of its branches or pull requests has it."""

from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from docpair.cache import Cache
from docpair.github.client import GitHub, GitHubError
from docpair.github.names import Reference
from docpair.review.description import FRAMEWORK_KEY, framework_number, framework_value, linked_numbers
from docpair.review.model import Basis, Remark
from docpair.review.pull import pull_path
from docpair.review.repository import Repository, is_safe_path
from docpair.review.sides import FRAMEWORK
from docpair.source import Source
from docpair.source.files import MAX_SOURCE_BYTES, PACKAGE_INIT, Layout
from docpair.text.messages import Msg

_TOP = FRAMEWORK.top
# A description with more references than this is a list, and each would cost a request.
_MAX_REFERENCES = 10
_LINKED = Msg(
    f"描述中只链接了这一个框架 PR，视同 {FRAMEWORK_KEY}",
    f"It is the one pull request that the description links, and counts as {FRAMEWORK_KEY}",
)


class FetchedFiles:
    layout: Layout = "checkout"

    def __init__(self, location: str, files: dict[str, bytes]) -> None:
        self.location = location
        self._files = files

    def read(self, path: str) -> bytes | None:
        return self._files.get(path)

    def listing(self, folder: str) -> Iterable[str]:
        inside = (path[len(folder) :].partition("/") for path in self._files if path.startswith(folder))
        return {name + slash for name, slash, _ in inside}

    def path_of(self, path: str) -> Path | None:
        return None

    def save(self, folder: Path) -> None:
        """Lay the files out as a checkout has them. `folder` appears whole or not at all."""
        folder.parent.mkdir(parents=True, exist_ok=True)
        with TemporaryDirectory(prefix=".docpair-", dir=folder.parent) as scratch:
            checkout = Path(scratch, "checkout")
            for path, data in self._files.items():
                file = checkout / _TOP / path
                file.parent.mkdir(parents=True, exist_ok=True)
                file.write_bytes(data)
            checkout.rename(folder)


class Framework:
    """Each source takes two requests. No other source stands in for one that was asked for and does not exist."""

    def __init__(self, github: GitHub, repo: str, cache: Cache) -> None:
        self._github, self._repo, self._cache = github, repo, cache
        self._repository = Repository(github, repo)
        self._pulls: dict[int, Any] = {}

    def at_branch(self, branch: str) -> Basis:
        try:
            commit = self._repository.tip(branch)
        except GitHubError as error:
            if error.status != 404:
                raise
            return _nothing(Msg(f"{self._repo} 没有 {branch} 分支", f"{self._repo} has no branch {branch}"))
        name = Msg("{repo} 的 {branch} 分支（提交 {commit}）", "{repo}, branch {branch} (commit {commit})")
        name = name.format(repo=self._repo, branch=branch, commit=commit[:7])
        if source := self._source(commit):
            return Basis(source, name)
        return _nothing(Msg("{name}中没有 {top}paddle", "{name} has no {top}paddle").format(name=name, top=_TOP))

    def described_by(self, description: str, branch: str | None = None) -> Basis | None:
        """Read the pull request that a description names or links, if there is one.

        `branch` is read instead once the pull request is merged into it: the pull request's own head only ages.
        """
        if (value := framework_value(description)) is not None:
            quoted, number = f"{FRAMEWORK_KEY}={value[:200]}", framework_number(value, self._repo)
            if number is None:
                cause = Msg(f"它应当是 {self._repo} 的一个 PR", f"it has to name one pull request of {self._repo}")
                return _unusable(quoted, cause)
            return self._at_pull(number, quoted, branch)
        if (number := self._only_link(description)) is None:
            return None
        basis = self._at_pull(number, str(Reference(self._repo, number)), branch)
        name = Msg("{name}。{why}", "{name}. {why}").format(name=basis.name, why=_LINKED)
        return basis._replace(name=name) if basis.source else basis

    def _only_link(self, description: str) -> int | None:
        pulls, unsure = linked_numbers(description, self._repo)
        if len(pulls) > 1 or len(unsure) > _MAX_REFERENCES:
            return None
        pulls |= {number for number in unsure - pulls if self._pull(number)}
        return pulls.pop() if len(pulls) == 1 else None

    def _at_pull(self, number: int, quoted: str, branch: str | None) -> Basis:
        reference, pull = Reference(self._repo, number), self._pull(number)
        if pull is None:
            return _unusable(quoted, Msg(f"找不到 {reference}", f"{reference} was not found"))
        if branch and pull["merged"] and pull["base"]["ref"] == branch:
            basis = self.at_branch(branch)
            name = Msg("{name}，其中已合入 {pull}", "{name}, which has merged {pull}")
            return basis._replace(name=name.format(name=basis.name, pull=reference)) if basis.source else basis
        commit = pull["head"]["sha"]
        if not (source := self._source(commit)):
            return _unusable(quoted, Msg(f"{reference} 中没有 {_TOP}paddle", f"{reference} has no {_TOP}paddle"))
        dropped = pull["state"] == "closed" and not pull["merged"]
        state = Msg("，该 PR 已关闭且未合入", ", closed without a merge") if dropped else ""
        name = Msg("{pull}（提交 {commit}{state}）", "{pull} (commit {commit}{state})")
        return Basis(source, name.format(pull=reference, commit=commit[:7], state=state), is_pull=True)

    def _pull(self, number: int) -> Any:
        """Return None if there is no such pull request, as for the number of an issue."""
        if number not in self._pulls:
            try:
                self._pulls[number] = self._github.get(pull_path(Reference(self._repo, number)))
            except GitHubError as error:
                if error.status != 404:
                    raise
        return self._pulls.setdefault(number, None)

    def _source(self, commit: str) -> Source | None:
        try:
            files = {path.removeprefix(_TOP): data for path, data in self._repository.archive(commit, _is_source)}
        except GitHubError as error:
            if error.status != 404:
                raise
            return None
        return Source(FetchedFiles(f"{self._repo}@{commit}", files), self._cache) if PACKAGE_INIT in files else None


def _is_source(path: str, size: int) -> bool:
    is_module = path.startswith(_TOP + "paddle/") and path.endswith((".py", ".pyi"))
    return is_module and size <= MAX_SOURCE_BYTES and is_safe_path(path)


def _nothing(cause: Msg) -> Basis:
    name = Msg("无。{cause}，因此没有与框架比对", "none. {cause}, so nothing was compared with the framework")
    return Basis(None, name.format(cause=cause))


def _unusable(quoted: str, cause: Msg) -> Basis:
    problem = Msg(
        "无法使用描述中的 {line}：{cause}。请改成 {key}=编号 的形式。",
        "{line} in the description cannot be used: {cause}. Please write it as {key}=NUMBER.",
    ).format(line=quoted, cause=cause, key=FRAMEWORK_KEY)
    basis = _nothing(Msg(f"{FRAMEWORK_KEY} 无法使用", f"{FRAMEWORK_KEY} cannot be used"))
    return basis._replace(is_pull=True, problem=Remark(problem))
