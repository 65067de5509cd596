"""The event that started a run of GitHub Actions."""

import json
import os
from pathlib import Path
from typing import Any, NamedTuple

from docpair.github.client import GitHub
from docpair.github.names import Reference, read_reference
from docpair.text.files import TextFile
from docpair.text.messages import UserError

# GitHub sends no larger payload.
_MAX_BYTES = 25_000_000


class Event(NamedTuple):
    file: Path
    payload: Any

    @staticmethod
    def read(file: Path) -> "Event":
        try:
            return Event(file, json.loads(TextFile.read(file, _MAX_BYTES).text))
        except (ValueError, RecursionError) as error:
            raise UserError(f"{file}：不是 JSON（{error}）", f"{file}: not JSON ({error})") from None

    @property
    def branch(self) -> str:
        """The branch that the change is for: a pull request's base, or else the one that the run is on."""
        for name in ("pull_request.base.ref", "merge_group.base_ref", "ref"):
            if ref := self._find(name):
                return ref.removeprefix("refs/heads/")
        return os.environ.get("GITHUB_REF_NAME") or self._require("repository.default_branch")

    @property
    def description(self) -> str:
        return self._find("pull_request.body")

    def pulls(self, github: GitHub) -> list[Reference]:
        """Return the open pull requests that the event is about. One branch can have several.

        A fork writes the workflow that a `workflow_run` follows, so that run's artifacts, title and outputs could
        name any pull request, and `pull_requests` is empty or wrong for a fork. What a fork cannot forge is the
        repository and the branch that GitHub saw it come from.
        """
        repo = os.environ.get("GITHUB_REPOSITORY") or self._require("repository.full_name")
        if number := self._find("pull_request.number"):
            return [read_reference(f"{repo}#{number}")]
        if self._find("workflow_run.event") != "pull_request":
            raise UserError(
                f"{self.file}：既不是 PR 的事件，也不是由 pull_request 引起的 workflow_run。请指定 PR 的编号",
                f"{self.file}: neither a pull request's event nor a workflow_run after one. Name the pull request",
            )
        fork = self._require("workflow_run.head_repository.full_name")
        branch = self._require("workflow_run.head_branch")
        listed = github.pages(f"/repos/{repo}/pulls", {"state": "open", "head": f"{fork.partition('/')[0]}:{branch}"})
        # The commit is not compared: a waiting run can be dropped for an older one, which must then do its work.
        return [
            Reference(repo, pull["number"])
            for pull in listed
            if pull["head"]["ref"] == branch and (pull["head"]["repo"] or {}).get("full_name") == fork
        ]

    def _find(self, dotted: str) -> str:
        value = self.payload
        for key in dotted.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        return str(value) if isinstance(value, str | int) else ""

    def _require(self, dotted: str) -> str:
        if value := self._find(dotted):
            return value
        raise UserError(f"{self.file}：事件中没有 {dotted}", f"{self.file}: the event has no {dotted}")
