"""Settings, from `docpair.toml` or the `[tool.docpair]` table of `pyproject.toml`."""

import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Literal, NamedTuple

from docpair.settings.review import ReviewSettings
from docpair.settings.tables import read_table
from docpair.text.files import TextFile, shown_path
from docpair.text.messages import UserError

SETTINGS_FILES = ("docpair.toml", "pyproject.toml")


class PathSettings(NamedTuple):
    """Rules switched on or off for the files that match one of `paths`."""

    paths: tuple[str, ...]
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()


class PreviewSettings(NamedTuple):
    browser: str | None = None


class WordSettings(NamedTuple):
    """What a project adds to the word lists: words that are right, and wrong ones with their corrections."""

    accept: tuple[str, ...] = ()
    replace: Mapping[str, str] = {}


NO_WORDS = WordSettings()


class Settings(NamedTuple):
    source: str | None = None
    docs: str | None = None
    lang: Literal["zh", "en"] | None = None
    select: tuple[str, ...] | None = None
    extend_select: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    baseline: str | None = None
    overrides: tuple[PathSettings, ...] = ()
    words: WordSettings = NO_WORDS
    preview: PreviewSettings = PreviewSettings()
    review: ReviewSettings = ReviewSettings()


def parse_settings(text: str, file: str) -> Settings | None:
    """Read one settings file. A `pyproject.toml` without our table gives None."""
    shared = file.endswith("pyproject.toml")
    if shared and "docpair" not in text:
        return None
    if sys.version_info >= (3, 11):
        import tomllib
    else:
        import tomli as tomllib
    try:
        table = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UserError(f"{file}：不是有效的 TOML：{error}", f"{file}: not valid TOML: {error}") from None
    if not shared:
        return read_table(Settings, table, file)
    tools = table.get("tool")
    if not isinstance(tools, dict) or "docpair" not in tools:
        return None
    return read_table(Settings, tools["docpair"], file, "tool.docpair")


def find_settings(folder: Path) -> tuple[Settings, Path | None]:
    """Return the settings in the root of a checkout, and the file that holds them."""
    for name in SETTINGS_FILES:
        file = folder / name
        if file.is_file() and (settings := parse_settings(TextFile.read(file).text, shown_path(file))):
            return settings, file
    return Settings(), None
