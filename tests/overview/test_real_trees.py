import random
import re
from collections import Counter

import pytest
from oracle.reader import read

ENTRY = re.compile(r'^ *" *:ref:`[^`]*<(cn_api_\w+)>.*\n', re.M)
ROW_START = re.compile(r'^[-+ ] *" *:ref:`[^`]*`|^@@.*', re.M)


def overviews(project):
    files = sorted(project.root.glob("docs/api/**/Overview_cn.rst"))
    return {file.relative_to(project.root).as_posix(): file.read_bytes().decode() for file in files}


def findings(project, *paths):
    found = project.run("check", *paths, "--format", "json").json["findings"]
    return Counter((finding["path"], finding["rule"]) for finding in found)


@pytest.mark.parametrize("month", ["2024-12", "2024-02"])
def test_write_lists_every_page_and_harms_nothing(real_tree_copy, real_data, frameworks, month):
    project, source = real_tree_copy(month), ("--source", frameworks / "3.0.0")
    before = overviews(project)
    known = findings(project, *before)
    patch = project.run("overview", "--diff", *source).out
    fixes = project.run("check", "--select", "overview", "--diff", "--unsafe-fixes", *source).out

    report = project.run("overview", "--write", "--format", "json", *source).json

    unlisted = (real_data / f"corpus/unlisted-{month}.tsv").read_text(encoding="utf-8").splitlines()[1:]
    assert {row["api"] for row in report["missing"] + report["skipped"]} == {line.split("\t")[1] for line in unlisted}
    assert report["skipped"] and not any(row["api"].replace(".", "_") + ">" in patch for row in report["skipped"])
    # Only the house style of the descriptions, which those rules do not judge, may differ.
    assert ROW_START.findall(patch) == ROW_START.findall(fixes) != []
    after = overviews(project)
    faulty = {(row["path"], row["line"]) for kind in ("dead", "wrong", "duplicate") for row in report[kind]}
    for path, text in after.items():
        old = before.get(path, "")
        lines = iter(text.splitlines(keepends=True))
        kept = [line for number, line in enumerate(old.splitlines(keepends=True), 1) if (path, number) not in faulty]
        assert all(line in lines for line in kept), path
        if text != old:
            assert not Counter(message for _, message in read(text)[1]) - Counter(
                message for _, message in read(old)[1]
            )
    assert not findings(project, *after) - known
    assert project.run("check", "--select", "overview", *source).exit_code == 0
    assert project.run("overview", "--write", *source).exit_code == 0
    assert overviews(project) == after


@pytest.mark.parametrize("with_source", [True, False])
def test_rows_taken_out_return_to_their_tables(real_tree_copy, frameworks, with_source):
    project, source = real_tree_copy(), ("--source", frameworks / "3.0.0") * with_source

    def tables():
        parts = (
            (path, *part) for path, text in overviews(project).items() for part in enumerate(text.split("csv-table"))
        )
        return {(path, label): number for path, number, table in parts for label in ENTRY.findall(table)}

    texts, before, returned = overviews(project), tables(), []
    for seed in range(5):
        taken = random.Random(seed).sample(sorted(before), 120)
        for path, text in texts.items():
            lines = text.splitlines(keepends=True)
            kept = (line for line in lines if not ((entry := ENTRY.match(line)) and (path, entry[1]) in taken))
            project.write(path, "".join(kept).encode())
        project.run("overview", "--write", *source)
        after = tables()
        returned += [after.get(row) == before[row] for row in taken]

    assert sum(returned) / len(returned) >= 0.9
