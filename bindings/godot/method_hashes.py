"""Writes the hashes by which Godot finds the engine methods that the add-on calls directly.

usage: method_hashes.py EXTENSION_API_JSON SOURCE HEADER
"""

import json
import re
import sys
from pathlib import Path


def main(api_file: str, source: str, header: str) -> None:
    api = json.loads(Path(api_file).read_text(encoding="utf-8"))
    hashes = {
        (owner["name"], method["name"]): method.get("hash")
        for owner in api["classes"] + api["builtin_classes"]
        for method in owner.get("methods", [])
    }
    lines = ["#pragma once"]
    for owner, method in re.findall(r"SUREFOOT_METHOD\((\w+), (\w+)\)", Path(source).read_text(encoding="utf-8")):
        if (owner, method) in hashes:
            lines.append(f"#define SUREFOOT_HASH_{owner}_{method} {hashes[owner, method]}")
    Path(header).write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 4 else __doc__)
