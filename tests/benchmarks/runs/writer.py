"""A program that stores numbered rows until it is stopped, and prints each number once its row is added.

Usage: python -m tests.benchmarks.runs.writer FOLDER [ROWS]. After ROWS rows it waits, as if for a slow task.
"""

import itertools
import sys
import time
from pathlib import Path

from gamut.benchmarks.runs.folder import open_for_writing
from gamut.benchmarks.runs.record import RunRecord
from gamut.core.errors import GamutError
from tests.benchmarks.squares_experiment import EXPERIMENT


def row(number):
    return {"number": number, "square": number**2}


def write(folder, rows):
    with open_for_writing(folder, EXPERIMENT, RunRecord({})) as store:
        store.begin_launch({}, planned=0)
        for number in itertools.islice(itertools.count(store.count()), rows):
            store.add([row(number)])
            print(number, flush=True)
            time.sleep(0.0005)
        time.sleep(600)


if __name__ == "__main__":
    try:
        write(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else None)
    except GamutError as error:
        sys.exit(str(error))
