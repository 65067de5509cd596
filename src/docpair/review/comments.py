"""Put findings on lines of the diff, group the repeats, and keep to the cap."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from docpair.cache import digest
from docpair.check import Finding
from docpair.report.places import Places
from docpair.review.change import Change
from docpair.review.hunks import Hunks
from docpair.review.model import Comment, Remark
from docpair.review.suggestions import Suggested, line_keys
from docpair.text.messages import Msg

# How often a page gets a comment for the same rules, before one of them lists the other lines.
MAX_REPEATS = 8
_MAX_LISTED_LINES = 20
_MAX_MESSAGES = 4

_NOTHING = Msg("", "")
_BY_HAND = Msg("（需手动修改）", " (not in the suggestion)")
_TO_CONFIRM = Msg("（请确认后再采纳）", " (please check before accepting)")
_AFTER_OTHERS = Msg("采纳其他建议之后：", "Once the other suggestions are accepted: ")


@dataclass(eq=False)
class Spot:
    """A place for a comment. `follow_ups` show only after other fixes; `repeats` are the spots it speaks for."""

    path: str
    first: int
    last: int
    findings: list[Finding] = field(default_factory=list)
    new: list[str] | None = None
    causes: tuple[Finding, ...] = ()
    follow_ups: list[Finding] = field(default_factory=list)
    repeats: "list[Spot]" = field(default_factory=list)

    @property
    def points(self) -> list[Finding]:
        return self.findings + self.follow_ups


def find_spots(findings: Sequence[Finding], suggested: Suggested, hunks: Mapping[str, Hunks]) -> list[Spot]:
    """Give each finding the suggestions that fix it, or else its first line that the diff shows."""
    spots: dict[tuple[str, int], Spot] = {}
    fixing = defaultdict(list)
    for path, pieces in suggested.pieces.items():
        for piece in pieces:
            spot = Spot(path, piece.first, piece.last, new=piece.lines, causes=piece.causes)
            spots.update(((path, line), spot) for line in range(piece.first, piece.last + 1))
            for key in {key for cause in piece.causes for key in line_keys(cause)}:
                fixing[key].append(spot)
    for finding in findings:
        homes = fixing.get((finding.path, finding.line, finding.rule), [])
        shown = hunks[finding.path].hunk_of if finding.path in hunks else {}
        line = next((line for line in range(finding.line, finding.end_line + 1) if line in shown), None)
        if not homes and line:
            homes = [spots.setdefault((finding.path, line), Spot(finding.path, line, line))]
        for spot in homes:
            spot.findings.append(finding)
    for spot in set(spots.values()):
        rules = {finding.rule for finding in spot.findings}
        spot.follow_ups = [cause for cause in spot.causes if cause.rule not in rules]
    return sorted(set(spots.values()), key=lambda spot: (spot.path, spot.first))


def choose_comments(
    spots: list[Spot], suggested: Suggested, change: Change, posted: Collection[str]
) -> tuple[list[Comment], list[Comment], set[Finding]]:
    """Return the new comments, those that were `posted`, and the findings that have a comment of their own."""
    places = Places(change.after)
    keys = _keys([finding for spot in spots for finding in spot.points], places)
    known = {spot for spot in spots if all(keys[finding] in posted for finding in spot.findings or spot.follow_ups)}

    # Earlier comments count towards the cap. Then come errors, and every kind once before any comes twice.
    turns: Counter[frozenset[str]] = Counter()
    ranked = []
    for unit in _without_repeats(_units(spots), known):
        findings = [finding for spot in unit for finding in spot.findings]
        turns[rules := frozenset(finding.rule for finding in findings)] += 1
        is_error = any(finding.severity == "error" for finding in findings)
        ranked.append(((not known.issuperset(unit), not findings, not is_error, turns[rules]), unit))
    chosen: set[Spot] = set()
    for _, unit in sorted(ranked, key=lambda pair: pair[0]):
        if len(chosen) + len(unit) <= change.settings.review.max_comments:
            chosen.update(unit)

    left = {key for finding in suggested.left for key in line_keys(finding)}
    partners = {spot: unit for _, unit in ranked for spot in unit}
    comments = {
        spot: Comment(
            change.prefix + spot.path,
            spot.first,
            spot.last,
            [*_remarks(spot, left), *_relations(spot, partners[spot], change.prefix)],
            places.lines(spot.path).texts[spot.first - 1 : spot.last],
            spot.new,
            sorted({keys[finding] for part in (spot, *spot.repeats) for finding in part.points}),
        )
        for spot in spots
        if spot in chosen
    }
    new = [comment for spot, comment in comments.items() if spot not in known]
    old = [comment for spot, comment in comments.items() if spot in known]
    return new, old, {finding for spot in chosen for finding in spot.findings}


def _keys(findings: list[Finding], places: Places) -> dict[Finding, str]:
    """Name findings by their rule and the first letters of their line, which outlast a move and most fixes."""
    lines: dict[str, dict[int, int]] = defaultdict(dict)
    keys = {}
    for finding in sorted(findings, key=lambda finding: finding.line):
        stem = re.sub(r"[\W_]", "", places.lines(finding.path).texts[finding.line - 1])[:12]
        name = f"{finding.path!a} {finding.rule} {stem}"
        occurrence = lines[name].setdefault(finding.line, len(lines[name]))
        keys[finding] = digest(f"{name} {occurrence}".encode())[:10]
    return keys


def _units(spots: list[Spot]) -> list[list[Spot]]:
    """Group the suggestions that are parts of one fix: all of them are made, or none."""
    unit_of: dict[Spot, list[Spot]] = {spot: [spot] for spot in spots}
    first_with: dict[Finding, Spot] = {}
    for spot in spots:
        for cause in spot.causes:
            unit, own = unit_of[first_with.setdefault(cause, spot)], unit_of[spot]
            if unit is not own:
                unit += own
                unit_of.update(dict.fromkeys(own, unit))
    return [unit for spot, unit in unit_of.items() if unit[0] is spot]


def _without_repeats(units: list[list[Spot]], known: set[Spot]) -> Iterator[list[Spot]]:
    """A remark is made once a page. A suggestion is worth repeating, since each saves its author an edit."""
    alike: dict[object, list[Spot]] = defaultdict(list)
    said: dict[object, Spot] = {}
    for unit in units:
        spot = unit[0]
        kind = (spot.path, spot in known, spot.new is None, frozenset(finding.rule for finding in spot.points))
        wording = (kind, frozenset(finding.message for finding in spot.points))
        if len(unit) > 1:
            yield unit
        elif spot.new is None and wording in said:
            said[wording].repeats.append(spot)
        elif len(alike[kind]) == MAX_REPEATS:
            alike[kind][-1].repeats.append(spot)
        else:
            alike[kind].append(spot)
            said[wording] = spot
            yield unit


def _remarks(spot: Spot, left: set[tuple[str, int, str]]) -> list[Remark]:
    fixed = {key for cause in spot.causes for key in line_keys(cause)}
    unsafe = {cause.rule for cause in spot.causes if cause.fix and not cause.fix.safe}
    messages: dict[tuple[str, Msg], dict[Msg, None]] = defaultdict(dict)
    for finding in spot.points:
        key = (finding.path, finding.line, finding.rule)
        by_hand = spot.new is not None and key in left and not (finding.fix and key in fixed)
        ending = _BY_HAND if by_hand else _TO_CONFIRM if finding.rule in unsafe else _NOTHING
        messages[finding.rule, ending][finding.message] = None
    start = _NOTHING if spot.findings else _AFTER_OTHERS
    remarks = []
    for (rule, ending), said in messages.items():
        # What a suggestion does can be seen in it. Anything else has to be spelt out.
        most = len(said) if spot.new is None or ending is _BY_HAND else _MAX_MESSAGES
        shown = [*list(said)[:most], *[Msg("…", "…")] * (len(said) > most)]
        zh, en = "；".join(message.zh for message in shown), "; ".join(message.en for message in shown)
        remarks.append(Remark(Msg(start.zh + zh + ending.zh, start.en + en + ending.en), rule))
    return remarks


def _relations(spot: Spot, unit: list[Spot], prefix: str) -> Iterator[Remark]:
    if others := [f"{prefix}{other.path}:{other.last}" for other in unit if other is not spot][:_MAX_LISTED_LINES]:
        yield Remark(Msg(f"请与 {'、'.join(others)} 的建议一并采纳。", f"Please accept this with {', '.join(others)}."))
    if lines := [str(line) for line in sorted({point.line for other in spot.repeats for point in other.points})]:
        lines[_MAX_LISTED_LINES:] = ["…"] * (len(lines) > _MAX_LISTED_LINES)
        yield Remark(
            Msg(f"第 {'、'.join(lines)} 行也有同类问题，请一并修改。", f"The same goes for line {', '.join(lines)}.")
        )
