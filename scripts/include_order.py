"""Checks that each folder of src/ includes only itself and the folders before it."""
import argparse
import graphlib
import os
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

# The folders inside each of these, first to last. A file beside them, such as main.cpp, comes after them all.
ORDER = {
    Path("."): ["numerics", "formula", "geometry", "model", "engine", "elements", "compile", "analysis", "io",
                "document", "api", "cli", "app"],
    Path("engine"): ["core", "solver", "collision", "dynamics", "integrators", "observe", "events", "stepping",
                     "crowd", "run"],
    Path("app"): ["style", "platform", "view", "input", "forms", "features", "window", "browser"],
}
# The folders inside these may include each other in any order that has no cycle.
ACYCLIC = [Path("app/features")]

INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


@dataclass(frozen=True)
class Include:
    """Both paths are relative to src/."""
    source: Path
    line: int
    header: Path

    def __str__(self) -> str:
        return f"{self.source.as_posix()}:{self.line}: includes {self.header.as_posix()}"


def includes_under(src: Path) -> Iterator[Include]:
    """Those of the tree's own headers, whether they are named from src/ or from the including file."""
    for file in sorted(path for path in src.rglob("*") if path.suffix in (".h", ".cpp")):
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1):
            if match := INCLUDE.match(line):
                candidates = [Path(os.path.normpath(base / match[1])) for base in (file.parent, src)]
                header = next((path for path in candidates if path.is_file() and path.is_relative_to(src)), None)
                if header:
                    yield Include(file.relative_to(src), number, header.relative_to(src))


def children_crossed(include: Include, parent: Path) -> tuple[str, str] | None:
    """The two entries of `parent` that an include leads from and to, if they differ."""
    if not (include.source.is_relative_to(parent) and include.header.is_relative_to(parent)):
        return None
    start, end = (path.relative_to(parent).parts[0] for path in (include.source, include.header))
    return (start, end) if start != end else None


def unlisted_folders(src: Path) -> Iterator[str]:
    for parent, order in ORDER.items():
        for folder in sorted((src / parent).glob("*")):
            if folder.name not in order and any(path.is_file() for path in folder.rglob("*")):
                yield f"{(parent / folder.name).as_posix()}/ is not listed in {Path(__file__).name}"


def backward_includes(includes: list[Include]) -> Iterator[str]:
    for parent, order in ORDER.items():
        for include in includes:
            if crossed := children_crossed(include, parent):
                start, end = (order.index(name) if name in order else len(order) for name in crossed)
                if start < end:
                    yield f"{include}, but {crossed[1]} comes after {crossed[0]}"


def cycles(includes: list[Include]) -> Iterator[str]:
    for parent in ACYCLIC:
        edges = {crossed: include for include in includes if (crossed := children_crossed(include, parent))}
        sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
        for start, end in edges:
            sorter.add(end, start)
        try:
            sorter.prepare()
        except graphlib.CycleError as error:
            cycle: list[str] = error.args[1]
            steps = "".join(f"\n  {edges[edge]}" for edge in zip(cycle, cycle[1:]))
            yield f"{parent.as_posix()}/ has the cycle {' -> '.join(cycle)}{steps}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("src", nargs="?", type=Path, default=Path(__file__).parent.parent / "src")
    src = parser.parse_args().src.resolve()
    if not src.is_dir():
        parser.error(f"{src} is not a folder")
    includes = list(includes_under(src))
    faults = [*unlisted_folders(src), *backward_includes(includes), *cycles(includes)]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
