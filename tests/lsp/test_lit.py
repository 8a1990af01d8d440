"""Check lines as a language, and the parts of a test. tests/cases/*/lit.cases has the diagnostics."""

import random
import re

from client import CAPABILITIES, ResponseError, ServerTest, apply_edits, position_of

HINT = 4
RUN = "// RUN: mlir-opt %s | FileCheck %s\n"
NEGATIVE = "; RUN: not opt %s\n@g = global ptr @h\n"
PARTS = """; RUN: split-file %s %t
; RUN: opt -S %t/a.ll | FileCheck %s
; CHECK-LABEL: é @«check|f»(
;--- a.ll
define i32 @«first|f»(i32 «a|%a») {
  ret i32 %‸a
}
;--- b.mlir
func.func @«second|g»(«b|%b»: i32) -> i32 {
  return «use|%b» : i32
}
"""


def ranges_of(locations):
    return [location["range"] for location in locations]


class LitTest(ServerTest):
    def renamed(self, marked, name, language="mlir"):
        document = self.open(marked, language)
        return apply_edits(document.text, document.request("rename", newName=name)["changes"][document.uri])

    def offered(self, marked):
        return [item["label"] for item in self.open(marked).request("completion")["items"]]


class VariableTest(LitTest):
    def test_a_use_sees_the_last_definition(self):
        document = self.open(RUN + "// CHECK: [[A:.*]] [[A]]\n// CHECK: [[«A»:.*]]\n// CHECK: [[«‸A»]] [[«A»]]\n")
        self.assertEqual(ranges_of(document.request("definition")), document.ranges[:1])
        self.assertEqual(
            ranges_of(document.request("references", context={"includeDeclaration": True})), document.ranges
        )
        self.assertEqual([found["kind"] for found in document.request("documentHighlight")], [3, 2, 2])

    def test_a_use_under_two_prefixes_has_two_definitions(self):
        runs = "".join(f"// RUN: mlir-opt %s | FileCheck %s --check-prefixes=ALL,{prefix}\n" for prefix in "AB")
        document = self.open(runs + "// A: [[«X»:.*]]\n// B: [[«X»:.*]]\n// ALL: [[‸X]]\n")
        self.assertEqual(ranges_of(document.request("definition")), document.ranges)

    def test_numeric_variables(self):
        text = RUN + "// CHECK: [[#%x,N:]]\n// CHECK: [[#N:‸N+1]] [[#min(N,N2)]]\n// CHECK: [[#N]]\n"
        wanted = RUN + "// CHECK: [[#%x,M:]]\n// CHECK: [[#N:M+1]] [[#min(M,N2)]]\n// CHECK: [[#N]]\n"
        self.assertEqual(self.renamed(text, "M"), wanted)

    def test_an_option_is_a_definition(self):
        marked = "// RUN: mlir-opt %s | FileCheck %s -D«T»=i32\n// CHECK: [[‸T]]\n"
        document = self.open(marked)
        self.assertEqual(ranges_of(document.request("definition")), document.ranges)
        self.assertIn("`T=i32`", document.request("hover")["contents"]["value"])
        self.assertEqual(self.renamed(marked, "U"), "// RUN: mlir-opt %s | FileCheck %s -DU=i32\n// CHECK: [[U]]\n")

    def test_a_global_variable_stays_one(self):
        marked = RUN + "// CHECK: [[$«A»:.*]]\n// CHECK: [[$‸A]]\n"
        self.assertEqual(self.renamed(marked, "B"), RUN + "// CHECK: [[$B:.*]]\n// CHECK: [[$B]]\n")

    def test_renames_that_would_change_the_test(self):
        text = RUN + "// CHECK: [[OLD:.*]] [[OLD]]\n// CHECK: [[B:.*]] [[‸A:.*]]\n// CHECK: [[A]] [[B]]\n"
        for name, words in [("B", "in use on line"), ("a-b", "not a legal name"), ("1A", "not a legal name")]:
            with self.subTest(name), self.assertRaisesRegex(ResponseError, words):
                self.renamed(text, name)
        self.assertIn("[[OLD]] [[B]]", self.renamed(text, "OLD"))

    def test_hovers(self):
        document = self.open(RUN + "// CHECK: %[[A:[a-z]+]] = arith.addi\n// «CHECK-NEXT:» [[‸A]]\n")
        self.assertIn("Defined on line 2 to match `[a-z]+`", document.request("hover")["contents"]["value"])
        on_directive = document.request("hover", position=document.ranges[0]["start"])["contents"]["value"]
        self.assertIn("on the line after", on_directive)
        self.assertIn("mlir-opt %s", on_directive)

    def test_completion(self):
        defined = RUN + "// CHECK: [[A:.*]] [[#N:]]\n// CHECK: [[B:.*]]\n"
        self.assertEqual(self.offered(defined + "// CHECK: %[[‸\n// CHECK: [[C:.*]]"), ["B", "A"])
        self.assertEqual(self.offered(defined + "// CHECK: [[#1+‸"), ["N"])
        self.assertEqual(self.offered(defined + "  // CHECK-NE‸"), ["CHECK-NEXT:"])
        self.assertEqual(self.offered(defined + "// CHECK: @‸\nfunc.func private @f()"), ["f"])
        self.assertEqual(self.offered(defined + "// CHECK: arith.‸"), [])

    def test_a_bracket_starts_no_completion_of_code(self):
        context = {"triggerKind": 2, "triggerCharacter": "["}
        self.assertIsNone(self.open("func.func @f(%i: index) {\n  x.y %i[‸\n}").request("completion", context=context))


