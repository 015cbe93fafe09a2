"""`zrule check` on large documents, beside fuzz and CZT."""

import re
from pathlib import Path

from bench.measure import ROOT, Cost, RunFailed, Setting, Target, compare, find_peer, measure

SMALL = 10_000
LARGE = 100_000


def generate(path: Path, lines: int, for_czt: bool) -> None:
    """Writes rename.tex with its schemas repeated under new names, until it has that many lines."""
    source = (ROOT / "specs" / "rename.tex").read_text()
    names = re.findall(r"\\begin\{schema\}\{(\w+)\}", source) + re.findall(r"(\w+) \\defs", source)
    schema_name = re.compile(rf"(?<![\w\\])({'|'.join(names)})\b")
    split = source.index("\\begin{schema}")
    head, body = source[:split], source[split:]
    if for_czt:
        body = body.replace("\\defs", "==")
    with path.open("w") as file:
        file.write(head)
        for copy in range(round(lines / body.count("\n"))):
            file.write(schema_name.sub(rf"\g<1>{copy}", body))


def time_checkers(setting: Setting, lines: int) -> dict[str, Cost]:
    commands: dict[str, list[str]] = {}
    programs = {"zrule": [str(setting.zrule), "check"]}
    programs |= {name: [path] for name in ("fuzz", "czt") if (path := find_peer(name))}
    for name, program in programs.items():
        document = setting.scratch / f"{name}{lines}.tex"
        generate(document, lines, for_czt=name == "czt")
        command = [*program, str(document)]
        # This run also fills the caches.
        try:
            measure(command)
        except RunFailed as failure:
            if name == "zrule":
                raise
            print(f"{name} is left out: {failure}")
        else:
            commands[name] = command
    costs = compare(commands, setting.rounds)
    for name, cost in costs.items():
        ratio = "" if name == "zrule" else f"   zrule takes {costs['zrule'].seconds / cost.seconds:.2f} of its time"
        print(f"{lines:>7,} lines  {name:<6}{cost.seconds * 1000:9.1f} ms{cost.megabytes:8.1f} MB{ratio}", flush=True)
    return costs


def against_fuzz(costs: dict[str, Cost]) -> float | None:
    return costs["zrule"].seconds / costs["fuzz"].seconds if "fuzz" in costs else None


def run(setting: Setting) -> list[Target]:
    small = time_checkers(setting, SMALL)
    large = time_checkers(setting, LARGE)
    return [
        Target(f"time against fuzz's on {SMALL:,} lines", against_fuzz(small), 1),
        Target(f"time against fuzz's on {LARGE:,} lines", against_fuzz(large), 0.5),
        Target("growth in time for ten times the lines", large["zrule"].seconds / small["zrule"].seconds, 12),
        Target(f"megabytes on {LARGE:,} lines", large["zrule"].megabytes, 100),
    ]
