"""The peers: their inputs and command lines. $PEERS names the folder of their binaries."""

import os
import sys
from collections.abc import Callable
from itertools import accumulate
from pathlib import Path

from cases import PERMUTATIONS, Case, Job
from measure import Command, Measurement, run_best

OUTPUT = "peer.out"


def read_graphs(case: Case) -> list[list[list[str]]]:
    """For each graph, the fields of its vertex and edge lines."""
    graphs: list[list[list[str]]] = []
    for line in case.graphs.read_text().splitlines():
        if line.startswith("t"):
            graphs.append([])
        elif line.strip():
            graphs[-1].append(line.split())
    return graphs


def write_gspan(case: Case, folder: Path) -> Path:
    """gSpan text without carriage returns or blank lines, which some peers cannot read."""
    path = folder / "peer.gspan"
    with path.open("w") as file:
        for number, graph in enumerate(read_graphs(case)):
            print("t #", number, file=file)
            file.writelines(" ".join(fields) + "\n" for fields in graph)
    return path


def write_node_edge_list(case: Case, folder: Path) -> Path:
    """MoSS's format: vertices count from 1, and a graph's name and value follow it."""
    path = folder / "peer.nel"
    with path.open("w") as file:
        for number, graph in enumerate(read_graphs(case)):
            for kind, *ends, label in graph:
                print(kind, *(int(end) + 1 for end in ends), label, file=file)
            print(f"g {number}\nx 0\n", file=file)
    return path


def write_items(case: Case, folder: Path) -> Path:
    """One item for each (feature, count >= j), so that closed itemsets are closed sub-vectors."""
    lines = case.vectors.read_text().splitlines()[1:]
    rows = [[int(cell) for cell in line.split("\t")] for line in lines]
    firsts = list(accumulate(map(max, zip(*rows)), initial=0))
    path = folder / "peer.items"
    with path.open("w") as file:
        for row in rows:
            items = (first + j for first, count in zip(firsts, row) for j in range(count))
            print(*items, file=file)
    return path


def gaston(binary: Path, case: Case, folder: Path) -> Command:
    cap: Command = ["-m", case.max_vertices] if case.max_vertices else []
    return [binary, *cap, case.support, write_gspan(case, folder), OUTPUT]


def gbolt(binary: Path, case: Case, folder: Path) -> Command:
    # It takes a share of the graphs and rounds the product down.
    share = (case.support + 0.5) / len(read_graphs(case))
    return [binary, "-i", write_gspan(case, folder), "-s", str(share), "-d", "-o", OUTPUT]


def moss(binary: Path, case: Case, folder: Path) -> Command:
    # The serial collector keeps Java to one working thread. A negative support is a count.
    options = ["-inel", "-onel", "-m2", f"-s-{case.support}"]
    graphs = write_node_edge_list(case, folder)
    return ["java", "-XX:+UseSerialGC", "-jar", binary, *options, graphs, OUTPUT]


def sgmine(binary: Path, case: Case, folder: Path) -> Command:
    # Its -m M allows M + 1 vertices.
    cap: Command = ["-m", case.max_vertices - 1] if case.max_vertices else []
    return [binary, *cap, "-i", write_gspan(case, folder), "-c", case.classes, "-o", OUTPUT]


def topkwy(binary: Path, case: Case, folder: Path) -> Command:
    return [*sgmine(binary, case, folder), "-w", "-j", PERMUTATIONS, "-r", 1]


def itemset_output(case: Case) -> Command:
    """Without an output file, the itemset miners only count."""
    return [] if case.job is Job.COUNT_VECTORS else [OUTPUT]


def lcm53(binary: Path, case: Case, folder: Path) -> Command:
    return [binary, "Cf", write_items(case, folder), case.support, *itemset_output(case)]


def lcm30(binary: Path, case: Case, folder: Path) -> Command:
    return [binary, write_items(case, folder), case.support, *itemset_output(case)]


def fpgrowth(binary: Path, case: Case, folder: Path) -> Command:
    options = ["-tc", f"-s-{case.support}", "-v (%a)"]
    return [binary, *options, write_items(case, folder), *itemset_output(case)]


COMMANDS: dict[str, Callable[[Path, Case, Path], Command]] = {
    "gaston": gaston,
    "gaston-wide": gaston,
    "gbolt": gbolt,
    "moss.jar": moss,
    "sgmine": sgmine,
    "topkwy": topkwy,
    "lcm53": lcm53,
    "lcm30": lcm30,
    "fpgrowth": fpgrowth,
}


def peers_of(case: Case, with_gbolt: bool) -> list[str]:
    match case.job:
        case Job.FREQUENT:
            # DD overflows Gaston's 8-bit edge types. gBolt has no size cap.
            names = ["gaston-wide" if case.data == "DD" else "gaston"]
            return [*names, "gbolt"] if with_gbolt and not case.max_vertices else names
        case Job.CLOSED:
            return ["moss.jar"]
        case Job.TARONE:
            return ["sgmine"]
        case Job.PERMUTE:
            return ["topkwy"]
        case Job.VECTORS | Job.COUNT_VECTORS:
            return ["lcm53", "lcm30", "fpgrowth"]


def time_peer(name: str, case: Case, folder: Path) -> Measurement | None:
    """None, with a note on standard error, if the peer is absent."""
    home = os.environ.get("PEERS")
    if not home or not Path(home, name).is_file():
        reason = f"not in {home}" if home else "PEERS is not set"
        print(f"  skipped {name}: {reason}", file=sys.stderr)
        return None
    run = run_best(COMMANDS[name](Path(home, name).resolve(), case, folder), folder)
    # Some peers report bad input and still exit with 0. gBolt adds a suffix to the name.
    outputs = list(folder.glob(f"{OUTPUT}*"))
    if not outputs and case.job is not Job.COUNT_VECTORS:
        raise FileNotFoundError(f"{name} wrote no output: {run.printed.strip()[-300:]}")
    for output in outputs:
        output.unlink()
    print(f"  {name}: {run.cpu_seconds:.3f} s, {run.peak_mib:.0f} MiB", file=sys.stderr)
    return run
