"""Checks that no C++ uses a name that Windows' headers define as a macro, whichever options they are given."""
import argparse
import re
import sys
from collections.abc import Iterator
from pathlib import Path

MACROS = {"near", "far", "small", "hyper", "pascal", "cdecl", "interface", "IN", "OUT", "ERROR", "DELETE", "OPTIONAL"}

# Comments and literals are matched whole, so that no word inside one is taken for a name.
TOKEN = re.compile(r"""//[^\n]* | /\*.*?\*/ | R"(?P<fence>\w*)\(.*?\)(?P=fence)" | "(?:\\.|[^"\\\n])*"
                     | '(?:\\.|[^'\\\n])' | \w+""", re.DOTALL | re.VERBOSE)


def faults_in(file: Path) -> Iterator[str]:
    text = file.read_text(encoding="utf-8")
    for token in TOKEN.finditer(text):
        if token[0] in MACROS:
            line = text.count("\n", 0, token.start()) + 1
            yield f"{file}:{line}: `{token[0]}` is a macro on Windows"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="+", type=Path)
    files = [path for folder in parser.parse_args().folders for path in folder.rglob("*")]
    faults = [fault for file in sorted(files) if file.suffix in (".h", ".cpp") for fault in faults_in(file)]
    for fault in faults:
        print(f"error: {fault}", file=sys.stderr)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
