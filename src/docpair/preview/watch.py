"""Tell when files of the tree change."""

import os
import sys
from collections.abc import Iterator, Sequence

import watchfiles

# An editor's save is several writes, and is over when none has come for this long.
_QUIET_MS = 8
_TICK_MS = 200
_BYTECODE = "__pycache__"


def changes(tops: Sequence[str]) -> Iterator[set[str] | None]:
    """Yield the paths from their top that have changed, which are none on most ticks, or None if any file may have."""
    # On Linux a recursive watch follows symlinks, and one in a stranger's branch may lead to `/`.
    recursive = sys.platform != "linux"
    while True:
        folders = list(tops) if recursive else _folders(tops)
        batches = watchfiles.watch(
            *folders,
            watch_filter=None,
            debounce=_TICK_MS,
            step=_QUIET_MS,
            rust_timeout=_TICK_MS,
            yield_on_timeout=True,
            recursive=recursive,
            ignore_permission_denied=True,
        )
        try:
            next(batches)
            if not recursive and _folders(tops) != folders:
                continue
            yield None
            for batch in batches:
                files = {file for kind, file in batch if not (kind.name == "modified" and os.path.isdir(file))}
                if any(os.path.isdir(file) or file in folders for file in files):
                    break
                inside = ((file, top) for file in files for top in tops if file.startswith(top + os.sep))
                paths = {os.path.relpath(file, top).replace(os.sep, "/") for file, top in inside}
                yield {path for path in paths if "/." not in "/" + path and _BYTECODE not in path}
        except FileNotFoundError:  # A folder went while the watch was set up.
            if not all(map(os.path.isdir, tops)):
                raise
        finally:
            batches.close()


def _folders(tops: Sequence[str]) -> list[str]:
    found = list(tops)
    for top in tops:
        for folder, inside, _ in os.walk(top):
            wanted = (name for name in inside if name[0] != "." and name != _BYTECODE)
            inside[:] = sorted(name for name in wanted if not os.path.islink(f"{folder}/{name}"))
            found += [os.path.join(folder, name) for name in inside]
    return found
