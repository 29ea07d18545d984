"""Run a measurement in a new Python, so that it starts cold and on one core."""

import os
import statistics
import subprocess
import sys

SCRIPT = """
import resource, time
{setup}
start = time.process_time()
{work}
seconds = time.process_time() - start
print(seconds, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024)
"""


def measure(setup, work, repeats=3):
    """Return the work's median CPU seconds, and the process's peak MB (on Linux)."""
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "1", "TQDM_DISABLE": "1"}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [sys.executable, "-c", SCRIPT.format(setup=setup, work=work)]
    runs = [
        subprocess.check_output(command, env=environment, text=True).split()[-2:]
        for _ in range(repeats)
    ]
    seconds = statistics.median(float(run[0]) for run in runs)
    return seconds, max(float(run[1]) for run in runs)
