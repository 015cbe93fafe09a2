"""Holds zrule's snapshots of modules of OTP's stdlib to OTP's own analyses, both ways."""

import argparse
import bisect
import re
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from bench.erlang.otp import Otp, find_stdlib, start_otp
from bench.erlang.snapshot import Snapshot, take_snapshot

# The name of a function and its arity; then the module, name and arity of one that it calls.
Edge = tuple[str, ...]

# A parse transform replaces this call before xref sees it.
TRANSFORMED = ("ets", "fun2ms", "1")


class CrossCheck:
    def __init__(self, snapshot: Snapshot, otp: Otp, counts: Counter[str]) -> None:
        self.snapshot = snapshot
        self.otp = otp
        self.counts = counts
        self.lines = snapshot.texts[0].split(b"\n")
        self.line_starts = [0] + [match.end() for match in re.finditer(b"\n", snapshot.texts[0])]

    def names(self) -> Iterator[str]:
        """The text at each range is the name."""
        for node, place in self.snapshot.name_range.items():
            self.counts["names"] += 1
            text = self.snapshot.texts[place.file][place.begin : place.end].decode()
            if self.snapshot.name[node] not in (text, text.strip("'")):
                yield f"`{self.snapshot.name[node]}` is placed at `{text}`"

    def position(self, node: str) -> tuple[int, int]:
        begin = self.snapshot.name_range[node].begin
        line = bisect.bisect_right(self.line_starts, begin)
        return line, 1 + len(self.snapshot.texts[0][self.line_starts[line - 1] : begin].decode())

    def is_in_function(self, node: str) -> bool:
        """Rather than in a macro's body, which stands before the function, and which OTP does not place."""
        heading, places = self.snapshot.heading(node), self.snapshot.name_range
        if heading not in places or node not in places:
            return False
        return places[heading].file == places[node].file == 0 and places[heading] < places[node]

    def is_further_binding(self, node: str) -> bool:
        """OTP calls each binding site of a variable bound: those in one pattern, and those in sibling branches."""
        snapshot = self.snapshot
        declaration, scope = snapshot.declaration[node], snapshot.scope[node]
        later = [other for other in snapshot.occurrences[declaration] if snapshot.step[other] > snapshot.step[node]]
        home = snapshot.scope[declaration]
        return scope == home or any(scope not in snapshot.around(snapshot.scope[other]) for other in later)

    def variables(self) -> Iterator[str]:
        """erl_syntax_lib finds the same occurrences, and the same ones bind."""
        theirs: dict[tuple[int, int], bool] = {}
        for line, column, name, binds in self.otp.ask("variables", self.snapshot.paths[0]):
            text = self.lines[int(line) - 1].decode() if int(line) <= len(self.lines) else ""
            if re.compile(rf"(?<![\w?]){name}\b").match(text, int(column) - 1):
                theirs[int(line), int(column)] = theirs.get((int(line), int(column)), False) or binds == "true"
        ours: dict[tuple[int, int], list[str]] = {}
        for node in filter(self.is_in_function, self.snapshot.nodes("variable", "use")):
            ours.setdefault(self.position(node), []).append(node)
        self.counts["variable occurrences"] += len(ours)
        for position in sorted(theirs.keys() ^ ours.keys()):
            yield f"only {'OTP' if position in theirs else 'zrule'} has a variable at {position}"
        for position in sorted(theirs.keys() & ours.keys()):
            declares = any(self.snapshot.kind[node] == "variable" for node in ours[position])
            if theirs[position] != declares and (declares or not any(map(self.is_further_binding, ours[position]))):
                yield f"only {'zrule' if declares else 'OTP'} has a binding at {position}"

    def resolution(self, scratch: Path) -> Iterator[str]:
        """With a name of its own for each variable, the module compiles to the same code."""
        snapshot = self.snapshot
        names = {}
        for variable in snapshot.nodes("variable"):
            nodes = snapshot.occurrences[variable]
            if all(self.is_in_function(node) and node not in snapshot.fixed for node in nodes):
                self.counts["variables named apart"] += 1
                # The compiler orders variables by name, and the padding keeps that order.
                name = snapshot.name[variable]
                names.update(dict.fromkeys(nodes, f"{name:0<60}{len(name):03}{variable}"))
        copy = scratch / snapshot.paths[0].name
        copy.write_bytes(snapshot.renamed(names))
        if (verdict := self.otp.compare(snapshot.paths[0], copy)) != "same":
            yield f"with its variables named apart, the code is {verdict}"

    def is_applied(self, node: str) -> bool:
        """Rather than passed as an atom. xref knows fewer of the functions that take one."""
        place = self.snapshot.name_range.get(node)
        return place is None or self.snapshot.texts[place.file][place.end : place.end + 200].lstrip()[:1] in b"(/"

    def calls(self) -> Iterator[str]:
        """xref has the same call graph, apart from the module `erlang`, where it counts operators too."""
        snapshot = self.snapshot
        ours: set[Edge] = set()
        applied: set[Edge] = set()
        in_records: set[Edge] = set()
        for node in snapshot.nodes("call", "reference"):
            home = snapshot.scope[snapshot.declaration[node]] if node in snapshot.declaration else ""
            module = snapshot.label.get(snapshot.qualifier.get(node, home), "erlang")
            callee = (module, snapshot.name[node], str(snapshot.arity[node]))
            if (heading := snapshot.heading(node)) is None:
                in_records.add(callee)
            elif module != "erlang" and callee != TRANSFORMED:
                edge = (snapshot.name[heading], str(snapshot.arity[heading]), *callee)
                ours.add(edge)
                applied.update([edge] if self.is_applied(node) else [])
        theirs = {
            tuple(row)
            for row in self.otp.ask("calls", snapshot.paths[0])
            if row[2] not in ("erlang", "$M_EXPR") and row[3] != "$F_EXPR" and row[4] != "-1"
        }
        self.counts["call edges"] += len(theirs)
        yield from (f"only zrule has the call {edge}" for edge in sorted(applied - theirs))
        yield from (f"only xref has the call {edge}" for edge in sorted(theirs - ours) if edge[2:] not in in_records)


def crosscheck(zrule: Path, units: list[Path], includes: list[Path], scratch: Path) -> int:
    """Prints each disagreement and what was compared, and gives the number of disagreements."""
    counts: Counter[str] = Counter()
    disagreements = 0
    with start_otp(scratch, includes) as otp:
        for unit in units:
            take_snapshot(zrule, unit, includes, scratch / "module.json")
            check = CrossCheck(Snapshot(scratch / "module.json"), otp, counts)
            for message in [*check.names(), *check.variables(), *check.resolution(scratch), *check.calls()]:
                disagreements += 1
                print(f"{unit.name}: {message}", flush=True)
    print(f"{len(units)} modules:", ", ".join(f"{count:,} {what}" for what, count in counts.items()))
    return disagreements


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 -m bench.erlang.crosscheck", description=__doc__)
    parser.add_argument("zrule", type=Path, help="the binary")
    parser.add_argument("modules", nargs="+", metavar="MODULE", help="a module of stdlib")
    arguments = parser.parse_args()
    stdlib = find_stdlib()
    units = [stdlib.folder / f"{name}.erl" for name in arguments.modules]
    with tempfile.TemporaryDirectory(prefix="zrule-bench-") as scratch:
        return 1 if crosscheck(arguments.zrule, units, stdlib.includes, Path(scratch)) else 0


if __name__ == "__main__":
    sys.exit(main())
