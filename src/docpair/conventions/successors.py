"""Which of today's APIs took the place of one that was removed. The facts are in `successors.txt`."""

import re
from functools import cache
from pathlib import Path

# Labels that name this package are of APIs that are gone, and a namesake of today may be another operation.
OLD_PACKAGE = "fluid"


def successor_of(label: str) -> str | None:
    """Return the API that does the job of the one behind an old label, of either language."""
    return _successors().get(re.sub(r"^(?:cn_|en_)?api_(?:paddle_)?", "", label))


@cache
def _successors() -> dict[str, str]:
    text = Path(__file__).with_suffix(".txt").read_text(encoding="utf-8")
    successors = {}
    for old_module, new_module, names in re.findall(r"^([\w.]+) > ([\w.]+):(.*(?:\n .*)*)", text, re.M):
        for name in names.split():
            old, _, new = name.partition(">")
            successors[f"{old_module}.{old}".replace(".", "_")] = f"{new_module}.{new or old}"
    return successors
