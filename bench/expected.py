"""Reference results, under the keys of `gr-view --summary`."""

import csv

from cases import SHARED, Case, Job

Counts = dict[str, int]

KEYS = ("patterns", "root_support", "testable", "significant")

# Four itemset miners agree on these.
CLOSED_SUBVECTORS = {("Compound_422_p2", 22): 402_879, ("NCI1_p2", 411): 2_050_666}


def find_row(table: str, **wanted: str | int) -> dict[str, str]:
    """The filled cells of the table's first matching row; empty if there is none."""
    with (SHARED / "expected" / table).open(newline="") as file:
        for row in csv.DictReader(file, delimiter="\t"):
            if all(row[column] == str(value) for column, value in wanted.items()):
                return {column: cell for column, cell in row.items() if cell}
    return {}


def expected_counts(case: Case) -> Counts:
    """What is known of the case's result. Nothing is for permutations, which are random."""
    if case.job in (Job.FREQUENT, Job.CLOSED):
        row = find_row(
            "subgraph_counts.tsv",
            data=case.data,
            min_support=case.support,
            max_vertices=case.max_vertices,
        )
        return {"patterns": int(row["closed" if case.job is Job.CLOSED else "frequent"])}
    if case.job is Job.TARONE:
        row = find_row(
            "tarone.tsv",
            data=case.data,
            max_vertices=case.max_vertices,
            family="all",
            alternative="two-sided",
        )
        return {key: int(row[key]) for key in KEYS if key in row}
    patterns = CLOSED_SUBVECTORS.get((case.data, case.support))
    return {} if patterns is None else {"patterns": patterns}


def differences(found: Counts, wanted: Counts) -> list[str]:
    return [
        f"{key} is {found.get(key, 'absent')}, not {count}"
        for key, count in wanted.items()
        if found.get(key) != count
    ]
