"""Functions for the tests to send to workers, which import them from here."""

import ctypes
import os
import random
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

from gamut.core import spelling
from gamut.core.errors import GamutError
from gamut.execution.workers import JOB_SHARE, CallFailed, Limits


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


def say_and_raise(words):
    print(words, end="")
    return {}["missing"]


def say_and_crash(words):
    ctypes.CDLL(None).printf(words)
    ctypes.string_at(0)


def leave_a_thread():
    threading.Thread(target=time.sleep, args=(60,), daemon=True).start()


def leave_a_compiled_thread():
    """It waits for a lock that is never released, and spins as it does."""
    libc = ctypes.CDLL(None)
    libc.malloc.restype = ctypes.c_void_p
    lock = ctypes.c_void_p(libc.malloc(64))
    libc.pthread_spin_init(lock, 0)
    libc.pthread_spin_lock(lock)
    libc.pthread_create(ctypes.byref(ctypes.c_ulong()), None, libc.pthread_spin_lock, lock)


def join_a_thread():
    thread = threading.Thread(target=sum, args=(range(1000),))
    thread.start()
    thread.join()


def compute(seconds):
    end = time.process_time() + seconds
    while time.process_time() < end:
        pass
    return "done"


def compute_in_a_thread(seconds):
    with ThreadPoolExecutor() as threads:
        return threads.submit(compute, seconds).result()


_HELD = []


def keep(megabytes):
    _HELD.append(b"x" * (megabytes * 10**6))


def share_with_forks(megabytes, forks):
    keep(megabytes)
    for _ in range(forks):
        if os.fork() == 0:
            time.sleep(1)
            os._exit(0)
    for _ in range(forks):
        os.wait()


def spin_beside_a_detached_child(note):
    subprocess.Popen([sys.executable, "-c", "while True: pass"], start_new_session=True)
    note.write_text(str(os.getppid()))
    spin()


def malloc_setting_and_memory_limit(task, worker):
    """A job."""
    try:
        worker.call(hold, 400, 1, limits=Limits(memory_bytes=JOB_SHARE))
    except CallFailed as failure:
        return worker.call(os.getenv, "MALLOC_TRIM_THRESHOLD_"), str(failure)


def write_to_a_full_disk():
    with open("/dev/full", "w") as file:
        file.write("anything")
