"""Puts the linked app and its page together as a folder of static files."""
import argparse
import gzip
import hashlib
import shutil
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
WEB = ROOT / "web"


def app_files(linked: Path) -> dict[str, bytes]:
    paths = [*(WEB / "site").glob("*.js"), WEB / "site/page.css", ROOT / "resources/freebody.svg",
             linked / "freebody.js"]
    files = {path.name: path.read_bytes() for path in sorted(paths)}
    # Some hosts would unpack a .gz on the way.
    files["freebody.wasm.gzip"] = gzip.compress((linked / "freebody.wasm").read_bytes(), compresslevel=7, mtime=0)
    return files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("linked", type=Path, help="the folder of freebody.js and freebody.wasm")
    parser.add_argument("site", type=Path)
    options = parser.parse_args()
    files = app_files(options.linked)
    # Each version has addresses of its own, so that no cache can mix two.
    app = "app-" + hashlib.sha256(b"".join(files.values())).hexdigest()[:12]
    for older in options.site.glob("app-" + "[0-9a-f]" * 12):
        shutil.rmtree(older)
    (options.site / app).mkdir(parents=True)
    for name, contents in files.items():
        (options.site / app / name).write_bytes(contents)
    for template in (WEB / "site/index.html", WEB / "worker/service-worker.js"):
        text = template.read_text(encoding="utf-8").replace("@APP@", app).replace("@FILES@", " ".join(files))
        (options.site / template.name).write_text(text, encoding="utf-8")
    shutil.copy(ROOT / "LICENSE", options.site / "LICENSE.txt")
    shutil.copy(WEB / "site/NOTICE.txt", options.site)
    size = sum(path.stat().st_size for path in options.site.rglob("*") if path.is_file())
    print(f"{options.site}: {size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
