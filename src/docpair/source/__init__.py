"""The English side: what the framework's source says about an API, read without running any of it."""

from docpair.source.api import Api, DocstringPlace, Documentation, Lookup, Member, Public, StringLiteral
from docpair.source.files import Files
from docpair.source.reader import Source, installed_source, open_source

__all__ = [
    "Api",
    "DocstringPlace",
    "Documentation",
    "Files",
    "Lookup",
    "Member",
    "Public",
    "Source",
    "StringLiteral",
    "installed_source",
    "open_source",
]
