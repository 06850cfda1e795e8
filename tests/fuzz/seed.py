"""seed.py READER FOLDER DICTIONARY: writes a fuzzer's first inputs, and the words to put in them, from our own files."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def contents(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def short_strings(texts: list[bytes]) -> list[bytes]:
    return sorted({found for text in texts for found in re.findall(rb'"((?:[^"\\\n]|\\.)*)"', text) if 0 < len(found) < 60})


def main() -> None:
    reader, folder, dictionary = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    worlds = contents("examples/*.freebody", "tests/**/*.freebody")
    extremes = [b"0", b"-1", b"1e308", b"1e-308", b"1e30", b"1e-30"]
    if reader == "formula":
        seeds = short_strings(worlds + contents("tests/formula/*.cpp"))
        words = [seed for seed in seeds if len(seed) < 9]
    elif reader == "world":
        seeds = worlds
        words = [b'"%s"' % word for word in short_strings(contents("tests/io/fixtures/*.freebody"))]
    else:
        seeds = contents("examples/**/*.csv", "tests/fuzz/tables/*")
        words = [b";", b",", b"\t", b'"', b"\r\n", b"#", b"(m)", b"\xef\xbb\xbf", b"\xff\xfe"]
    for index, seed in enumerate(seeds):
        (folder / f"seed-{index}").write_bytes(seed)
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in words + extremes)
    dictionary.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    main()
