"""An implementation of library.zr. With an argument, it has that one defect."""

import json
import os
import signal
import subprocess
import sys
import time
from typing import Any

DEFECT = "".join(sys.argv[1:])
lent_before: set[str] = set()


def lend(state: dict[str, Any], limit: int, member: str, period: int) -> dict[str, str]:
    ticket = next(f"t{n}" for n in range(len(state["holder"]) + 1) if f"t{n}" not in state["holder"])
    if state["loans"] == limit:
        return {"ticket": ticket, "result": "full"}
    if DEFECT == "reuses-a-ticket" and member in state["members"]:
        ticket = next(t for t, holder in state["holder"].items() if holder == member)
    state["holder"][ticket] = member
    state["days"][ticket] = period % 256 if DEFECT == "one-byte" else period
    return {"ticket": ticket, "result": "ok"}


def give_back(state: dict[str, Any], ticket: str) -> dict[str, str]:
    if DEFECT == "small-table" and len(state["holder"]) > 20:
        return {}
    if DEFECT == "remembers" and ticket in lent_before:
        return {}
    lent_before.add(ticket)
    del state["holder"][ticket], state["days"][ticket]
    return {}


def break_down() -> None:
    if DEFECT == "crash":
        sys.exit("out of shelves")
    if DEFECT == "hang":
        time.sleep(600)
    if DEFECT == "malformed":
        print("debug: <&> \x1b[0m", flush=True)
    while DEFECT in ("flood", "stderr-flood"):
        print("x" * 1000, file=sys.stdout if DEFECT == "flood" else sys.stderr)
    if DEFECT.startswith("SIG"):
        helper = subprocess.Popen(["sleep", "600"], start_new_session=True)
        with open("pids", "w", encoding="utf-8") as file:
            file.write(f"{os.getpid()} {helper.pid}")
        os.kill(int(os.environ["ZRULE_PID"]), signal.Signals[DEFECT])
        time.sleep(600)


for line in sys.stdin:
    request = json.loads(line)
    state, inputs, limit = request["state"], request["inputs"], request["constants"]["limit"]
    assert state["days"].keys() == state["holder"].keys() and state["loans"] == len(state["holder"]) <= limit
    if state["loans"] >= 3:
        break_down()
    if request["op"] == "Lend":
        outputs = lend(state, limit, inputs["member"], inputs["period"])
    else:
        outputs = give_back(state, inputs["ticket"])
    state["members"], state["loans"] = list(set(state["holder"].values())), len(state["holder"])
    print(json.dumps({"state": state, "outputs": outputs}), flush=True)
