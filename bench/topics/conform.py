"""zrule's own share of a conformance run, for each call."""

import shlex
import sys

from bench.measure import ROOT, Setting, Target, measure

CALLS = 3000
SMALL, DEFAULT = 30, 400
MAX_ROUNDS = 3
WORKLOADS = ROOT / "bench" / "workloads"


def own_seconds(setting: Setting, operation: str, calls: int, size: int) -> float:
    """The kernel counts the implementation's time into that of zrule, so it notes its own, which is taken off."""
    note = setting.scratch / "seconds"
    implementation = shlex.join([sys.executable, "-B", str(WORKLOADS / "rename.py"), str(note)])
    command = [str(setting.zrule), "conform", str(ROOT / "specs" / "rename.tex"), "--op", operation]
    command += ["--impl", implementation, "--tactic", "branches", "--sequences", "0"]
    command += ["--cases", str(calls), "--max-size", str(size)]
    rounds = range(min(setting.rounds, MAX_ROUNDS))
    return min(measure(command).seconds - float(note.read_text(encoding="utf-8")) for _ in rounds)


def run(setting: Setting) -> list[Target]:
    targets = []
    for operation in ("RenameVar", "ReorderArgs"):
        setup = own_seconds(setting, operation, 0, SMALL)
        small, default = (1000 * (own_seconds(setting, operation, CALLS, n) - setup) / CALLS for n in (SMALL, DEFAULT))
        print(f"{operation:<12} {small:.2f} ms a call to size {SMALL}, {default:.2f} ms to size {DEFAULT}", flush=True)
        targets.append(Target(f"{operation}, milliseconds for a small call", small, 1))
    return targets
