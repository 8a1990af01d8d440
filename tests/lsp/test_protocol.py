"""Framing, JSON-RPC errors, the lifecycle and the kinds of stream."""

import json
import os
import pty
import re
import subprocess
import sys
import tempfile
import threading
import tty

from client import SERVER, TIMEOUT, ResponseError, ServerTest, frame, posix_only

BROKEN = "define i32 @f() {\n  ret i32 %missing\n}\n"
URI = "file:///tests/protocol.ll"
INITIALIZE = frame({"id": 1, "method": "initialize", "params": {"capabilities": {}}})
END = frame({"id": "last", "method": "shutdown"}) + frame({"method": "exit"})


def opening(text, uri=URI, language="llvm"):
    item = {"uri": uri, "languageId": language, "version": 1, "text": text}
    return frame({"method": "textDocument/didOpen", "params": {"textDocument": item}})


def asking(identifier, method="textDocument/foldingRange"):
    return frame({"id": identifier, "method": method, "params": {"textDocument": {"uri": URI}}})


def messages(output):
    return [json.loads(body) for body in re.split(rb"Content-Length: \d+\r\n\r\n", output)[1:]]


class ErrorTest(ServerTest):
    def assert_fails(self, code, method, params=None, client=None):
        with self.assertRaises(ResponseError) as caught:
            (client or self.client).request(method, params)
        self.assertEqual(caught.exception.code, code)

    def assert_refused(self, data, code):
        self.client.write(data)
        with self.assertRaises(ResponseError) as caught:
            self.client.response(None)
        self.assertEqual(caught.exception.code, code, data[:80])
        self.assertEqual(len(self.open(BROKEN, "llvm").errors), 1)
        return caught.exception.message

    def test_malformed_json(self):
        for body in [b"", b"{", b'{"a":"', b'{"a":"\\x"}', b'{"text":"\\u12"}', b"{} x", b"{}\0", b"[" * 5000]:
            self.assert_refused(frame(body), -32700)

    def test_a_control_character_is_no_blank(self):
        for blank in [b"\x1e", b"\x0b", b"\x01"]:
            item = b'{"uri":"untitled:a","languageId":"mlir","version":1,"text":%s"99"}' % blank
            self.assert_refused(frame(b'{"method":"textDocument/didOpen","params":{"textDocument":%s}}' % item), -32700)

    def test_json_that_is_no_message(self):
        for body in [b"[]", b"7", b"{}", b'{"method":3}', b'{"method":"shutdown","id":{}}']:
            self.assert_refused(frame(body), -32600)

    def test_bad_header(self):
        for header in [b"Content-Length: x", b"Content-Length: -1", b"Length: 2", b"Content-Length: " + b"9" * 40]:
            self.assert_refused(header + b"\r\n\r\n{" + b" " * 5000 + b"}", -32700)

    def test_too_much_json(self):
        self.assertIn("16 MiB", self.assert_refused(frame(b"[" + b"1," * 9_000_000 + b"1]"), -32700))

    def test_too_long_a_message_is_refused_at_once(self):
        self.client.write(b"Content-Length: 5000000000\r\n\r\n{")
        with self.assertRaisesRegex(ResponseError, "1 GiB"):
            self.client.response(None)
        self.client.process.stdin.close()
        self.assertEqual(self.client.process.wait(TIMEOUT), 1)

    def test_other_headers_and_spellings(self):
        body = b'{"id":"x","method":"workspace/symbol","params":{"query":""}}'
        self.client.write(b"content-length:%d\nContent-Type: a/b; charset=utf-8\n\n" % len(body) + body)
        self.assertEqual(self.client.response("x"), [])

    def test_ids_come_back_unchanged(self):
        for identifier in [0, -5, 2**53 - 1, "", 'é"\n']:
            self.client.write(frame({"id": identifier, "method": "workspace/symbol", "params": {"query": ""}}))
            self.assertEqual(self.client.response(identifier), [])

    def test_unknown_methods(self):
        self.client.notify("no/such")
        self.assert_fails(-32601, "no/such")
        self.assert_fails(-32601, "$/such")

    def test_wrong_parameters(self):
        place = {"textDocument": {"uri": self.open(BROKEN, "llvm").uri}}
        for params in [
            None,
            [],
            {"textDocument": 1},
            place,
            {**place, "position": {"line": "1", "character": 0}},
            {**place, "position": {"line": -1, "character": 0}},
            {"textDocument": {"uri": "file:///closed.ll"}, "position": {"line": 0, "character": 0}},
        ]:
            self.assert_fails(-32602, "textDocument/hover", params)

    def test_notifications_about_no_document_change_nothing(self):
        document = self.open(BROKEN, "llvm")
        for method in ["didOpen", "didChange", "didSave", "didClose"]:
            self.client.notify("textDocument/" + method, {"textDocument": {"uri": 3}})
        self.assertEqual([found["code"] for found in document.send_changes([])], ["undefined-value"])

    def test_lifecycle(self):
        client = self.start(initialize=False)
        self.assert_fails(-32002, "shutdown", client=client)
        self.assert_fails(-32602, "initialize", client=client)
        client.request("initialize", {"capabilities": {}})
        self.assert_fails(-32600, "initialize", {}, client)
        self.assertIsNone(client.request("shutdown"))
        self.assert_fails(-32600, "workspace/symbol", {"query": ""}, client)
        client.notify("exit")
        self.assertEqual(client.process.wait(TIMEOUT), 0)

    def test_exit_without_shutdown(self):
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(TIMEOUT), 1)


