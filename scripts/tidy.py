"""Runs clang-tidy on the sources of each folder as one unit, so that the library headers are read once.

A unit that passes is remembered by the content of all it includes, and is not checked again.
"""
import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build"
CONFIG = ROOT / ".clang-tidy"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "freebody-lint"


@dataclass
class Unit:
    folder: Path
    compiler: str
    flags: tuple[str, ...]
    sources: list[Path]


def portable_flags(words: list[str]) -> tuple[str, ...]:
    """A command's flags without its files, its warnings and GCC's precompiled header, which clang cannot read."""
    flags = []
    rest = iter(words)
    for word in rest:
        if word in ("-o", "-c", "-include"):
            next(rest)
        elif not word.startswith(("-W", "-fmacro-prefix-map")):
            flags.append(word)
    return tuple(flags)


def sources_of(compiled: Path) -> list[Path]:
    """The file itself, or those that CMake has joined in it."""
    if not compiled.name.startswith("unity_"):
        return [compiled]
    return [Path(name) for name in re.findall(r'#include "(.+)"', compiled.read_text(encoding="utf-8"))]


def units_under(folders: list[Path]) -> list[Unit]:
    groups: dict[tuple[Path, str, tuple[str, ...]], list[Path]] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text(encoding="utf-8")):
        compiler, *words = shlex.split(entry["command"])
        for source in (path.resolve() for path in sources_of(Path(entry["file"]))):
            if any(source.is_relative_to(folder) for folder in folders) and not source.is_relative_to(BUILD):
                groups.setdefault((source.parent, compiler, portable_flags(words)), []).append(source)
    return [Unit(*key, sorted(sources)) for key, sources in sorted(groups.items())]


def write_unified_source(unit: Unit) -> Path:
    # The static analyzer looks into included sources only if the file's name contains "UnifiedSource".
    path = BUILD / "lint" / f"UnifiedSource-{'-'.join(unit.sources[0].relative_to(ROOT).parts)}"
    path.parent.mkdir(exist_ok=True)
    path.write_text("".join(f'#include "{source}"\n' for source in unit.sources), encoding="utf-8")
    return path


def fingerprint(unit: Unit, source: Path, command: list[str]) -> str:
    rule = subprocess.run([unit.compiler, *unit.flags, "-M", source], capture_output=True, text=True).stdout
    included = shlex.split(rule.replace("\\\n", " "))[2:]
    version = subprocess.run(["clang-tidy", "--version"], capture_output=True, text=True, check=True).stdout
    words = " ".join([*re.findall(r"version \S+", version), *command, *included])
    digest = hashlib.sha256(words.replace(re.escape(str(ROOT)), "").replace(str(ROOT), "").encode())
    for path in [CONFIG, *unit.sources, *map(Path, included)]:
        digest.update(path.read_bytes())
    return digest.hexdigest()


def passes(unit: Unit) -> bool:
    name = unit.folder.relative_to(ROOT)
    source = write_unified_source(unit)
    command = ["clang-tidy", "--quiet", f"--config-file={CONFIG}"]
    command.append(f"--header-filter=^{re.escape(str(ROOT))}/(include|src|tests)/")
    if name.parts[0] == "tests":
        command.append("--checks=-clang-analyzer-*")  # Each assertion doubles the paths that it would follow.
    command += [str(source), "--", *unit.flags]

    stamp = CACHE / fingerprint(unit, source, command)
    if stamp.exists():
        print(f"{name}: clean, unchanged", flush=True)
        return True
    start = time.monotonic()
    run = subprocess.run(command, capture_output=True, text=True)
    if run.returncode != 0:
        print(f"{run.stdout or run.stderr}{name}: FAILED after {time.monotonic() - start:.0f} s", flush=True)
        return False
    CACHE.mkdir(parents=True, exist_ok=True)
    stamp.touch()
    print(f"{name}: clean, {time.monotonic() - start:.0f} s", flush=True)
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=lambda text: Path(text).resolve())
    parser.add_argument("--jobs", type=int, default=1)
    options = parser.parse_args()
    units = units_under(options.folders)
    if not units:
        parser.error("the build compiles nothing in these folders")
    with ThreadPoolExecutor(options.jobs) as pool:
        return 0 if all(list(pool.map(passes, units))) else 1


if __name__ == "__main__":
    sys.exit(main())
