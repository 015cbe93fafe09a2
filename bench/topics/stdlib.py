"""All of OTP's stdlib as one snapshot: taking it, a checked rename on it, and holding it to OTP's own analyses."""

from bench.erlang.crosscheck import crosscheck
from bench.erlang.otp import find_stdlib
from bench.erlang.snapshot import snapshot_command
from bench.measure import ROOT, Setting, Target, compare, measure

MAX_ROUNDS = 3


def line_starting(text: str, start: str) -> int:
    return text[: text.index("\n" + start)].count("\n") + 2


def run(setting: Setting) -> list[Target]:
    stdlib = find_stdlib()
    snapshot = setting.scratch / "stdlib.json"
    cost = measure(snapshot_command(setting.zrule, stdlib.folder, stdlib.includes, snapshot))
    megabytes = snapshot.stat().st_size / 1e6
    print(f"a snapshot of {len(stdlib.units())} modules: {cost.seconds:.1f} s, and a file of {megabytes:.0f} MB")

    lists = stdlib.folder / "lists.erl"
    text = lists.read_text(encoding="utf-8")
    requests = {
        "variable": ("RenameVariable", f"{line_starting(text, 'foldl(')}:{len('foldl(') + 1}", "Combine"),
        "function": ("RenameFunction", f"{line_starting(text, 'foldl_1(')}:1", "fold_rest"),
    }
    commands = {
        subject: [str(setting.zrule), "run", str(ROOT / "specs" / "erlang" / f"rename_{subject}.zr"), "--op", operation]
        + ["--state", str(snapshot), "--in", f"node={lists}:{place}", "--in", f"new={new}"]
        for subject, (operation, place, new) in requests.items()
    }
    targets = []
    for subject, cost in compare(commands, min(setting.rounds, MAX_ROUNDS)).items():
        print(f"a checked rename of a {subject}, as a diff: {cost.seconds:.2f} s, {cost.megabytes:.0f} MB", flush=True)
        targets.append(Target(f"renaming a {subject} in stdlib, seconds", cost.seconds, 2))
    disagreements = crosscheck(setting.zrule, stdlib.units(), stdlib.includes, setting.scratch)
    return [*targets, Target("disagreements with OTP's analyses", disagreements, 0)]
