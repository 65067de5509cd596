"""The framework's Python files as a tree, so that the engine checks docstrings as it checks pages."""
