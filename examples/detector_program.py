"""A Turing Tournament detector as a program: --detectors 'cmd:python3 examples/detector_program.py'

It learns how often people choose the same action as each other, and trusts data sets that come close to that.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path
from statistics import fmean


def agreement(path: Path) -> dict[str, float]:
    """For each data set; in the training data, for the people's only."""
    rounds = defaultdict(list)
    with open(path, encoding="utf-8") as file:
        for line in csv.DictReader(file):
            if line.get("source", "0") == "0":
                rounds[line["dataset_id"]].append(line["row_action"] == line["col_action"])
    return {name: fmean(agreed) for name, agreed in rounds.items()}


step, folder = sys.argv[1], Path(sys.argv[2])
if step == "fit":
    (folder / "model").write_text(str(fmean(agreement(folder / "train.csv").values())))
else:
    usual = float((folder / "model").read_text())
    lines = [f"{name},{0.6 - 0.5 * abs(share - usual)}" for name, share in agreement(folder / "plays.csv").items()]
    (folder / "ratings.csv").write_text("\n".join(["dataset_id,p_human", *lines]))
