"""A small LSP client for the tests, and documents with marked places.

In marked text, `‸` is the cursor, `«text»` is a range and `«name|text»` is a range with a name.
"""

import json
import os
import queue
import re
import subprocess
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SERVER = os.environ.get("IR_LSP", str(ROOT / "build" / "ir-lsp"))
TIMEOUT = 120
# scripts/release runs a server for Windows under Wine, where the drive Z: is the root folder.
ON_WINDOWS = os.environ.get("IR_LSP_PLATFORM", "").startswith("win32")
posix_only = unittest.skipIf(ON_WINDOWS, "this needs the streams or processes of POSIX")
EXTENSIONS = {"mlir": "mlir", "llvm": "ll", "spirv": "spvasm", "cinderx-hir": "hir", "slang-ir": "slangir"}
ALL_KINDS = {"valueSet": list(range(1, 27))}
TOKEN_TYPES = (
    "variable parameter label function namespace type keyword number string regexp macro modifier comment enumMember "
    "property decorator operator"
)
CAPABILITIES = {
    "workspace": {"applyEdit": True, "symbol": {"symbolKind": ALL_KINDS}},
    "textDocument": {
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItem": {"snippetSupport": True}, "completionItemKind": ALL_KINDS},
        "signatureHelp": {"signatureInformation": {"documentationFormat": ["markdown"]}},
        "documentSymbol": {"hierarchicalDocumentSymbolSupport": True, "symbolKind": ALL_KINDS},
        "codeAction": {
            "codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix", "refactor"]}},
            "disabledSupport": True,
        },
        "rename": {"prepareSupport": True},
        "semanticTokens": {"tokenTypes": TOKEN_TYPES.split(), "tokenModifiers": ["definition", "static"]},
        "publishDiagnostics": {"relatedInformation": True, "tagSupport": {"valueSet": [1]}},
    },
}
LINE_BREAK = re.compile(r"\r\n|\r|\n")


def utf16(text):
    return text.encode("utf-16-le", "surrogatepass")


