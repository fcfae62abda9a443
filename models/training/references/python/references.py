"""Prints the references of the Python project in a folder, in the format that docs/dev/dependency.md describes."""

import argparse
import random
from collections.abc import Iterator
from pathlib import Path

import jedi  # type: ignore[import-untyped]
from jedi.api.classes import Name  # type: ignore[import-untyped]


def rows(root: Path, file: Path, project: jedi.Project) -> Iterator[str]:
    script = jedi.Script(path=file, project=project, environment=jedi.InterpreterEnvironment())
    for name in script.get_names(all_scopes=True, definitions=True, references=True):
        for target in targets(root, name):
            yield f"{place(root, name)}\t{name.name}\t{target}"


def targets(root: Path, name: Name) -> list[str]:
    try:
        declarations = name.goto(follow_imports=True)
    except Exception:  # Jedi fails in many ways on code that it cannot follow.
        return ["?"]
    return sorted({place(root, declaration) for declaration in declarations}) or ["?"]


def place(root: Path, name: Name) -> str:
    file = name.module_path
    is_whole_module = name.type == "module" and name.column == 0
    if file is None or name.line is None or is_whole_module or not file.is_relative_to(root):
        return "-"
    return f"{file.relative_to(root).as_posix()}:{name.line}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--rows", type=int, default=12_000, help="start no further file after this many rows")
    options = parser.parse_args()
    root = options.folder.resolve()
    project = jedi.Project(root, added_sys_path=[str(root / "src")])
    files = sorted(root.rglob("*.py"))
    random.Random(0).shuffle(files)
    printed = 0
    # Jedi is slow, so files are sampled. Each is printed whole, since a use without a row would pass for no use.
    for file in files:
        if printed < options.rows:
            for row in rows(root, file, project):
                print(row)
                printed += 1


if __name__ == "__main__":
    main()
