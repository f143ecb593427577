"""What the literals of an implication graph mean on a 9x9 grid."""

import re

LITERAL = r"r\d+c\d+[=≠]\w+"


def candidate(literal):
    return tuple(map(int, re.findall(r"\d+", literal)))


def opposite(literal):
    return literal.translate(str.maketrans("=≠", "≠="))


def constraints(row, column, value):
    """The four that a candidate of a 9x9 grid meets."""
    box = (row - 1) // 3 * 3 + (column + 2) // 3
    return {f"r{row}c{column}", f"{value} in row {row}",
            f"{value} in column {column}", f"{value} in box {box}"}


def rules_out(literal, option):
    if "≠" in literal:
        return candidate(literal) == option
    shared = constraints(*candidate(literal)) & constraints(*option)
    return 0 < len(shared) < 4


def other_options(literal, why):
    """Those of the constraint that a row of the graph names, if any."""
    house = re.search(r"(row|column|box) \d", why)
    if house:
        value = re.search(r"for (\d)|=(\d)", why + literal)
        constraint = f"{value[1] or value[2]} in {house[0]}"
    elif "value" in why:
        constraint = re.search(r"r\dc\d", why + literal)[0]
    else:
        return None
    digits = range(1, 10)
    options = ((r, c, v) for r in digits for c in digits for v in digits)
    return [option for option in options if constraint in constraints(*option)
            and option != candidate(literal)]
