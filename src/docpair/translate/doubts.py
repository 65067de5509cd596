"""Which of a model's translations a person should read first. The guard cannot tell what a sentence means."""

import re
from collections.abc import Iterator

from docpair.check import Checker
from docpair.text.messages import Msg
from docpair.text.width import width
from docpair.translate.guard import additions
from docpair.translate.landing import Corrections, Filled, Landed
from docpair.translate.work import Remark

# Chinese takes about three quarters of the columns of its English.
_SHORT_SHARE, _LONG_ENOUGH = 0.4, 80
_NEGATION = re.compile(r"\b(?:not(?! only)|never|cannot|without|neither)\b|n't\b")
_CHINESE_NEGATION = re.compile("[不无未没非勿否禁]|避免")
_DEPARTS = Msg("模型认为英文有误，没有照译：{reason}", "departs from English that the model holds wrong: {reason}")


def doubts(landed: Landed, checker: Checker, corrections: Corrections) -> list[Remark]:
    remarks = [Remark(one.place.page.path, one.line, doubt) for one in landed.filled for doubt in _doubts(one)]
    for one in (one for one in landed.filled if one.key in corrections):
        remarks.append(Remark(one.place.page.path, one.line, _DEPARTS.format(reason=corrections[one.key].reason)))
    lines = {(one.place.page.path, one.line) for one in landed.filled}
    for finding in checker.on(landed.tree).check(sorted({path for path, _ in lines})).findings:
        if (finding.path, finding.line) in lines and finding.severity != "note" and finding.rule != "untranslated":
            message = Msg(f"{finding.message.zh}（{finding.rule}）", f"{finding.message.en} ({finding.rule})")
            remarks.append(Remark(finding.path, finding.line, message))
    return sorted(remarks)


def _doubts(filled: Filled) -> Iterator[Msg]:
    mark, text = filled.place.mark, filled.text
    if not mark.english:
        yield Msg("没有英文，是根据源码写的", "written from the code, with no English to go by")
        return
    if mark.chinese and text == mark.chinese:
        yield Msg("英文已改写，而中文没有变", "the English changed and the Chinese did not")
    elif mark.chinese:
        yield Msg(f"改写了原有的中文：{mark.chinese}", f"replaces this Chinese: {mark.chinese}")
    if added := additions(text, mark.english, mark.chinese):
        yield Msg(f"英文中没有 {'、'.join(added)}", f"the English does not have {', '.join(added)}")
    if len(mark.english) > _LONG_ENOUGH and width(text) < _SHORT_SHARE * len(mark.english):
        yield Msg("比英文短得多", "much shorter than its English")
    if _NEGATION.search(mark.english) and not _CHINESE_NEGATION.search(text):
        yield Msg("英文中有否定，译文中似乎没有", "the English has a negation, and this seems to have none")
