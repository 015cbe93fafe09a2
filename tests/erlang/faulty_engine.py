"""A refactoring engine for tests, which is right apart from the one fault that it is given.

    faulty_engine.py ZRULE RULE FAULT

It asks the rule whether a request is safe, so that all it does wrong is the fault.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

# The lines on which a rename leaves the old name.
OVERLOOKED = {"record-default": r"^-record\(", "dynamic-call": r"\{\w+, \w+\}\("}


class Engine:
    def __init__(self, zrule: str, rule: str, fault: str) -> None:
        self.command = [zrule, "run", rule, "--language", "erlang", "--sources", ".", "--format", "json"]
        self.fault = fault
        self.last_rename = ("", "")

    def ask_rule(self, request: dict[str, Any]) -> dict[str, Any]:
        inputs = request["inputs"]
        words = ["--op", request["op"], "--in", "node={file}:{line}:{column}".format(**inputs["node"])]
        words += ["--in", "new=" + json.dumps(inputs["new"])] if "new" in inputs else []
        result = subprocess.run(self.command + words, cwd=request["root"], capture_output=True, check=False)
        ruling: dict[str, Any] = json.loads(result.stdout)
        return ruling

    def answer(self, request: dict[str, Any]) -> dict[str, str]:
        ruling = self.ask_rule(request)
        refusal = ruling.get("refused", "")
        if refusal and not (self.fault == "duplicated-effect" and "effect" in refusal):
            return {"refused": refusal}
        node = request["inputs"]["node"]
        file = Path(request["root"]) / node["file"]
        if request["op"] == "EliminateVariable":
            eliminate(file, node["name"])
        else:
            self.rename(file, ruling["diff"], node["name"], request["inputs"]["new"])
        return {}

    def rename(self, file: Path, diff: str, old: str, new: str) -> None:
        before = file.read_text(encoding="utf-8").splitlines(keepends=True)
        subprocess.run(["git", "apply", "--allow-empty"], input=diff.encode(), cwd=file.parent, check=True)
        after = file.read_text(encoding="utf-8").splitlines(keepends=True)
        overlooked = OVERLOOKED.get(self.fault)
        # Its table of exports goes stale, which shows only when the function gets its name back.
        if self.fault == "there-and-back" and self.last_rename == (new, old):
            overlooked = r"^-export\("
        self.last_rename = (old, new)
        lines = [was if overlooked and re.search(overlooked, was) else now for was, now in zip(before, after)]
        if self.fault == "needless-quotes":
            lines = [re.sub(rf"^{new}\(", f"'{new}'(", line) for line in lines]
        file.write_text("".join(lines), encoding="utf-8")


def eliminate(file: Path, name: str) -> None:
    """For modules in which no two variables have one name, and each match has a line of its own."""
    text = file.read_text(encoding="utf-8")
    match = re.search(rf"^ *{name} = (.*),\n", text, re.MULTILINE)
    assert match is not None
    value = f"({match[1]})"
    rest = re.sub(rf"\b{name}\b", lambda _: value, text[match.end() :])
    file.write_text(text[: match.start()] + rest, encoding="utf-8")


def main() -> None:
    engine = Engine(*sys.argv[1:])
    for line in sys.stdin:
        print(json.dumps(engine.answer(json.loads(line))), flush=True)


if __name__ == "__main__":
    main()
