"""What has to hold of the findings and fixes of any framework tree, with Sphinx and `ast` as the judges."""

import ast
import warnings

from docstrings.napoleon import warnings_of

from docpair.cache import Cache
from docpair.check import Selection
from docpair.check.docstring_checker import DocstringChecker
from docpair.check.docstrings import docstrings_in
from docpair.framework.tree import FrameworkTree
from docpair.settings import Settings
from docpair.source.files import open_files


def checker_of(folder):
    tree = FrameworkTree(open_files(folder), Cache(None))
    return DocstringChecker(tree, Selection(Settings(), prefix=tree.prefix), fixing=True)


def docstrings(tree, paths):
    """Map each public name to its docstring, if that is written out."""
    found = (pair for path in paths for pair in docstrings_in(tree, path, public_only=True).items())
    return {api.name: doc for doc, api in found if doc.exact and not api.documentation.built}


def broken(docs):
    return {name: doc for name, doc in docs.items() if warnings_of(doc.trace.literal.value)}


def without_error(docs, findings):
    errors = {(finding.path, finding.line) for finding in findings if finding.severity == "error"}
    places = {name: doc.trace.literal.place for name, doc in docs.items()}
    return [
        name
        for name, (file, first, last) in places.items()
        if not any((file, line) in errors for line in range(first, last + 1))
    ]


def code_of(text):
    """Return a file's syntax tree without its docstrings, those passed to a function or assigned too."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(text)
    for node in ast.walk(tree):
        holder = node.value if isinstance(node, ast.Expr) else None
        if isinstance(holder, ast.Call) and ast.unparse(holder.func) == "add_doc_and_signature":
            holder.args[1] = ast.Constant("")
        elif isinstance(holder, ast.Constant) or (
            isinstance(node, ast.Assign) and "__doc__" in ast.unparse(node.targets[0])
        ):
            node.value = ast.Constant("")
    return ast.dump(tree)


def harmed(before, after):
    """Name the files whose code a fix has changed, and the docstrings whose examples it has."""
    paths = list(after.overlay)
    files = [path for path in paths if code_of(before.text(path)) != code_of(after.text(path))]
    old, new = docstrings(before, paths), docstrings(after, paths)
    return files + [name for name in old if name not in new or _sessions(old[name]) != _sessions(new[name])]


def _sessions(doc):
    prompts = [row.strip() for row in doc.rows if row.strip().startswith((">>>", "... "))]
    return prompts, [example.code for example in doc.examples]
