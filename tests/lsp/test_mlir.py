"""What the editor features get from MLIR's own hooks, and the logs that the real mlir-opt writes."""

import re
import shutil
import subprocess
import unittest

from client import ResponseError, ServerTest, apply_edits

EVERYTHING = {"start": {"line": 0, "character": 0}, "end": {"line": 999, "character": 0}}
ERROR, WARNING = 1, 2

PROGRAM = """
memref.global "private" @table : memref<4xf32> = dense<1.0>
func.func private @next(i32) -> i32
func.func @sum(%a: i32, %out: memref<4xf32>) -> i32 {
  %zero = arith.constant 0 : i32
  %b = arith.addi %a, %zero : i32
  %r = call @next(%b) : (i32) -> i32
  %table = memref.get_global @table : memref<4xf32>
  linalg.copy ins(%table : memref<4xf32>) outs(%out : memref<4xf32>)
  return %r : i32
}
module @inner {
  func.func @weights() -> tensor<2xi8> {
    %w = arith.constant dense_resource<blob> : tensor<2xi8>
    return %w : tensor<2xi8>
  }
}
{-# dialect_resources: { builtin: { blob: "0x010000000102" } } #-}
"""
PIPELINE = (
    "--pass-pipeline=builtin.module(func.func(cse,convert-linalg-to-affine-loops),"
    "builtin.module(func.func(canonicalize)),canonicalize,lower-affine,convert-scf-to-cf,convert-to-llvm)"
)

# The script makes mlir-opt quote lines that open regions, print operations, and then fail.
FAILING = """
func.func @pick(%c: i1, %a: i32, %m: memref<i32>) -> i32 {
  %b = arith.addi %a, %a : i32
  %r = scf.if %c -> i32 {
    memref.store %b, %m[] : memref<i32>
    scf.yield %a : i32
  } else {
    scf.yield %b : i32
  }
  cf.br ^exit
^exit:
  return %r : i32
}
module attributes {transform.with_named_sequence} {
  transform.named_sequence @__transform_main(%root: !transform.any_op) {
    %ops = transform.structured.match ops{["func.func", "arith.addi", "scf.if", "cf.br", "func.return"]} in %root
        : (!transform.any_op) -> !transform.any_op
    transform.debug.emit_remark_at %ops, "it's {here" : !transform.any_op
    transform.print %ops : !transform.any_op
    transform.match.operation_name %root ["no.such"] : !transform.any_op
    transform.yield
  }
}
"""


def in_function(body):
    return f"func.func @f(%a: i32, %n: index) {{\n{body}\n  return\n}}\n"


