"""A client gets only what it has declared, and one that declares nothing gets LSP's first version."""

import tempfile
from pathlib import Path

from client import CAPABILITIES, ResponseError, ServerTest, apply_edits
from samples import LOOP, SYNTAX, render

# The ends of SymbolKind and CompletionItemKind in the first version.
LAST_SYMBOL_KIND = LAST_COMPLETION_KIND = 18
TOKEN_TYPES_OF_3_16 = (
    "namespace type class enum interface struct typeParameter parameter variable property enumMember event function "
    "method macro keyword modifier comment string number regexp operator"
)
CALL = "declare i32 @g(i32, i8)\ndefine i32 @f(i32 %a) {\n  %b = call i32 @g(i32 %a, i8 ‸1)\n  ret i32 %b\n}\n"
MISSPELT = "define i32 @f(i32 %count) {\n  ret i32 «%cuont»\n}\n"
TEST = "; RUN: opt -S %s | FileCheck %s\n; CHECK-LABEL: @f\n; CHECK: [[‸V:%.*]] = add\n; CHECK: [[V]]\n" + CALL.replace(
    "‸", ""
)


def decoded_tokens(document):
    """The type's name and the modifiers' bits of each token, by its line and column."""
    names = document.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
    data = document.request("textDocument/semanticTokens/full")["data"]
    tokens, line, column = {}, 0, 0
    for at in range(0, len(data), 5):
        down, right, _, kind, modifiers = data[at : at + 5]
        line, column = line + down, right + (0 if down else column)
        tokens[line, column] = names[kind], modifiers
    return tokens


class NoCapabilitiesTest(ServerTest):
    def setUp(self):
        self.client = self.start(capabilities={})

    def each_language(self):
        return [self.open(render(LOOP, language), language) for language in SYNTAX]

    def test_the_server_offers_no_options_that_need_a_capability(self):
        offered = self.client.capabilities
        self.assertEqual((offered["renameProvider"], offered["codeActionProvider"]), (True, True))
        self.assertEqual(offered["positionEncoding"], "utf-16")

    def test_diagnostics_have_no_tags_and_no_related_information(self):
        for document in self.each_language():
            self.assertTrue(document.diagnostics)
            for diagnostic in document.diagnostics:
                self.assertEqual(diagnostic.keys(), {"range", "severity", "source", "code", "message"})

    def test_hovers_are_plain_text(self):
        for document in self.each_language():
            for mark in ("label1", "op1", "branch1"):
                hover = document.request("hover", position=document.named[mark]["start"])
                if hover or mark == "label1":
                    self.assertEqual(hover["contents"]["kind"], "plaintext")
                    self.assertNotRegex(hover["contents"]["value"], r"```|\*\*|\]\(|\\")

    def test_a_plain_hover_keeps_the_characters_of_a_name(self):
        hover = self.open('define void @f(i8 %"‸a*b`[c](d)_") {\n  ret void\n}\n', "llvm").request("hover")
        self.assertIn('%"a*b`[c](d)_"', hover["contents"]["value"])

    def test_symbols_are_flat_and_of_the_first_kinds(self):
        self.open("!t = i32\nmodule @m {\n  memref.global @g : memref<i32>\n}\n")
        for document in [*self.each_language(), self.open(TEST, "llvm")]:
            for symbols in (document.request("documentSymbol"), self.client.request("workspace/symbol", {"query": ""})):
                self.assertTrue(symbols)
                for symbol in symbols:
                    self.assertEqual(symbol.keys() - {"containerName"}, {"name", "kind", "location"})
                    self.assertLessEqual(symbol["kind"], LAST_SYMBOL_KIND)

    def test_completions_have_no_snippets_and_are_of_the_first_kinds(self):
        for marked, language in [
            ("func.func @f() {\n  scf.f‸\n}\n", "mlir"),
            ("#one = 1\nfunc.func private @f() attributes {a = #‸}\n", "mlir"),
            ("%pair = type {i8}\n@g = global %‸\n", "llvm"),
            ("define void @f() {\n  %a = ad‸\n}\n", "llvm"),
            ("OpCap‸\n", "spirv"),
        ]:
            items = self.open(marked, language).request("completion")["items"]
            self.assertTrue(items, marked)
            for item in items:
                self.assertLessEqual(item["kind"], LAST_COMPLETION_KIND)
                self.assertNotIn("insertTextFormat", item)
                self.assertNotIn("$", item["textEdit"]["newText"])

    def test_a_signature_has_only_strings(self):
        call = "func.func @f(%a: i8, %b: i8) {\n  call @f(%a, ‸\n}\n"
        for marked, language in [(CALL, "llvm"), (call, "mlir")]:
            (signature,) = self.open(marked, language).request("signatureHelp")["signatures"]
            self.assertIsInstance(signature.get("documentation", ""), str)
            self.assertEqual(len(signature["parameters"]), 2)
            for parameter in signature["parameters"]:
                self.assertIn(parameter["label"], signature["label"])

    def test_tokens_are_of_the_first_types(self):
        for document in [*self.each_language(), self.open(TEST, "llvm")]:
            used = {name for name, _ in decoded_tokens(document).values()}
            self.assertIn("variable", used)
            self.assertLessEqual(used, set(TOKEN_TYPES_OF_3_16.split()))

    def test_no_action_is_offered_that_could_not_be_applied(self):
        document = self.open(MISSPELT, "llvm")
        self.assertEqual(document.request("codeAction", range=document.ranges[0]), [])

    def test_the_server_asks_for_nothing(self):
        self.open("; large enough for a report of progress\n" * 200_000, "llvm")
        self.client.notify("workspace/didChangeConfiguration", {"settings": {"inlayHints": {"predecessors": True}}})
        self.client.request("workspace/symbol", {"query": ""})
        self.assertEqual([message for message in self.client.unread if "id" in message], [])


