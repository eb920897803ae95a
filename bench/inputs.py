"""Inputs for the breadth benchmark. Each function writes one at a scale of 1 or 10."""

import gzip
import random
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from cases import SHARED
from measure import run_once
from ours import BIN

DATA = SHARED / "data"
FULL_SCALE = 10


def sample(records: list[str], scale: int) -> list[str]:
    """Every tenth record, or all of them."""
    return records[:: FULL_SCALE // scale]


def write_lines(path: Path, lines: Iterable[str]) -> None:
    path.write_text("".join(f"{line}\n" for line in lines))


def yeast(folder: Path, scale: int) -> None:
    for suffix in ("smi", "classes"):
        lines = (DATA / "molecules" / f"yeast.{suffix}").read_text().splitlines()
        write_lines(folder / f"in.{suffix}", sample(lines, scale))


def sdf(folder: Path, scale: int) -> None:
    text = gzip.decompress((DATA / "molecules" / "nci1_balanced.sdf.gz").read_bytes()).decode()
    records = re.findall(r".*?\$\$\$\$\r?\n", text, re.DOTALL)
    (folder / "in.sdf").write_text("".join(records) * scale)


def proteins(folder: Path, scale: int) -> None:
    records = re.split(r"^(?=t )", (DATA / "graphs" / "DD.gspan").read_text(), flags=re.MULTILINE)
    (folder / "in.gspan").write_text("".join(sample(records[1:], scale)))
    classes = (DATA / "graphs" / "DD.classes").read_text().splitlines()
    write_lines(folder / "in.classes", sample(classes, scale))


def enzymes(folder: Path, scale: int) -> None:
    """Copies of the TUDataset folder, with their ids shifted."""
    parts = {
        part: (DATA / "tu" / "ENZYMES" / f"ENZYMES_{part}.txt").read_text().splitlines()
        for part in ("A", "graph_indicator", "graph_labels", "node_labels")
    }
    shifts = {"A": len(parts["node_labels"]), "graph_indicator": len(parts["graph_labels"])}
    (folder / "in").mkdir()
    for part, lines in parts.items():
        shifted = (
            ", ".join(str(int(field) + copy * shifts.get(part, 0)) for field in line.split(","))
            for copy in range(scale)
            for line in lines
        )
        write_lines(folder / "in" / f"in_{part}.txt", shifted)


def synthetic(folder: Path, scale: int) -> None:
    run_once([BIN / "gr-synth", "--graphs", 5000 * scale, "-o", "db.grs"], folder)


def write_trees(folder: Path, count: int, vertices: int, labels: int, hub_share: float) -> None:
    """Random trees with Zipf-distributed labels, and a share of the edges at one vertex."""
    chance = random.Random(1)

    def lines() -> Iterator[str]:
        for record in range(count):
            yield f"t # {record}"
            for vertex in range(vertices):
                yield f"v {vertex} L{int(labels ** chance.random())}"
            for vertex in range(1, vertices):
                parent = 0 if chance.random() < hub_share else chance.randrange(vertex)
                yield f"e {parent} {vertex} e"

    write_lines(folder / "in.gspan", lines())
    write_lines(folder / "in.classes", (str(record % 2) for record in range(count)))


def hubs(folder: Path, scale: int) -> None:
    write_trees(folder, 100 * scale, vertices=400, labels=8, hub_share=0.7)


def many_labels(folder: Path, scale: int) -> None:
    write_trees(folder, 3000 * scale, vertices=30, labels=5000, hub_share=0)


def random_baskets(count: int, items: int) -> list[list[int]]:
    chance = random.Random(1)
    return [[int(items ** chance.random()) for _ in range(12)] for _ in range(count)]


def wide_table(folder: Path, scale: int) -> None:
    width = 5000
    rows = [[f"f{feature}" for feature in range(width)]]
    for basket in random_baskets(1000 * scale, width):
        rows.append(["0"] * width)
        for item in basket:
            rows[-1][item] = str(basket.count(item))
    write_lines(folder / "in.csv", (",".join(row) for row in rows))


def baskets(folder: Path, scale: int) -> None:
    rows = random_baskets(30_000 * scale, 200_000)
    write_lines(folder / "in.dat", (" ".join(map(str, row)) for row in rows))
    write_lines(folder / "in.classes", (str(record % 2) for record in range(len(rows))))


def msnbc(folder: Path, scale: int) -> None:
    text = gzip.decompress((DATA / "vectors" / "msnbc990928.seq.gz").read_bytes()).decode()
    head, mark, rest = text.partition("% Sequences:")
    write_lines(folder / "in.seq", [head + mark, *sample(rest.strip().splitlines(), scale)])


def many_patterns(folder: Path, scale: int) -> None:
    """The same records, with 15,832 or 885,864 patterns."""
    graphs = DATA / "graphs" / "Compound_422.gspan"
    support = 22 if scale == FULL_SCALE else 43
    run_once([BIN / "gr-mine", "--min-support", support, "-o", "mined.grs", graphs], folder)
