"""Functions for the tests to send to workers, which import them from here."""

import os
import random
import signal
import subprocess
import sys
import time

from gamut.core import spelling
from gamut.core.errors import GamutError


def refuse_the_seed():
    raise GamutError(f"{spelling.parameter('random_seed')} is wrong.")


def spellings_in_thread_and_worker(task, worker):
    """A job. It returns how its own thread spells the seed, and the error that its worker raises."""
    try:
        worker.call(refuse_the_seed)
    except GamutError as error:
        return spelling.parameter("random_seed"), str(error)


def absolute_value(number, worker):
    """A job."""
    return worker.call(abs, number)


def sleep_in_worker(seconds, worker):
    """A job."""
    return worker.call(time.sleep, seconds)


def spin():
    while True:
        pass


def hold(megabytes, seconds):
    block = b"x" * (megabytes * 10**6)
    time.sleep(seconds)
    return len(block)


def kill_own_process():
    os.kill(os.getpid(), signal.SIGKILL)


def run_out_of_memory():
    raise MemoryError


def start_a_child():
    subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"])


def draw():
    return random.random()
