"""A Turing Tournament emulator as a program: --emulators 'cmd:python3 examples/emulator_program.py'

Both players choose at random. Any language will do.
"""

import csv
import json
import random
import sys
from pathlib import Path

step, folder = sys.argv[1], Path(sys.argv[2])
if step == "play":
    random.seed(json.loads((folder / "task.json").read_text())["seed"])
    games = json.loads((folder / "games.json").read_text())
    with (
        open(folder / "shapes.csv", encoding="utf-8") as shapes,
        open(folder / "plays.csv", "w", encoding="utf-8") as out,
    ):
        plays = csv.writer(out, lineterminator="\n")
        plays.writerow(["dataset_id", "game", "pair", "round", "row_action", "col_action"])
        for pair in csv.DictReader(shapes):
            table = games[pair["game"]]["row"]
            for number in range(1, int(pair["rounds"]) + 1):
                actions = random.randrange(len(table)), random.randrange(len(table[0]))
                plays.writerow([pair["dataset_id"], pair["game"], pair["pair"], number, *actions])
