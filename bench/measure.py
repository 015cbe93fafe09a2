"""Finding programs, timing them and judging targets."""

import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent


class RunFailed(Exception):
    """A program did not do the job, so its time means nothing."""


@dataclass(frozen=True)
class Setting:
    zrule: Path
    scratch: Path
    rounds: int


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float


@dataclass(frozen=True)
class Target:
    """A figure that must not pass a limit. It is None if it needs a peer that is absent."""

    name: str
    figure: float | None
    limit: float

    @property
    def is_missed(self) -> bool:
        return self.figure is not None and self.figure > self.limit

    def __str__(self) -> str:
        if self.figure is None:
            return f"not measured  {self.name}"
        verdict = "MISSED" if self.is_missed else "holds"
        return f"{verdict:<14}{self.name}: {self.figure:.2f} (at most {self.limit:g})"


def find_peer(name: str) -> str | None:
    """The first program of that name on PATH that is not zrule under another name."""
    for folder in os.get_exec_path():
        path = shutil.which(name, path=folder)
        if path is not None and Path(path).resolve().name != "zrule":
            return path
    return None


def measure(command: list[str], typed: str = "", answer: str | None = None, exits: tuple[int, ...] = (0,)) -> Cost:
    """Runs a command with `typed` as its input. If there is an `answer`, it must be a word of the output."""
    with tempfile.TemporaryFile() as script, tempfile.TemporaryFile() as output:
        script.write(typed.encode())
        script.seek(0)
        process = subprocess.Popen(command, stdin=script, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        said = output.read(10_000).decode(errors="replace")
        has_failed = process.returncode not in exits
        if has_failed or (answer is not None and answer not in said.split()):
            fault = f"ended with {process.returncode}" if has_failed else f"did not answer {answer}"
            raise RunFailed(f"`{shlex.join(command)}` {fault}:\n{said[-500:]}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss * bytes_per_unit / 1e6)


def compare(commands: dict[str, list[str]], rounds: int) -> dict[str, Cost]:
    """Runs the commands in turn, so that a change in the machine's load falls on all of them alike."""
    samples: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            samples[name].append(measure(command))
    return {
        name: Cost(min(cost.seconds for cost in costs), max(cost.megabytes for cost in costs))
        for name, costs in samples.items()
    }
