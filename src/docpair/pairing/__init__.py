"""Which Chinese passage answers to which English one.

`parts` pairs a page with its docstrings, `guides` a guide with its English twin, and `align` any two runs of passages.
"""
