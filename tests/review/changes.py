"""Make changes to review, and treat a review as GitHub does."""

import re
import shutil
import subprocess
from textwrap import dedent

from markdown_it import MarkdownIt
from support import REPOSITORY, Project

OVERVIEW = "docs/api/paddle/Overview_cn.rst"


def path_of(name):
    return f"docs/api/paddle/{name}_cn.rst"


def page(name, text="沿指定的轴处理输入。"):
    head = f"""\
        .. _cn_api_paddle_{name}:

        {name}
        -------------------------------

        .. py:function:: paddle.{name}(x)

        """
    tail = f"""

        参数
        ::::::::::::

            - **x** (Tensor) - 输入的 Tensor。

        返回
        ::::::::::::

        Tensor，处理的结果。

        代码示例
        ::::::::::::

        COPY-FROM: paddle.{name}
        """
    return dedent(head) + text + dedent(tail)


def overview(*names):
    rows = "".join(f'    " :ref:`paddle.{name} <cn_api_paddle_{name}>` ", "处理输入"\n' for name in names)
    table = '.. csv-table::\n    :header: "API 名称", "API 功能"\n\n'
    return f".. _cn_overview_paddle:\n\npaddle\n------\n\n{table}{rows}"


def framework(*names):
    """Return the files of a `paddle` package with these functions."""
    function = '''
        def {0}(x):
            """Work on the input.

            Args:
                x (Tensor): The input.

            Returns:
                Tensor, the result.

            Examples:
                .. code-block:: python

                    >>> paddle.{0}(x)
            """
        '''
    functions = "".join(dedent(function).format(name) for name in names)
    return {"paddle/__init__.py": f"__all__ = {list(names)}\n{functions}"}


def commit(project):
    project.git("add", "-A")
    project.git("commit", "--allow-empty", "-m", "change")


def on_base(project, files):
    """Give both branches these files."""
    for path, content in files.items():
        project.write(path, content)
    commit(project)
    project.git("branch", "-f", "develop")


def review(project, *args, base="develop", **options):
    """Commit and review the change, and hold the comments to the diff."""
    commit(project)
    result = project.run("review", "--base", base, "--format", "json", *args, **options)
    assert result.exit_code in (0, 1), result.err
    assert_in_diff(project, result.json["comments"], base)
    return result.json


def assert_in_diff(project, comments, base, head="HEAD"):
    hunks = {}
    command = ["git", "-c", "core.quotePath=false", "diff", "-M", f"{base}...{head}"]
    diff = subprocess.run(command, cwd=project.root, capture_output=True, check=True).stdout.decode(errors="replace")
    for line in diff.split("\n"):
        if line.startswith("+++ "):
            ranges = hunks[line[6:].rstrip("\t")] = []
        elif header := re.match(r"@@ \S+ \+(\d+)(?:,(\d+))? @@", line):
            ranges.append(range(int(header[1]), int(header[1]) + int(header[2] or 1)))
    for comment in comments:
        first, last = comment.get("start_line", comment["line"]), comment["line"]
        assert any(first in hunk and last in hunk for hunk in hunks[comment["path"]]), comment
        assert "start_line" not in comment or (first < last and comment["start_side"] == "RIGHT")


def suggestion(comment):
    blocks = [token.content for token in MarkdownIt().parse(comment["body"]) if token.info == "suggestion"]
    assert len(blocks) <= 1
    return blocks[0] if blocks else None


def accept(project, comments):
    """Apply every suggestion in one batch, which GitHub refuses if two share a line."""
    taken = set()
    for comment in sorted(comments, key=lambda comment: -comment["line"]):
        if (text := suggestion(comment)) is not None:
            path, first, last = comment["path"], comment.get("start_line", comment["line"]), comment["line"]
            own = {(path, line) for line in range(first, last + 1)}
            assert taken.isdisjoint(own)
            taken |= own
            lines = re.findall(r"[^\n]*\n|[^\n]+", project.read(path))
            text = text.replace("\n", "\r\n") if lines[0].endswith("\r\n") else text
            lines[first - 1 : last] = [text if lines[last - 1].endswith("\n") else text.rstrip("\r\n")]
            project.write(path, "".join(lines).encode())


def rules_in(text):
    return re.findall(r"<sub>([a-z-]+)</sub>", text)


def live_text(markdown):
    """Return the text in which GitHub would look for mentions, and any links and HTML that are not ours."""
    tokens = [child for token in MarkdownIt().parse(markdown) for child in token.children or [token]]
    live = [token.content + str(token.attrs or "") for token in tokens if token.type not in ("code_inline", "fence")]
    return re.sub(r"</?(sub|details|summary)>|<!-- docpair:[^<>]*-->", "", " ".join(live))


def publish(folder):
    """A git repository with the project as it is on disk."""
    project = Project(folder / "docpair")
    shutil.copytree(REPOSITORY / "src", project.root / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", "LICENSE", ".pre-commit-hooks.yaml", "action.yml"):
        shutil.copy(REPOSITORY / name, project.root)
    project.git("init")
    commit(project)
    return project