class SomeCapabilitiesTest(ServerTest):
    def test_without_literals_a_fix_is_a_command(self):
        client = self.start(capabilities={"workspace": {"applyEdit": True}})
        document = client.open(MISSPELT, "llvm")
        command = document.request("codeAction", range=document.ranges[0])[0]
        self.assertEqual(command.keys(), {"title", "command", "arguments"})
        self.assertIn(command["command"], client.capabilities["executeCommandProvider"]["commands"])
        client.request("workspace/executeCommand", command)
        edits = client.notification("workspace/applyEdit")["edit"]["changes"][document.uri]
        self.assertEqual(document.replace_all(apply_edits(document.text, edits)), [])
        with self.assertRaisesRegex(ResponseError, "has changed"):
            client.request("workspace/executeCommand", command)

    def test_the_first_markup_kind_is_taken(self):
        for kinds in (["plaintext", "markdown"], ["markdown", "plaintext"]):
            client = self.start(capabilities={"textDocument": {"hover": {"contentFormat": kinds}}})
            self.assertEqual(client.open("@‸g = global i8 0", "llvm").request("hover")["contents"]["kind"], kinds[0])

    def test_tokens_are_of_the_listed_types_and_modifiers(self):
        listed = {"tokenTypes": ["variable", "function"], "tokenModifiers": ["definition"]}
        client = self.start(capabilities={"textDocument": {"semanticTokens": listed}})
        self.assertEqual(client.capabilities["semanticTokensProvider"]["legend"], listed)
        tokens = decoded_tokens(client.open("define i8 @f(i8 %a) {\n  ret i8 %a\n}\n", "llvm"))
        self.assertEqual(tokens, {(0, 10): ("function", 1), (0, 16): ("variable", 1), (1, 9): ("variable", 0)})

    def test_later_kinds_go_to_a_client_that_lists_them(self):
        for capabilities, kind in [(CAPABILITIES, 26), ({}, 14)]:
            symbols = self.start(capabilities=capabilities).open("!t = i32\n").request("workspace/symbol", query="t")
            self.assertEqual([symbol["kind"] for symbol in symbols], [kind])


class UriTest(ServerTest):
    def test_a_file_uri_needs_no_authority(self):
        with tempfile.TemporaryDirectory() as folder:
            source = Path(folder, "source.c").resolve()
            source.touch()
            uri = source.with_name("a.mlir").as_uri()
            for spelling in (uri.replace("///", "/"), uri.replace("///", "//localhost/")):
                document = self.open('"a.b"() : () -> () loc("source.c":1:1)\n', uri=spelling)
                (link,) = document.request("documentLink", textDocument={"uri": uri})
                self.assertIn(source.name, link["target"])
