"""Tests or times the Godot add-on, as unpacked from its zip into a project outside the checkout."""

import argparse
import itertools
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

import parity

HERE = Path(__file__).resolve().parent
BUILD = HERE.parents[2] / "build"
JOLT, GODOT_PHYSICS = "Jolt Physics", "GodotPhysics3D"
SUITES = ["movement", "parkour", "animals", "level", "rewind", "settings", "parity", "rig", "camera", "navigation", "lifetime"]
TIMEOUT = 120


class Project:
    def __init__(self, godot: str, folder: Path) -> None:
        self.godot = godot
        self.folder = folder / "project"
        self.game = folder / "game" / "game.x86_64"
        self.environment = {**os.environ, "XDG_DATA_HOME": str(folder / "data")}
        shutil.copytree(HERE / "project", self.folder)
        with zipfile.ZipFile(BUILD / "godot" / "surefoot-godot.zip") as archive:
            archive.extractall(self.folder)
        # Godot 4.6 aborts as it exits if a headless import is the first to find an extension.
        (self.folder / ".godot").mkdir()
        (self.folder / ".godot" / "extension_list.cfg").write_text("res://addons/surefoot/surefoot.gdextension\n")
        self.game.parent.mkdir()
        status, log = self.run("--export-release", "Linux", str(self.game))
        if status != 0 or re.search("ERROR|WARNING", log):
            sys.exit(f"The export failed:\n{log}")

    def run(self, *arguments: str, exported: bool = False, engine: str = JOLT) -> tuple[int, str]:
        folder = self.game.parent if exported else self.folder
        (folder / "override.cfg").write_text(f'[physics]\n3d/physics_engine="{engine}"\n')
        command = [str(self.game) if exported else self.godot, "--headless", *arguments]
        try:
            result = subprocess.run(command, cwd=folder, env=self.environment, timeout=TIMEOUT, check=False,
                                    stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
        except subprocess.TimeoutExpired as expired:
            return 1, (expired.stdout or b"").decode() + "\nIt did not finish."
        return result.returncode, result.stdout

    def play(self, suites: list[str], exported: bool, engine: str) -> tuple[int, str]:
        return self.run("--fixed-fps", "60", "--", *suites, exported=exported, engine=engine)


def report(title: str, status: int, log: str) -> bool:
    """Godot lists leaks as it exits, after the result."""
    _, result, rest = log.partition("RESULT ")
    passed = status == 0 and bool(result) and not re.search("ERROR|WARNING|leaked", rest)
    print(*(re.findall("^NOTE (.*\n)", log, re.MULTILINE) if passed else log), sep="", end="")
    print(f"{title}: {rest.splitlines()[0] if passed else f'FAILED, with exit status {status}'}", flush=True)
    return passed


def test(project: Project, suites: list[str]) -> bool:
    project.environment["SUREFOOT_PARITY"] = str(parity.write_runs(BUILD / "bin" / "surefoot", project.folder.parent))
    project.environment["SUREFOOT_SHARED_DATA"] = str(BUILD.parents[1] / "shared" / "data")
    # The C library then overwrites freed memory, so that a use of it is likely to crash.
    project.environment["MALLOC_PERTURB_"] = "165"
    results = [report(engine, *project.play(suites or SUITES, False, engine)) for engine in (JOLT, GODOT_PHYSICS)]
    if not suites:
        results.append(report("Exported game", *project.play(SUITES, True, JOLT)))
        status, log = project.run("--editor", "--", "editor")
        results.append(report("Editor", status or int("ERROR" in log), log))
        demo = BUILD / "godot" / "demo"
        for scene in sorted(demo.glob("*.tscn")):
            status, log = project.run("--path", str(demo), scene.name, "--fixed-fps", "60", "--quit-after", "300")
            results.append(report(f"Demo {scene.name}", status, f"RESULT it runs\n{log}"))
    return all(results)


def bench(project: Project, maps: list[str]) -> bool:
    rounds = 5
    movers = ["move_and_slide", "character", "move_and_step"]
    print(f"Microseconds of CPU for a character-tick, over whole frames on Jolt: the median of {rounds} rounds.")
    print("| level |", " | ".join(movers), "|\n|---|---|---|---|")
    for awake, level in itertools.product(["", ", with a rigid body awake"], [*maps, ""]):
        project.environment.update(SUREFOOT_MAP=level and str(Path(level).resolve()), SUREFOOT_AWAKE=awake)
        times: dict[str, list[float]] = {mover: [] for mover in movers}
        for mover in movers * rounds:
            project.environment["SUREFOOT_MOVER"] = mover
            status, log = project.play(["bench"], True, JOLT)
            if status != 0:
                return report(mover, status, log)
            times[mover].append(float(re.findall("TIME (.*)", log)[0]))
        peer, *own = (statistics.median(times[mover]) for mover in movers)
        cells = [f"{time:.1f} ({peer / time:.1f} times as fast)" for time in own]
        print(f"| {Path(level).name or 'props'}{awake} | {peer:.1f} |", " | ".join(cells), "|", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("godot")
    parser.add_argument("--bench", action="store_true")
    parser.add_argument("names", nargs="*", help="suites such as level or level:csg, or glTF maps to time")
    options = parser.parse_intermixed_args()
    with tempfile.TemporaryDirectory() as folder:
        project = Project(options.godot, Path(folder))
        return 0 if (bench if options.bench else test)(project, options.names) else 1


if __name__ == "__main__":
    sys.exit(main())
