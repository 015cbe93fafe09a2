"""The animator on classic workloads, and on a checked rename of a million nodes."""

import json
import statistics
from dataclasses import dataclass

from bench.measure import ROOT, Setting, Target, compare, find_peer, measure

WORKLOADS = ROOT / "bench" / "workloads"


@dataclass(frozen=True)
class Workload:
    name: str
    expression: str
    answer: str
    # CPU seconds that Jaza took in one earlier run on a shared 2-core machine; None where it cannot do the job.
    jaza_seconds: float | None = None


ALL = [
    Workload("primes", r"\# Primes", "1229", 12.0),
    Workload("closure", r"\# Reach", "44850", 11.0),
    Workload("compose", r"\# Joined", "333035", 2.9),
    Workload("subsets", r"\# Sparse", "10946", 2.8),
    Workload("sendmore", "max~Money", "10652", 47.1),
    Workload("queens", r"\# \{ Queens @ q \}", "4"),
    Workload("queens10", r"\# \{ Queens @ q \}", "724"),
    Workload("sort", "max~Sorted", "125789"),
    Workload("factorial", "Big", "555974423571664033815804589243553849851258056649719919687842027223208475"),
]


def time_zrule(setting: Setting, workload: Workload) -> float:
    command = [str(setting.zrule), "eval", str(WORKLOADS / f"{workload.name}.tex"), "-e", workload.expression]
    return min(measure(command, answer=workload.answer).seconds for _ in range(setting.rounds))


def time_jaza(jaza: str, workload: Workload) -> float:
    """One round is enough for a run of several seconds."""
    typed = f"load {WORKLOADS / workload.name}.tex\neval {workload.expression}\nquit\n"
    return measure([jaza], typed, workload.answer).seconds


def write_program(path: str, clauses: int) -> None:
    """A state of specs/rename.tex with ten occurrences of three variables a clause, and two clauses a function.

    It is written piece by piece, since the kernel would count this process's memory into its children's peak.
    """
    nodes = range(10 * clauses)
    components = {
        "name": ((f"n{node}", "XYZ"[node % 10 % 3]) for node in nodes),
        "binder": ((f"n{node}", f"n{node - node % 10 + node % 10 % 3}") for node in nodes),
        "scope": ((f"n{node}", f"c{node // 10}") for node in nodes),
        "params": ((f"c{clause}", [f"n{10 * clause + place}" for place in range(3)]) for clause in range(clauses)),
        "owner": ((f"c{clause}", f"f{clause // 2}") for clause in range(clauses)),
        "arity": ((f"f{function}", 3) for function in range(clauses // 2)),
    }
    with open(path, "w", encoding="utf-8") as file:
        for position, (component, entries) in enumerate(components.items()):
            file.write(('{"state": {' if position == 0 else "}, ") + f'"{component}": {{')
            for index, (key, value) in enumerate(entries):
                file.write(f'{", " if index else ""}"{key}": {json.dumps(value)}')
        file.write("}}}")


def run(setting: Setting) -> list[Target]:
    targets: list[Target] = []
    shares: list[float] = []
    jaza = find_peer("jaza")
    basis = "Jaza's recorded time" if jaza is None else "Jaza's time"
    for workload in ALL:
        seconds = time_zrule(setting, workload)
        print(f"{workload.name:<12}{seconds:.3f} s")
        if workload.jaza_seconds is None:
            targets.append(Target(f"{workload.name}, seconds", seconds, 1))
        else:
            shares.append(100 * seconds / (workload.jaza_seconds if jaza is None else time_jaza(jaza, workload)))
            targets.append(Target(f"{workload.name}, percent of {basis}", shares[-1], 5))
    targets.append(Target(f"percent of {basis}, geometric mean", statistics.geometric_mean(shares), 2))

    snapshot = str(setting.scratch / "program.json")
    write_program(snapshot, 100_000)
    rename = [str(setting.zrule), "run", str(ROOT / "specs" / "rename.tex"), "--op", "RenameVar", "--state", snapshot]
    rename += ["--in", "node=n4", "--in", "new=W", "--format", "json"]
    cost = compare({"zrule": rename}, min(setting.rounds, 2))["zrule"]
    print(f"a checked rename on 1,000,000 nodes: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB")
    return [*targets, Target("rename on 1,000,000 nodes, megabytes", cost.megabytes, 1000)]
