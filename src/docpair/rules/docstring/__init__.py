"""Faults of an English docstring that are not those of its markup."""
