"""Runs `zrule prove` on a folder of documents, and gives the share of obligations that it decides."""

import argparse
import csv
import json
import re
import subprocess
import sys
import time
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from bench.measure import ROOT

VERDICTS = ("proved", "refuted", "bounded", "unknown")
WANTED_SHARE = 0.85
# What a document may take beyond its obligations.
SPARE_SECONDS = 10


@dataclass(frozen=True)
class Document:
    name: str
    files: list[Path]
    flags: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Obligation:
    id: str
    verdict: str
    message: str
    is_trivial: bool

    @property
    def kind(self) -> str:
        return self.id.rpartition("/")[2]

    @property
    def is_decided(self) -> bool:
        return self.verdict in ("proved", "refuted")


@dataclass(frozen=True)
class Outcome:
    obligations: list[Obligation] = field(default_factory=list)
    refusal: str = ""  # why zrule would not start on the document
    fault: str = ""  # a crash or an overrun


def find_documents(folder: Path) -> list[Document]:
    index = folder / "index.tsv"
    if not index.is_file():
        paths = sorted(path for path in folder.rglob("*") if path.suffix in (".tex", ".zed", ".zr"))
        return [Document(str(path.relative_to(folder)), [path]) for path in paths]
    with index.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [
        Document(
            row["file"],
            [folder / name for name in row["file"].split("+")],
            [] if row["flags"] == "-" else row["flags"].split(),
        )
        for row in rows
        if row["verdict"] == "ok"
    ]


def judge(finished: subprocess.CompletedProcess[bytes], seconds: float, timeout: float) -> Outcome:
    try:
        report = json.loads(finished.stdout)
    except ValueError:
        return Outcome(fault=f"ended with {finished.returncode} and no JSON: {finished.stderr[-200:]!r}")
    errors = "; ".join(each["message"] for each in report["diagnostics"] if each["severity"] == "error")
    obligations = [
        Obligation(each["id"], each["verdict"], each.get("message", ""), each["trivial"])
        for each in report.get("obligations", [])
    ]
    if finished.returncode not in (0, 1, 2, 3):
        return Outcome(obligations, fault=f"ended with {finished.returncode}: {errors}")
    remarks = [f"{each.id}: {each.message}" for each in obligations]
    remarks += [each["message"] for each in report["diagnostics"]]
    if lost := [remark for remark in remarks if "the solver failed" in remark]:
        return Outcome(obligations, fault=lost[0])
    # A worker is killed a quarter of the timeout and a second after its time is up. The search for warnings
    # may take one more worker for each obligation.
    if seconds > SPARE_SECONDS + 2 * len(obligations) * (1.25 * timeout + 1):
        return Outcome(obligations, fault=f"took {seconds:.0f} s for {len(obligations)} obligations")
    return Outcome(obligations, refusal="" if obligations else errors)


def prove(document: Document, arguments: argparse.Namespace) -> Outcome:
    command = [str(arguments.zrule), "prove", "--no-cache", "--format", "json", "--timeout", str(arguments.timeout)]
    command += ["--jobs", str(arguments.jobs), "--shard", f"1/{arguments.sample}", *document.flags, *map(str, document.files)]
    started = time.monotonic()
    try:
        finished = subprocess.run(command, capture_output=True, timeout=arguments.patience, check=False)
    except subprocess.TimeoutExpired:
        return Outcome(fault=f"did not end within {arguments.patience:g} s")
    return judge(finished, time.monotonic() - started, arguments.timeout)


def share_decided(obligations: list[Obligation]) -> float:
    return sum(each.is_decided for each in obligations) / len(obligations)


def print_table(obligations: list[Obligation]) -> None:
    print(f"\n{'kind':<15}" + "".join(f"{heading:>9}" for heading in ("all", *VERDICTS, "decided")))
    for kind in [*sorted({each.kind for each in obligations}), "all"]:
        chosen = [each for each in obligations if kind in (each.kind, "all")]
        counts = Counter(each.verdict for each in chosen)
        cells = "".join(f"{counts[verdict]:>9}" for verdict in VERDICTS)
        print(f"{kind:<15}{len(chosen):>9}{cells}{share_decided(chosen):>9.1%}")


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python3 -m bench.survey", description=__doc__)
    parser.add_argument("folder", type=Path, help="the documents; an index.tsv in it says which of them count")
    parser.add_argument("--only", default="", metavar="PATTERN", help="only documents whose names this matches")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="only every N-th document")
    parser.add_argument("--sample", type=int, default=1, metavar="N", help="only about one obligation in N")
    parser.add_argument("--skip", metavar="PATTERN", help="no document whose name this matches")
    parser.add_argument("--timeout", type=float, default=2, help="seconds for each obligation (default: 2)")
    parser.add_argument("--patience", type=float, default=1800, help="seconds for each document (default: 1800)")
    parser.add_argument("--jobs", type=int, default=0, help="obligations at once (default: one on each core)")
    parser.add_argument("--open", action="store_true", help="list each obligation that is not decided")
    parser.add_argument("--zrule", type=Path, default=ROOT / "build" / "zrule", help="the binary to run")
    arguments = parser.parse_args()
    if min(arguments.every, arguments.sample) < 1 or arguments.timeout <= 0:
        parser.error("--every, --sample and --timeout must be more than 0")
    if not arguments.folder.is_dir():
        parser.error(f"{arguments.folder} is not a folder")
    if not arguments.zrule.is_file():
        parser.error(f"{arguments.zrule} does not exist; run scripts/build")
    return arguments


def main() -> int:
    arguments = parse_arguments()
    documents = [
        each
        for each in find_documents(arguments.folder)
        if re.search(arguments.only, each.name) and not (arguments.skip and re.search(arguments.skip, each.name))
    ][:: arguments.every]
    counted: list[Obligation] = []
    outcomes: list[Outcome] = []
    for document in documents:
        started = time.monotonic()
        outcomes.append(outcome := prove(document, arguments))
        own = [each for each in outcome.obligations if not each.is_trivial]
        counted += own
        undecided = [each for each in own if not each.is_decided]
        line = f"{len(own) - len(undecided):>4}/{len(own):<4}{time.monotonic() - started:7.1f} s  {document.name}"
        line += f"  FAULT: {outcome.fault}" if outcome.fault else ""
        line += f"  refused: {outcome.refusal[:200]}" if outcome.refusal else ""
        print(line, flush=True)
        for each in undecided if arguments.open else []:
            print(f"{'':<22}{each.id} {each.verdict}: {each.message}", flush=True)
    if counted:
        print_table(counted)
    faults = sum(bool(outcome.fault) for outcome in outcomes)
    refusals = sum(bool(outcome.refusal) for outcome in outcomes)
    print(f"\n{len(documents)} documents: {refusals} refused, {faults} with a crash or an overrun")
    return 0 if faults == 0 and counted and share_decided(counted) >= WANTED_SHARE else 1


if __name__ == "__main__":
    sys.exit(main())
