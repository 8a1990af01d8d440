"""Writes the first inputs of each fuzz target into DIRECTORY/TARGET."""

import json
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
URI = "untitled:1"


def documents(language):
    for path in sorted((ROOT / "tests/cases" / language).glob("*.cases")):
        for marked in re.split(r"^=== .*\n", path.read_text(), flags=re.MULTILINE)[1:]:
            yield re.sub(r"«[^|]*\||»", "", marked)


def session(language, text):
    position = {"line": 1, "character": 4}
    span = {"start": position, "end": {"line": 2, "character": 1}}
    document = {"uri": URI, "languageId": language, "version": 1}
    place = {"textDocument": document, "position": position, "range": span, "newName": "x", "context": {}}
    yield {"id": 0, "method": "initialize", "params": {"capabilities": {"general": {"positionEncodings": ["utf-8"]}}}}
    yield {"method": "textDocument/didOpen", "params": {"textDocument": {**document, "text": text}}}
    changes = [{"range": span, "text": "é\r\n\ud800\0"}, {"text": text}]
    yield {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": changes}}
    yield {"method": "workspace/didChangeConfiguration", "params": {"settings": {"ir-lsp": {"inlayHints": {}}}}}
    yield {"id": "x", "method": "METHOD", "params": {**place, "item": {**document, "selectionRange": span}}}
    yield {"method": "$/cancelRequest", "params": {"id": "x"}}
    yield {"method": "textDocument/didClose", "params": {"textDocument": document}}
    yield {"id": 1, "method": "shutdown"}


def sessions():
    methods = re.findall(r'"(\w+/[\w/]+)"', (ROOT / "server/lsp/handlers.c").read_text())
    for method in methods:
        messages = session("mlir", "func.func @f(%x: i32) {\n  cf.br ^a\n^a:\n  return\n}\n")
        bodies = [json.dumps({"jsonrpc": "2.0", **message}).replace("METHOD", method) for message in messages]
        yield "\n".join(bodies)
    yield "".join(f"Content-Length: {len(body)}\r\n\r\n{body}" for body in bodies)


def projects():
    yield json.dumps({"dialects": ["a.json"], "inlayHints": {"types": False}, "verifier": {"mlir": ["x"]}})
    uses = list(documents("mlir"))
    for path in sorted((ROOT / "dialects/built-in").glob("*.json")):
        content = json.loads(path.read_text())
        dialect = content["dialects"][0]
        for operation in dialect["operations"]:
            name = f"{dialect['name']}.{operation['name']}"
            if use := next((text for text in uses if name + " " in text), None):
                yield json.dumps({**content, "dialects": [{**dialect, "operations": [operation]}]}) + "\f" + use


def main():
    inputs = {path.name: documents(path.name) for path in (ROOT / "tests/cases").iterdir()}
    for target, texts in {**inputs, "protocol": sessions(), "project": projects()}.items():
        directory = Path(sys.argv[1]) / target
        directory.mkdir(parents=True, exist_ok=True)
        for index, text in enumerate(texts):
            (directory / f"seed-{index}").write_text(text)


if __name__ == "__main__":
    main()
