"""Outline, pass logs, folding, selection, inlay hints and semantic tokens."""

from client import ResponseError, ServerTest, position_of
from samples import LOOP, SYNTAX, at, block_name, render

MODULE = """\
!word = i32
module @outer {
  func.func private @declared(!word)
  func.func @main(%c: i1) {
    %broken = arith.addi (
    cf.br ^next
  ^next:
    my.loop {
      my.use «%‸c», %c
    }
    return
  }
}"""

LLVM_MODULE = """\
%pair = type { i32, i32 }
@counter = global i32 0
@0 = private constant i8 0
define void @main(i32 %n) {
start:
  %broken = add i32 ,
  switch i32 «%‸n», label %done [
    i32 0, label %done
  ]
done:
  ret void
}
!0 = !{}"""


def outline(symbols):
    return [
        (symbol["name"], outline(symbol["children"])) if "children" in symbol else symbol["name"] for symbol in symbols
    ]


def whole(document):
    return {"start": {"line": 0, "character": 0}, "end": position_of(document.text, len(document.text))}


class StructureTest(ServerTest):
    def test_outline(self):
        symbols = self.open(MODULE).request("documentSymbol")
        self.assertEqual(outline(symbols), ["!word", ("@outer", ["@declared", ("@main", ["entry", "^next"])])])
        self.assertEqual([symbol["kind"] for symbol in symbols[1:] + symbols[1]["children"]], [2, 12, 12])
        symbols = self.open(LLVM_MODULE, "llvm").request("documentSymbol")
        self.assertEqual(outline(symbols), ["%pair", "@counter", ("@main", ["%start", "%done"])])

    def test_outline_in_every_language(self):
        for language, syntax in SYNTAX.items():
            with self.subTest(language):
                document = self.open(render(LOOP, language), language)
                function = document.request("documentSymbol")[-1]
                self.assertEqual(outline([function]), [(syntax.function, [block_name(language, b) for b in LOOP])])
                self.assertEqual(function["children"][2]["selectionRange"], document.named["label2"])

    def test_outline_for_a_client_without_trees(self):
        symbols = self.start(capabilities={}).open(MODULE).request("documentSymbol")
        self.assertIn(("@main", "@outer"), [(symbol["name"], symbol.get("containerName")) for symbol in symbols])

    def test_workspace_symbols(self):
        uris = [self.open(MODULE).uri, self.open(LLVM_MODULE, "llvm").uri]
        found = self.client.request("workspace/symbol", {"query": "MAn"})
        self.assertCountEqual(
            [(symbol["name"], symbol["location"]["uri"]) for symbol in found], [("@main", uri) for uri in uris]
        )

    def folds(self, document):
        return [(fold["startLine"], fold["endLine"]) for fold in document.request("foldingRange")]

    def test_folding(self):
        self.assertEqual(self.folds(self.open(MODULE)), [(1, 11), (3, 10), (6, 10), (7, 8)])
        self.assertEqual(self.folds(self.open(LLVM_MODULE, "llvm")), [(3, 10), (4, 8), (6, 8), (9, 10)])

    def test_folding_keeps_the_outermost_within_the_clients_limit(self):
        client = self.start(capabilities={"textDocument": {"foldingRange": {"rangeLimit": 2}}})
        self.assertEqual(self.folds(client.open(MODULE)), [(1, 11), (3, 10)])

    def selections(self, document):
        """The first and last word of each step."""
        [step] = document.request("selectionRange", positions=[document.cursor])
        while step:
            words = document.text_of(step["range"]).split()
            yield words[0], words[-1]
            step = step.get("parent")

    def test_selection_ranges(self):
        self.assertEqual(
            list(self.selections(self.open(MODULE))),
            [("%c", "%c"), ("my.use", "%c"), ("my.loop", "}"), ("^next:", "return"), ("%broken", "return")]
            + [("func.func", "}"), ("func.func", "}"), ("module", "}"), ("!word", "}")],
        )
        self.assertEqual(
            list(self.selections(self.open(LLVM_MODULE, "llvm"))),
            [("%n", "%n"), ("switch", "]"), ("start:", "]"), ("start:", "void"), ("define", "}"), ("%pair", "!{}")],
        )

    def test_a_selection_grows_through_brackets(self):
        found = self.selections(self.open("my.op {a = [1, f(2‸0, 3) x], b} : i1"))
        self.assertEqual(
            list(found)[:-1],
            [("20", "20"), ("20,", "3"), ("(20,", "3)"), ("f(20,", "x"), ("1,", "x"), ("[1,", "x]"), ("a", "x]")]
            + [("a", "b"), ("{a", "b}")],
        )

    def test_an_empty_document(self):
        for language in SYNTAX:
            document = self.open("‸", language)
            for method in ("documentSymbol", "foldingRange", "documentLink", "ir/snapshots", "inlayHint"):
                self.assertEqual(document.request(method, range=whole(document)), [])
            self.assertEqual(document.request("textDocument/semanticTokens/full"), {"data": []})
            self.assertEqual(
                document.request("selectionRange", positions=[document.cursor]), [{"range": whole(document)}]
            )


