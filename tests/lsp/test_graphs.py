"""What graphs are drawn from: labelled edges, the lines of blocks, expansion, search and data flow."""

import subprocess

from client import SERVER, ResponseError, ServerTest
from samples import SPIRV_HEADER, render

LLVM = """\
declare void @g()
define void @_Z1fi(i32 %x, i1 %c) personality ptr @g {
‸entry:
  br i1 %c, label %pick, label %call
pick:
  switch i32 %x, label %done [
    i32 1, label %call ; one, of two
    i32 -2, label %call
    i32 3, label %pick
  ]
call:
  invoke void @g() to label %last unwind label %pad
pad:
  %e = catchswitch within none [label %unwind] unwind label %clean
unwind:
  %p = catchpad within %e []
  catchret from %p to label %done
clean:
  %q = cleanuppad within none []
  cleanupret from %q unwind to caller
last:
  br label %done
done:
  ret void
}"""


def text_of(line):
    return "".join(part["text"] for part in line["parts"])


class EdgeTest(ServerTest):
    def edges(self, text, language):
        blocks = self.open(text, language).request("ir/controlFlow")["blocks"]
        names = {block["index"]: block["name"] for block in blocks}
        return {b["name"]: [(e["label"], names[e["to"]]) for e in b["edges"]] for b in blocks if b["edges"]}

    def test_llvm(self):
        expected = {
            "%entry": [("true", "%pick"), ("false", "%call")],
            "%pick": [("default", "%done"), ("1", "%call"), ("-2", "%call"), ("3", "%pick")],
            "%call": [("normal", "%last"), ("unwind", "%pad")],
            "%pad": [("catch", "%unwind"), ("unwind", "%clean")],
            "%unwind": [(None, "%done")],
            "%last": [(None, "%done")],
        }
        self.assertEqual(self.edges(LLVM, "llvm"), expected)

    def test_mlir(self):
        generic = (
            '"cf.switch"(%x)[^a, ^b, ^b] <{case_operand_segments = array<i32: 0, 0>, '
            "case_values = dense<[7, -8]> : vector<2xi32>, operandSegmentSizes = array<i32: 1, 0, 0>}> : (i32) -> ()"
        )
        cases = [("default", "^a"), ("7", "^b"), ("-8", "^b")]
        for branch, expected in [
            ("cf.br ^a", [(None, "^a")]),
            ("cf.cond_br %c, ^a, ^b", [("true", "^a"), ("false", "^b")]),
            ("llvm.invoke @f() to ^a unwind ^b : () -> ()", [("normal", "^a"), ("unwind", "^b")]),
            ("cf.switch %x : i32, [\n default: ^a,\n 7: ^b,\n -8: ^b\n]", cases),
            (generic, cases),
            ("my.branch %c, ^a, ^b", [(None, "^a"), (None, "^b")]),
        ]:
            with self.subTest(branch):
                text = f"func.func @f(%x: i32, %c: i1) {{\n  ‸{branch}\n^a:\n  return\n^b:\n  return\n}}"
                self.assertEqual(self.edges(text, "mlir"), {"entry": expected})

    def test_spirv(self):
        text = SPIRV_HEADER + (
            "%f = OpFunction %void None %fn\n%e = OpLabel\n‸OpSwitch %x %d 4 %a ; four\n 5 %d\n"
            "%a = OpLabel\nOpBranchConditional %c %d %a\n%d = OpLabel\nOpReturn\nOpFunctionEnd\n"
        )
        expected = {"%e": [("default", "%d"), ("4", "%a"), ("5", "%d")], "%a": [("true", "%d"), ("false", "%a")]}
        self.assertEqual(self.edges(text, "spirv"), expected)

    def test_hir_and_slang(self):
        text = (
            "fun f {\n  bb 0 {\n    ‸CondBranch<2, 1> v0\n  }\n  bb 1 {\n    Return v0\n  }\n  bb 2 {\n"
            "    Return v0\n  }\n}"
        )
        self.assertEqual(self.edges(text, "cinderx-hir"), {"0": [("true", "2"), ("false", "1")]})
        text = (
            "func %f : Func(Void)\n{\nblock %0:\n\t‸switch(%x, %3, %1, 0 : Enum(Int), %2, 9 : Int, %3)\n"
            "block %1:\n\tifElse(%c, %2, %3, %3)\nblock %2:\n\tunreachable\nblock %3:\n\tunreachable\n}\n"
        )
        expected = {"%0": [("default", "%1"), ("0", "%2"), ("9", "%3")], "%1": [("true", "%2"), ("false", "%3")]}
        self.assertEqual(self.edges(text, "slang-ir"), expected)

    def test_dot(self):
        command = [SERVER, "cfg", "-", "--language", "llvm", "--function", "_Z1fi"]
        dot = subprocess.run(command, input=LLVM.replace("‸", ""), capture_output=True, text=True).stdout
        for edge in ('n0 -> n1 [label="true"];', 'n1 -> n2 [label="1, -2"];', 'n1 -> n1 [label="3", style=dashed];'):
            self.assertIn(edge, dot)
        self.assertIn("n6 -> n7;", dot)


