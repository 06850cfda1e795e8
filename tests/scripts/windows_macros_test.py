"""Runs scripts/windows_macros.py on one small file at a time."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/windows_macros.py"


def check(source: str) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "file.cpp").write_text(source, encoding="utf-8")
        return subprocess.run([sys.executable, SCRIPT, folder], capture_output=True, text=True)


class WindowsMacros(unittest.TestCase):
    def test_a_variable_is_named_with_its_line(self) -> None:
        run = check("char quote = '\"';\nint count = 1'000, near = 2'000;\n")
        self.assertEqual(run.returncode, 1)
        self.assertIn("file.cpp:2: `near` is a macro on Windows", run.stderr)

    def test_words_in_comments_and_texts_pass(self) -> None:
        run = check('int far_end; // near\n/* far\nsmall */ f("\\" near", R"({"a":\n"far"})");\n')
        self.assertEqual((run.returncode, run.stderr), (0, ""))


if __name__ == "__main__":
    unittest.main()
