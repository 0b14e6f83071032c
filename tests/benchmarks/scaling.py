"""Each job at two sizes, one ten times the other."""
import tempfile
from pathlib import Path

import numpy as np
from measure import memory_of_first_update, seconds, update_seconds
from paraview import simple as pv


def field(size):
    source = pv.HebbianFlowField(Resolution=round(1000 * size ** 0.5))
    return source, source


def paths(size, rule="Oja", side=100):
    source = pv.HebbianTrajectories(
        Rule=rule, StartType="Grid", GridResolution=round(side * size ** 0.5))
    return source, source


def below(kind, rule, **properties):
    model = pv.HebbianFlowField(Rule=rule)
    model.UpdatePipeline()
    return model, kind(Input=model, **properties)


def pattern_file(size):
    path = Path(FOLDER.name) / f"{size}.csv"
    np.savetxt(path, np.random.default_rng(0).normal(20, 5, (500000 * size, 3)), "%.3f", ",",
               header="a,b,c", comments="")
    return None, pv.HebbianPatternFile(FileName=str(path))


def wide_file(size):
    path = Path(FOLDER.name) / f"wide{size}.csv"
    np.savetxt(path, np.random.default_rng(0).normal(size=(5, 1000 * size)), "%.4f", ",")
    return None, pv.HebbianPatternFile(FileName=str(path))


FOLDER = tempfile.TemporaryDirectory()
JOBS = {
    "flow field": field,
    "Oja paths": paths,
    "Bounded paths": lambda size: paths(size, "Bounded"),
    "Custom paths": lambda size: paths(size, "Custom", 50),
    "basins": lambda size: below(
        pv.HebbianBasins, "Bounded", Resolution=round(3000 * size ** 0.5)),
    "sweep": lambda size: below(pv.HebbianSweep, "Bounded", NumberOfValues=200 * size),
    "online runs": lambda size: below(pv.HebbianOnlineLearning, "Oja", NumberOfRuns=1000 * size),
    "pattern file": pattern_file,
    "wide pattern file": wide_file,
}


def cost(job, size):
    model, proxy = job(size)
    peak, held = memory_of_first_update(proxy)
    reader = proxy.GetClientSideObject()
    time = update_seconds(model, proxy, 3) if model else seconds(
        lambda: (reader.Modified(), reader.Update()), 3)
    return time, peak, held


def report(name):
    (time, peak, _), (big_time, big_peak, big_held) = (cost(JOBS[name], size) for size in (1, 10))
    print(f"| {name} | {big_held / 2**20:.0f} MiB in {big_time:.2f} s | {big_time / time:.1f} | "
          f"{big_peak / peak:.1f} | {big_peak / big_held:.2f} |", flush=True)
