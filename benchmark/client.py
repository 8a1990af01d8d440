"""An LSP client that times one document's round trips, for any server."""

from __future__ import annotations

import json
import subprocess
import time
from typing import Any, Self

Message = dict[str, Any]
Place = tuple[int, int]

INCREMENTAL = 2
LANGUAGE_IDS = {"mlir": "mlir", "ll": "llvm", "spvasm": "spirv", "hir": "cinderx-hir", "slangir": "slang-ir"}
TOKEN_TYPES = (
    "variable parameter label function namespace type keyword number string regexp macro modifier comment enumMember "
    "property decorator operator"
)
# Enough for the answers that an editor gets.
CAPABILITIES: Message = {
    "workspace": {"applyEdit": True},
    "textDocument": {
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "publishDiagnostics": {"relatedInformation": True},
        "semanticTokens": {"tokenTypes": TOKEN_TYPES.split(), "tokenModifiers": ["definition", "static"]},
        "signatureHelp": {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}},
    },
}


def span(start: Place, end: Place) -> Message:
    return {"start": {"line": start[0], "character": start[1]}, "end": {"line": end[0], "character": end[1]}}


class Connection:
    """A fresh server. `elapsed` is the last exchange's time in ms."""

    def __init__(self, command: list[str], capabilities: Message, settings: Message | None = None) -> None:
        self.process = subprocess.Popen(
            command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        self.elapsed = 0.0
        params = {"processId": None, "capabilities": capabilities, "initializationOptions": settings}
        self.capabilities = self.exchange({"id": 0, "method": "initialize", "params": params})["result"]["capabilities"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.process.kill()
        self.process.communicate()

    def read(self) -> Message:
        assert self.process.stdout
        header = self.process.stdout.readline()
        if not header:
            raise RuntimeError("the server ended")
        self.process.stdout.readline()
        message: Message = json.loads(self.process.stdout.read(int(header.split(b":")[1])))
        return message

    def exchange(self, message: Message) -> Message:
        """Waits for the response, or for diagnostics. Encoding the message is not timed."""
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", **message}).encode()
        frame = b"Content-Length: %d\r\n\r\n" % len(body) + body
        start = time.perf_counter()
        self.process.stdin.write(frame)
        self.process.stdin.flush()
        while True:
            answer = self.read()
            if answer.get("method") == (None if "id" in message else "textDocument/publishDiagnostics"):
                self.elapsed = (time.perf_counter() - start) * 1000
                return answer


class Session(Connection):
    """A fresh server with one ASCII document open."""

    def __init__(self, command: list[str], name: str, text: str) -> None:
        super().__init__(command, CAPABILITIES)
        self.uri, self.lines, self.version = "file:///benchmark/" + name, text.split("\n"), 1
        sync = self.capabilities["textDocumentSync"]
        self.incremental = (sync["change"] if isinstance(sync, dict) else sync) == INCREMENTAL
        item = {"uri": self.uri, "languageId": LANGUAGE_IDS[name.split(".")[-1]], "version": 1, "text": text}
        self.errors = self.notify("didOpen", {"textDocument": item})

    def notify(self, method: str, params: Message) -> list[int]:
        """Returns the lines of the errors."""
        diagnostics = self.exchange({"method": "textDocument/" + method, "params": params})["params"]["diagnostics"]
        return [found["range"]["start"]["line"] for found in diagnostics if found.get("severity", 1) == 1]

    def edit(self, start: Place, end: Place, text: str, whole: bool = False) -> list[int]:
        lines = self.lines
        lines[start[0] : end[0] + 1] = (lines[start[0]][: start[1]] + text + lines[end[0]][end[1] :]).split("\n")
        whole = whole or not self.incremental
        change = {"text": "\n".join(lines)} if whole else {"range": span(start, end), "text": text}
        self.version += 1
        item = {"uri": self.uri, "version": self.version}
        return self.notify("didChange", {"textDocument": item, "contentChanges": [change]})

    def ask(self, method: str, place: Place) -> Any:
        """Asks at a place, or for the screenful of lines from there."""
        screen = span(place, (place[0] + 60, 0))
        params = {"textDocument": {"uri": self.uri}, "position": screen["start"], "range": screen}
        return self.exchange({"id": 1, "method": "textDocument/" + method, "params": params}).get("result")

    def peak_mib(self) -> float:
        with open(f"/proc/{self.process.pid}/status") as status:
            return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024
