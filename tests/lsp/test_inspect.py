"""`ir-lsp dump` and --trace."""

import subprocess
import unittest

from client import SERVER, frame

FUNCTION = "func.func @f(%a: i32) {\n  %b = arith.addi %a, %c : i32\n  return\n}\n"


def run(*arguments, stdin):
    return subprocess.run([SERVER, *arguments], input=stdin, capture_output=True, check=False)


class InspectTest(unittest.TestCase):
    def test_dump(self):
        lines = run("dump", "--language", "mlir", "-", stdin=FUNCTION.encode()).stdout.decode()
        self.assertRegex(lines, r"(?m)^  1:1 func.func \[function")
        self.assertRegex(lines, r"(?m)^      2:3 arith.addi \[pure.*\] in block 0")
        self.assertIn("defines value %b : i32", lines)
        self.assertIn("uses value %a : i32 from 1:14", lines)
        self.assertRegex(lines, r"uses value %c : i32 .*undefined")

    def test_trace_says_why_a_reader_gave_up(self):
        text = "!t = memref<4xf32>\nvector.transfer_write %v, %m[%i] : vector<4xf32>, !t\n"
        result = run("check", "--trace", "--language", "mlir", "-", stdin=text.encode())
        self.assertRegex(result.stderr.decode(), r"trace: line 2: \S+ is read heuristically: \w+")

    def test_trace_says_what_an_edit_rebuilt(self):
        def change(version, text):
            params = {"textDocument": {"uri": "file:///a.mlir", "version": version}, "contentChanges": [{"text": text}]}
            return frame({"method": "textDocument/didChange", "params": params})

        def hover(identifier):
            params = {"textDocument": {"uri": "file:///a.mlir"}, "position": {"line": 0, "character": 0}}
            return frame({"id": identifier, "method": "textDocument/hover", "params": params})

        text = (
            "func.func @f() {\n  %a = arith.constant 1 : i16\n" + "  my.filler\n" * 1000 + "  my.use %a\n  return\n}\n"
        )
        item = {"uri": "file:///a.mlir", "languageId": "mlir", "version": 1, "text": text}
        messages = [
            frame({"id": 1, "method": "initialize", "params": {"capabilities": {}}}),
            frame({"method": "textDocument/didOpen", "params": {"textDocument": item}}),
            hover(2),
            change(2, text.replace("i16", "i8")),
            frame({"id": 3, "method": "shutdown"}),
        ]
        edit = run("--trace", stdin=b"".join(messages)).stderr.decode().split("version 2\n")[1]
        self.assertRegex(edit, r"lines 2 to \d+: lowered")
        self.assertIn("line 2: the definition of %a has changed", edit)
        self.assertRegex(edit, r"revision 2: segments lowered 1, operations checked \d+, dominator trees 0")