def position_of(text, offset):
    lines = LINE_BREAK.split(text[:offset])
    return {"line": len(lines) - 1, "character": len(utf16(lines[-1])) // 2}


def offset_of(text, position):
    starts = [0] + [match.end() for match in LINE_BREAK.finditer(text)]
    if position["line"] >= len(starts):
        return len(text)
    start = starts[position["line"]]
    line = LINE_BREAK.split(text[start:], 1)[0]
    return start + len(utf16(line)[: 2 * position["character"]].decode("utf-16-le", "surrogatepass"))


def apply_edits(text, edits):
    """The text after LSP's TextEdits, which all refer to the text as it is now."""
    spans = [(offset_of(text, e["range"]["start"]), offset_of(text, e["range"]["end"]), e["newText"]) for e in edits]
    for start, end, new in reversed(sorted(spans, key=lambda span: span[0])):
        text = text[:start] + new + text[end:]
    return text


class Marked:
    """`text` without its marks, the `cursor`, all `ranges` by their start, and the `named` ones."""

    def __init__(self, marked):
        self.text, self.cursor, self.ranges, self.named = "", None, [], {}
        unclosed = []
        for part in re.split(r"(‸|«(?:[\w-]+\|)?|»)", marked):
            if part == "‸":
                self.cursor = position_of(self.text, len(self.text))
            elif part.startswith("«"):
                unclosed.append({"start": position_of(self.text, len(self.text))})
                self.ranges.append(unclosed[-1])
                if part != "«":
                    self.named[part[1:-1]] = unclosed[-1]
            elif part == "»":
                unclosed.pop()["end"] = position_of(self.text, len(self.text))
            else:
                self.text += part


class ResponseError(Exception):
    def __init__(self, error):
        super().__init__(error["message"])
        self.code, self.message = error["code"], error["message"]


def frame(message):
    body = message if isinstance(message, bytes) else json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n" % len(body) + body


class Client:
    """Starts a server. `answers` holds the results for the server's own requests, by method.

    `through` is a command that runs it.
    """

    def __init__(
        self, capabilities=CAPABILITIES, settings=None, arguments=(), initialize=True, answers=None, through=()
    ):
        self.process = subprocess.Popen([*through, SERVER, *arguments], stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self.answers = answers or {}
        self.unread = []
        self._inbox = queue.Queue()
        self._last_id = self._opened = self._signal = 0
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()
        if initialize:
            params = {"processId": None, "capabilities": capabilities, "initializationOptions": settings}
            self.capabilities = self.request("initialize", params)["capabilities"]
            self.notify("initialized", {})

    def _read(self):
        for header in self.process.stdout:
            self.process.stdout.readline()
            self._inbox.put(json.loads(self.process.stdout.read(int(header.split(b":")[1])).decode()))
        self._inbox.put(None)

    def close(self):
        """Shuts the server down, and expects it to end well."""
        try:
            if self.process.poll() is None:
                self.request("shutdown")
                self.notify("exit")
                assert self.process.wait(TIMEOUT) == 0
            assert self.process.returncode >= -self._signal, "the server crashed"
        finally:
            self.process.kill()
            self.process.wait()
            self._reader.join()
            self.process.stdin.close()
            self.process.stdout.close()

    def kill(self, signal):
        """Sends the signal, and expects the server to end by it."""
        self._signal = signal
        self.process.send_signal(signal)
        assert self.process.wait(TIMEOUT) == -signal

    def write(self, data):
        self.process.stdin.write(data)
        self.process.stdin.flush()

    def notify(self, method, params=None):
        self.write(frame({"method": method, "params": params}))

    def wait(self, wanted):
        """Takes the first message for which `wanted` holds. The others stay in `unread`."""
        for index, message in enumerate(self.unread):
            if wanted(message):
                return self.unread.pop(index)
        while True:
            message = self._inbox.get(timeout=TIMEOUT)
            assert message is not None, "the server ended"
            if "method" in message and "id" in message:
                self.write(frame({"id": message["id"], "result": self.answers.get(message["method"])}))
            if wanted(message):
                return message
            self.unread.append(message)

    def notification(self, method, wanted=lambda params: True):
        return self.wait(lambda message: message.get("method") == method and wanted(message["params"]))["params"]

    def response(self, identifier):
        message = self.wait(lambda message: "method" not in message and message["id"] == identifier)
        if "error" in message:
            raise ResponseError(message["error"])
        return message["result"]

    def request(self, method, params=None):
        self._last_id += 1
        self.write(frame({"id": self._last_id, "method": method, "params": params}))
        return self.response(self._last_id)

    def open(self, marked, language="mlir", uri=None):
        self._opened += 1
        return Document(self, marked, language, uri or f"file:///tests/{self._opened}.{EXTENSIONS[language]}")


class Document(Marked):
    """An open document, with the `diagnostics` of its present version."""

    def __init__(self, client, marked, language, uri):
        super().__init__(marked)
        self.client, self.uri, self.version = client, uri, 1
        item = {"uri": uri, "languageId": language, "version": 1, "text": self.text}
        client.notify("textDocument/didOpen", {"textDocument": item})
        self.await_diagnostics()

    def await_diagnostics(self):
        def wanted(params):
            return params["uri"] == self.uri and params.get("version") == self.version

        self.diagnostics = self.client.notification("textDocument/publishDiagnostics", wanted)["diagnostics"]
        return self.diagnostics

    @property
    def errors(self):
        return [diagnostic for diagnostic in self.diagnostics if diagnostic["severity"] == 1]

    def request(self, method, **params):
        """Asks about the document, at the cursor if it has one. `textDocument/` may be left out."""
        place = {"textDocument": {"uri": self.uri}, **({"position": self.cursor} if self.cursor else {})}
        return self.client.request(method if "/" in method else "textDocument/" + method, {**place, **params})

    def send_changes(self, changes):
        self.version += 1
        item = {"uri": self.uri, "version": self.version}
        self.client.notify("textDocument/didChange", {"textDocument": item, "contentChanges": changes})
        return self.await_diagnostics()

    def edit(self, span, new):
        self.text = apply_edits(self.text, [{"range": span, "newText": new}])
        return self.send_changes([{"range": span, "text": new}])

    def replace_all(self, text):
        self.text = text
        return self.send_changes([{"text": text}])

    def text_of(self, span):
        return self.text[offset_of(self.text, span["start"]) : offset_of(self.text, span["end"])]

    def close(self):
        self.client.notify("textDocument/didClose", {"textDocument": {"uri": self.uri}})


class ServerTest(unittest.TestCase):
    """Each test has a server of its own in `self.client`."""

    maxDiff = None

    def setUp(self):
        self.client = self.start()

    def start(self, **options):
        client = Client(**options)
        self.addCleanup(client.close)
        return client

    def open(self, marked, language="mlir", uri=None):
        return self.client.open(marked, language, uri)