class SymbolTest(LitTest):
    def test_rename_follows_into_check_lines(self):
        checks = [
            ("CHECK-LABEL: define void @{}(", True),
            ("CHECK-LABEL: {}:", True),
            ("CHECK: call void @{}{{{{.*}}}}", True),
            ("CHECK: call void @{}.cold()", False),
            ("CHECK: %{} = add", False),
            ("CHECK: {{{{@{}|x}}}}", False),
            ("COM: @{}", False),
            ("about @{}", False),
        ]

        def test_with(name):
            comments = "".join(f"; {line.format(name if follows else 'f')}\n" for line, follows in checks)
            return f"; RUN: opt -S %s | FileCheck %s\n{comments}declare void @‸{name}()\n"

        self.assertEqual(self.renamed(test_with("f"), "g", "llvm"), test_with("g").replace("‸", ""))

    def test_each_module_keeps_its_own_checks(self):
        module = '// CHECK-LABEL: @f\n// CHECK: sym_name = "f"\nfunc.func private @f()\n'
        run = "// RUN: mlir-opt --split-input-file %s | FileCheck %s\n"
        renamed = self.renamed(run + module + "// -----\n" + module.replace("@f(", "@‸f("), "g")
        self.assertEqual(renamed, run + module + "// -----\n" + module.replace("@f", "@g").replace('"f"', '"g"'))

    def test_checks_after_the_last_statement_belong_to_its_module(self):
        module = "func.func private @f()\n// A long note, so that the next @f is nearer.\n// CHECK-LABEL: @f\n"
        run = "// RUN: mlir-opt --split-input-file %s | FileCheck %s\n"
        renamed = self.renamed(run + module.replace("@f(", "@‸f(") + "// -----\n" + module, "g")
        self.assertEqual(renamed, run + module.replace("@f(", "@g(").replace(": @f", ": @g") + "// -----\n" + module)

    def test_checks_before_the_first_statement_belong_to_its_module(self):
        module = "// CHECK-LABEL: @f\n// A long note, so that the last @f is nearer.\nfunc.func private @f()\n"
        run = "// RUN: mlir-opt --split-input-file %s | FileCheck %s\n"
        renamed = self.renamed(run + module + "// -----\n" + module.replace("@f(", "@‸f("), "g")
        self.assertEqual(renamed, run + module + "// -----\n" + module.replace("@f(", "@g(").replace(": @f", ": @g"))

    def test_from_a_check_line(self):
        marked = RUN + "// CHECK-LABEL: func @«‸f»(\nfunc.func private «@f»()\n"
        document = self.open(marked)
        self.assertEqual(ranges_of(document.request("definition")), document.ranges[1:])
        self.assertEqual(document.request("prepareRename"), document.ranges[0])
        self.assertEqual(self.renamed(marked, "g"), document.text.replace("@f", "@g"))


