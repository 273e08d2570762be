#!/usr/bin/env python3
"""trim_api.py FOLDER: writes Godot's API with only the classes that the addon needs, and prints the file's path.

The `godot` crate binds all of the engine's thousand classes, or a few dozen that include no physics. With this
file it builds several times as fast, and the addon loads in an engine that was built without some modules.
"""

import hashlib
import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
GODOT_VERSION = "4.6"

Entry = dict[str, Any]


def whole_api() -> Entry:
    """The description that comes with the `godot` crate."""
    command = ["cargo", "metadata", "--locked", "--format-version=1"]
    packages = json.loads(subprocess.check_output(command, cwd=HERE))["packages"]
    manifest = next(package["manifest_path"] for package in packages if package["name"] == "gdextension-api")
    api: Entry = json.loads((Path(manifest).parent / "src" / GODOT_VERSION / "extension_api.json").read_bytes())
    return api


def types_in(method: Entry) -> set[str]:
    """The words of its signature's types, such as `Node` in `typedarray::Node`."""
    values = [*method.get("arguments", []), method.get("return_value", {"type": ""})]
    return {word for value in values for word in re.findall(r"(?<![.\w])\w+", value["type"])}


def trim(api: Entry, wanted: list[str]) -> None:
    """Keeps the wanted classes and their ancestors, and drops whatever names another class."""
    parents = {entry["name"]: entry.get("inherits") for entry in api["classes"]}
    dropped = set(parents)
    for name in wanted:
        while name:
            dropped.discard(name)
            name = parents[name]
    structures = {entry["name"] for entry in api["native_structures"] if dropped & set(re.findall(r"\w+", entry["format"]))}
    api["native_structures"] = [entry for entry in api["native_structures"] if entry["name"] not in structures]
    dropped |= structures
    api["singletons"] = [entry for entry in api["singletons"] if entry["type"] not in dropped]
    api["classes"] = [entry for entry in api["classes"] if entry["name"] not in dropped]
    for entry in api["classes"]:
        for kind in ("methods", "signals"):
            if kind in entry:
                entry[kind] = [member for member in entry[kind] if not types_in(member) & dropped]


def main(folder: Path) -> None:
    api = whole_api()
    trim(api, re.sub("#.*", "", (HERE / "classes.txt").read_text()).split())
    text = json.dumps(api).encode()
    # Cargo builds the bindings again when the file's name changes, and not when its content does.
    path = folder.resolve() / f"api-{hashlib.sha256(text).hexdigest()[:16]}.json"
    folder.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text)
    print(path)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
