"""Runs clang-tidy in parallel on the sources of a build, skipping those already found clean.

usage: tidy.py BUILD_FOLDER [FILE_OR_FOLDER...]

A clean result is kept under a hash of the source, the project headers that it includes, its flags, the rules and
clang-tidy's version. Paths are hashed relative to the project, so checkouts share the results.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "surefoot" / "tidy"
# The build's flags may be GCC's.
TIDY = ["clang-tidy", "--quiet", "--extra-arg=-Wno-unknown-warning-option"]
GCC_ONLY = {"-mstringop-strategy=libcall"}


@functools.cache
def includes(file):
    return re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text(errors="replace"), re.MULTILINE)


def inputs(source, arguments):
    """The source, its rules, and every header that it could reach through a -I folder."""
    folders = [Path(argument[2:]) for argument in arguments if argument.startswith("-I")]
    found, waiting = set(), [source]
    while waiting:
        file = waiting.pop().resolve()
        if file not in found and file.is_file():
            found.add(file)
            waiting += [folder / name for name in includes(file) for folder in [file.parent, *folders]]
    rules = [folder / ".clang-tidy" for folder in source.parents if folder.is_relative_to(ROOT)]
    return sorted(found) + [file for file in rules if file.is_file()]


def check(entry, version):
    """What clang-tidy found in one source, or nothing."""
    source = Path(entry["file"]).resolve()
    digest = hashlib.sha256(version + entry["command"].replace(str(ROOT), "").encode())
    for file in inputs(source, shlex.split(entry["command"])):
        digest.update(hashlib.sha256(file.read_bytes()).digest())
    stamp = CACHE / digest.hexdigest()
    if stamp.exists():
        return ""
    flags = [flag for flag in shlex.split(entry["command"])[1:] if flag != entry["file"] and flag not in GCC_ONLY]
    command = [*TIDY, entry["file"], "--", *flags]
    result = subprocess.run(command, cwd=entry["directory"], capture_output=True, text=True, check=False)
    if result.returncode != 0:
        return result.stdout or result.stderr or f"clang-tidy failed on {source}\n"
    stamp.touch()
    return ""


def main(build, *paths):
    wanted = [Path(path).resolve() for path in paths] or [ROOT]
    entries = {}
    for entry in json.loads((Path(build) / "compile_commands.json").read_text()):
        source = Path(entry["file"]).resolve()
        if any(map(source.is_relative_to, wanted)) and not source.is_relative_to(Path(build).resolve()):
            entries.setdefault(source, entry)
    CACHE.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output(["clang-tidy", "--version"]).split(b"Host CPU")[0]
    failed = 0
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count()))) as pool:
        for findings in pool.map(lambda entry: check(entry, version), entries.values()):
            print(findings, end="", flush=True)
            failed += bool(findings)
    print(f"clang-tidy: {len(entries) - failed} of {len(entries)} sources are clean")
    return 1 if failed or not entries else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