class StreamTest(ServerTest):
    SESSION = INITIALIZE + opening(BROKEN) + asking(2) + END

    def assert_whole_session(self, output):
        self.assertEqual(
            [m.get("id", m.get("method")) for m in messages(output)], [1, "textDocument/publishDiagnostics", 2, "last"]
        )

    def spawn(self, **streams):
        process = subprocess.Popen([SERVER, "--stdio"], bufsize=0, **streams)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def test_bytes_one_at_a_time(self):
        for byte in opening(BROKEN + "; é😀\n"):
            self.client.write(bytes([byte]))
        self.assertEqual(len(self.client.notification("textDocument/publishDiagnostics")["diagnostics"]), 1)

    def test_files(self):
        with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as sink:
            source.write(self.SESSION)
            source.seek(0)
            self.assertEqual(self.spawn(stdin=source, stdout=sink).wait(TIMEOUT), 0)
            sink.seek(0)
            self.assert_whole_session(sink.read())

    def test_no_input(self):
        self.assertEqual(self.spawn(stdin=subprocess.DEVNULL).wait(TIMEOUT), 1)

    @posix_only
    def test_closed_streams(self):
        for redirection, code in [("<&-", 1), (">&-", 2), ("<&- >&- 2>&-", 1)]:
            with self.subTest(redirection):
                command = ["sh", "-c", f'exec "$0" {redirection}', SERVER]
                done = subprocess.run(command, input=INITIALIZE, capture_output=True, timeout=TIMEOUT)
                self.assertEqual(done.returncode, code, done.stderr)

    @posix_only
    def test_terminal(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        self.addCleanup(os.close, theirs)
        tty.setraw(theirs)
        process = self.spawn(stdin=theirs, stdout=theirs)
        os.write(ours, self.SESSION)
        self.assertEqual(process.wait(TIMEOUT), 0)
        output = b""
        while not output.endswith(b'"result":null}') or b'"last"' not in output:
            output += os.read(ours, 65536)
        self.assert_whole_session(output)

    @posix_only
    def test_ends_when_its_output_is_closed(self):
        process = self.spawn(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        process.stdout.close()
        process.stdin.write(INITIALIZE)
        self.assertEqual(process.wait(TIMEOUT), 1)

    @posix_only
    def test_ends_with_the_editor(self):
        client = self.start(initialize=False)
        with subprocess.Popen([sys.executable, "-c", "import sys; sys.stdin.read()"], stdin=subprocess.PIPE) as editor:
            client.request("initialize", {"processId": editor.pid, "capabilities": {}})
        self.assertEqual(client.process.wait(TIMEOUT), 1)

    def test_waits_for_a_client_that_does_not_read(self):
        count = 60_000
        process = self.spawn(stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        requests = INITIALIZE + b"".join(asking(n + 2, "x" * 150) for n in range(count)) + END
        writer = threading.Thread(target=process.stdin.write, args=(requests,))
        writer.start()
        writer.join(1)
        self.assertTrue(writer.is_alive(), "the server kept reading")
        self.assertEqual(len(messages(process.stdout.readall())), count + 2)
        writer.join()
        self.assertEqual(process.wait(TIMEOUT), 0)
