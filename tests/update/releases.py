"""Two versions of a tiny framework, and a page that follows the older one."""

from textwrap import dedent, indent

PAGE = "docs/api/paddle/flip_cn.rst"


def function(signature, docstring="", decorator=""):
    body = indent(f'"""\n{dedent(docstring).strip()}\n"""', "    ") if docstring else "    ..."
    return f"{decorator}\ndef {signature}:\n{body}\n"


def framework(project, folder, *definitions, version=None):
    """With a version it is an installed release, and else a checkout."""
    names = [
        line.split()[1].partition("(")[0].rstrip(":")
        for text in definitions
        for line in text.split("\n")
        if line.startswith(("def ", "class "))
    ]
    project.write(f"{folder}/paddle/__init__.py", f"__all__ = {list(dict.fromkeys(names))}\n" + "".join(definitions))
    if version:
        project.write(f"{folder}/paddle/version.py", f"full_version = '{version}'\n")
        project.write(f"{folder}/paddlepaddle-{version}.dist-info/RECORD", "")


def page(signature, *items, summary="翻转。", tail=""):
    rows = "".join(f"    - {item}\n" for item in items)
    return f".. py:function:: paddle.{signature}\n\n{summary}\n" + (f"\n参数\n::::::::\n{rows}" if items else "") + tail


def update(project, *args):
    return project.run("update", "--from", "old", "--source", "new", *args)


def written(project, old, new, text):
    """Return the page after `update --write`, which a second run has to leave as it is."""
    framework(project, "old", old)
    framework(project, "new", new)
    project.write(PAGE, text.encode())
    assert update(project, "--write").exit_code == 0
    once = project.read(PAGE)
    update(project, "--write")
    assert project.read(PAGE) == once
    return once
