"""Asks `client.SERVER` the questions of a release's record. record_release.py writes such a record."""

import json
import re
import subprocess
from pathlib import Path

import client

RECORD = client.ROOT / "tests/fixtures/release-257e44e.json"
DIAGNOSTIC_LINE = re.compile(r"^(.+:\d+:\d+: (?:error|warning|hint)): .* (\[[a-z-]+\])$", re.MULTILINE)


def write_files(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def run_command(folder, question):
    """`reads` says how a script would take the output."""
    command = [client.SERVER, *question["arguments"]]
    result = subprocess.run(command, cwd=folder, input=question.get("input", ""), capture_output=True, text=True)
    readers = {
        "json": json.loads,
        "diagnostics": lambda text: [" ".join(match) for match in DIAGNOSTIC_LINE.findall(text + result.stderr)],
        "edges": lambda text: sorted(re.findall(r"\w+ -> \w+", text)),
        "nothing": lambda text: None,
    }
    answer = {"status": result.returncode, "output": readers[question["reads"]](result.stdout)}
    if "then" in question:
        answer["then"] = run_command(folder, question["then"])
    return answer


def converse(folder, question):
    """Opens a file in a new server, with its path left out of the answers."""
    settings = json.loads(json.dumps(question.get("settings")).replace("FOLDER", str(folder)))
    server = client.Client(settings=settings, arguments=question.get("arguments", ()))
    try:
        path = folder / question["file"]
        document = server.open(path.read_text(), question["language"], path.as_uri())
        if question.get("saves"):
            server.notify("textDocument/didSave", {"textDocument": {"uri": document.uri}})
            while not document.diagnostics:
                document.await_diagnostics()
        results = [document.request(method, **params) for method, params in question.get("requests", [])]
        complaints = [message["params"] for message in server.unread if message.get("method") == "window/showMessage"]
    finally:
        server.close()
    answer = {"diagnostics": document.diagnostics, "results": results, "complaints": complaints}
    return json.loads(json.dumps(answer).replace(folder.as_uri(), "FOLDER"))


def ask(folder, question):
    return converse(folder, question) if "file" in question else run_command(folder, question)


def editor_names(root: Path):
    """What users write in their key bindings and settings, from a source tree."""
    extension = json.loads((root / "editors/vscode/package.json").read_text())["contributes"]
    plugin = "".join(path.read_text() for path in sorted((root / "editors/nvim").rglob("*.lua")))
    settings = extension["configuration"]["properties"]
    return {
        "vscode commands": [command["command"] for command in extension["commands"]],
        "vscode settings": [f"{name}: {setting['type']}" for name, setting in settings.items()],
        "vscode colours": [colour["id"] for colour in extension["colors"]],
        "vscode languages": [f"{item['id']} {end}" for item in extension["languages"] for end in item["extensions"]],
        "neovim commands": re.findall(r"command\('(Ir\w+)'", plugin),
        "neovim variables": sorted(set(re.findall(r"vim\.g\.(ir_lsp\w+)", plugin))),
        "neovim highlights": re.findall(r"set_hl\(0, '(IrLsp\w+)'", plugin),
    }
