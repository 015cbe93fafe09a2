"""Seeded changes of one token in an Erlang module."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.erlang.otp import Otp

OPERATORS = [["<", "=<", ">", ">="], ["=:=", "=/="], ["==", "/="], ["+", "-", "*"], ["div", "rem"], ["++", "--"]]
OPERATORS += [["andalso", "orelse"], ["and", "or"], ["band", "bor"], ["bsl", "bsr"]]


@dataclass(frozen=True)
class Token:
    clause: int
    line: int
    column: int
    kind: str
    text: str


def replacements(token: Token, neighbours: list[Token]) -> list[str]:
    """An operator of the same family, the next number, or another name from the same clause."""
    if token.kind == "op":
        others = {operator for family in OPERATORS if token.text in family for operator in family}
    elif token.kind == "integer":
        others = {str(int(token.text) + 1)}
    elif token.text in ("true", "false"):
        others = {"true", "false"}
    else:
        others = {other.text for other in neighbours if other.kind == token.kind}
    return sorted(others - {token.text})


def draw_mutants(otp: Otp, unit: Path, copy: Path, chance: random.Random) -> Iterator[str]:
    """Writes each to `copy`, and describes it. Each compiles to other code than the module does."""
    lines = unit.read_text(encoding="utf-8").split("\n")
    clauses: dict[int, list[Token]] = defaultdict(list)
    for clause, line, column, kind, text in otp.ask("tokens", unit):
        # A token of a macro or of a header has the place of some other text.
        if int(line) <= len(lines) and lines[int(line) - 1].startswith(text, int(column) - 1):
            clauses[int(clause)].append(Token(int(clause), int(line), int(column), kind, text))
    tokens = [token for clause_tokens in clauses.values() for token in clause_tokens]
    chance.shuffle(tokens)
    for token in tokens:
        if not (others := replacements(token, clauses[token.clause])):
            continue
        new = chance.choice(others)
        old_line = lines[token.line - 1]
        new_line = old_line[: token.column - 1] + new + old_line[token.column - 1 + len(token.text) :]
        text = "\n".join([*lines[: token.line - 1], new_line, *lines[token.line :]])
        copy.write_text(text, encoding="utf-8")
        if otp.compare(unit, copy) == "different":
            yield f"{unit.name}:{token.line}:{token.column}: {token.text} to {new}"
