"""Timing an update through its proxy, and measuring its memory."""
import itertools
import re
import statistics
import time
from pathlib import Path

from support import output, ports

Q = -0.4


def seconds(job, repeats):
    """The median time of a job, after one run to warm up."""
    times = []
    for _ in range(repeats + 1):
        start = time.perf_counter()
        job()
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:])


def update_seconds(model, proxy, repeats):
    """The time from a change of q to the proxy's new outputs, which are left at q = Q."""
    left = itertools.count(repeats, -1)

    def move_the_slider():
        model.Correlation = Q + 0.001 * next(left)
        proxy.UpdatePipeline()

    return seconds(move_the_slider, repeats)


def _status(field):
    return 1024 * int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1])


def memory_of_first_update(proxy):
    """How far an update raises the peak resident memory, and the size of its outputs, in bytes."""
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    before = _status("VmRSS")
    proxy.UpdatePipeline()
    peak = _status("VmHWM") - before
    return peak, 1024 * sum(output(proxy, port).GetActualMemorySize() for port in ports(proxy))
