"""No change is dropped without a word, and a lack of memory costs one document at most."""

import json
import os
import unittest

from client import ResponseError, ServerTest, frame

BROKEN = "define i32 @f() {\n  ret i32 %missing\n}\n"
SHOW = "window/showMessage"
CONTENT_MODIFIED = -32801
# Just under the limits of docs/limits.md.
STATEMENTS, REGIONS, MARKERS, WORDS = 3_999_990, 999_990, 399_990, 3_999_990


def codes(diagnostics):
    return [found["code"] for found in diagnostics if found["severity"] == 1]


class LossTest(ServerTest):
    def assert_given_up(self, document, cause):
        self.assertRegex(self.client.notification(SHOW)["message"], f"no longer analysed: .*{cause}")
        self.assertEqual(codes(document.diagnostics), ["limit"])
        with self.assertRaises(ResponseError) as caught:
            document.request("formatting", options={"tabSize": 2, "insertSpaces": True})
        self.assertEqual(caught.exception.code, CONTENT_MODIFIED)


class ChangeTest(LossTest):
    def test_our_own_rename_of_a_value_with_very_many_uses(self):
        uses = 220_000
        document = self.open("%‸a = a.b : i32\n" + "a.c %a : i32\n" * uses)
        edits = document.request("rename", newName="longer")["changes"][document.uri]
        changes = [{"range": edit["range"], "rangeLength": 1, "text": edit["newText"]} for edit in reversed(edits)]
        self.assertGreater(len(json.dumps(changes)), 16 * 2**20)
        self.assertEqual(codes(document.send_changes(changes)), [])
        self.assertEqual(document.request("prepareRename")["end"]["character"], len("%longer"))
        self.assertEqual(len(document.request("references", context={"includeDeclaration": False})), uses)

    def test_a_malformed_change_gives_the_document_up_until_all_its_text_comes(self):
        other = self.open(BROKEN, "llvm")
        for changes in [None, [{"text": ""}, {"text": 1}], [{"text": "", "range": {}}]]:
            with self.subTest(changes):
                document = self.open(BROKEN, "llvm")
                document.send_changes(changes)
                self.assert_given_up(document, "malformed change")
                start = {"line": 0, "character": 0}
                self.assertEqual(codes(document.edit({"start": start, "end": start}, " ")), ["limit"])
                self.assertEqual(codes(document.replace_all(BROKEN)), ["undefined-value"])
        self.assertEqual([message for message in self.client.unread if message.get("method") == SHOW], [])
        self.assertEqual(codes(other.send_changes([])), ["undefined-value"])

    def test_a_change_that_is_no_json(self):
        document, other = self.open(BROKEN, "llvm"), self.open(BROKEN, "llvm")
        params = b'{"textDocument":{"uri":"%s","version":2},"contentChanges":[{"text":"\\x"}]}' % document.uri.encode()
        self.client.write(frame(b'{"method":"textDocument/didChange","params":%s' % params))
        document.await_diagnostics()
        self.assert_given_up(document, "could not be read")
        self.assertEqual(codes(other.send_changes([])), ["undefined-value"])
        document.close()
        self.assertEqual(codes(self.open(BROKEN, "llvm", document.uri).diagnostics), ["undefined-value"])


@unittest.skipIf(os.environ.get("IR_LSP_SANITIZE"), "a sanitizer reserves more addresses than any cap allows")
class MemoryTest(LossTest):
    def cap(self, mebibytes):
        self.client = self.start(through=["sh", "-c", f'ulimit -v {mebibytes * 1024} && exec "$0"'])

    def test_the_limits_hold_in_2_gib(self):
        for language, text in [
            ("mlir", "// -----\n" * MARKERS),
            ("mlir", "a.b {\n}\n" * REGIONS),
            ("mlir", "%0 = a.b\n" + "".join(f"%{n + 1} = a.b %{n}\n" for n in range(STATEMENTS))),
            ("mlir", "%a = a.b\na.c " + "%a," * WORDS + "%a\n"),
            ("llvm", "".join(f"define void @f{n}() {{\nret void\n}}\n" for n in range(REGIONS))),
        ]:
            with self.subTest(text[:30]):
                self.cap(2048)
                self.assertEqual(codes(self.open(text, language).diagnostics), [])
                self.client.close()

    def test_too_many_markers_are_refused_in_2_gib(self):
        self.cap(2048)
        (error,) = self.open("// -----\n" * 3_500_000).errors
        self.assertIn("split markers and snapshots than the limit of 400000", error["message"])

    def test_one_document_is_given_up_when_memory_runs_out(self):
        self.cap(700)
        small = self.open(BROKEN, "llvm")
        large = self.open("".join(f"%{n} = a.b\n" for n in range(STATEMENTS)))
        self.assert_given_up(large, "not enough memory")
        self.assertEqual(codes(small.send_changes([])), ["undefined-value"])
        self.assertEqual(codes(large.replace_all("a.b %x\n")), ["undefined-value"])