class Features(ServerTest):
    def hover(self, text):
        return self.open(text).request("hover")["contents"]["value"]

    def rename(self, text, name):
        document = self.open(text)
        return apply_edits(document.text, document.request("rename", newName=name)["changes"][document.uri])

    def completions(self, text):
        items = self.open(text).request("completion")["items"]
        return {item["label"]: item["textEdit"]["newText"] for item in items}

    def test_definition_of_every_kind_of_name(self):
        for text in (
            '«%r»:2 = "a.b"() : () -> (i1, i1)\n"a.c"(‸%r#1) : (i1) -> ()',
            "demo.loop «%i» = 0 to 4 {\n  demo.use ‸%i\n}",
            "«!t» = i32\nfunc.func private @f(!demo.box<‸!t>)",
            '"a.b"() : () -> () loc(‸#here)\n«#here» = loc(unknown)',
            "module @m {\n  func.func private «@f»()\n}\ndemo.launch @m::‸@f(%x)",
            '"demo.global"() {sym_name = «"g"»} : () -> ()\n"demo.load"() {from = ‸@g} : () -> ()',
        ):
            with self.subTest(text):
                document = self.open(text)
                self.assertEqual([place["range"] for place in document.request("definition")], document.ranges)

    def test_a_broken_line_is_one_error_and_navigation_goes_on(self):
        for broken in ('"a.b"(%a', 'a.b "text', "arith.addi %a,", "", '"a.b"() {key =', "tensor.empty() : tensor<4x"):
            with self.subTest(broken):
                document = self.open(in_function(f"  «%b» = {broken}\n  %c = arith.addi ‸%b, %a : i32"))
                self.assertEqual([error["range"]["start"]["line"] for error in document.errors], [1])
                self.assertEqual([place["range"] for place in document.request("definition")], document.ranges)

    def test_hover_gives_the_type_that_a_syntax_implies(self):
        self.assertIn("%i : index", self.hover(in_function("scf.for ‸%i = %n to %n step %n {\n}")))
        compare = "func.func @f(%v: !row) {\n  ‸%less = arith.cmpf olt, %v, %v : !row\n  return\n}"
        self.assertIn("%less : vector<4xi1>", self.hover("!row = vector<4xf32>\n" + compare))

    def test_hover_expands_aliases(self):
        shown = self.hover("#tiles = #demo.tiles<{size=[1,2], on = 3}>\n‸!t = tensor<4xf32, #tiles>")
        self.assertIn("`tensor<4xf32, #demo.tiles<{size = [1, 2], on = 3}>>`", shown)

    def test_hover_prints_every_kind_of_location(self):
        location = 'fused[callsite("f"({}) at "b.py":3:4), "name", unknown]'
        shown = self.hover(f'#a = loc("a.py":1:2)\n‸#b = loc({location.format("#a")})')
        self.assertIn("`loc({})`".format(location.format('"a.py":1:2')), shown)

    def test_hover_follows_a_location_to_the_callee(self):
        aliases = '#call = loc(callsite(#callee at "main.py":1:1))\n#callee = loc("f"("model.py":12:4))'
        self.assertIn("model.py:12:4", self.hover('‸"a.b"() : () -> () loc(#call)\n' + aliases))

    def test_hover_knows_what_a_load_must_give(self):
        body = "%m = memref.alloca() : memref<i32>\nmemref.store %a, %m[] : memref<i32>\n"
        self.assertIn("Always: `%a`", self.hover(in_function(body + "‸%b = memref.load %m[] : memref<i32>")))

    def test_inlay_hints_show_only_the_types_that_are_not_written(self):
        document = self.open(
            in_function("%one = arith.constant 1 : i32\n«%less» = arith.cmpi slt, %a, %one : i32\n%b = demo.op")
        )
        hints = [(hint["position"], hint["label"]) for hint in document.request("inlayHint", range=EVERYTHING)]
        self.assertEqual(hints, [(document.ranges[0]["end"], ": i1")])

    def test_rename_keeps_result_numbers_and_quotes(self):
        self.assertEqual(
            self.rename("%r:2 = a.b\na.c ‸%r#1 // %r", "pair"),
            "%pair:2 = a.b\na.c %pair#1 // %r",
        )
        self.assertEqual(
            self.rename('"a.b"() {sym_name = "g"} : () -> ()\n"a.c"() {to = ‸@g} : () -> ()', "h"),
            '"a.b"() {sym_name = "h"} : () -> ()\n"a.c"() {to = @h} : () -> ()',
        )

    def test_rename_refuses_a_name_that_would_be_a_dialect_s(self):
        with self.assertRaises(ResponseError):
            self.rename("‸!t = i32", "a.b")

    def test_completion_finds_an_operation_without_its_dialect(self):
        self.assertIn("arith.addi", self.completions(in_function("%b = addi‸")))

    def test_completion_brings_snippets(self):
        self.assertRegex(self.completions(in_function("cal‸"))["call"], r"^call \$\{1:@callee\}\(")
        self.assertIn("} to ${", self.completions(in_function("scf.fo‸"))["scf.for"])

    def test_completion_offers_types_where_no_value_fits(self):
        labels = self.completions("!t = i32\n" + in_function("%b = arith.addi %a, %a : ‸"))
        self.assertLessEqual({"i32", "!t"}, set(labels))
        self.assertNotIn("%a", labels)
        self.assertIn("4x8xf32", self.completions(in_function("%b = tensor.empty() : tensor<4x8xf‸")))

    def test_signature_help_in_a_call_that_is_being_typed(self):
        document = self.open("func.func private @g(%x: i32, %y: f32)\n" + in_function("call @g(%a, ‸"))
        shown = document.request("signatureHelp")
        self.assertEqual(shown["signatures"][0]["parameters"][shown["activeParameter"]]["label"], "%y: f32")

    def test_semantic_tokens_tell_a_header_s_arguments_from_its_operands(self):
        document = self.open("%n = demo.size\ndemo.loop %i = 0 to %n {\n}")
        kinds = self.client.capabilities["semanticTokensProvider"]["legend"]["tokenTypes"]
        found = [kinds[kind] for kind in document.request("textDocument/semanticTokens/full")["data"][3::5]]
        names = [kind for kind in found if kind not in ("operator", "number", "modifier")]
        self.assertEqual(names, ["variable", "keyword", "keyword", "parameter", "variable"])

    def test_a_clause_of_another_version_is_a_warning_but_a_slip_is_an_error(self):
        slips = [(slip, ERROR) for slip in ("overflw(nsw)", "%a", "\n  outs(%a)")]
        for clause, severity in [("saturate = true", WARNING), ("mode(up)", WARNING), *slips]:
            with self.subTest(clause):
                document = self.open(in_function(f"%b = arith.addi %a, %a {clause} : i32"))
                self.assertEqual([found["severity"] for found in document.diagnostics], [severity])

    def test_an_open_bracket_is_an_error_in_any_version(self):
        newer = "arith.frobnicate\nmemref.evaporate\n"
        document = self.open(in_function(newer + "%b = arith.addi %a %a : i32\n%c = tensor.empty( : tensor<i8>"))
        self.assertEqual([found["severity"] for found in document.diagnostics], [WARNING, WARNING, WARNING, ERROR])