class NodeTest(ServerTest):
    def test_lines_are_coloured_and_cut_short(self):
        flow = self.open(LLVM, "llvm").request("ir/controlFlow", instructions=2)
        self.assertEqual(flow["demangled"], "f(int)")
        entry, pick = flow["blocks"][:2]
        typed = [(part["text"], part["type"]) for part in entry["lines"][0]["parts"] if "type" in part]
        self.assertEqual(typed[0], ("br", "keyword"))
        self.assertEqual(typed[-3:], [("%c", "parameter"), ("%pick", "label"), ("%call", "label")])
        found = [(line["indent"], text_of(line)) for line in pick["lines"]]
        self.assertEqual(found, [(0, "switch i32 %x, label %done ["), (2, "i32 1, label %call ; one, of two")])
        self.assertEqual((entry["omittedLines"], pick["omittedLines"]), (0, 3))

    def test_errors(self):
        flow = self.open(LLVM.replace("i32 %x, label", "i32 %y, label"), "llvm").request(
            "ir/controlFlow", instructions=9
        )
        [broken] = [block for block in flow["blocks"] if block["error"]]
        self.assertEqual(broken["name"], "%pick")
        self.assertIn("%y", broken["error"])
        self.assertEqual([line["error"] for line in broken["lines"][:2]], [broken["error"], None])

    def test_what_is_left_out_is_counted_and_can_be_expanded_and_searched(self):
        document = self.open(render({block: [block + 1] for block in range(50)} | {50: []}, "llvm"), "llvm")
        start = document.named["op0"]["start"]

        def flow(**params):
            return document.request("ir/controlFlow", position=start, limit=2, **params)

        last = flow()["blocks"][-1]
        self.assertEqual((last["index"], last["dominatorChildren"], last["postDominatorChildren"]), (1, 1, 1))
        self.assertEqual([block["index"] for block in flow(expand=[1, 2, 999])["blocks"]], [0, 1, 2, 3])
        self.assertEqual([block["index"] for block in flow(search="%B4")["matches"]], [4, *range(40, 50)])
        for params in ({"expand": 1}, {"expand": ["1"]}, {"expand": [1] * 201}, {"instructions": -1}):
            self.assertRaises(ResponseError, flow, **params)


class DataFlowTest(ServerTest):
    def edges(self, text, language="mlir", **params):
        document = self.open(text, language)
        flow = document.request("ir/dataFlow", **params)
        names = [document.text_of(node["selectionRange"]) for node in flow["nodes"]]
        arrows = {"operand": ">", "memory": "memory", "region": "region"}
        return {f"{names[edge['from']]} {arrows[edge['kind']]} {names[edge['to']]}" for edge in flow["edges"]}

    def test_only_sources_and_uses_are_shown(self):
        text = """func.func @f(%a: i32, %b: i32) -> i32 {
  %sibling = arith.addi %a, %a : i32
  %x = arith.muli %a, %a : i32
  %‸y = arith.subi %x, %a : i32
  %z = arith.addi %y, %b : i32
  return %z : i32
}"""
        self.assertEqual(self.edges(text), {"%a > %x", "%x > %y", "%a > %y", "%y > %z", "%z > return"})

    def test_values_pass_through_block_arguments_and_regions(self):
        text = """func.func @f(%n: index, %‸a: i32) -> i32 {
  cf.br ^next(%n, %a : index, i32)
^next(%m: index, %b: i32):
  %r = scf.for %i = %m to %m step %m iter_args(%s = %b) -> i32 {
    %t = arith.addi %s, %s : i32
    scf.yield %t : i32
  }
  return %r : i32
}"""
        expected = {"%a > %b", "%b > %r", "%r region %s", "%s > %t", "%t > scf.yield", "scf.yield region %r"}
        self.assertEqual(self.edges(text), expected | {"%r > return"})

    def test_values_pass_through_local_variables(self):
        text = "define i8 @f(i8 %a) {\n  %p = alloca i8\n  store i8 %a, ptr %p\n  %v = load i8, ptr %p\n  ret i8 %v\n}"
        forward = {"%a > store", "store memory %v", "%v > ret"}
        self.assertEqual(self.edges(text.replace("(i8 %", "(i8 %‸"), "llvm"), forward)
        self.assertEqual(self.edges(text.replace("ret", "‸ret"), "llvm"), forward | {"%p > store", "%p > %v"})

    def test_uses_that_are_left_out_are_counted_and_can_be_expanded(self):
        document = self.open("func.func @f(%‸a: i32) {\n" + "  my.use %a, %a\n" * 30 + "  return\n}")
        first = document.request("ir/dataFlow", limit=5)["nodes"][0]
        self.assertEqual((text_of(first["line"]), first["argument"], first["omittedUses"]), ("%a : i32", True, 26))
        nodes = document.request("ir/dataFlow", limit=5, expand=[first["id"]])["nodes"]
        self.assertEqual((len(nodes), nodes[0]["omittedUses"], text_of(nodes[1]["line"])), (31, 0, "my.use %a, %a"))

    def test_no_value(self):
        self.assertIsNone(self.open("func.‸func @f() {\n  return\n}").request("ir/dataFlow"))
