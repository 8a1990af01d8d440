"""Records what release 257e44e answers, for test_compatibility.py. Run it again only to add questions:

    mkdir /tmp/release && git archive 257e44e | tar -x -C /tmp/release
    cmake -S /tmp/release -B /tmp/release/build && cmake --build /tmp/release/build
    python3 tests/lsp/record_release.py /tmp/release

The documents are that release's own examples and test cases, and the record holds a copy of them.
"""

import json
import re
import sys
import tempfile
from pathlib import Path

import client
import release

GRAPHS = ["cfg", "dominators", "post-dominators"]
TABLEGEN = "-I /usr/lib/llvm-22/include --tblgen llvm-tblgen-22"
VERIFIER = ["sh", "-c", 'echo "$0:2:3: error: refused" >&2; exit 1']
LOOPS = {f"loop.{extension}": language for language, extension in client.EXTENSIONS.items()}


def case_of_each_code(root):
    """The shortest marked document for each diagnostic code, without its marks."""
    cases = {}
    for path in sorted(root.glob("tests/cases/*/*.cases")):
        for marked in re.split(r"^=== .*\n", path.read_text(), flags=re.MULTILINE)[1:]:
            text = re.sub(r"«[^|]*\||»", "", marked)
            for code in re.findall(r"«([a-z-]+)", marked):
                cases.setdefault(code, []).append((len(text), client.EXTENSIONS[path.parent.name], text))
    return {f"codes/{code}.{min(found)[1]}": min(found)[2] for code, found in sorted(cases.items())}


def documents(root):
    files = {name: (root / "tests/editors/fixtures" / name).read_text() for name in [*LOOPS, "passes.mlir"]}
    for name in ["SignalOps.td", "signal.json", "chime.mlir"]:
        files[name] = (root / "examples/signal" / name).read_text()
    return {
        **files,
        **case_of_each_code(root),
        "project/.ir-lsp.json": '{ "dialects": ["../signal.json"] }\n',
        "project/below/chime.mlir": files["chime.mlir"],
        "broken.mlir": (root / "examples/broken.mlir").read_text(),
        "mistyped.mlir": "func.func @f(%a: i32) {\n  %b = arith.adi %a, %a : i32\n  return\n}\n",
        "limit.mlir": "!deep = " + "tuple<" * 300 + "i1" + ">" * 300 + "\n",
    }


def commands(files):
    def command(line, reads, **more):
        return {"arguments": line.split(), "reads": reads, **more}

    yield from (command(f"check --json --hints {name}", "json") for name in files if name.startswith("codes/"))
    yield command("check --json limit.mlir", "json")
    yield command("check --json " + " ".join(LOOPS), "json")
    yield command("check --json --dialect signal.json chime.mlir", "json")
    yield command("check --json project/below/chime.mlir", "json")
    yield command("check broken.mlir", "diagnostics")
    yield command("check --hints loop.mlir", "diagnostics")
    yield command("check --language llvm -", "diagnostics", input="define i32 @f() {\n  ret i32 %b\n}\n")
    for line in ["--help", "--version", "check", "check missing.ll", "check --dialect missing.json loop.mlir"]:
        yield command(line, "nothing")
    for graph in GRAPHS:
        yield command(f"cfg loop.ll --function count --graph {graph} --format json", "json")
        yield command(f"cfg loop.mlir --function @count --graph {graph} --format dot", "edges")
    yield command("cfg passes.mlir --line 14 --language mlir --dialect signal.json --format json", "json")
    yield command("cfg loop.ll --function missing", "nothing")
    # An import may write a newer version of the format, so it is judged by what its file finds.
    for flag in ["", "--facts-only", "--with-built-in"]:
        check = command(f"check --json --dialect imported{flag}.json chime.mlir", "json")
        yield command(f"dialect import SignalOps.td {TABLEGEN} {flag} -o imported{flag}.json", "nothing", then=check)


def conversations(files):
    def at(line):
        return {"line": line, "character": 4}

    for name, language in LOOPS.items():
        last = len(files[name].splitlines()) - 2
        requests = [["ir/dominance", {"position": at(last - 3), "other": at(last)}], ["ir/snapshots", {}]]
        requests += [["ir/controlFlow", {"position": at(last)}]]
        requests += [["ir/controlFlow", {"position": at(last), "limit": 2, "graph": "dominators"}]]
        yield {"file": name, "language": language, "requests": requests}
    yield {"file": "passes.mlir", "language": "mlir", "requests": [["ir/snapshots", {}]]}
    yield {"file": "project/below/chime.mlir", "language": "mlir", "arguments": ["--stdio", "--clientProcessId=1"]}
    yield {"file": "chime.mlir", "language": "mlir", "settings": {"dialects": ["FOLDER/signal.json"]}}
    hints = [["inlayHint", {"range": {"start": {"line": 0, "character": 0}, "end": at(14)}}]]
    for shown in ["dominators", "predecessors", "types"]:
        settings = {"inlayHints": {kind: kind == shown for kind in ["dominators", "predecessors", "types"]}}
        yield {"file": "loop.mlir", "language": "mlir", "settings": settings, "requests": hints}
    yield {"file": "loop.ll", "language": "llvm", "settings": {"hover": {"lineLinks": False}}}
    verifiers = {"mlir": VERIFIER, "llvm": VERIFIER, "spirv": VERIFIER, "timeoutSeconds": 60}
    yield {"file": "loop.ll", "language": "llvm", "settings": {"verifier": verifiers}, "saves": True}
    yield {"file": "loop.ll", "language": "llvm", "arguments": ["--verifier", "llvm=true"]}


def main(root):
    client.SERVER = str(root / "build/ir-lsp")
    files = documents(root)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        release.write_files(folder, files)
        questions = [*commands(files), *conversations(files)]
        exchanges = [{"question": question, "answer": release.ask(folder, question)} for question in questions]
    # A line for each file and each exchange keeps a later difference readable.
    parts = [
        '"editors": ' + json.dumps(release.editor_names(root)),
        '"files": ' + json.dumps(files, indent=0),
        '"exchanges": [\n' + ",\n".join(map(json.dumps, exchanges)) + "\n]",
    ]
    release.RECORD.write_text("{\n" + ",\n".join(parts) + "\n}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
