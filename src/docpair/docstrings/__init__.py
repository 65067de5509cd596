"""The one reader of an English docstring: its sections, parameters, passages and examples, with their places."""

from docpair.docstrings.aliases import aliases_of
from docpair.docstrings.copy_from import ExampleResult, copied_example
from docpair.docstrings.docstring import Docstring, docstring_of
from docpair.docstrings.examples import Example
from docpair.docstrings.sections import Section

__all__ = ["Docstring", "Example", "ExampleResult", "Section", "aliases_of", "copied_example", "docstring_of"]
