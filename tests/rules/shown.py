"""The examples beside some rules, laid out as a checkout, for the editor and the review to be tried on."""

import pytest

from docpair.rules import rule_groups
from docpair.rules.manual import read_manual


def _cases():
    """Yield a rule's first bad example that has a fix, or else its first, in each language of pages."""
    for name in [*(name for name, group in rule_groups().items() if group == "meaning"), "missing-alias", "dead-link"]:
        fences = read_manual(name).fences
        found = {}
        for bad, after in zip(fences, [*fences[1:], None], strict=True):
            fixed = after.text if after and after.role == "fixed" else None
            if bad.role == "bad" and (bad.language not in found or (fixed and not found[bad.language][1])):
                found[bad.language] = bad, fixed
        yield from (pytest.param(name, *case, id=f"{name}-{language}") for language, case in found.items())


CASES = list(_cases())


def write_surroundings(project, name):
    """Write all that a rule's examples need, and settings that run it alone."""
    files = [fence for fence in read_manual(name).fences if fence.role == "file"]
    for fence in files:
        project.write(
            f"{'framework' if fence.path.startswith('paddle/') else 'docs'}/{fence.path}", fence.text.encode()
        )
    project.write("docs/api/README", "")
    source = 'source = "framework"' if (project.root / "framework").exists() else ""
    project.write("docpair.toml", f'select = ["{name}"]\n{source}')
