"""Have a model answer the work list, and send back what the guard refuses."""

import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from docpair.llm.client import BadAnswer, Message, Schema, object_schema
from docpair.llm.model import MAX_ROUNDS, Job, Model
from docpair.pages.tree import Tree
from docpair.settings import Settings
from docpair.text.messages import Msg
from docpair.translate.briefing import Briefing
from docpair.translate.landing import Corrections, fill_places
from docpair.translate.work import Correction, Key, Task, Work

# With its context, a request of this size takes about 6,000 tokens.
_MOST_PASSAGES, _MOST_ENGLISH = 20, 4000
_LONGEST_REASON = 300
# A passage with more wrong names than this is for a person to write.
_MOST_CORRECTIONS = 3

_UNANSWERED = Msg("应答中没有这一段的译文", "the answer has no text for this passage")
_SHARED = Msg("其他 API 也有这一段，须照原文翻译", "other APIs have this passage too: translate it with no correction")
_CANNOT_TELL = Msg("没有英文，模型也无法从源码得知", "there is no English, and the model cannot tell from the code")


class Asked(NamedTuple):
    """`refused` has the last reason for each passage that got no answer, and `failures` why requests failed.

    `corrections` has the answers that depart from their English.
    """

    answers: dict[Key, str]
    corrections: dict[Key, Correction]
    refused: dict[Key, Msg]
    failures: list[Msg]


def ask(model: Model, tree: Tree, settings: Settings, work: Work, briefing: Briefing) -> Asked:
    asker = _Asker(model, tree, settings, briefing)
    new = asker.recall(list(work.tasks.values()))
    jobs = [
        Job(f"docs/{tasks[0].places[0].page.path}", len(tasks), briefing.messages(tasks), tasks)
        for tasks in _batches(new)
    ]
    failures = model.run(jobs, lambda job: asker.converse(job.about, job.messages), len(work.tasks) - len(new))
    answers = {key: asker.answers[key] for key in work.tasks if key in asker.answers}
    return Asked(answers, asker.corrections, asker.refused, failures)


def _batches(tasks: Iterable[Task]) -> Iterator[list[Task]]:
    """Keep a page's passages together, so that they share a docstring and are worded alike."""
    for _, of_page in groupby(tasks, key=lambda task: task.places[0].page.path):
        batch: list[Task] = []
        for task in of_page:
            if len(batch) == _MOST_PASSAGES or sum(len(one.key.english) for one in batch) > _MOST_ENGLISH:
                yield batch
                batch = []
            batch.append(task)
        yield batch


def _schema(tasks: dict[str, Task]) -> Schema:
    texts: dict[str, Schema] = {
        number: {"type": "string" if task.mark.english else ["string", "null"]} for number, task in tasks.items()
    }
    correction = object_schema({field: {"type": "string"} for field in ("id", *Correction._fields)})
    return object_schema({**texts, "corrections": {"type": "array", "items": correction}})


def _corrections(answer: dict[str, object]) -> dict[str, Correction]:
    listed = answer.get("corrections")
    reported = [one for one in listed if isinstance(one, dict)] if isinstance(listed, list) else []
    found: dict[str, list[Correction]] = {}
    for one in reported:
        found.setdefault(str(one.get("id")), []).append(Correction(_line(one.get("wrong")), _line(one.get("reason"))))
    return {number: _joined(some[:_MOST_CORRECTIONS]) for number, some in found.items()}


def _joined(corrections: list[Correction]) -> Correction:
    names, reasons = zip(*corrections, strict=True)
    return Correction("\n".join(names), " ".join(dict.fromkeys(reasons)))


def _line(value: object) -> str:
    return " ".join(str(value or "").split())[:_LONGEST_REASON]


class _Asker:
    def __init__(self, model: Model, tree: Tree, settings: Settings, briefing: Briefing) -> None:
        self._model, self._tree, self._settings, self._briefing = model, tree, settings, briefing
        self.answers: dict[Key, str] = {}
        self.corrections: dict[Key, Correction] = {}
        self.refused: dict[Key, Msg] = {}

    def recall(self, tasks: Sequence[Task]) -> list[Task]:
        """Take the answers in the cache that today's guard lets through, and return the other tasks.

        Answers are kept one by one: a later run has other batches, and other pairs to show.
        """
        kept = {task.key: self._model.recall([task.key, task.api]) or self._model.recall([task.key]) for task in tasks}
        corrections = {key: Correction(*one["correction"]) for key, one in kept.items() if one and one["correction"]}
        texts = {key: one["chinese"] for key, one in kept.items() if one and one["chinese"]}
        faults = self._faults(tasks, texts, corrections)
        sound = {key: one for key, one in kept.items() if one and key not in faults}
        for key, one in sound.items():
            self._take(key, one["chinese"], corrections.get(key))
        return [task for task in tasks if task.key not in sound]

    async def converse(self, tasks: Sequence[Task], messages: list[Message], rounds: int = MAX_ROUNDS) -> None:
        waiting = {str(number): task for number, task in enumerate(tasks, 1)}
        for left in reversed(range(rounds)):
            try:
                answer = await self._model.client.ask(messages, _schema(waiting))
            except BadAnswer as error:
                self.refused.update({task.key: error.message for task in waiting.values()})
                rest = list(waiting.values())
                if left and len(rest) > 1:
                    # Half as much may fit the model's output.
                    for half in (rest[: len(rest) // 2], rest[len(rest) // 2 :]):
                        await self.converse(half, self._briefing.messages(half), left)
                    return
                messages = error.retry(messages)
                continue
            reasons = self._judge(waiting, answer)
            waiting = {number: waiting[number] for number in reasons}
            if not waiting:
                return
            again = {"refused": reasons, "request": "Answer again for these ids only, in the same form."}
            said = (json.dumps(value, ensure_ascii=False) for value in (answer, again))
            messages = [*messages, *map(Message, ("assistant", "user"), said)]

    def _judge(self, waiting: dict[str, Task], answer: dict[str, object]) -> dict[str, str]:
        """Take the answers that pass, and return the reason for each of the others."""
        texts = {task.key: text for number, task in waiting.items() if isinstance(text := answer.get(number), str)}
        corrections = {waiting[number].key: one for number, one in _corrections(answer).items() if number in waiting}
        faults = self._faults(waiting.values(), texts, corrections)
        reasons = {}
        for number, task in waiting.items():
            cannot_tell = not task.mark.english and answer.get(number, "") is None
            correction = corrections.get(task.key)
            if correction and task.api is None:
                faults[task.key] = _SHARED
            if cannot_tell or (task.key in texts and task.key not in faults):
                # A correction is true of one API, and another may come with the same English.
                question = [task.key, task.api] if correction else [task.key]
                self._model.keep(question, {"chinese": texts.get(task.key), "correction": correction})
                self._take(task.key, texts.get(task.key), correction)
            else:
                self.refused[task.key] = faults.get(task.key) or self.refused.get(task.key, _UNANSWERED)
                reasons[number] = self.refused[task.key].en
        return reasons

    def _faults(self, tasks: Iterable[Task], texts: dict[Key, str], corrections: Corrections) -> dict[Key, Msg]:
        tried = [(task.key, task.places[0], texts[task.key]) for task in tasks if task.key in texts]
        return {one.key: one.reason for one in fill_places(self._tree, self._settings, tried, corrections).refused}

    def _take(self, key: Key, chinese: str | None, correction: Correction | None) -> None:
        if chinese is None:
            self.refused[key] = _CANNOT_TELL
            return
        self.answers[key] = chinese
        self.refused.pop(key, None)
        if correction:
            self.corrections[key] = correction
