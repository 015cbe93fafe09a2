"""A snapshot of Erlang code, with the places of its names and the declarations that they refer to."""

import json
import re
import subprocess
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.measure import RunFailed

RANGE = re.compile(r"(?:(\d+):)?(-?\d+)\+(\d+)")
REFERRING = ("use", "call", "heading", "reference", "listing")


@dataclass(frozen=True, order=True)
class Range:
    file: int
    begin: int
    end: int


def snapshot_command(zrule: Path, sources: Path, includes: list[Path], out: Path) -> list[str]:
    command = [str(zrule), "snapshot", "erlang", str(sources), "--out", str(out)]
    return command + [word for folder in includes for word in ("-I", str(folder))]


def take_snapshot(zrule: Path, sources: Path, includes: list[Path], out: Path) -> None:
    command = snapshot_command(zrule, sources, includes, out)
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RunFailed(f"no snapshot of {sources}:\n{result.stderr[-500:]}")


def name_ranges(text: str) -> Iterator[tuple[str, Range]]:
    last = Range(0, 0, 0)
    for number, entry in enumerate(text.split(";")):
        for file, offset, length in RANGE.findall(entry):
            begin = last.begin + int(offset)
            last = Range(int(file) if file else last.file, begin, begin + int(length))
        if "/" in entry or "=" in entry:
            yield f"n{number}", last


class Snapshot:
    """Of one module, which is the first file."""

    def __init__(self, path: Path) -> None:
        document = json.loads(path.read_bytes())
        state, source = document["state"], document["source"]
        self.kind: dict[str, str] = state["kind"]
        self.name: dict[str, str] = state["name"]
        self.arity: dict[str, int] = state["arity"]
        self.scope: dict[str, str] = state["scope"]
        self.step: dict[str, int] = state["step"]
        self.qualifier: dict[str, str] = state["qualifier"]
        self.outer: dict[str, str] = state["outer"]
        self.opener: dict[str, str] = state["opener"]
        self.fixed: set[str] = set(state["fixed"])
        self.label: dict[str, str] = source["labels"]
        self.paths = [path.parent / file["path"] for file in source["files"]]
        self.texts = [file.read_bytes() for file in self.paths]
        self.name_range = dict(name_ranges(source["ranges"]))
        self.declaration = self._resolve()
        self.occurrences: dict[str, list[str]] = defaultdict(list)
        for node, declaration in self.declaration.items():
            self.occurrences[declaration].append(node)

    def _resolve(self) -> dict[str, str]:
        """`Binds` of specs/program.zr, with each declaration as its own."""
        found = {node: node for node in self.nodes("variable", "function")}
        declared = {(self.scope[node], self.name[node], self.arity.get(node)): node for node in found}
        for node in self.nodes(*REFERRING):
            for scope in self.around(self.qualifier.get(node, self.scope[node])):
                candidate = declared.get((scope, self.name[node], self.arity.get(node)))
                if candidate is not None and self.step[candidate] < self.step[node]:
                    found[node] = candidate
                    break
        return found

    def nodes(self, *kinds: str) -> list[str]:
        return [node for node, kind in self.kind.items() if kind in kinds]

    def is_in_module(self, node: str) -> bool:
        """Whether a rename of the node leaves the headers as they are."""
        return node not in self.name_range or self.name_range[node].file == 0

    def around(self, scope: str) -> list[str]:
        """The scope and those around it, outwards."""
        return [scope, *self.around(self.outer[scope])] if scope in self.outer else [scope]

    def heading(self, node: str) -> str | None:
        """Of the function clause that holds the node."""
        scopes = self.around(self.scope[node])
        return self.opener.get(scopes[-2]) if len(scopes) > 1 else None

    def renamed(self, names: dict[str, str]) -> bytes:
        """The module's text, with a new name for each of these nodes."""
        text = bytearray(self.texts[0])
        edits = {self.name_range[node]: name for node, name in names.items() if node in self.name_range}
        for place in sorted((place for place in edits if place.file == 0), reverse=True):
            text[place.begin : place.end] = edits[place].encode()
        return bytes(text)
