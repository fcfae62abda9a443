"""Each extractor on a project of two files, in which a parameter hides a name and a library is missing."""

import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXTRACTORS = Path(__file__).parents[1] / "references"


def extract(command, folder, files, cwd=EXTRACTORS):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    printed = subprocess.run([*command, folder], cwd=cwd, check=True, capture_output=True, text=True).stdout
    return {row.replace("\t", " ") for row in printed.splitlines()}


def test_java(tmp_path):
    files = {
        "Tax.java": "class Tax {\n  @Deprecated\n  static int rate;\n}\n",
        "Cart.java": "import absent.Log;\nclass Cart {\n  int due(int rate) {\n    Log.note(Tax.rate);\n"
        "    return Math.abs(rate);\n  }\n}\n",
    }
    assert extract(["java", "java/References.java"], tmp_path, files) >= {
        "Tax.java:3 rate Tax.java:3",
        "Cart.java:4 rate Tax.java:3",
        "Cart.java:4 note ?",
        "Cart.java:5 rate Cart.java:3",
        "Cart.java:5 abs -",
    }


def test_go(tmp_path):
    files = {
        "go.mod": "module shop\n",
        "tax/tax.go": "package tax\nvar Rate = 2\n",
        "cart.go": 'package shop\nimport ("shop/tax"; "absent.invalid/log")\nfunc due(Rate int) int {\n'
        "\tlog.Note(tax.Rate)\n\treturn Rate\n}\n",
    }
    assert extract(["go", "run", "."], tmp_path, files, cwd=EXTRACTORS / "go") >= {
        "tax/tax.go:2 Rate tax/tax.go:2",
        "cart.go:4 Rate tax/tax.go:2",
        "cart.go:4 Note ?",
        "cart.go:5 Rate cart.go:3",
        "cart.go:3 int -",
    }


def test_typescript_and_javascript(tmp_path):
    if not (EXTRACTORS / "typescript" / "node_modules").exists():
        pytest.skip("the TypeScript compiler is not installed in references/typescript")
    files = {
        "tax.ts": "export const rate = 2;\n",
        "cart.js": 'import { rate } from "./tax";\nimport log from "absent";\nlog.note(rate);\n'
        "function due(rate) {\n  return Math.abs(rate);\n}\n",
    }
    assert extract(["node", "typescript/references.js"], tmp_path, files) >= {
        "tax.ts:1 rate tax.ts:1",
        "cart.js:3 rate tax.ts:1",
        "cart.js:3 note ?",
        "cart.js:5 rate cart.js:4",
        "cart.js:5 abs -",
    }


def test_python(tmp_path):
    files = {
        "tax.py": "rate = 2\n",
        "cart.py": "from tax import rate\nimport absent\nabsent.note(rate)\ndef due(rate):\n    return abs(rate)\n",
    }
    assert extract([sys.executable, "python/references.py"], tmp_path, files) >= {
        "tax.py:1 rate tax.py:1",
        "cart.py:3 rate tax.py:1",
        "cart.py:3 note ?",
        "cart.py:5 rate cart.py:4",
        "cart.py:5 abs -",
    }
