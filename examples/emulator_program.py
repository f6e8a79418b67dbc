"""A Turing Tournament emulator as a program: --emulators 'cmd:python3 examples/emulator_program.py'

Every player chooses at random, so there is nothing to do in the step `fit`. Any language will do.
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
        groups = list(csv.DictReader(file))

    # The group form has a line for each player and round. It serves for pairs too.
    rng = random.Random(task["seed"])
    with open(folder / "plays.csv", "w", encoding="utf-8") as file:
        plays = csv.writer(file, lineterminator="\n")
        plays.writerow(["dataset_id", "game", "group", "round", "player", "action"])
        for group in groups:
            name = group.get("group") or group["pair"]
            for round_number in range(1, int(group["rounds"]) + 1):
                for player, actions in enumerate(games[group["game"]]["actions"], start=1):
                    action = rng.randrange(actions)
                    plays.writerow([group["dataset_id"], group["game"], name, round_number, player, action])


if __name__ == "__main__":
    _program, step, folder_name = sys.argv
    if step == "play":
        play(Path(folder_name))
