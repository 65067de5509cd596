"""Findings for programs: JSON, GitHub's workflow commands and SARIF."""

from collections.abc import Iterator
from urllib.parse import quote

from docpair import __version__
from docpair.check.findings import UNREADABLE, Finding, Report, Skipped
from docpair.report.places import Places
from docpair.text.messages import Msg

_SARIF_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
_SARIF_NAMES = {"line": "startLine", "column": "startColumn", "end_line": "endLine", "end_column": "endColumn"}


def as_json(report: Report, places: Places, source_version: str | None) -> dict[str, object]:
    def fix_of(finding: Finding) -> dict[str, object] | None:
        if finding.fix is None:
            return None
        edits = [
            {"path": places.path(path), **places.region(path, edit.span), "text": edit.text}
            for path, edit in finding.fix.all_edits(finding.path)
        ]
        return {"safe": finding.fix.safe, "edits": edits}

    findings = [
        {
            "rule": finding.rule,
            "severity": finding.severity,
            "path": places.path(finding.path),
            **_region(finding),
            "message": str(finding.message),
            "fix": fix_of(finding),
        }
        for finding in report.findings
    ]
    summary = {"files": report.files, "source": source_version, "unresolved": len(report.unresolved)}
    skipped = [{"path": path, "reason": str(reason)} for path, reason in report.skipped]
    return {"findings": findings, "skipped": skipped, "summary": summary | {"skipped": len(skipped)}}


def as_workflow_commands(report: Report, places: Places) -> Iterator[str]:
    """Errors come first, since a step shows only ten annotations of each level."""
    for finding in sorted(report.findings, key=lambda finding: finding.severity != "error"):
        place = {"file": places.path(finding.path), "line": finding.line, "endLine": finding.end_line}
        # GitHub takes columns only for an annotation on one line.
        if finding.line == finding.end_line:
            place |= {"col": finding.column, "endColumn": max(finding.end_column - 1, finding.column)}
        properties = ",".join(
            f"{name}={_escape(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for name, value in {"title": f"docpair ({finding.rule})", **place}.items()
        )
        level = "notice" if finding.severity == "note" else finding.severity
        yield f"::{level} {properties}::{_escape(str(finding.message))}\n"
    for skipped in report.skipped:
        yield f"::notice title=docpair::{_escape(_notice(skipped))}\n"


def _notice(skipped: Skipped) -> str:
    return str(Msg("已跳过 {path}：{reason}", "Skipped {path}: {reason}").format(**skipped._asdict()))


def _escape(text: str) -> str:
    return text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A")


def as_sarif(report: Report, places: Places) -> dict[str, object]:
    from docpair.rules.manual import read_manual

    findings = report.findings
    rules = [
        {"id": name, "shortDescription": _message(name if name == UNREADABLE else read_manual(name).summary)}
        for name in sorted({finding.rule for finding in findings})
    ]
    driver = {"name": "docpair", "version": __version__, "rules": rules}
    results = [_sarif_result(finding, places) for finding in findings]
    run: dict[str, object] = {"tool": {"driver": driver}, "columnKind": "unicodeCodePoints", "results": results}
    if report.skipped:
        notices = [{"level": "note", "message": _message(_notice(skipped))} for skipped in report.skipped]
        run["invocations"] = [{"executionSuccessful": True, "toolExecutionNotifications": notices}]
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _sarif_result(finding: Finding, places: Places) -> dict[str, object]:
    def artifact(path: str) -> dict[str, str]:
        return {"uri": quote(places.path(path), errors="surrogateescape")}

    location = {"artifactLocation": artifact(finding.path), "region": _sarif_region(_region(finding))}
    result: dict[str, object] = {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": _message(finding.message),
        "locations": [{"physicalLocation": location}],
    }
    if finding.fix:
        replacements: dict[str, list[object]] = {}
        for path, edit in finding.fix.all_edits(finding.path):
            replacement = {"deletedRegion": _sarif_region(places.region(path, edit.span))}
            replacements.setdefault(path, []).append({**replacement, "insertedContent": {"text": edit.text}})
        changes = [{"artifactLocation": artifact(path), "replacements": each} for path, each in replacements.items()]
        result["fixes"] = [{"artifactChanges": changes, "properties": {"safe": finding.fix.safe}}]
    return result


def _message(text: object) -> dict[str, str]:
    """In SARIF, square brackets start a link and braces a placeholder."""
    escaped = str(text).replace("[", "\\[").replace("]", "\\]")
    return {"text": escaped.replace("{", "{{").replace("}", "}}")}


def _region(finding: Finding) -> dict[str, int]:
    return dict(zip(_SARIF_NAMES, finding[1:5], strict=True))


def _sarif_region(region: dict[str, int]) -> dict[str, int]:
    return {_SARIF_NAMES[name]: value for name, value in region.items()}
