"""Keep the findings that a change brought in or touched, wherever in the tree they are."""

from collections import Counter, defaultdict, deque
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from docpair import git
from docpair.check import Checker
from docpair.check.findings import Finding, Report
from docpair.pages.tree import Tree
from docpair.text.diff import kept_lines
from docpair.text.messages import UserError


class Earlier(NamedTuple):
    """The tree before a change. `renamed` maps a new path to the old one."""

    tree: Tree
    renamed: Mapping[str, str]


def earlier_state(tree: Tree, commit: str) -> Earlier:
    changes = git.changes(tree.docs, commit)
    # The overlay holds fixes that are not written yet.
    touched = {path for change in changes for path in change if path} | tree.overlay.keys()
    before = tree.with_files(git.contents(tree.docs, commit, sorted(touched)))
    return Earlier(before, {new: old for old, new in changes if new and old})


def check_since(checker: Checker, paths: Sequence[str], revision: str) -> Report:
    """Compare the tree with the commit at which the checked-out branch left `revision`."""
    docs = checker.tree.docs
    commit = git.merge_base(docs, revision)
    patches = {path: patch for path, patch in git.patches(docs, commit).items() if path not in checker.tree.overlay}
    return check_change(checker, paths, *earlier_state(checker.tree, commit), patches)


def check_change(
    checker: Checker, paths: Sequence[str], before: Tree, renamed: Mapping[str, str], patches: Mapping[str, str]
) -> Report:
    """Report what is wrong with the checker's tree and was not with `before`, or lies on a changed line.

    `renamed` maps a new path to the old one. A page that is not in `patches` is compared here.
    """
    report = checker.check(paths)
    wanted = set(paths)
    faulty = dict.fromkeys(finding.path for finding in report.findings)
    # A finding in the framework does not say which page led to it.
    suspects = faulty if faulty.keys() <= wanted else wanted
    old_paths = [renamed.get(path, path) for path in suspects]
    old_report = checker.on(before).check([path for path in old_paths if before.exists(path)])
    maps = {
        path: _kept_lines(before, renamed.get(path, path), checker.tree, path, patches.get(path))
        for path in faulty
        if path in wanted
    }

    def as_before(finding: Finding) -> Finding | None:
        """Give a finding its old place, unless the change touched it."""
        kept = maps.get(finding.path)
        if kept is not None and any(line not in kept for line in range(finding.line, finding.end_line + 1)):
            return None
        line = finding.line if kept is None else kept[finding.line]
        return finding._replace(path=renamed.get(finding.path, finding.path), line=line)

    untouched = {finding: moved for finding in report.findings if (moved := as_before(finding))}
    # A message may quote a line number or a path, so it only decides between findings at one place.
    messages = {(_place(finding), finding.message) for finding in old_report.findings}
    left = Counter(map(_place, old_report.findings))
    old = set()
    for finding, moved in sorted(
        untouched.items(), key=lambda pair: (_place(pair[1]), pair[1].message) not in messages
    ):
        if left[_place(moved)]:
            left[_place(moved)] -= 1
            old.add(finding)
    return report._replace(findings=[finding for finding in report.findings if finding not in old])


def _place(finding: Finding) -> tuple[str, int, int, str]:
    return finding.path, finding.line, finding.column, finding.rule


def _kept_lines(before: Tree, old_path: str, after: Tree, path: str, patch: str | None) -> dict[int, int] | None:
    """Map each line that the change left alone to its old number. None means that all are as they were."""
    if before.digest(old_path) == after.digest(path):
        return None
    try:
        texts = before.text(old_path), after.text(path)
    except UserError:
        return {}
    old, new = ([*text.removesuffix("\n").split("\n"), ""] for text in texts)
    # Where a page repeats itself, only git's own diff agrees with what the author is shown.
    if patch and (kept := _kept_by_patch(patch, dict(enumerate(old, 1)), dict(enumerate(new, 1)))):
        return kept
    return {now + 1: was + 1 for was, now in kept_lines(old, new)}


def _kept_by_patch(patch: str, old: dict[int, str], new: dict[int, str]) -> dict[int, int] | None:
    """Return None if the patch does not fit the lines, as when git does not end them where we do."""
    shown: dict[int, int | None] = {}
    removed: defaultdict[str | None, deque[int]] = defaultdict(deque)
    for row in git.rows(patch):
        if row.mark == "-":
            removed[old.get(row.old)].append(row.old)
        elif row.mark == "+":
            # A line that only got another line end is as it was.
            same = removed[new.get(row.new)]
            shown[row.new] = same.popleft() if same else None
        else:
            shown[row.new] = row.old
            removed.clear()
    kept, shift = {}, 0
    for line in list(new)[:-1]:
        if (was := shown.get(line, line + shift)) is not None:
            kept[line], shift = was, was - line
    return kept | {len(new): len(old)} if all(old.get(was) == new[line] for line, was in kept.items()) else None
