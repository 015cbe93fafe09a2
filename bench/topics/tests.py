"""`zrule tests` with its default options, on each operation of a specification."""

from bench.measure import ROOT, Setting, Target, measure

# Each round takes seconds.
MAX_ROUNDS = 3


def run(setting: Setting) -> list[Target]:
    targets = []
    for operation in ("RenameVar", "ReorderArgs"):
        command = [str(setting.zrule), "tests", str(ROOT / "specs" / "rename.tex"), "--op", operation]
        seconds = min(measure(command).seconds for _ in range(min(setting.rounds, MAX_ROUNDS)))
        print(f"{operation:<12}{seconds:7.2f} s", flush=True)
        targets.append(Target(f"tests for {operation}, seconds", seconds, 10))
    return targets
