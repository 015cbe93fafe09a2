"""Seeded renames of variables in OTP's stdlib, which the catalogue's rule judges and the compiler checks."""

import json
import random
import shutil
import subprocess
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from bench.erlang.otp import Otp, find_stdlib, start_otp
from bench.erlang.snapshot import Snapshot, take_snapshot
from bench.measure import ROOT, RunFailed, Setting, Target

SEED = 1
RENAMES = 500
RULE = ROOT / "specs" / "erlang" / "rename_variable.zr"


@dataclass(frozen=True)
class Request:
    variable: str
    new: str
    is_taken: bool  # the function already has a variable of that name


def draw_requests(snapshot: Snapshot, numbers: list[int], chance: random.Random) -> Iterator[Request]:
    """Uses up the numbers, unless no function has two names. Those with even numbers are to a name that is taken."""
    by_function: dict[str, list[str]] = defaultdict(list)
    for variable in snapshot.nodes("variable"):
        heading = snapshot.heading(variable)
        if heading is not None and variable in snapshot.name_range and snapshot.name_range[variable].file == 0:
            by_function[snapshot.declaration[heading]].append(variable)
    candidates = [
        (variable, names)
        for variables in by_function.values()
        if len(names := {snapshot.name[variable] for variable in variables}) > 1
        for variable in variables
    ]
    while numbers and candidates:
        number = numbers.pop()
        variable, names = chance.choice(candidates)
        old = snapshot.name[variable]
        if number % 2 == 0:
            yield Request(variable, chance.choice(sorted(names - {old})), True)
        else:
            yield Request(variable, f"{chance.choice('AMZ')}Renamed{number}", False)


class Trial:
    """Has the sources twice: `old` stays as it is, and `new` takes one rename at a time."""

    def __init__(self, setting: Setting, otp: Otp) -> None:
        self.zrule = setting.zrule
        self.otp = otp
        self.old, self.new = setting.scratch / "old", setting.scratch / "new"

    def judge(self, unit: str, snapshot: Snapshot, request: Request) -> tuple[str, str]:
        """The rule's answer, and what the compiler makes of the rename, which is forced if the rule refuses it."""
        command = [str(self.zrule), "run", str(RULE), "--op", "RenameVariable", "--state", "module.json"]
        command += ["--in", f"node={request.variable}", "--in", f"new={request.new}", "--format", "json"]
        result = subprocess.run(command, cwd=self.old, capture_output=True, text=True, check=False)
        reply = json.loads(result.stdout)
        if "refused" in reply:
            names = dict.fromkeys(snapshot.occurrences[request.variable], request.new)
            (self.new / unit).write_bytes(snapshot.renamed(names))
        elif reply.get("diff"):
            diff = reply["diff"].encode()
            subprocess.run(["git", "apply", "--whitespace=nowarn"], input=diff, cwd=self.new, check=True)
        else:
            raise RunFailed(f"no answer to {request} in {unit}:\n{result.stdout[-500:]}")
        verdict = self.otp.compare(self.old / unit, self.new / unit)
        for path in snapshot.paths:
            if path.parent == self.old:
                shutil.copy(path, self.new)
        return reply.get("refused", "accepted"), verdict


def run(setting: Setting) -> list[Target]:
    stdlib = find_stdlib()
    chance = random.Random(SEED)
    units = stdlib.units()
    numbers: dict[Path, list[int]] = defaultdict(list)
    for number, unit in enumerate(chance.choices(units, [unit.stat().st_size for unit in units], k=RENAMES)):
        numbers[unit].append(number)

    counts: Counter[tuple[bool, str, str]] = Counter()
    with start_otp(setting.scratch, stdlib.includes) as otp:
        trial = Trial(setting, otp)
        for folder in (trial.old, trial.new):
            shutil.copytree(stdlib.folder, folder)
        pending: list[int] = []
        for unit in sorted(numbers):
            pending += numbers[unit]
            take_snapshot(setting.zrule, trial.old / unit.name, stdlib.includes, trial.old / "module.json")
            snapshot = Snapshot(trial.old / "module.json")
            for request in draw_requests(snapshot, pending, chance):
                answer, verdict = trial.judge(unit.name, snapshot, request)
                counts[request.is_taken, answer, verdict] += 1
                if (answer == "accepted") != (verdict == "same"):
                    place = f"{unit.name}, byte {snapshot.name_range[request.variable].begin}"
                    print(f"{place}: {snapshot.name[request.variable]} to {request.new}: {answer}, {verdict}")

    for (is_taken, answer, verdict), count in sorted(counts.items()):
        print(f"{count:>4} to a {'taken' if is_taken else 'fresh'} name: {answer}; the code is {verdict}")
    wrong = sum(count for (_, answer, verdict), count in counts.items() if answer == "accepted" and verdict != "same")
    return [Target("accepted renames that change the code", wrong, 0), Target("renames not made", len(pending), 0)]
