"""A Turing Tournament detector as a program: --detectors 'cmd:python3 examples/detector_program.py'

It learns how often people choose the same action as each other, and trusts data sets that come close to that.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean

PEOPLE = "0"
"""The source of the people's data sets. Only the training data has a column for the source."""


def agreement(path: Path) -> dict[str, float]:
    """Each data set's share of rounds in which both chose alike. Those known to be emulated are left out."""
    agreed = defaultdict(list)
    with open(path, encoding="utf-8") as file:
        for line in csv.DictReader(file):
            if "source" not in line or line["source"] == PEOPLE:
                agreed[line["dataset_id"]].append(line["row_action"] == line["col_action"])
    return {dataset_id: fmean(rounds) for dataset_id, rounds in agreed.items()}


def fit(folder: Path) -> None:
    usual_share = fmean(agreement(folder / "train.csv").values())
    (folder / "model").write_text(str(usual_share))


def rate(folder: Path) -> None:
    usual_share = float((folder / "model").read_text())
    lines = ["dataset_id,p_human"]
    for dataset_id, share in agreement(folder / "plays.csv").items():
        p_human = 0.6 - 0.5 * abs(share - usual_share)
        lines.append(f"{dataset_id},{p_human}")
    (folder / "ratings.csv").write_text("\n".join(lines))


if __name__ == "__main__":
    _program, step, folder_name = sys.argv
    if step == "fit":
        fit(Path(folder_name))
    else:
        rate(Path(folder_name))
