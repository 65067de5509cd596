"""docutils' parser, making each of its states only when a text reaches it.

docutils starts a state machine for every list and directive, and gives each all fifteen states, of which it uses
one or two. That is a quarter of the time that a page takes.
"""

from collections.abc import Iterable
from typing import Any

from docutils import nodes
from docutils.parsers.rst import states
from docutils.statemachine import StringList


def parse(lines: StringList, document: nodes.document) -> None:
    _Machine(states.state_classes, "Body").run(lines, document)


class _States(dict[str, Any]):
    def __init__(self, machine: Any, classes: Iterable[Any]) -> None:
        self._machine = machine
        self._classes = {kind.__name__: kind for kind in classes}

    def __missing__(self, name: str) -> Any:
        state = self[name] = self._classes[name](self._machine, self._machine.debug)
        state.nested_sm, state.nested_sm_cache = _NestedMachine, _IDLE
        # A machine prepares its states when it starts to run, and has a `memo` from then on.
        if getattr(self._machine, "memo", None):
            state.runtime_init()
        return state


class _Machine(states.RSTStateMachine):
    def add_states(self, state_classes: Iterable[Any]) -> None:
        self.states = _States(self, state_classes)


class _NestedMachine(states.NestedStateMachine):
    def add_states(self, state_classes: Iterable[Any]) -> None:
        self.states = _States(self, state_classes)


# docutils uses its nested machines again, and other parsers in the process should not get ours.
_IDLE: list[_NestedMachine] = []
