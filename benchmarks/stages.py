"""Run a docpair command on one core, and print the share of its processor time that each stage takes.

python benchmarks/stages.py check docs/api/paddle --no-cache --source SITE_PACKAGES

Run it in a checkout. It samples the stack, leaves out the interpreter's own start, and needs Linux.
"""

import os
import signal
import sys
import time
from collections import Counter
from contextlib import redirect_stdout
from types import FrameType

# Each of these takes all that it calls.
WHOLE = {
    "importing modules": ("<frozen importlib",),
    "compiling patterns": ("/re/_compiler", "/sre_compile"),
    "indexing the tree": ("/pages/facts", "/pages/index.py:__init__", "/pages/tree.py:facts"),
    "proving fixes": ("/check/proof", "/check/docstring_proof"),
    "loading and validating cached findings": ("/check/results.py:get",),
}
# Otherwise the innermost call that is listed here decides.
OWN = {
    "checking Python syntax": ("/source/split.py:syntax_error",),
    "reading the framework": ("/docpair/source/",),
    "reading docstrings": ("/docpair/docstrings/",),
    "scanning pages": ("/docpair/rst/", "/docpair/pages/"),
    "pairing and the rules of meaning": ("/docpair/pairing/", "/rules/meaning/"),
    "the other rules": ("/docpair/rules/", "/check/runner"),
    "printing": ("/docpair/report/", "/cli/check.py:_print_report"),
    "docutils": ("/docutils/",),
    "Pygments": ("/pygments/",),
}
_SECONDS = 0.001


def stage_of(calls: tuple[str, ...]) -> str:
    for stage, signs in WHOLE.items():
        if any(sign in call for call in calls for sign in signs):
            return stage
    found = (stage for call in calls for stage, signs in OWN.items() if any(sign in call for sign in signs))
    return next(found, "the rest")


class Sampler:
    def __init__(self) -> None:
        self.seconds: Counter[tuple[str, ...]] = Counter()
        self._since = time.process_time()

    def take(self, _: int, frame: FrameType | None) -> None:
        spent, calls = time.process_time() - self._since, []
        while frame:
            calls.append(f"{frame.f_code.co_filename}:{frame.f_code.co_name}")
            frame = frame.f_back
        self.seconds[tuple(calls)] += spent
        self._since = time.process_time()
        signal.setitimer(signal.ITIMER_REAL, _SECONDS)


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    sampler = Sampler()
    signal.signal(signal.SIGALRM, sampler.take)
    signal.setitimer(signal.ITIMER_REAL, _SECONDS)
    from docpair import cli

    with open(os.devnull, "w", encoding="utf-8") as nowhere, redirect_stdout(nowhere):
        cli.main(sys.argv[1:])
    signal.signal(signal.SIGALRM, signal.SIG_IGN)
    stages: Counter[str] = Counter()
    for calls, seconds in sampler.seconds.items():
        stages[stage_of(calls)] += seconds
    for stage, seconds in stages.most_common():
        print(f"{seconds / stages.total():4.0%}  {seconds:.3f} s  {stage}")


if __name__ == "__main__":
    main()
