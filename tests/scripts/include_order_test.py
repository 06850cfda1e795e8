"""Runs scripts/include_order.py on a small tree that keeps the order, and on that tree with one mistake."""
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "scripts/include_order.py"

# Each file, with what it includes.
GOOD_TREE = {
    "model/world.h": ["<vector>"],
    "engine/core/system.h": ['"model/world.h"'],
    "engine/run/run.h": ['"engine/core/system.h"'],
    "engine/run/run.cpp": ['"run.h"'],
    "app/style/theme.h": ['"engine/run/run.h"'],
    "app/features/files/files.h": ['"app/style/theme.h"'],
    "app/features/shelf/shelf.h": ['"app/features/files/files.h"'],
    "app/features/gallery/gallery.h": ['"app/features/shelf/shelf.h"', '"app/features/files/files.h"'],
    "app/window/window.h": ['"app/features/gallery/gallery.h"'],
    "app/main.cpp": ['"app/window/window.h"'],
}


def check(tree: dict[str, list[str]]) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as src:
        for name, headers in tree.items():
            file = Path(src, name)
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_text("".join(f"#include {header}\n" for header in headers), encoding="utf-8")
        return subprocess.run([sys.executable, SCRIPT, src], capture_output=True, text=True)


class IncludeOrder(unittest.TestCase):
    def expect_fault(self, file: str, header: str, *messages: str) -> None:
        run = check(GOOD_TREE | {file: [header]})
        self.assertEqual((run.returncode, run.stderr.count("error: ")), (1, 1), run.stderr)
        for message in messages:
            self.assertIn(message, run.stderr)

    def test_a_tree_in_order_passes(self) -> None:
        run = check(GOOD_TREE)
        self.assertEqual((run.returncode, run.stderr), (0, ""))

    def test_the_top_level_however_the_header_is_named(self) -> None:
        for header in ('"engine/core/system.h"', "<engine/core/system.h>", '"../engine/core/system.h"'):
            self.expect_fault("model/bad.cpp", header,
                              "model/bad.cpp:1: includes engine/core/system.h, but engine comes after model")

    def test_inside_the_engine(self) -> None:
        self.expect_fault("engine/core/bad.h", '"engine/run/run.h"', "run comes after core")

    def test_inside_the_app(self) -> None:
        self.expect_fault("app/features/shelf/bad.cpp", '"app/window/window.h"', "window comes after features")

    def test_a_cycle_among_features(self) -> None:
        self.expect_fault("app/features/files/bad.cpp", '"app/features/shelf/shelf.h"', "has the cycle",
                          "app/features/files/bad.cpp:1: includes app/features/shelf/shelf.h",
                          "app/features/shelf/shelf.h:1: includes app/features/files/files.h")

    def test_a_folder_that_is_not_listed(self) -> None:
        for folder in ("extras", "engine/extras", "app/panels"):
            self.expect_fault(f"{folder}/new.h", "<vector>", f"error: {folder}/ is not listed")


if __name__ == "__main__":
    unittest.main()
