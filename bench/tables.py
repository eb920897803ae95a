"""Measurements against their targets, as Markdown tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import geometric_mean

from cases import (
    MEAN_TARGETS,
    MEMORY_ALLOWANCE_MIB,
    PEER_CASES,
    TARGETS,
    THREAD_MIN_SECONDS,
    THREAD_TARGET,
    Case,
    Job,
)
from measure import Measurement


@dataclass(frozen=True)
class PeerRow:
    case: Case
    ours: Measurement
    result: str
    peer_name: str
    peer: Measurement | None


@dataclass(frozen=True)
class ThreadRow:
    case: Case
    one: Measurement
    two: Measurement
    result: str


def markdown(columns: Sequence[str], rows: Sequence[dict[str, str]]) -> str:
    lines = [columns, ["---"] * len(columns)]
    lines += [[row.get(column, "") for column in columns] for row in rows]
    return "".join(f"| {' | '.join(line)} |\n" for line in lines)


def verdict(met: bool) -> str:
    return "met" if met else "**missed**"


def ratio_cells(ratio: float, target: float | None) -> dict[str, str]:
    if target is None:
        return {"ratio": f"{ratio:.2f}x"}
    return {"ratio": f"{ratio:.2f}x", "target": f"{target}x", "speed": verdict(ratio >= target)}


def peer_cells(row: PeerRow) -> dict[str, str]:
    cells = {
        "case": row.case.name,
        "ours, s": f"{row.ours.cpu_seconds:.3f}",
        "ours, MiB": f"{row.ours.peak_mib:.0f}",
        "result": row.result,
    }
    if row.peer is not None:
        cells |= ratio_cells(row.peer.cpu_seconds / row.ours.cpu_seconds, TARGETS[row.case.job])
        cells |= {
            "peer": row.peer_name,
            "peer, s": f"{row.peer.cpu_seconds:.3f}",
            "peer, MiB": f"{row.peer.peak_mib:.0f}",
            "memory": verdict(row.ours.peak_mib <= row.peer.peak_mib + MEMORY_ALLOWANCE_MIB),
        }
    return cells


def mean_cells(job: Job, rows: Sequence[PeerRow]) -> dict[str, str]:
    """A mean is judged against its target only when it covers all of the job's cases."""
    ratios = [row.peer.cpu_seconds / row.ours.cpu_seconds for row in rows if row.peer]
    complete = len(ratios) == sum(case.job is job for case in PEER_CASES)
    cells = ratio_cells(geometric_mean(ratios), MEAN_TARGETS.get(job) if complete else None)
    return cells | {"case": f"*{job.value}: geometric mean of {len(ratios)}*"}


def peer_table(rows: Sequence[PeerRow]) -> str:
    cells: list[dict[str, str]] = []
    for job in Job:
        group = [row for row in rows if row.case.job is job]
        cells += map(peer_cells, group)
        if sum(row.peer is not None for row in group) > 1:
            cells.append(mean_cells(job, group))
    speed = ["peer", "peer, s", "ours, s", "ratio", "target", "speed"]
    return markdown(["case", *speed, "peer, MiB", "ours, MiB", "memory", "result"], cells)


def thread_cells(row: ThreadRow) -> dict[str, str]:
    cells = ratio_cells(row.one.wall_seconds / row.two.wall_seconds, THREAD_TARGET)
    if row.one.wall_seconds <= THREAD_MIN_SECONDS:
        cells["speed"] = "too short to judge"
    return cells | {
        "case": row.case.name,
        "one, s": f"{row.one.wall_seconds:.3f}",
        "two, s": f"{row.two.wall_seconds:.3f}",
        "one, MiB": f"{row.one.peak_mib:.0f}",
        "two, MiB": f"{row.two.peak_mib:.0f}",
        "result": row.result,
    }


def thread_table(rows: Sequence[ThreadRow]) -> str:
    speed = ["one, s", "two, s", "ratio", "target", "speed"]
    columns = ["case", *speed, "one, MiB", "two, MiB", "result"]
    return markdown(columns, [thread_cells(row) for row in rows])