@unittest.skipUnless(shutil.which("mlir-opt-22"), "mlir-opt-22 is not installed")
class Logs(ServerTest):
    def check_log(self, program, *options):
        """Returns the outline of all that mlir-opt prints."""
        command = ["mlir-opt-22", *options]
        log = subprocess.run(
            command, input=program, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, check=False
        ).stdout
        document = self.open(log)
        problems = [found for found in document.diagnostics if found["severity"] <= WARNING]
        self.assertEqual([(document.text_of(found["range"]), found["message"]) for found in problems], [])
        titles = re.findall(r"IR Dump (?:After )?(.*?) (?:\('|//-)", log)
        self.assertTrue(titles, log)
        outline = document.request("documentSymbol")
        self.assertEqual([entry["name"] for entry in outline][-len(titles) :], titles)
        return outline

    def test_every_way_of_printing(self):
        for options in (
            "--mlir-print-ir-before-all --mlir-timing",
            "--mlir-print-ir-after-all --mlir-print-ir-after-change --mlir-pass-statistics",
            "--mlir-print-ir-after-all --mlir-print-ir-module-scope --mlir-disable-threading --mlir-print-debuginfo",
            "--mlir-print-ir-after-all --mlir-print-op-generic --dump-pass-pipeline",
            "--mlir-print-ir-after-all --mlir-print-debuginfo --mlir-print-local-scope",
            "--mlir-print-ir-after-all --mlir-elide-elementsattrs-if-larger=1 --mlir-print-value-users",
            "--mlir-print-ir-after-all --mlir-print-skip-regions",
        ):
            with self.subTest(options):
                self.check_log(PROGRAM, PIPELINE, *options.split())

    def test_a_pass_that_changed_nothing_is_marked(self):
        outline = self.check_log(PROGRAM, "--cse", "--cse", "--canonicalize", "--mlir-print-ir-after-all")
        self.assertEqual([entry.get("detail") for entry in outline], [None, "unchanged", None])

    def test_remarks_and_a_failed_pass(self):
        for options in ("--mlir-print-ir-after-all", "--mlir-print-ir-after-failure", "--mlir-print-ir-before-all"):
            with self.subTest(options):
                self.check_log(FAILING, "--lower-affine", "--transform-interpreter", options)


if __name__ == "__main__":
    unittest.main()
