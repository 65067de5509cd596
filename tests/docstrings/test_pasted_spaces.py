"""Text that is pasted from a web page has no-break spaces, which Sphinx reads as any other."""


def test_a_no_break_space_before_the_type_loses_no_parameter(project):
    entry = "gain\xa0(float,\xa0optional):\xa0The factor. Default: 2.0."
    source = f'__all__ = ["f"]\ndef f(gain=1.0):\n    """Scale.\n\n    Args:\n        {entry}\n    """\n'
    project.write("python/paddle/__init__.py", source)

    result = project.run("check", "python/paddle/__init__.py", "--format", "json")

    assert [finding["rule"] for finding in result.json["findings"]] == ["docstring-default"]
