"""Seeded changes of one token in OTP's stdlib: what `impact` rules out, and what `validate` catches."""

import random
import re
import statistics
from collections import Counter
from dataclasses import dataclass

from bench.erlang.mutants import draw_mutants
from bench.erlang.otp import find_stdlib, start_otp
from bench.erlang.versions import Subject, Versions
from bench.measure import Setting, Target, compare

SEED = 1
CHANGES = 100
SEARCH = ["--all", "--tests", "25", "--timeout", "1"]  # for differences that the slice did not foresee
WEAKEST_FIRST = ["differs", "skipped", "bounded", "tested", "proved"]


@dataclass(frozen=True)
class Outcome:
    ruled_out: float  # the share of the module's functions
    seen: set[str]  # the functions that are seen to differ
    missed: set[str]
    verdict: str  # the weakest of the affected functions


def is_foreseen(function: Subject, affected: set[str]) -> bool:
    """An opaque argument is built by calls of the module, so a difference may lie in any function that its call names."""
    call = function["old"]["call"].replace("'", "")
    builders = set(re.findall(r"[\w@]+:[\w@]+(?=\()", call)[1:])
    return function["name"].replace("'", "") in affected or any(name.rpartition("/")[0] in builders for name in affected)


def judge(versions: Versions) -> Outcome:
    functions = versions.functions("impact")
    affected = {function["name"] for function in functions if function["affected"]}
    validated = versions.functions("validate", "--timeout", "2")
    differing = [one for one in validated + versions.functions("validate", *SEARCH) if one["verdict"] == "differs"]
    seen = {function["name"] for function in differing}
    missed = {function["name"] for function in differing if not is_foreseen(function, affected)}
    verdict = min((function["verdict"] for function in validated), key=WEAKEST_FIRST.index, default="unaffected")
    return Outcome(1 - len(affected) / len(functions), seen, missed, verdict)


def run(setting: Setting) -> list[Target]:
    stdlib = find_stdlib()
    chance = random.Random(SEED)
    outcomes: list[Outcome] = []
    with start_otp(setting.scratch, stdlib.includes) as otp:
        lists = Versions(setting, stdlib, stdlib.folder / "lists.erl")
        next(draw_mutants(otp, lists.old, lists.new, chance))
        cost = compare({"impact": lists.command("impact")}, setting.rounds)["impact"]
        while len(outcomes) < CHANGES:
            versions = Versions(setting, stdlib, chance.choice(stdlib.units()))
            if (description := next(draw_mutants(otp, versions.old, versions.new, chance), None)) is None:
                continue
            outcomes.append(outcome := judge(versions))
            misses = "".join(f"; impact misses {name}" for name in sorted(outcome.missed))
            print(f"{description}: {outcome.ruled_out:.0%} ruled out; {outcome.verdict}{misses}", flush=True)

    shares = [outcome.ruled_out for outcome in outcomes]
    print("ruled out, by quartile:", ", ".join(f"{share:.0%}" for share in statistics.quantiles(shares)))
    print("functions seen to differ:", sum(len(outcome.seen) for outcome in outcomes))
    for verdict, count in Counter(outcome.verdict for outcome in outcomes).most_common():
        print(f"{count:>4} changes have the weakest verdict {verdict}")
    return [
        Target("impact on lists.erl, seconds", cost.seconds, 2),
        Target("differing functions that impact misses", sum(len(outcome.missed) for outcome in outcomes), 0),
        Target("median share of a module that is not ruled out", 1 - statistics.median(shares), 0.5),
    ]