def mlir_function(name, body, indent=""):
    return f"{indent}func.func @{name}() {{\n{indent}  my.{body}\n{indent}  return\n{indent}}}\n"


def mlir_module(*bodies):
    return (
        "module {\n"
        + "".join(mlir_function(name, body, "  ") for name, body in zip("fg", bodies, strict=False))
        + "}\n"
    )


class PassLogTest(ServerTest):
    def summary(self, document):
        return [(snapshot["unchanged"], snapshot["previous"]) for snapshot in document.request("ir/snapshots")]

    def test_functions_are_compared_with_where_they_were_last_seen(self):
        dumps = [
            (mlir_module("a", "b"), False, None),
            (mlir_function("f", "a"), True, 0),
            (mlir_function("g", "changed"), False, 0),
            (mlir_function("f", "a"), True, 1),
            (mlir_module("a", "changed"), True, 0),
            (mlir_module("a"), False, 4),
        ]
        header = "// -----// IR Dump After Pass{0} (pass-{0}) //----- //\n"
        document = self.open("".join(header.format(index) + dump[0] + "\n" for index, dump in enumerate(dumps)))
        self.assertEqual(self.summary(document), [dump[1:] for dump in dumps])
        snapshot = document.request("ir/snapshots")[2]
        self.assertIn("Pass2", snapshot["title"])
        self.assertEqual(document.text_of(snapshot["range"]).rstrip(), dumps[2][0].rstrip())
        self.assertEqual(document.text_of(snapshot["previousRange"]).rstrip(), mlir_function("g", "b", "  ").rstrip())
        module = document.request("ir/snapshots")[4]
        self.assertEqual(document.text_of(module["previousRange"]).rstrip(), dumps[0][0].rstrip())
        entries = document.request("documentSymbol")
        self.assertEqual(outline(entries)[2], (snapshot["title"], ["@g"]))
        self.assertEqual([entry.get("detail") == "unchanged" for entry in entries], [dump[1] for dump in dumps])

    def test_a_snapshot_that_is_left_out_for_no_change(self):
        log = "*** IR Dump After A on f omitted because no change ***\n*** IR Dump After B on f filtered out ***\n"
        self.assertEqual([each["unchanged"] for each in self.open(log, "llvm").request("ir/snapshots")], [True, False])

    def test_other_languages(self):
        for language, template in {
            "llvm": "; *** IR Dump After Pass on f ***\ndefine i32 @f() {\n  ret i32 N\n}\n",
            "cinderx-hir": (
                "JIT: compiler.cpp:1 -- HIR for f after pass Pass:\n"
                "fun f {\n  bb 0 {\n    vN = LoadArg<0>\n    Return vN\n  }\n}\n"
            ),
            "slang-ir": "### AFTER Pass:\nfunc %f : Func(Int)\n{\nblock %b:\n  return_val(N : Int)\n}\n###\n",
        }.items():
            with self.subTest(language):
                document = self.open("".join(template.replace("N", number) for number in "112"), language)
                self.assertEqual(self.summary(document), [(False, None), (True, 0), (False, 1)])
                self.assertTrue(all("Pass" in entry["name"] for entry in document.request("documentSymbol")))

    def test_a_change_that_shows_only_in_the_comment_above_a_function(self):
        template = "; *** IR Dump After Pass on f ***\n; Function Attrs: {}\ndefine void @f() #0 {{\n  ret void\n}}\n"
        document = self.open("".join(map(template.format, ["nounwind", "nofree", "nofree"])), "llvm")
        self.assertEqual(self.summary(document), [(False, None), (False, 0), (True, 1)])

    def test_chunks_are_no_snapshots(self):
        self.assertEqual(self.summary(self.open("my.a\n// -----\nmy.a")), [])


TYPED = {
    "mlir": "func.func @f(%a: i32) {\n  %b = arith.addi (\n  %c«» = arith.cmpi eq, %a, %a : i32\n  return\n}",
    "llvm": "define void @f(i32 %a) {\n  %b = add i32 ,\n  %c«» = icmp eq i32 %a, %a\n  ret void\n}",
}


