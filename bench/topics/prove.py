"""`zrule prove` on a whole specification, on the same from its cache, and on single goals."""

import csv
import statistics

from bench.measure import ROOT, Setting, Target, measure

GOALS = ROOT / "bench" / "workloads" / "goals"
HOLDS, REFUTED, UNDECIDED = 0, 1, 3
# Each round of the whole specification takes seconds.
MAX_SLOW_ROUNDS = 3


def time_specification(setting: Setting, options: list[str], rounds: int) -> float:
    """The kernel counts the workers' time into that of zrule, which waits for each."""
    command = [str(setting.zrule), "prove", str(ROOT / "specs" / "rename.tex"), *options]
    return min(measure(command, exits=(HOLDS, UNDECIDED)).seconds for _ in range(rounds))


def time_goals(setting: Setting) -> list[float]:
    """Each goal is run once, since the median of so many is steady. A wrong verdict ends the benchmark."""
    with (GOALS / "goals.tsv").open(encoding="utf-8") as file:
        goals = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    prove = [str(setting.zrule), "prove", str(GOALS / "context.tex"), "--no-cache"]
    return [
        measure(
            [*prove, f"--goal={goal['predicate']}"],
            exits=(HOLDS if goal["truth"] == "valid" else REFUTED, UNDECIDED),
        ).seconds
        for goal in goals
    ]


def run(setting: Setting) -> list[Target]:
    slow_rounds = min(setting.rounds, MAX_SLOW_ROUNDS)
    afresh = time_specification(setting, ["--no-cache"], slow_rounds)
    print(f"rename.tex without the cache  {afresh:7.3f} s", flush=True)

    cache = ["--cache", str(setting.scratch / "cache")]
    time_specification(setting, cache, 1)
    cached = time_specification(setting, cache, setting.rounds)
    print(f"rename.tex from the cache     {cached:7.3f} s, {afresh / cached:.0f} times as fast", flush=True)

    seconds = time_goals(setting)
    median = statistics.median(seconds)
    print(f"{len(seconds)} goals: median {median:.3f} s, slowest {max(seconds):.2f} s, together {sum(seconds):.1f} s")
    return [
        Target("rename.tex without the cache, seconds", afresh, 10),
        Target("rename.tex from the cache, percent of that", 100 * cached / afresh, 5),
        Target("median goal, seconds", median, 0.1),
    ]
