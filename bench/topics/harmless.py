"""Seeded renames in OTP's stdlib that the catalogue accepts, in which `validate` must find no difference."""

import json
import random
import subprocess
from collections import Counter

from bench.erlang.otp import find_stdlib
from bench.erlang.snapshot import Snapshot, take_snapshot
from bench.erlang.versions import Versions
from bench.measure import ROOT, Setting, Target

SEED = 1
RENAMES = 100
RULES = {"variable": ("RenameVariable", "Renamed"), "function": ("RenameFunction", "renamed")}


def rename(versions: Versions, kind: str, chance: random.Random) -> list[str] | None:
    """Applies a rename to the new version, and gives its mapping. None if the rule refuses it."""
    state = versions.old.with_name("module.json")
    take_snapshot(versions.zrule, versions.old, versions.includes, state)
    snapshot = Snapshot(state)
    nodes = [node for node in snapshot.nodes(kind) if snapshot.occurrences[node][1:]]
    nodes = [node for node in nodes if all(snapshot.is_in_module(use) for use in snapshot.occurrences[node])]
    if not nodes:
        return None
    node = chance.choice(nodes)
    operation, new = RULES[kind]
    command = [str(versions.zrule), "run", str(ROOT / "specs" / "erlang" / f"rename_{kind}.zr"), "--op", operation]
    command += ["--state", state.name, "--in", f"node={node}", "--in", f"new={new}", "--format", "json"]
    reply = json.loads(subprocess.run(command, cwd=state.parent, capture_output=True, check=False).stdout)
    if not reply.get("diff"):
        return None
    apply = ["git", "apply", "--whitespace=nowarn"]
    subprocess.run(apply, input=reply["diff"].encode(), cwd=versions.new.parent, check=True)
    return ["--map", f"{snapshot.name[node]}/{snapshot.arity[node]}={new}"] if kind == "function" else []


def run(setting: Setting) -> list[Target]:
    stdlib = find_stdlib()
    chance = random.Random(SEED)
    verdicts: Counter[str] = Counter()
    done = 0
    while done < RENAMES:
        versions = Versions(setting, stdlib, chance.choice(stdlib.units()))
        if (mapping := rename(versions, "function" if done % 2 else "variable", chance)) is None:
            continue
        done += 1
        # Left to itself, `validate` would see that nothing has changed, and run nothing.
        edited = [one["name"] for one in versions.functions("impact") if one["status"] in ("changed", "removed")]
        chosen = [word for name in edited for word in ("--only", name)]
        for function in versions.functions("validate", "--timeout", "2", *mapping, *chosen):
            verdicts[function["verdict"]] += 1
            if function["verdict"] == "differs":
                print(f"{function['name']} differs: {function['old']['call']}", flush=True)
    for verdict, count in verdicts.most_common():
        print(f"{count:>4} edited functions are {verdict}")
    return [Target(f"functions that differ after {RENAMES} accepted renames", verdicts["differs"], 0)]
