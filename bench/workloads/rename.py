"""specs/rename.tex for `zrule conform`. At its end, it writes its CPU seconds to the file that its argument names."""

import json
import sys
import time
from pathlib import Path
from typing import Any

Graph = dict[str, dict[str, Any]]


def rename_var(graph: Graph, node: str, new: str) -> str:
    names, binders, scopes = graph["name"], graph["binder"], graph["scope"]
    if node not in names:
        return "no_such_var"
    if new in {names[other] for other, clause in scopes.items() if clause == scopes[node]}:
        return "name_clash"
    names.update({other: new for other, binder in binders.items() if binder == binders[node]})
    return "ok"


def reorder_args(graph: Graph, fun: str, order: list[int]) -> str:
    if fun not in graph["arity"]:
        return "no_such_fun"
    if len(order) != graph["arity"][fun] or sorted(order) != list(range(1, len(order) + 1)):
        return "bad_order"
    for clause, owner in graph["owner"].items():
        if owner == fun:
            graph["params"][clause] = [graph["params"][clause][position - 1] for position in order]
    return "ok"


for line in sys.stdin:
    request = json.loads(line)
    state, inputs = request["state"], request["inputs"]
    result = rename_var(state, **inputs) if request["op"] == "RenameVar" else reorder_args(state, **inputs)
    print(json.dumps({"state": state, "outputs": {"result": result}}), flush=True)
Path(sys.argv[1]).write_text(str(time.process_time()), encoding="utf-8")
