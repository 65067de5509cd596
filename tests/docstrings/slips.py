"""The slips that people make in a docstring, made at random."""

import re


def slipped(literal, generator):
    """Return a docstring's literal with one slip in it."""
    rows = literal.split("\n")
    examples = next((number for number, row in enumerate(rows) if row.strip() == "Examples:"), len(rows))
    number = generator.randrange(1, max(min(examples + 4, len(rows) - 1), 2))
    row, kind = rows[number], generator.randrange(6)
    if not row.strip():
        del rows[number]
    elif kind == 0:
        rows[number] = " " * generator.choice([1, 2, 4]) + row
    elif kind == 1:
        rows[number] = re.sub(rf"^ {{1,{generator.choice([1, 2, 4])}}}", "", row)
    elif kind == 2 and (marks := list(re.finditer(r"[`:*]", row))):
        mark = generator.choice(marks)
        rows[number] = row[: mark.start()] + row[mark.end() :]
    elif kind == 3 and (spaces := list(re.finditer(r"(?<=\S) (?=\S)", row))):
        space = generator.choice(spaces)
        sign = generator.choice([" *", " **", " `", "_ ", " |", "", "： "])
        rows[number] = row[: space.start()] + sign + row[space.end() :]
    elif kind == 4:
        rows[0] = rows[0].removeprefix("r")
    else:
        rows.insert(number, "")
    return "\n".join(rows)
