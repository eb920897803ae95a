#!/usr/bin/env python3
"""Time every tool and main option on one thread, at one and ten times the records.

$SHARED is the folder of the data (default ../shared). The exit status is 1 if a command fails.
"""

import argparse
import shlex
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import inputs
from measure import CommandFailed, Measurement, run_best
from ours import BIN, read_summary

GROWTH_TARGET = 12
SHORTEST_JUDGED_SECONDS = 0.2  # Below it, growth is mostly noise.


def graph_steps(mining: str, testing: str) -> list[str]:
    return [
        f"gr-mine {mining} db.grs -o mined.grs",
        f"gr-mine --closed {mining} db.grs",
        "gr-match --patterns mined.grs db.grs",
        "gr-featurize db.grs",
        "gr-featurize --basis subgraphs:2 --features 30 mined.grs -o featurized.grs",
        "gr-priors featurized.grs -o priors.grs",
        "gr-pvalue priors.grs",
        f"gr-tarone {testing} db.grs -o tested.grs",
        "gr-view db.grs",
        "gr-view --to gspan db.grs",
    ]


def vector_steps(support: str) -> list[str]:
    return [
        f"gr-closedvect --min-support {support} db.grs -o mined.grs",
        "gr-match --patterns mined.grs db.grs",
        "gr-priors db.grs -o priors.grs",
        f"gr-closedvect --min-support {support} --model simplified priors.grs",
        f"gr-closedvect --min-support {support} priors.grs",
        f"gr-closedvect --min-support {support} --top 10 priors.grs",
        "gr-view db.grs",
    ]


IMPORT_GRAPHS = "gr-import --classes in.classes in.gspan -o db.grs"
SCENARIOS: dict[Callable[[Path, int], None], list[str]] = {
    inputs.yeast: [
        "gr-import --skip-invalid --classes in.classes in.smi -o db.grs",
        *graph_steps("--min-support 5%", ""),
        "gr-tarone --closed db.grs",
        "gr-tarone --method fdr db.grs",
        "gr-tarone --method westfall-young --max-vertices 7 db.grs",
        "gr-featurize --basis subgraphs:3 db.grs",
        "gr-select --class 1 db.grs",
        "gr-select --cover tested.grs",
        "gr-report tested.grs",
    ],
    inputs.sdf: [
        "gr-import --class-column value in.sdf -o db.grs",
        "gr-import --kekule in.sdf",
        "gr-mine --min-support 10% db.grs -o mined.grs",
        "gr-match --embeddings --patterns mined.grs db.grs",
        "gr-view --to matrix mined.grs",
        "gr-view --to dot db.grs",
    ],
    inputs.enzymes: [
        "gr-import in -o db.grs",
        *graph_steps("--min-support 30% --max-edges 7", "--positive 1 --max-vertices 5"),
    ],
    inputs.proteins: [
        IMPORT_GRAPHS,
        *graph_steps("--min-support 30%", "--max-vertices 3"),
        "gr-report tested.grs",
    ],
    inputs.synthetic: [
        "gr-featurize --basis vertices db.grs",
        *graph_steps("--min-support 2%", "--max-vertices 4"),
    ],
    inputs.hubs: [
        IMPORT_GRAPHS,
        *graph_steps("--min-support 50% --max-edges 4", "--max-vertices 4"),
    ],
    inputs.many_labels: [IMPORT_GRAPHS, *graph_steps("--min-support 0.5%", "--max-vertices 5")],
    inputs.wide_table: ["gr-import in.csv -o db.grs", *vector_steps("0.5%")],
    inputs.baskets: [
        "gr-import --classes in.classes in.dat -o db.grs",
        *vector_steps("0.05%"),
        "gr-tarone db.grs -o tested.grs",
    ],
    inputs.msnbc: ["gr-import in.seq -o db.grs", *vector_steps("0.1%")],
    inputs.many_patterns: [
        "gr-featurize mined.grs -o featurized.grs",
        "gr-priors featurized.grs -o priors.grs",
        "gr-pvalue priors.grs -o scored.grs",
        "gr-select --top 10 scored.grs",
        "gr-view scored.grs",
        "gr-view --to gspan scored.grs",
        "gr-report scored.grs",
    ],
}


def run_step(step: str, folder: Path) -> tuple[Measurement, int]:
    """The measurement, and the size of a test's family or result, by which the work grows too."""
    tool, *arguments = shlex.split(step)
    if "-o" not in arguments:
        arguments += ["-o", "result"]
    run = run_best([BIN / tool, "--quiet", "--threads", 1, *arguments], folder)
    patterns = 1
    if tool == "gr-tarone":
        patterns = read_summary(folder, arguments[-1])["testable"]
    elif "tested.grs" in arguments:
        patterns = read_summary(folder, "tested.grs")["patterns"]
    return run, max(patterns, 1)


def row(name: str, step: str, small: Path, large: Path) -> str:
    (one, tests_at_one), (ten, tests_at_ten) = run_step(step, small), run_step(step, large)
    family_growth = max(tests_at_ten / tests_at_one, 1)
    time_growth = ten.cpu_seconds / max(one.cpu_seconds, 1e-3) / family_growth
    memory_growth = ten.peak_mib / one.peak_mib / family_growth
    judged = name != "many_patterns" and ten.cpu_seconds >= SHORTEST_JUDGED_SECONDS
    mark = "**" if judged and max(time_growth, memory_growth) > GROWTH_TARGET else ""
    return (
        f"| {name} | `{step.partition(' -o ')[0]}` | {one.cpu_seconds:.3f} | {ten.cpu_seconds:.3f} "
        f"| {one.peak_mib:.0f} | {ten.peak_mib:.0f} "
        f"| {mark}{time_growth:.1f}, {memory_growth:.1f}{mark} |"
    )


def main() -> int:
    names = {make.__name__: make for make in SCENARIOS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("inputs", nargs="*", help=f"which to run, of: {', '.join(names)}")
    chosen = parser.parse_args().inputs or list(names)
    if not set(chosen) <= set(names):
        parser.error("no such input")
    print("| input | command | s, 1x | s, 10x | MiB, 1x | MiB, 10x | growth: time, memory |")
    print("|---|---|--:|--:|--:|--:|--:|")
    status = 0
    for name in chosen:
        with tempfile.TemporaryDirectory() as small, tempfile.TemporaryDirectory() as large:
            names[name](Path(small), 1)
            names[name](Path(large), inputs.FULL_SCALE)
            for step in SCENARIOS[names[name]]:
                try:
                    print(row(name, step, Path(small), Path(large)), flush=True)
                except CommandFailed as error:
                    print(f"failed: {error}", file=sys.stderr)
                    status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