class FixTest(LitTest):
    def test_directives_are_mended(self):
        for slip in ["CHECK-NXT: b", "CHECK-NEXT b", "CHECK-NEXT : b", "CHECK-NEXT; b"]:
            with self.subTest(slip):
                document = self.open(f"{RUN}// CHECK: a\n// {slip}\n")
                (warning,) = document.diagnostics
                actions = document.request("codeAction", range=warning["range"], context={"diagnostics": [warning]})
                (fix,) = [action for action in actions if action["title"] == "Change to CHECK-NEXT:"]
                mended = apply_edits(document.text, fix["edit"]["changes"][document.uri])
                self.assertEqual(mended, f"{RUN}// CHECK: a\n// CHECK-NEXT: b\n")


class ReadingTest(LitTest):
    TEXT = RUN + (
        "// CHECK-LABEL: func @f(\n"
        "// CHECK: %[[A:.*]] = arith.constant {{[0-9]}} : i32\n"
        "func.func @f() {\n"
        "  // CHECK-LABEL: ^bb1\n"
        "  return\n"
        "}\n"
    )

    def test_colours(self):
        document = self.open(self.TEXT)
        types = self.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        data = document.request("textDocument/semanticTokens/full")["data"]
        lines, found, line, column = document.text.split("\n"), [], 0, 0
        for down, right, length, kind, _ in zip(*[iter(data)] * 5, strict=True):
            line, column = line + down, right if down else column + right
            if types[kind] != "comment" and line in (0, 2):
                found.append(f"{lines[line][column : column + length]} {types[kind]}")
        run = ["RUN: macro", "%s parameter", "%s parameter"]
        variable = ["% variable", "[[ regexp", "A parameter", ":.*]] regexp"]
        self.assertEqual(
            found, [*run, "CHECK: macro", *variable, "arith.constant keyword", "{{[0-9]}} regexp", "i32 type"]
        )

    def test_labels_are_in_the_outline(self):
        label, function = self.open(self.TEXT).request("documentSymbol")
        self.assertEqual((label["name"], label["detail"]), ("func @f(", "CHECK-LABEL"))
        self.assertEqual([child["name"] for child in function["children"]], ["^bb1"])

    def test_runs_of_checks_fold(self):
        folds = self.open(self.TEXT.replace("\n", "\n\n", 1)).request("foldingRange")
        self.assertEqual(folds[0], {"startLine": 2, "endLine": 3, "kind": "comment"})
        self.assertEqual([fold["startLine"] for fold in folds], [2, 4])

    def test_lenses(self):
        lenses = self.open(RUN + "// RUN: mlir-opt \\\n// RUN:   %s\n").request("codeLens")
        found = [(lens["range"]["start"]["line"], lens["command"]["title"]) for lens in lenses]
        self.assertEqual(found, [(0, "Run"), (0, "Run all"), (0, "Show output"), (1, "Run")])
        self.assertEqual(self.open("// CHECK: a\n").request("codeLens"), [])


