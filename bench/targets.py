#!/usr/bin/env python3
"""Time graphrank beside its peers and on two threads, and check its results.

$PEERS is the folder of the peers' binaries and $SHARED that of the data (default ../shared).
The exit status is 1 if a result is wrong or a command fails. A missed target is only reported.
"""

import argparse
import sys
import tempfile
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from cases import PEER_CASES, THREAD_CASES, Case
from expected import differences, expected_counts
from measure import CommandFailed
from ours import time_ours
from peers import peers_of, time_peer
from tables import PeerRow, ThreadRow, peer_table, thread_table

Row = TypeVar("Row", PeerRow, ThreadRow)

WRONG = "**wrong**"


def judge(faults: Sequence[str], otherwise: str) -> str:
    return f"{WRONG}: {'; '.join(faults)}" if faults else otherwise


def compare_with_peers(case: Case, folder: Path, ours_only: bool, with_gbolt: bool) -> PeerRow:
    ours, found = time_ours(case, 1, folder)
    wanted = expected_counts(case)
    result = judge(differences(found, wanted), "right" if wanted else "no reference")
    names = [] if ours_only else peers_of(case, with_gbolt)
    runs = {name: run for name in names if (run := time_peer(name, case, folder))}
    fastest = min(runs, key=lambda name: runs[name].cpu_seconds, default="")
    return PeerRow(case, ours, result, fastest, runs.get(fastest))


def compare_threads(case: Case, folder: Path) -> ThreadRow:
    one, found_by_one = time_ours(case, 1, folder)
    two, found_by_two = time_ours(case, 2, folder)
    wanted = expected_counts(case)
    faults = differences(found_by_one, wanted)
    faults += [f"on two threads {fault}" for fault in differences(found_by_two, found_by_one)]
    return ThreadRow(case, one, two, judge(faults, "right" if wanted else "threads agree"))


def report(
    title: str,
    cases: Sequence[Case],
    compare: Callable[[Case, Path], Row],
    table: Callable[[Sequence[Row]], str],
) -> bool:
    """Run the cases and print their table; true if all ran and none was wrong."""
    rows: list[Row] = []
    for case in cases:
        print(case.name, file=sys.stderr)
        try:
            with tempfile.TemporaryDirectory(prefix="graphrank-bench-") as folder:
                rows.append(compare(case, Path(folder)))
        except (CommandFailed, OSError) as error:
            print(f"  failed: {error}", file=sys.stderr)
    if rows:
        print(f"## {title}\n\n{table(rows)}", flush=True)
    return len(rows) == len(cases) and not any(row.result.startswith(WRONG) for row in rows)


def select(cases: Sequence[Case], prefix: str, filters: Sequence[str]) -> list[Case]:
    return [case for case in cases if any(text in prefix + case.name for text in filters or [""])]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "filters",
        nargs="*",
        metavar="TEXT",
        help="run the cases whose name holds any TEXT, such as MUTAG, 'gr-mine:' or threads",
    )
    parser.add_argument("--ours-only", action="store_true", help="run no peer")
    parser.add_argument("--gbolt", action="store_true", help="also run gBolt (slower than Gaston)")
    options = parser.parse_args()
    peer_cases = select(PEER_CASES, "peers ", options.filters)
    thread_cases = select(THREAD_CASES, "threads ", options.filters)
    if not peer_cases and not thread_cases:
        parser.error("no case matches")
    compare = partial(compare_with_peers, ours_only=options.ours_only, with_gbolt=options.gbolt)
    passed = report("Against the peers (CPU time, one thread)", peer_cases, compare, peer_table)
    passed &= report("Two threads (wall time)", thread_cases, compare_threads, thread_table)
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