class InlayHintTest(ServerTest):
    def test_blocks_in_a_range(self):
        for language in SYNTAX:
            with self.subTest(language):
                document = self.open(render(LOOP, language), language)
                hints = document.request(
                    "inlayHint", range={"start": at(document, "branch3"), "end": at(document, "op6")}
                )
                b = [block_name(language, block) for block in LOOP]
                self.assertEqual(
                    [(hint["position"]["line"], hint["label"]) for hint in hints if "kind" not in hint],
                    [
                        (at(document, "label4")["line"], f"idom: {b[1]} · preds: {b[2]}, {b[3]}"),
                        (at(document, "label5")["line"], f"idom: {b[4]} · preds: {b[4]}, {b[6]}"),
                        (at(document, "label6")["line"], "unreachable"),
                    ],
                )

    def test_types_that_the_text_leaves_out(self):
        for language, text in TYPED.items():
            with self.subTest(language):
                document = self.open(text, language)
                expected = [{"position": document.ranges[0]["start"], "label": ": i1", "kind": 1}]
                self.assertEqual(document.request("inlayHint", range=whole(document)), expected)

    def test_each_kind_can_be_switched_off(self):
        text = "define void @f() {\n  %c = icmp eq i8 0, 0\n  br label %b\nb:\n  ret void\n}"
        for kind, labels in {
            "types": ["idom: %0 · preds: %0"],
            "dominators": [": i1", "preds: %0"],
            "predecessors": [": i1", "idom: %0"],
        }.items():
            document = self.start(settings={"inlayHints": {kind: False}}).open(text, "llvm")
            self.assertEqual([hint["label"] for hint in document.request("inlayHint", range=whole(document))], labels)


class SemanticTokenTest(ServerTest):
    def tokens(self, document, method, **params):
        """Each token as its text, its type and its modifiers."""
        legend = self.client.capabilities["semanticTokensProvider"]["legend"]
        data = document.request("textDocument/semanticTokens/" + method, **params)["data"]
        found, line, column = [], 0, 0
        for down, right, length, kind, bits in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right if down else column + right
            span = {"start": {"line": line, "character": column}, "end": {"line": line, "character": column + length}}
            modifiers = [name for bit, name in enumerate(legend["tokenModifiers"]) if bits >> bit & 1]
            found.append(" ".join([document.text_of(span), legend["tokenTypes"][kind], *modifiers]))
        return found

    def test_full(self):
        found = self.tokens(self.open(MODULE), "full")
        for token in [
            "!word type definition",
            "!word type",
            "@outer namespace definition",
            "@main function definition",
            "%c parameter definition",
            "%c parameter",
            "%broken variable definition",
            "^next label",
            "cf.br keyword",
        ]:
            self.assertIn(token, found)
        found = self.tokens(self.open(LLVM_MODULE, "llvm"), "full")
        for token in ["@counter variable definition static", "%n parameter", "%done label", "done label definition"]:
            self.assertIn(token, found)

    def test_range(self):
        for language, text, expected in [
            ("mlir", '%a = my.make\nmy.use %a «"😀" %a, %missing»\nmy.use %a', ['"😀" string', "%a variable static"]),
            (
                "mlir",
                "my.func @f(%a: i1) {\n  my.loop «%i = %a» {\n  }\n}",
                ["%i parameter definition", "= operator", "%a parameter"],
            ),
            ("spirv", "%int = OpTypeInt 32 0\n%one = «OpConstant %int» 1", ["OpConstant keyword", "%int type"]),
        ]:
            with self.subTest(text):
                document = self.open(text, language)
                self.assertEqual(self.tokens(document, "range", range=document.ranges[0]), expected)

    def test_the_rest_is_coloured_by_the_grammar(self):
        for language, text, expected in [
            (
                "mlir",
                "%a = my.op {on = true} : i32 // note",
                ["on property", "true enumMember", "i32 type", "// note comment"],
            ),
            ("llvm", '@s = private global [1 x i8] c"a"', ["private modifier", "1 number", "i8 type", 'c"a" string']),
            ("spirv", "OpCapability Shader ; note", ["Shader enumMember", "; note comment"]),
            ("cinderx-hir", "fun f {\n  bb 0 {\n    v0:Long = LoadArg<0>\n  }\n}", ["Long type", "<0> enumMember"]),
            ("slang-ir", 'let  %a\t: Int\t= f("b")', ["let modifier", "Int type", '"b" string']),
        ]:
            with self.subTest(language):
                self.assertLessEqual(set(expected), set(self.tokens(self.open(text, language), "full")))

    def test_a_large_document_is_coloured_by_ranges_if_the_client_can(self):
        text = "%a = my.make\n" + "// a comment of some length\n" * 80000
        self.assertEqual(len(self.tokens(self.open(text), "full")), 2)
        for may_cancel, code in ((True, -32802), (False, -32803)):
            tokens = {"requests": {"range": True}, "serverCancelSupport": may_cancel}
            client = self.start(capabilities={"textDocument": {"semanticTokens": tokens}})
            with self.assertRaises(ResponseError) as raised:
                client.open(text).request("textDocument/semanticTokens/full")
            self.assertEqual(raised.exception.code, code)
