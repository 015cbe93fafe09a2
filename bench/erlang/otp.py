"""The installed OTP: the sources of its stdlib, and what its own analyses say."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from bench.measure import RunFailed


@dataclass(frozen=True)
class Stdlib:
    folder: Path
    includes: list[Path]

    def units(self) -> list[Path]:
        return sorted(self.folder.glob("*.erl"))


def find_stdlib() -> Stdlib:
    script = 'io:format("~ts~n~ts~n", [code:lib_dir(stdlib), code:lib_dir(kernel)]), halt().'
    try:
        folders = subprocess.check_output(["erl", "-noshell", "-eval", script], text=True)
    except FileNotFoundError as error:
        raise RunFailed("Erlang is not installed; run scripts/packages test") from error
    stdlib, kernel = map(Path, folders.splitlines())
    if not (stdlib / "src" / "lists.erl").is_file():
        raise RunFailed("the sources of OTP are not installed; run scripts/packages test")
    return Stdlib(stdlib / "src", [stdlib / "src", stdlib / "include", kernel / "include"])


class Otp:
    """A running otp.escript."""

    def __init__(self, process: "subprocess.Popen[str]") -> None:
        self._process = process

    def ask(self, request: str, *files: Path) -> list[list[str]]:
        assert self._process.stdin is not None and self._process.stdout is not None
        print(request, *files, sep="\t", file=self._process.stdin, flush=True)
        rows = []
        while (line := self._process.stdout.readline()) != "\n":
            if not line:
                raise RunFailed(f"otp.escript ended on `{request}` for {files[0]}")
            rows.append(line.rstrip("\n").split("\t"))
        return rows

    def compare(self, old: Path, new: Path) -> str:
        """Whether the new file compiles to the `same` code, to `different` code, or is `rejected`."""
        return self.ask("compare", old, new)[0][0]


@contextmanager
def start_otp(scratch: Path, includes: list[Path]) -> Iterator[Otp]:
    command = ["escript", *map(str, [Path(__file__).with_name("otp.escript"), scratch, *includes])]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8") as process:
        yield Otp(process)
