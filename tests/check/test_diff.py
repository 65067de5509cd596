"""Patches are right, small, and made in linear time."""

import random
import sys

import pytest
from check.pages import FLIP, api_page

from docpair.cli import main
from docpair.text.diff import kept_lines, unified_diff


def edited_lines(seed):
    chance = random.Random(seed)
    kinds = chance.choice([2, 10, 1000])
    old = [f"{chance.randrange(kinds)}\n" for _ in range(chance.choice([0, 1, 8, 40, 400]))]
    new = list(old)
    for _ in range(chance.randrange(12)):
        at = chance.randint(0, len(new))
        new[at : at + chance.randrange(3)] = [f"{chance.randrange(kinds + 3)}\n"] * chance.randrange(3)
    return ["".join(lines).removesuffix(chance.choice(["", "\n"])) for lines in (old, new)]


def test_git_applies_every_patch(project):
    texts = {f"{seed}.txt": edited_lines(seed) for seed in range(300)}
    for name, (old, _) in texts.items():
        project.write(name, old.encode())
    patches = [unified_diff(old, new, f"a/{name}", f"b/{name}") for name, (old, new) in texts.items()]
    project.write("all.patch", "".join(patches).encode())

    project.git("apply", "all.patch")

    assert {name: project.read(name) for name in texts} == {name: new for name, (_, new) in texts.items()}


def test_like_paragraphs_that_all_change_keep_the_lines_between_them():
    old, new = ["甲", ""] * 5000, ["乙", "", ""] * 5000

    assert len(kept_lines(old, new)) == 5000


@pytest.mark.parametrize("paragraph", ["翻转Tensor,再求和。", ".. note::\n只读。", "- 第1项\n- 第2项"])
def test_the_work_of_diff_grows_as_the_page_does(project, monkeypatch, capsys, paragraph):
    monkeypatch.chdir(project.root)

    def calls(repeats):
        project.write(FLIP, api_page(text="\n\n".join([paragraph] * repeats)))
        events = []
        sys.setprofile(lambda *_: events.append(None))
        try:
            main(["check", "--diff", "--no-cache", "--select", "markup,typography"])
        finally:
            sys.setprofile(None)
        assert capsys.readouterr().out.count("\n+") >= repeats
        return len(events)

    calls(1)
    assert calls(1200) < 4.4 * calls(300)