class PartTest(LitTest):
    def test_requests_go_to_the_part_in_its_language(self):
        document = self.open(PARTS, "llvm")
        self.assertEqual(document.diagnostics, [])
        self.assertEqual(ranges_of(document.request("definition")), [document.named["a"]])
        in_mlir = document.request("definition", position=document.named["use"]["start"])
        self.assertEqual(ranges_of(in_mlir), [document.named["b"]])
        outline = {part["name"]: len(part.get("children", [])) for part in document.request("documentSymbol")}
        self.assertEqual(outline, {"é @f(": 0, "a.ll": 1, "b.mlir": 1})
        self.assertEqual(len(self.client.request("workspace/symbol", {"query": ""})), 2)

    def test_rename_reaches_checks_outside_the_part(self):
        document = self.open(PARTS, "llvm")
        edits = document.request("rename", position=document.named["first"]["start"], newName="h")["changes"]
        self.assertEqual(ranges_of(edits[document.uri]), [document.named["check"], document.named["first"]])

    def test_edits_give_what_a_fresh_document_gives(self):
        document = self.open(PARTS.replace("\n", "\r\n"), "llvm")
        for old, new in [
            ("return %b", "return %c"),
            ("RUN: split", "RUN: spilt"),
            ("spilt", "split"),
            ("b.mlir", "b.ll"),
            (";--- a.ll", "\r\n\r\n;--- a.mlir"),
            ("RUN:", "NUR:"),
            ("NUR:", "RUN:"),
        ]:
            with self.subTest(new):
                edited = document.replace_all(document.text.replace(old, new))
                self.assertNotEqual(edited, [])
                fresh = self.open(document.text, "llvm").diagnostics
                self.assertEqual(*([(d["range"], d["message"]) for d in found] for found in (edited, fresh)))

    def test_later_parts_follow_random_edits_of_earlier_ones(self):
        def told(document):
            whole = {"start": position_of("", 0), "end": position_of(document.text, len(document.text))}
            return (
                [(found["range"], found["message"]) for found in document.diagnostics],
                document.request("textDocument/semanticTokens/range", range=whole),
                document.request("documentSymbol"),
                document.request("formatting", options={}),
            )

        chance = random.Random(1)
        part = ";--- {}.ll\n; é\ndefine i32 @f() {{\nret i32 %missing\n}}\n"
        for line_break in ["\n", "\r\n"]:
            head = "; RUN: split-file %s %t\n".replace("\n", line_break)
            document = self.open(head + "".join(map(part.format, "abc")).replace("\n", line_break), "llvm")
            for _ in range(60):
                starts = [match.end() for match in re.finditer("\n", document.text)]
                at = chance.randrange(len(starts) - 1)
                span = {
                    "start": {"line": at + 1, "character": 0},
                    "end": {"line": at + chance.choice([1, 1, 2]), "character": 0},
                }
                document.edit(
                    span,
                    chance.choice(["", " ", "\n", "@g = global ptr @h\n", ";--- d.ll\n"]).replace("\n", line_break),
                )
                self.assertEqual(told(document), told(self.open(document.text, "llvm")), document.text)

    def test_too_many_parts(self):
        document = self.open("; RUN: split-file %s %t\n" + "".join(f";--- {i}.ll\n" for i in range(1200)), "llvm")
        self.assertEqual([(d["code"], d["range"]["start"]["line"]) for d in document.diagnostics], [("limit", 1002)])


class NegativeTest(ServerTest):
    def test_the_setting_decides(self):
        client = self.start(capabilities=CAPABILITIES, settings={"lit": {"negativeTests": "hint"}})
        document = client.open(NEGATIVE, "llvm")
        self.assertEqual([d["severity"] for d in document.diagnostics], [HINT])
        client.notify("workspace/didChangeConfiguration", {"settings": {"ir-lsp": {"lit": {"negativeTests": "error"}}}})
        self.assertEqual([d["severity"] for d in document.await_diagnostics()], [1])

    def test_without_the_setting_they_are_errors(self):
        self.assertEqual(len(self.open(NEGATIVE, "llvm").errors), 1)
