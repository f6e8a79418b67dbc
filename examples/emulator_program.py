"""A Turing Tournament emulator as a program: --emulators 'cmd:python3 examples/emulator_program.py'

Both players choose at random, so there is nothing to do in the step `fit`. Any language will do.
"""

import csv
import json
import random
import sys
from pathlib import Path


def play(folder: Path) -> None:
    task = json.loads((folder / "task.json").read_text())
    games = json.loads((folder / "games.json").read_text())
    with open(folder / "shapes.csv", encoding="utf-8") as file:
        pairs = list(csv.DictReader(file))

    rng = random.Random(task["seed"])
    with open(folder / "plays.csv", "w", encoding="utf-8") as file:
        plays = csv.writer(file, lineterminator="\n")
        plays.writerow(["dataset_id", "game", "pair", "round", "row_action", "col_action"])
        for pair in pairs:
            payoff_table = games[pair["game"]]["row"]
            for round_number in range(1, int(pair["rounds"]) + 1):
                row_action = rng.randrange(len(payoff_table))
                col_action = rng.randrange(len(payoff_table[0]))
                plays.writerow([pair["dataset_id"], pair["game"], pair["pair"], round_number, row_action, col_action])


if __name__ == "__main__":
    _program, step, folder_name = sys.argv
    if step == "play":
        play(Path(folder_name))
