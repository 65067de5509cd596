"""A site that follows the files on disk, shared by the server's threads."""

import os
import threading
import time
from collections.abc import Callable, Sequence
from urllib.parse import quote

from docpair.preview.addresses import Addresses, served_address
from docpair.preview.choice import changed_pages
from docpair.preview.site import Site
from docpair.preview.watch import changes
from docpair.workspace import Workspace

_SOURCE_SECONDS = 1.0


class Live:
    """Hold `lock` to use `site`. `state` is new after each change, and in each run of the server."""

    def __init__(self, workspace: Workspace, named: Sequence[str], kind: type[Site]) -> None:
        self._kind = kind
        self._workspace = workspace
        self._named = named
        self._changed = threading.Condition()
        self.lock = threading.Lock()
        self.site = self._new_site()
        self.state = time.time_ns()

    def pages(self) -> Sequence[str]:
        """Return the pages that were named, or else those changed in git."""
        return self._named or changed_pages(self._workspace)

    def page_for(self, path: str) -> str | None:
        with self.lock:
            return self.site.files.page_for(path)

    def wait(self, state: int | None, seconds: float) -> int:
        """Return the state once it is another, or when the time is up."""
        with self._changed:
            self._changed.wait_for(lambda: self.state != state, seconds)
            return self.state

    def follow(self, ready: Callable[[], None]) -> None:
        """Never return. `ready` is called once no save can be missed."""
        watch = changes(self.site.folders)
        next(watch)
        ready()
        source_seen = time.monotonic()
        for changed in watch:
            if changed is None or changed:
                with self.lock:
                    if changed is None:
                        self.site = self._new_site()
                    else:
                        self.site.files_changed(changed)
                self._announce()
            elif time.monotonic() - source_seen > _SOURCE_SECONDS:
                self._follow_source()
                source_seen = time.monotonic()

    def _follow_source(self) -> None:
        with self.lock:
            source = self._workspace.source
            reads = dict(source.reads) if source else {}
        if source and not source.unchanged(reads):
            with self.lock:
                reopened = self.site.reopen_source()
            if reopened:
                self._announce()

    def _announce(self) -> None:
        with self._changed:
            self.state += 1
            self._changed.notify_all()

    def _new_site(self) -> Site:
        return self._kind(self._workspace, Addresses(served_address, self._image_address), incremental=True)

    def _image_address(self, path: str) -> str:
        """A new version of an image gets a new address, and so shows at once."""
        version = os.stat(os.path.join(self.site.files.docs, path)).st_mtime_ns
        return f"/{quote(path, errors='replace')}?{version}"
