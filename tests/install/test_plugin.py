"""The plugin works from where cmake --install and the Debian package put it."""
import os
import re
import shutil
import subprocess
import tomllib
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
BUILD = Path(os.environ["HEBBIAN_BUILD_DIR"])


def run(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


def files(folder):
    return {path.relative_to(folder) for path in folder.rglob("*")}


def check_notices(folder):
    for name, words in {"eigen.txt": "Mozilla Public License Version 2.0",
                        "boost.txt": "machine-executable object code",
                        "gcc.txt": "GCC RUNTIME LIBRARY EXCEPTION"}.items():
        assert f"`{name}`" in (folder / "THIRD-PARTY.md").read_text()
        assert words in (folder / "licenses" / name).read_text(encoding="utf-8")


@pytest.fixture
def prefix(tmp_path):
    folder = tmp_path / "install prefix"
    run("cmake", "--install", BUILD, "--prefix", folder)
    return folder


def test_paraview_finds_everything_and_draws_the_figure(prefix):
    # A copy of a program looks beside itself, as the original does in its own prefix.
    for program in ("paraview", "pvpython"):
        shutil.copy(shutil.which(program), prefix / "bin")
    libraries = Path(shutil.which("paraview")).parents[1] / "lib"
    run(HERE / "paraview" / "check", prefix, env={**os.environ, "LD_LIBRARY_PATH": libraries})


def test_the_plugin_loads_nothing_from_the_build_tree(prefix):
    libraries = run("ldd", prefix / "bin/plugins/HebbianLearning/HebbianLearning.so")
    ours, = [line for line in libraries.splitlines() if "libvtkHebbianFilters" in line]
    assert str(prefix) in ours


def test_the_debian_package_has_the_same_files_and_names_its_dependencies(prefix, tmp_path):
    run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", tmp_path)
    package, = tmp_path.glob("*.deb")
    run("dpkg-deb", "--extract", package, tmp_path / "unpacked")
    assert files(tmp_path / "unpacked" / "usr") == files(prefix)
    check_notices(tmp_path / "unpacked/usr/share/doc/hebbian-learning")
    depends = run("dpkg-deb", "--field", package, "Depends")
    for needed in ("paraview (<<", "python3-paraview", "libstdc++"):
        assert needed in depends


def test_what_the_wheel_holds_has_the_notices_and_the_cited_version(tmp_path):
    source = HERE.parents[1]
    settings = tomllib.loads((source / "pyproject.toml").read_text())["tool"]["scikit-build"]
    for component in settings["install"]["components"]:
        run("cmake", "--install", BUILD, "--component", component, "--prefix", tmp_path)
    check_notices(tmp_path / "hebbian_learning")
    cited = re.search(settings["metadata"]["version"]["regex"],
                      (source / "CITATION.cff").read_text())["value"]
    assert (tmp_path / "hebbian_learning/version.txt").read_text() == f"{cited}\n"


def test_the_portable_engine_needs_only_the_c_library():
    needed = run("objdump", "-p", BUILD / "portable/hebbian_learning/libhebbian.so")
    names = {line.split()[1].split(".")[0] for line in needed.splitlines() if "NEEDED" in line}
    assert "libc" in names
    assert all(name in ("libc", "libm", "libpthread") or name.startswith("ld-") for name in names)
