"""Runs clang-tidy in parallel on the sources of a build, skipping those already found clean.

usage: tidy.py BUILD_FOLDER [FILE_OR_FOLDER...]

Nearly all of clang-tidy's time goes on library headers, so sources with the same flags and rules are joined and
checked as one. A source that is blamed there is checked again alone, and only that result is shown.

A clean result is kept under a hash of the source, the project headers that it includes, its flags, the rules and
clang-tidy's version. Paths are hashed relative to the project, so checkouts share the results.
"""

import bisect
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "surefoot" / "tidy"
LARGEST_BATCH = 16
INCLUDE = re.compile(r'^\s*#\s*include\s*["<](.+?)[">]', re.MULTILINE)
# clang-format starts each definition outside a class in the first column. Members and macros are left out.
DEFINITION = re.compile(
    r"^(?!namespace|template|using namespace)[a-zA-Z\[][^(={;\n]*?[ *&](\w+)(?: final)?(?: : |[({;]| [={])", re.MULTILINE
)
# The flags that change what the code means. The others may be GCC's, or name a precompiled header.
MEANINGFUL = re.compile(r"-[DIU]|-m[a-z0-9.]+$|-std=|-fno-(exceptions|rtti)|-pthread")


@dataclass(frozen=True)
class Source:
    path: Path
    flags: tuple[str, ...]
    rules: tuple[Path, ...]

    @classmethod
    def all_in(cls, entry: dict[str, str]) -> list["Source"]:
        """The source that a command compiles, or those that its unity file joins."""
        file = Path(entry["file"])
        paths = INCLUDE.findall(read(file)) if file.parent.name == "Unity" else [file]
        return [cls.of(Path(path).resolve(), entry) for path in paths]

    @classmethod
    def of(cls, path: Path, entry: dict[str, str]) -> "Source":
        words = shlex.split(entry["command"])
        flags = [word for word in words if MEANINGFUL.match(word)]
        flags += ["-isystem" + folder for word, folder in zip(words, words[1:]) if word == "-isystem"]
        rules = [folder / ".clang-tidy" for folder in path.parents if folder.is_relative_to(ROOT)]
        return cls(path, tuple(flags), tuple(file for file in rules if file.is_file()))

    def kind(self) -> tuple[object, ...]:
        return self.flags, self.rules, self.path.suffix


@functools.cache
def read(file: Path) -> str:
    return file.read_text(errors="replace")


def headers(source: Source) -> list[Path]:
    """The source, and every header that it could reach through a -I folder."""
    folders = [Path(flag[2:]) for flag in source.flags if flag.startswith("-I")]
    found: set[Path] = set()
    waiting = [source.path]
    while waiting:
        file = waiting.pop()
        if file.is_file() and (file := file.resolve()) not in found:
            found.add(file)
            waiting += [folder / name for name in INCLUDE.findall(read(file)) for folder in [file.parent, *folders]]
    return sorted(found)


@functools.cache
def version() -> str:
    return subprocess.check_output(["clang-tidy", "--version"], text=True).split("Host CPU")[0]


@functools.cache
def stamp(source: Source) -> Path:
    """The file that exists when the source, as it now stands, has been found clean."""
    parts = [version(), " ".join(source.flags).replace(str(ROOT), ""), *map(read, [*headers(source), *source.rules])]
    return CACHE / hashlib.sha256("\0".join(parts).encode()).hexdigest()


def batches(sources: list[Source]) -> list[list[Source]]:
    """Sources that can be joined: they have the same flags and rules, and define different names."""
    groups: list[tuple[list[Source], set[str]]] = []
    for source in sources:
        names = set(DEFINITION.findall(read(source.path)))
        for members, taken in groups:
            if source.kind() == members[0].kind() and len(members) < LARGEST_BATCH and not names & taken:
                members.append(source)
                taken |= names
                break
        else:
            groups.append(([source], names))
    return sorted((members for members, _ in groups), key=len, reverse=True)


def tidy(file: Path, options: list[str], flags: list[str]) -> str:
    """What clang-tidy found, or nothing."""
    # Templates are then checked where they are used, which leaves out most of the standard library.
    command = ["clang-tidy", "--quiet", *options, str(file), "--", "-fdelayed-template-parsing", *flags]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return "" if result.returncode == 0 else result.stdout or result.stderr or f"clang-tidy failed on {file}\n"


def blamed(batch: list[Source]) -> list[Source]:
    """The sources that are not clean when joined. When no line of theirs is named, it is all of them."""
    lines: list[str] = []
    starts: list[int] = []
    for source in batch:
        included = set(filter(INCLUDE.match, lines))
        starts.append(len(lines) + 1)
        lines += ["" if line in included else line for line in read(source.path).splitlines()]
    rules = subprocess.check_output(["clang-tidy", "--dump-config", str(batch[0].path), "--"], text=True)
    # clang-tidy 14 prints defaults for these options that it then refuses to read.
    rules = re.sub(r"^ +- key: +\S+HungarianPrefix\n.*\n", "", rules, flags=re.MULTILINE)
    own_folders = sorted({f"-iquote{source.path.parent}" for source in batch})
    with tempfile.TemporaryDirectory() as folder:
        joined = Path(folder) / f"joined{batch[0].path.suffix}"
        joined.write_text("\n".join(lines) + "\n")
        findings = tidy(joined, [f"--config={rules}"], [*batch[0].flags, *own_folders])
    numbers = re.findall(rf"^{re.escape(str(joined))}:(\d+):\d+: error", findings, re.MULTILINE)
    named = {bisect.bisect(starts, int(number)) - 1 for number in numbers}
    return [source for place, source in enumerate(batch) if place in named or (findings and not named)]


def check(batch: list[Source]) -> list[str]:
    """The findings of each source that has any."""
    if len(batch) == 1:
        if findings := tidy(batch[0].path, [], list(batch[0].flags)):
            return [findings]
    elif batch and (suspects := blamed(batch)):
        # An error can hide later ones, so the rest are not clean until they pass together.
        parts = [[source] for source in suspects] + [[source for source in batch if source not in suspects]]
        return [findings for part in parts for findings in check(part)]
    for source in batch:
        stamp(source).touch()
    return []


def main(build: str, *paths: str) -> int:
    wanted = [Path(path).resolve() for path in paths] or [ROOT]
    sources: dict[Path, Source] = {}
    entries = json.loads((Path(build) / "compile_commands.json").read_text())
    for source in (source for entry in entries for source in Source.all_in(entry)):
        if any(map(source.path.is_relative_to, wanted)) and not source.path.is_relative_to(Path(build).resolve()):
            sources.setdefault(source.path, source)
    CACHE.mkdir(parents=True, exist_ok=True)
    unchecked = [source for source in sources.values() if not stamp(source).exists()]
    failed = 0
    with ThreadPoolExecutor(int(os.environ.get("CMAKE_BUILD_PARALLEL_LEVEL", os.cpu_count() or 1))) as pool:
        for findings in pool.map(check, batches(unchecked)):
            print(*findings, sep="", end="", flush=True)
            failed += len(findings)
    print(f"clang-tidy: {len(sources) - failed} of {len(sources)} sources are clean")
    return 1 if failed or not sources else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 1 else __doc__)
