"""Time graphrank's tool on a case, and read back its result."""

from pathlib import Path

from cases import PERMUTATIONS, ROOT, Case, Job
from expected import KEYS, Counts
from measure import Command, Measurement, run_best, run_once

BIN = ROOT / "build" / "bin"
OUTPUT = "ours.grs"


def import_vectors(case: Case, folder: Path) -> Path:
    """Like the peers' conversion to items, the import is not timed."""
    stream = folder / "vectors.grs"
    run_once([BIN / "gr-import", "--format", "table", "-o", stream, case.vectors], folder)
    return stream


def prepare(case: Case, threads: int, folder: Path) -> Command:
    common: Command = ["--threads", threads, "--quiet"]
    support: Command = ["--min-support", case.support]
    if case.job in (Job.VECTORS, Job.COUNT_VECTORS):
        output = ["--count"] if case.job is Job.COUNT_VECTORS else ["-o", OUTPUT]
        return [BIN / "gr-closedvect", *common, *support, *output, import_vectors(case, folder)]
    common = [*common, "--max-vertices", case.max_vertices, "-o", OUTPUT]
    if case.job in (Job.FREQUENT, Job.CLOSED):
        closed = ["--closed"] if case.job is Job.CLOSED else []
        return [BIN / "gr-mine", *common, *support, *closed, case.graphs]
    if case.job is Job.PERMUTE:
        common = [*common, "--method", "westfall-young", "--permutations", PERMUTATIONS]
    return [BIN / "gr-tarone", *common, "--classes", case.classes, case.graphs]


def read_summary(folder: Path, stream: str = OUTPUT) -> Counts:
    summary = run_once([BIN / "gr-view", "--summary", stream], folder).printed
    entries = (line.partition(":") for line in summary.splitlines())
    return {key: int(value) for key, _, value in entries if key in KEYS}


def time_ours(case: Case, threads: int, folder: Path) -> tuple[Measurement, Counts]:
    run = run_best(prepare(case, threads, folder), folder)
    if case.job is Job.COUNT_VECTORS:
        return run, {"patterns": int(run.printed)}
    return run, read_summary(folder)
