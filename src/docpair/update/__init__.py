"""Keep the pages in step as the framework moves.

`changes` tells what differs between two sources and which pages that puts out of date, and makes the edits.
`old` opens the older source. `rewrites` compares two docstrings, with `wording` to tell the cosmetic from the rest,
and `marking` carries that over to the Chinese. Signatures and aliases are left to `rules.repair`.
"""
