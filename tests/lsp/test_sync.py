"""The server's text stays that of the editor, and work is done in the order of the messages."""

import random

from client import CAPABILITIES, ResponseError, ServerTest, frame, position_of, utf16

BROKEN = "define i32 @f() {\n  ret i32 %missing\n}\n"
PUBLISH = "textDocument/publishDiagnostics"


def span(line, start, end):
    return {"start": {"line": line, "character": start}, "end": {"line": line, "character": end}}


def large_module(count):
    return "".join(f"define i32 @f{n}(i32 %a) {{\n  %b = add i32 %a, 1\n  ret i32 %b\n}}\n" for n in range(count))


def notice(method, uri, changes=None, **item):
    params = {"textDocument": {"uri": uri, **item}, "contentChanges": changes}
    return frame({"method": "textDocument/" + method, "params": params})


def opening(uri, text):
    return notice("didOpen", uri, languageId="llvm", version=1, text=text)


def definition(identifier, uri, line, character):
    params = {"textDocument": {"uri": uri}, "position": {"line": line, "character": character}}
    return frame({"id": identifier, "method": "textDocument/definition", "params": params})


class TextTest(ServerTest):
    WIDE = 'define i32 @f() {\n  %"é😀" = add i32 «%missing», 1\n  ret i32 %"é😀"\n}\n'

    def test_utf16_is_the_default(self):
        document = self.open(self.WIDE, "llvm")
        self.assertEqual(self.client.capabilities["positionEncoding"], "utf-16")
        self.assertEqual([error["range"] for error in document.errors], document.ranges)
        self.assertEqual(document.edit(document.ranges[0], "2"), [])

    def test_utf8_on_request(self):
        client = self.start(capabilities={"general": {"positionEncodings": ["utf-8", "utf-16"]}})
        document = client.open(self.WIDE, "llvm")
        self.assertEqual(client.capabilities["positionEncoding"], "utf-8")
        self.assertEqual(document.errors[0]["range"], span(1, 22, 30))
        self.assertEqual(document.send_changes([{"range": span(1, 22, 30), "text": "2"}]), [])

    def test_line_breaks(self):
        for line_break in ["\r\n", "\r"]:
            document = self.open(self.WIDE.replace("\n", line_break), "llvm")
            self.assertEqual([error["range"] for error in document.errors], document.ranges)

    def test_invalid_utf8_counts_as_a_character_a_byte(self):
        message = opening("file:///bytes.ll", '@"XX" = global ptr @"Y"\n').partition(b"\r\n\r\n")[2]
        self.client.write(frame(message.replace(b"XX", b"\xe2\x82").replace(b"Y", b"\xff")))
        (error,) = self.client.notification(PUBLISH)["diagnostics"]
        self.assertEqual(error["range"], span(0, 19, 23))
        self.assertIn("\ufffd", error["message"])

    def test_edits_past_the_end(self):
        document = self.open("@a = global ptr @b", "llvm")
        changes = [
            {"range": span(0, 999, 2**40), "text": "c\n"},
            {"range": span(77, 3, 4), "text": "@bc = global i8 0"},
        ]
        self.assertEqual(document.send_changes(changes), [])

    def test_random_edits_with_awkward_characters(self):
        """The widest selection range shows where the server takes the text to end."""
        parts = ["a", " ", "\n", "\r", "\r\n", "\0", "é", "😀", "\t", '"', "\\"]
        generator = random.Random(1)
        document = self.open("", "llvm")
        units = b""

        def decoded(data):
            return data.decode("utf-16-le", "surrogatepass")

        def place(unit):
            before = decoded(units[: 2 * unit])
            if before.endswith("\r") and units[2 * unit :].startswith(utf16("\n")):
                return place(unit - 1)
            return unit, position_of(before, len(before))

        for _ in range(150):
            changes = []
            for _ in range(generator.randint(1, 4)):
                first = generator.randint(0, len(units) // 2)
                (first, start), (last, end) = place(first), place(min(first + generator.randint(0, 3), len(units) // 2))
                text = "".join(generator.choices(parts + ["\ud83d", "\ude00"], k=generator.randint(0, 4)))
                changes.append({"range": {"start": start, "end": end}, "text": text})
                units = units[: 2 * first] + utf16(text) + units[2 * last :]
            document.send_changes(changes)
            fresh = self.open(decoded(units), "llvm")
            self.assertEqual([d["range"] for d in document.diagnostics], [d["range"] for d in fresh.diagnostics])
            fresh.close()
            (selection,) = document.request("selectionRange", positions=[{"line": 0, "character": 0}])
            while "parent" in selection:
                selection = selection["parent"]
            self.assertEqual(selection["range"]["end"], place(len(units) // 2)[1])


class DocumentTest(ServerTest):
    def test_the_language_id_decides_and_then_the_extension(self):
        self.assertEqual(len(self.open(BROKEN, "llvm", "untitled:1.spvasm").errors), 1)
        self.assertEqual(len(self.open(BROKEN, "lifelines", "file:///A%20b.LL").errors), 1)

    def test_uris_compare_decoded_and_come_back_as_opened(self):
        document = self.open("@a = global ptr @‸a", "llvm", "file:///a%20%c3%a9.ll")
        (found,) = document.request("definition", textDocument={"uri": "file:///%61 %C3%A9.ll"})
        self.assertEqual(found["uri"], document.uri)

    def test_closing_clears_the_diagnostics(self):
        self.open(BROKEN, "llvm").close()
        self.assertEqual(self.client.notification(PUBLISH)["diagnostics"], [])

    def test_related_information_and_tags_only_for_clients_that_show_them(self):
        text = "define void @f() {\n  «%a» = add i8 1, 2\n  %a = add i8 1, 2\n  %b = add i8 1, 2\n  ret void\n}\n"
        document = self.open(text, "llvm")
        self.assertEqual(document.errors[0]["relatedInformation"][0]["location"]["range"], document.ranges[0])
        self.assertEqual(document.diagnostics[-1]["tags"], [1])
        for diagnostic in self.start(capabilities={}).open(text, "llvm").diagnostics:
            self.assertEqual(diagnostic.keys() & {"tags", "relatedInformation"}, set())


class SchedulingTest(ServerTest):
    URI = "file:///tests/scheduled.ll"
    LARGE = large_module(150_000)

    def insertion(self, version):
        return notice("didChange", self.URI, [{"range": span(0, 0, 0), "text": "\n"}], version=version)

    def test_a_request_sees_exactly_the_edits_before_it(self):
        for text in [large_module(1), self.LARGE]:
            self.client.write(
                opening(self.URI, text)
                + self.insertion(2)
                + definition("a", self.URI, 3, 11)
                + self.insertion(3)
                + definition("b", self.URI, 4, 11)
                + self.insertion(4)
            )
            self.assertEqual(self.client.response("a")[0]["range"], span(2, 2, 4))
            self.assertEqual(self.client.response("b")[0]["range"], span(3, 2, 4))

    def test_queued_edits_are_applied_together(self):
        self.open(BROKEN, "llvm", self.URI)
        self.client.write(b"".join(self.insertion(version) for version in range(2, 10)))
        published = self.client.notification(PUBLISH)
        self.assertEqual((published["version"], published["diagnostics"][0]["range"]), (9, span(9, 10, 18)))

    def test_cancellation(self):
        self.open(BROKEN, "llvm", self.URI)
        cancel = frame({"method": "$/cancelRequest", "params": {"id": "a"}})
        self.client.write(definition("a", self.URI, 0, 12) + definition("b", self.URI, 0, 12) + cancel + cancel)
        with self.assertRaises(ResponseError) as caught:
            self.client.response("a")
        self.assertEqual(caught.exception.code, -32800)
        self.assertTrue(self.client.response("b"))
        self.assertEqual(self.client.unread, [])

    def test_a_large_open_holds_up_no_other_document(self):
        small = self.open(BROKEN, "llvm")
        self.client.write(opening(self.URI, self.LARGE) + definition("small", small.uri, 0, 12))
        self.assertTrue(self.client.response("small"))
        self.assertEqual(self.client.unread, [])
        self.assertEqual(self.client.notification(PUBLISH)["diagnostics"], [])

    def test_closing_cancels_a_large_open(self):
        self.client.write(
            opening(self.URI, self.LARGE) + definition("a", self.URI, 0, 12) + notice("didClose", self.URI)
        )
        with self.assertRaisesRegex(ResponseError, "closed"):
            self.client.response("a")
        self.assertNotIn("version", self.client.notification(PUBLISH))
        self.assertEqual(len(self.open(BROKEN, "llvm", self.URI).errors), 1)

    def test_a_large_open_shows_progress(self):
        client = self.start(capabilities={**CAPABILITIES, "window": {"workDoneProgress": True}})
        client.write(opening(self.URI, self.LARGE))
        token = client.notification("window/workDoneProgress/create")["token"]
        client.notification("$/progress", lambda params: params == {"token": token, "value": {"kind": "end"}})
        begin = client.notification("$/progress")["value"]
        self.assertEqual((begin["kind"], begin["message"]), ("begin", "scheduled.ll"))

    def test_a_workspace_request_waits_for_every_document(self):
        self.open("@f149999.small = global i8 0", "llvm")
        self.client.write(opening(self.URI, self.LARGE))
        self.assertEqual(len(self.client.request("workspace/symbol", {"query": "f149999"})), 2)
