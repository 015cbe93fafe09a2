"""Two versions of one module of stdlib, and what zrule says of the change between them."""

import json
import shutil
import subprocess
from pathlib import Path
from typing import Any

from bench.erlang.otp import Stdlib
from bench.measure import RunFailed, Setting

Subject = dict[str, Any]


class Versions:
    """They start out the same."""

    def __init__(self, setting: Setting, stdlib: Stdlib, unit: Path) -> None:
        self.zrule = setting.zrule
        self.includes = stdlib.includes
        self.old, self.new = (setting.scratch / age / unit.name for age in ("old", "new"))
        for copy in (self.old, self.new):
            copy.parent.mkdir(exist_ok=True)
            shutil.copy(unit, copy)

    def command(self, verb: str, *options: str) -> list[str]:
        includes = [word for folder in self.includes for word in ("-I", str(folder))]
        return [str(self.zrule), verb, str(self.old), str(self.new), *includes, *options]

    def functions(self, verb: str, *options: str) -> list[Subject]:
        result = subprocess.run(self.command(verb, *options, "--format", "json"), capture_output=True, check=False)
        report = json.loads(result.stdout)
        if "functions" not in report:
            raise RunFailed(f"`{verb}` failed on {self.new.name}: {report['diagnostics']}")
        return [*report["functions"], *report.get("tests", [])]
