"""A checkout with every setting of release 0.1.0, the baseline that it wrote there, and the rules that it listed."""

import json
import shutil
from pathlib import Path

import pytest
from support import Project

from docpair.settings import find_settings

RELEASED = Path(__file__).with_name("written-by-0.1.0")


@pytest.fixture
def released(tmp_path):
    return Project(shutil.copytree(RELEASED, tmp_path / "checkout"))


def old_names():
    return (RELEASED / "rules.txt").read_text(encoding="utf-8").split()


def test_its_baseline_hides_what_it_recorded_and_nothing_else(released):
    recorded = json.loads(released.read("baseline.json"))["findings"]
    rules = ",".join({rule for page in recorded.values() for rule in page})
    released.write("docs/api/paddle/nn/roll_cn.rst", "滚动Tensor, 不复制。\n\n新的一行, 也不复制。\n")

    out = released.run("check", "--select", rules, "--lang", "en").out

    assert "Left out 10 findings in the baseline" in out
    assert "0 errors, 1 warning" in out and "roll_cn.rst:3:5" in out
    assert released.read("baseline.json") == (RELEASED / "baseline.json").read_text(encoding="utf-8")


@pytest.mark.parametrize("file", ["docpair.toml", "pyproject.toml"])
def test_its_settings_mean_what_they_meant(released, file):
    text = released.read("docpair.toml")
    if file == "pyproject.toml":
        (released.root / "docpair.toml").unlink()
        tables = text.replace("\n[[", "\n<<").replace("\n[", "\n[tool.docpair.").replace("\n<<", "\n[[tool.docpair.")
        released.write(file, "[tool.docpair]\n" + tables)

    settings, _ = find_settings(released.root)
    review = settings.review

    assert (settings.source, settings.lang, settings.baseline) == ("framework", "zh", "baseline.json")
    assert (settings.extend_select, settings.ignore) == (("translated-tensor",), ("stray-space",))
    assert settings.overrides[0].ignore == ("missing-space",) and settings.preview.browser == "chromium"
    assert (review.max_comments, review.branch, review.guide_reviewers.peer) == (10, "main", ("peer",))
    assert "已检查 2 个文件" in released.run("check").out


def test_every_rule_and_group_that_it_had_is_accepted_everywhere(released):
    names = old_names()
    listed = json.dumps(names)
    released.write("docpair.toml", f"select = {listed}\nextend-select = {listed}\nignore = {listed}\n")

    assert len(names) == 82
    assert released.run("check", "--exit-zero").exit_code == 0
    assert released.run("check", "--exit-zero", "--select", ",".join(names), "--ignore", ",".join(names)).exit_code == 0
    assert set(names) <= {line.split()[0] for line in released.run("explain").out.splitlines() if line}
