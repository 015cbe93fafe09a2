"""A rename engine for C that takes zrule's own diff as its edit, with one defect or none.

    engine.py ZRULE RULE adapter|lsp [DEFECT]
"""
import json
import os
import re
import subprocess
import sys
import time
import urllib.parse
from pathlib import Path

ZRULE, RULE, MODE = sys.argv[1:4]
DEFECT = sys.argv[4] if len(sys.argv) > 4 else ""


def edit(root, operation, inputs, include=()):
    """Edits the files, and gives the reason if it refuses."""
    if DEFECT == "crash":
        sys.exit("the engine gives up")
    if DEFECT == "hang":
        time.sleep(600)
    if DEFECT == "timid" or DEFECT == "wary" and inputs["node"]["kind"] == "use":
        return "too risky"
    node = inputs["node"]
    file = Path(root, node["file"])
    if DEFECT == "idle":
        file.write_text(file.read_text("utf-8") + "% done\n", "utf-8")
        return None
    if DEFECT in ("textual", "second-thoughts"):
        file.write_text(re.sub(rf"\b{node['name']}\b", inputs["new"], file.read_text("utf-8")), "utf-8")
        return None if DEFECT == "textual" else "better not"
    words = [ZRULE, "run", RULE, "--op", operation, "--language", "c", "--sources", ".", "--format", "json",
             "--in", f"node={node['file']}:{node['line']}:{node['column']}"]
    words += [f"--in={key}={json.dumps(value)}" for key, value in inputs.items() if key != "node"]
    words += [f"--include={os.path.relpath(path, root)}" for path in include]
    answer = json.loads(subprocess.run(words, cwd=root, capture_output=True, check=True).stdout)
    before = file.read_text("utf-8")
    if "refused" in answer and DEFECT in ("one-line", "other-number"):
        file.write_text(before.replace("\n", " ") if DEFECT == "one-line" else before.replace("1", "7"), "utf-8")
        return None
    if "refused" in answer:
        return answer["refused"]
    subprocess.run(["patch", "-s", "-p1"], cwd=root, input=answer["diff"].encode(), check=True)
    after = file.read_text("utf-8")
    if DEFECT == "prototypes":
        kept = [old if re.fullmatch(r"(static )?int \w+\(.*\);", old) else new
                for old, new in zip(before.split("\n"), after.split("\n"))]
        after = "\n".join(kept)
    if DEFECT == "squeeze":
        after = re.sub(" +", " ", after)
    # A name that was once given away is marked when it comes back.
    if DEFECT == "comment" or DEFECT == "way-back" and node["name"].startswith("fresh"):
        after += "/* renamed */\n"
    file.write_text(after, "utf-8")
    return None


def serve_adapter():
    for line in sys.stdin:
        request = json.loads(line)
        refusal = edit(request["root"], request["op"], request["inputs"], request["include"])
        print("done" if DEFECT == "garbage" else json.dumps({"refused": refusal} if refusal else {}), flush=True)


def receive():
    header = sys.stdin.buffer.readline()
    if not header:
        sys.exit(0)
    sys.stdin.buffer.readline()
    return json.loads(sys.stdin.buffer.read(int(header.split(b":")[1])))


def send(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}, ensure_ascii=False).encode()
    sys.stdout.buffer.write(b"Content-Type: application/json\r\ncontent-length: %d\r\n\r\n%s" % (len(body), body))
    sys.stdout.buffer.flush()


def units(text):
    return len(text.encode() if DEFECT == "bytes" else text.encode("utf-16-le")[::2])


def rename(parameters):
    """An edit for each word that changes, as `documentChanges`, last first."""
    uri, position = parameters["textDocument"]["uri"], parameters["position"]
    file = Path(urllib.parse.unquote(urllib.parse.urlparse(uri).path))
    before = file.read_text("utf-8").split("\n")
    column = len(before[position["line"]].encode("utf-16-le")[:2 * position["character"]].decode("utf-16-le"))
    node = {"file": file.name, "line": position["line"] + 1, "column": column + 1}
    if edit(file.parent, "Rename", {"node": node, "new": parameters["newName"]}):
        return None
    edits = []
    for number, (old, new) in enumerate(zip(before, file.read_text("utf-8").split("\n"))):
        for word, replacement in zip(re.finditer(r"\w+", old), re.findall(r"\w+", new)):
            if word[0] != replacement:
                start, end = ({"line": number, "character": units(old[:at])} for at in word.span())
                edits.insert(0, {"range": {"start": start, "end": end}, "newText": replacement})
    if DEFECT == "outside":
        uri += ".elsewhere"
    return {"documentChanges": [{"textDocument": {"uri": uri, "version": None}, "edits": edits}]}


def serve_lsp():
    while (message := receive()).get("method") != "exit":
        if message["method"] == "textDocument/rename" and DEFECT == "no-rename":
            send(id=message["id"], error={"code": -32601, "message": "method not found"})
        elif message["method"] == "textDocument/rename":
            # It goes on only once its own requests are answered, one of them under the client's id.
            send(id=message["id"], method="workspace/configuration", params={"items": [{}, {}]})
            assert receive()["result"] == [None, None]
            send(id="odd", method="custom/question")
            assert receive()["error"]["code"] == -32601
            send(method="window/logMessage", params={"type": 3, "message": "é😀"})
            send(id=message["id"], result=rename(message["params"]))
        elif "id" in message:
            send(id=message["id"], result={"capabilities": {"renameProvider": True}})


serve_lsp() if MODE == "lsp" else serve_adapter()
