"""Learning and test suites for Mealy machines, beside AALpy and hybrid-ads."""

import importlib.util
import json
import os
import random
import statistics
import subprocess
import sys
from pathlib import Path

from bench.measure import ROOT, RunFailed, Setting, Target, compare, find_peer, measure

LARGE = (3000, 50, 5)  # states, inputs and outputs
# Below this, a time is that of starting the program, which zrule spends on loading Z3.
LEAST_TIMED_SECONDS = 0.02
LEARNT_STATES = range(50, 61)  # AALpy takes minutes on larger machines, and no time on much smaller ones

Transition = tuple[int, int, int, int]  # source, input, output and target


def write_numbered(transitions: list[Transition], stem: Path) -> tuple[Path, Path]:
    """For zrule, and for the peers. hybrid-ads starts in the first state, and takes a start arrow for a transition."""
    edges = "".join(f'{source} -> {target} [label="{one} / {out}"];\n' for source, one, out, target in transitions)
    marked, plain = stem.with_suffix(".dot"), stem.with_suffix(".peer")
    marked.write_text(f"digraph g {{\n{edges}__start0 -> 0;\n}}\n", encoding="utf-8")
    plain.write_text(f"digraph g {{\n{edges}}}\n", encoding="utf-8")
    return marked, plain


def random_transitions(states: int, inputs: int, outputs: int) -> list[Transition]:
    chance = random.Random(1)
    return [(s, i, chance.randrange(outputs), chance.randrange(states)) for s in range(states) for i in range(inputs)]


def transitions_of(setting: Setting, model: Path) -> list[Transition]:
    command = [str(setting.zrule), "machine", "convert", str(model), "--to", "aut"]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode != 0:
        raise RunFailed(result.stderr)
    inputs: dict[str, int] = {}
    outputs: dict[str, int] = {}
    transitions = []
    for line in result.stdout.splitlines()[1:]:
        source, label, target = line.split('"')
        one, out = label.split(" / ", 1)
        numbers = inputs.setdefault(one, len(inputs)), outputs.setdefault(out, len(outputs))
        transitions.append((int(source.strip("(, ")), *numbers, int(target.strip("), "))))
    return transitions


def time_suites(setting: Setting, name: str, files: tuple[Path, Path], extra: int, ratios: dict[str, list[float]]) -> float:
    """Adds to the ratios, and gives the default method's megabytes."""
    tests = [str(setting.zrule), "machine", "tests", str(files[0]), "--extra-states", str(extra), "--method"]
    commands = {"spy": [*tests, "spy"], "ads": [*tests, "ads"]}
    if peer := find_peer("hybrid-ads"):
        commands["hybrid-ads"] = [peer, "-m", "fixed", "-k", str(extra + 1), "-x", "1", "-f", str(files[1])]
    costs = compare(commands, min(setting.rounds, 3))
    print(f"{name:<22} K={extra}", *(f"{who} {cost.seconds:.3f} s" for who, cost in costs.items()), sep="  ", flush=True)
    if peer:
        ratios["spy"].append(costs["spy"].seconds / costs["hybrid-ads"].seconds)
        if max(costs["ads"].seconds, costs["hybrid-ads"].seconds) >= LEAST_TIMED_SECONDS:
            ratios["ads"].append(costs["ads"].seconds / costs["hybrid-ads"].seconds)
    return costs["spy"].megabytes


def time_learning(setting: Setting, name: str, model: Path, transitions: list[Transition]) -> float | None:
    """zrule's time as a percentage of AALpy's."""
    command = [str(setting.zrule), "machine", "learn", "--model", str(model)]
    seconds = compare({"zrule": command}, setting.rounds)["zrule"].seconds
    if importlib.util.find_spec("aalpy") is None:
        return None
    script = [sys.executable, "-B", str(ROOT / "bench" / "workloads" / "lsharp.py")]
    peer = measure(script, typed=json.dumps(transitions), answer=str(len({each[0] for each in transitions}))).seconds
    print(f"{name:<22} learning  zrule {seconds:.3f} s  AALpy {peer:.1f} s", flush=True)
    return 100 * seconds / peer


def run(setting: Setting) -> list[Target]:
    folder = os.environ.get("ZRULE_MODELS")
    models = {model.stem: transitions_of(setting, model) for model in sorted(Path(folder).glob("*.dot"))} if folder else {}
    ratios: dict[str, list[float]] = {"spy": [], "ads": []}
    shares = []
    for name, transitions in (models or {"random": random_transitions(57, 12, 3)}).items():
        files = write_numbered(transitions, setting.scratch / "model")
        for extra in (0, 1):
            time_suites(setting, name, files, extra, ratios)
        if len({each[0] for each in transitions}) in LEARNT_STATES:
            shares.append(time_learning(setting, name, files[0], transitions))
    large = write_numbered(random_transitions(*LARGE), setting.scratch / "large")
    megabytes = time_suites(setting, "3,000 states", large, 0, ratios)
    measured = [share for share in shares if share is not None]
    return [
        Target("learning, as a percentage of the time of AALpy's L#", statistics.mean(measured) if measured else None, 2),
        Target("the default suite, greatest ratio to the time of hybrid-ads", max(ratios["spy"], default=None), 10),
        Target("the same for `ads`, where either takes 20 ms", max(ratios["ads"], default=None), 1),
        Target("megabytes for the suite of 3,000 states and 50 inputs", megabytes, 1000),
    ]
