"""seed.py READER FOLDER DICTIONARY: writes a fuzzer's first inputs, and words to put in them, from our own files."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def contents(*patterns: str) -> list[bytes]:
    return [path.read_bytes() for pattern in patterns for path in sorted(ROOT.glob(pattern))]


def strings_in(texts: list[bytes], longest: int = 60) -> list[bytes]:
    strings = {found for text in texts for found in re.findall(rb'"((?:[^"\\\n]|\\.)*)"', text)}
    return sorted(found for found in strings if 0 < len(found) <= longest)


def main() -> None:
    reader, folder, dictionary = sys.argv[1], Path(sys.argv[2]), Path(sys.argv[3])
    worlds = contents("examples/*.freebody", "tests/**/*.freebody")
    extremes = [b"0", b"-1", b"1e308", b"1e-308", b"1e30", b"1e-30"]
    if reader == "formula":
        seeds = strings_in(worlds + contents("tests/formula/*.cpp"))
        words = [seed for seed in seeds if len(seed) < 9]
    elif reader == "world":
        seeds = worlds
        words = [b'"%s"' % word for word in strings_in(contents("tests/io/fixtures/*.freebody"))]
    else:
        tests = contents("tests/io/measured_table_test.cpp")
        tables = [text for text in strings_in(tests, 999) if b"\\n" in text]
        seeds = [text.decode("unicode_escape").encode("latin-1", "replace") for text in tables]
        words = [b";", b",", b"\t", b'"', b"\r\n", b"#", b"(m)", b"\xef\xbb\xbf", b"\xff\xfe"]
    for index, seed in enumerate(seeds):
        (folder / f"seed-{index}").write_bytes(seed)
    lines = ('"' + "".join(f"\\x{byte:02x}" for byte in word) + '"\n' for word in words + extremes)
    dictionary.write_text("".join(lines), encoding="ascii")


if __name__ == "__main__":
    main()
