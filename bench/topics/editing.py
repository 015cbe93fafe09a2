"""The time from a keystroke to its diagnostics, in a document of 10,000 lines."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import Any

from bench.measure import RunFailed, Setting, Target
from bench.topics.check import SMALL, generate

KEYSTROKES = 21


class Editor:
    def __init__(self, zrule: Path) -> None:
        self.server = subprocess.Popen([zrule, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def exchange(self, message: dict[str, Any]) -> tuple[Any, float]:
        """The next message from the server, and the milliseconds that it took."""
        assert self.server.stdin is not None and self.server.stdout is not None
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        start = time.perf_counter()
        self.server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.server.stdin.flush()
        length = int(self.server.stdout.readline().split()[1])
        reply = json.loads(self.server.stdout.read(length + 2))
        return reply, 1000 * (time.perf_counter() - start)


def time_typing(setting: Setting, document: Path, anchor: str, name: str) -> float:
    """Puts a letter before a name in the middle of the document and takes it out again, so every other check fails."""
    text = document.read_text(encoding="utf-8")
    before = text[: text.index(anchor, len(text) // 2)]
    start = {"line": before.count("\n"), "character": len(before.rpartition("\n")[2])}
    end = {**start, "character": start["character"] + 1}
    named: dict[str, Any] = {"uri": document.as_uri()}
    editor = Editor(setting.zrule)
    with editor.server:
        editor.exchange({"id": 0, "method": "initialize", "params": {}})
        editor.exchange({"method": "textDocument/didOpen", "params": {"textDocument": {**named, "text": text}}})
        times: dict[bool, list[float]] = {True: [], False: []}
        for keystroke in range(2 * KEYSTROKES):
            spoils = keystroke % 2 == 0
            change = {"range": {"start": start, "end": start if spoils else end}, "text": "q" if spoils else ""}
            parameters = {"textDocument": {**named, "version": keystroke + 1}, "contentChanges": [change]}
            reply, milliseconds = editor.exchange({"method": "textDocument/didChange", "params": parameters})
            if bool(reply["params"]["diagnostics"]) != spoils:
                raise RunFailed(f"the diagnostics do not follow the text: {reply}")
            times[spoils].append(milliseconds)
        hover = {"id": 1, "method": "textDocument/hover", "params": {"textDocument": named, "position": start}}
        _, first_hover = editor.exchange(hover)
    faulty, clean = statistics.median(times[True]), statistics.median(times[False])
    print(f"{name:<16} {clean:.1f} ms, {faulty:.1f} ms with an error; the first hover {first_hover:.1f} ms")
    return max(clean, faulty)


def run(setting: Setting) -> list[Target]:
    latex = setting.scratch / "large.tex"
    generate(latex, SMALL, for_czt=False)
    subprocess.run([setting.zrule, "fmt", latex, "--to", "text", "--write"], check=True)
    text = latex.with_suffix(".zr")
    linted = setting.scratch / "project" / text.name
    linted.parent.mkdir()
    linted.write_bytes(text.read_bytes())
    (linted.parent / "zrule.json").write_text(json.dumps({"sources": [linted.name], "check": {"lint": True}}))
    return [
        Target(f"milliseconds to recheck {SMALL:,} lines of {name}", time_typing(setting, document, "node?", name), 50)
        for name, document in (("LaTeX", latex), ("text", text), ("text, with lints", linted))
    ]
