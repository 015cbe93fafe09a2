"""Times zrule beside the peers on PATH, and says whether each target holds."""

import argparse
import importlib
import pkgutil
import sys
import tempfile
from pathlib import Path

from bench import topics
from bench.measure import ROOT, RunFailed, Setting, Target


def main() -> int:
    known = sorted(module.name for module in pkgutil.iter_modules(topics.__path__))
    parser = argparse.ArgumentParser(prog="python3 -m bench", description=__doc__)
    parser.add_argument("topics", nargs="*", metavar="TOPIC", help=f"of {', '.join(known)}; by default all")
    parser.add_argument("--rounds", type=int, default=7, help="how often each program runs (default: 7)")
    parser.add_argument("--zrule", type=Path, default=ROOT / "build" / "zrule", help="the binary to measure")
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.topics if name not in known]:
        parser.error(f"there is no topic `{unknown[0]}`")
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if not arguments.zrule.is_file():
        parser.error(f"{arguments.zrule} does not exist; run scripts/build")

    missed = False
    for name in arguments.topics or known:
        print(f"== {name}", flush=True)
        with tempfile.TemporaryDirectory(prefix="zrule-bench-") as scratch:
            setting = Setting(arguments.zrule.resolve(), Path(scratch), arguments.rounds)
            try:
                targets: list[Target] = importlib.import_module(f"bench.topics.{name}").run(setting)
            except RunFailed as failure:
                print(failure, file=sys.stderr)
                return 2
        for target in targets:
            print(target)
        missed = missed or any(target.is_missed for target in targets)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
