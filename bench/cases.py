"""The benchmark's cases and their targets."""

import os
from dataclasses import dataclass
from enum import Enum
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHARED = Path(os.environ.get("SHARED", ROOT.parent / "shared")).resolve()
PERMUTATIONS = 10_000


class Job(Enum):
    FREQUENT = "gr-mine"
    CLOSED = "gr-mine --closed"
    TARONE = "gr-tarone"
    PERMUTE = "gr-tarone permutations"
    VECTORS = "gr-closedvect"
    COUNT_VECTORS = "gr-closedvect --count"


@dataclass(frozen=True)
class Case:
    job: Job
    data: str
    support: int = 0  # 0 where the tool finds its own.
    max_vertices: int = 0  # 0 for no cap.

    @property
    def name(self) -> str:
        support = f" ({self.support})" if self.support else ""
        cap = f", {self.max_vertices} vertices" if self.max_vertices else ""
        return f"{self.job.value}: {self.data}{support}{cap}"

    @property
    def graphs(self) -> Path:
        return SHARED / "data" / "graphs" / f"{self.data}.gspan"

    @property
    def classes(self) -> Path:
        return self.graphs.with_suffix(".classes")

    @property
    def vectors(self) -> Path:
        return SHARED / "data" / "vectors" / f"{self.data}.tsv"


# The least ratio of the fastest peer's CPU time to ours, on each case and in geometric mean.
TARGETS = {
    Job.FREQUENT: 5,
    Job.CLOSED: 100,
    Job.TARONE: 10,
    Job.PERMUTE: 10,
    Job.VECTORS: 5,
    Job.COUNT_VECTORS: 20,
}
MEAN_TARGETS = {Job.FREQUENT: 10}
MEMORY_ALLOWANCE_MIB = 20

# The least ratio of one thread's wall time to two threads', on runs that are long enough.
THREAD_TARGET = 1.7
THREAD_MIN_SECONDS = 1.0

PEER_CASES = (
    Case(Job.FREQUENT, "Chemical_340", 7),
    Case(Job.FREQUENT, "Compound_422", 22),
    Case(Job.FREQUENT, "MUTAG", 13),
    Case(Job.FREQUENT, "NCI1", 411),
    Case(Job.FREQUENT, "NCI1", 206),
    Case(Job.FREQUENT, "DD", 118),
    Case(Job.FREQUENT, "DD", 17, max_vertices=4),
    Case(Job.CLOSED, "Compound_422", 22),
    Case(Job.CLOSED, "Chemical_340", 8),
    Case(Job.TARONE, "MUTAG"),
    Case(Job.TARONE, "NCI1", max_vertices=10),
    Case(Job.TARONE, "DD", max_vertices=4),
    Case(Job.PERMUTE, "MUTAG"),
    Case(Job.PERMUTE, "Chemical_340"),
    Case(Job.PERMUTE, "NCI1", max_vertices=8),
    Case(Job.PERMUTE, "DD", max_vertices=3),
    Case(Job.VECTORS, "Compound_422_p2", 22),
    Case(Job.VECTORS, "NCI1_p2", 411),
    Case(Job.COUNT_VECTORS, "Compound_422_p2", 22),
    Case(Job.COUNT_VECTORS, "NCI1_p2", 411),
)

# Every kind of search, on cases meant to take one thread more than a second.
THREAD_CASES = (
    Case(Job.FREQUENT, "NCI1", 206),
    Case(Job.FREQUENT, "DD", 118),
    Case(Job.CLOSED, "NCI1", 411),
    Case(Job.TARONE, "DD", max_vertices=5),
    Case(Job.PERMUTE, "NCI1", max_vertices=12),
    Case(Job.COUNT_VECTORS, "NCI1_p2", 41),
)
