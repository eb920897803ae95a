#!/usr/bin/env python3
"""Compare the CPU time of a search in shards with a single run's, each on one thread.

$SHARED is the folder of the data (default ../shared). The exit status is 1 if a merged result
differs from the single run's.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import mean

from cases import Case, Job
from measure import run_once
from ours import BIN, OUTPUT, prepare, read_summary
from tables import markdown, verdict

TARGET_SHARDS = 16
MOST_RATIO = 2  # Of all shards to a single run, and of the slowest shard to their mean.

TARGET_CASES = [Case(Job.TARONE, "NCI1", max_vertices=15), Case(Job.TARONE, "DD", max_vertices=7)]
CASES = [
    *TARGET_CASES,
    Case(Job.FREQUENT, "NCI1", 103),
    Case(Job.FREQUENT, "Compound_422", 17),
    Case(Job.CLOSED, "NCI1", 103),
    Case(Job.VECTORS, "NCI1_p2", 103),
]


def measure(case: Case, shards: int, folder: Path) -> dict[str, str]:
    command = prepare(case, 1, folder)
    single = run_once(command, folder).cpu_seconds
    expected = read_summary(folder)
    seconds, parts = [], []
    for index in range(1, shards + 1):
        seconds.append(run_once([*command, "--shard", f"{index}/{shards}"], folder).cpu_seconds)
        parts.append((folder / OUTPUT).rename(folder / f"{index}.grs"))
    merge = run_once([BIN / "gr-merge", "--threads", 1, "-o", OUTPUT, *parts], folder).cpu_seconds
    if (merged := read_summary(folder)) != expected:
        sys.exit(f"{case.name}: the shards give {merged}, and a single run {expected}")
    cost, unevenness = sum(seconds) / single, max(seconds) / mean(seconds)
    judged = shards == TARGET_SHARDS and case in TARGET_CASES
    return {
        "case": case.name,
        "single, s": f"{single:.1f}",
        "shards, s": f"{sum(seconds):.1f}",
        "merge, s": f"{merge:.1f}",
        "shards / single": f"{cost:.2f}",
        "slowest / mean": f"{unevenness:.2f}",
        "single / slowest": f"{single / max(seconds):.1f}",
        "target": verdict(max(cost, unevenness) <= MOST_RATIO) if judged else "",
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--shards", type=int, default=TARGET_SHARDS, metavar="N")
    parser.add_argument("--only", default="", metavar="TEXT", help="cases whose names hold this")
    options = parser.parse_args()
    chosen = [case for case in CASES if options.only in case.name]
    if not chosen or options.shards < 1:
        parser.error("give at least 1 shard, and text from: " + "; ".join(c.name for c in CASES))
    rows = []
    for case in chosen:
        print(case.name, file=sys.stderr)
        with tempfile.TemporaryDirectory() as folder:
            rows.append(measure(case, options.shards, Path(folder)))
    print(markdown(list(rows[0]), rows), end="")


if __name__ == "__main__":
    main()
