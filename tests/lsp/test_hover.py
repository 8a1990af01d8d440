"""What hovers say, and the links to source files."""

import re
import tempfile
from pathlib import Path

from client import ServerTest
from samples import ENDLESS, IRREDUCIBLE, LOOP, SPIRV_HEADER, SYNTAX, at, block_name, render


def markdown(document, **params):
    return document.request("hover", **params)["contents"]["value"]


def lines(document, **params):
    """The hover's lines, with each link reduced to its text."""
    text = re.sub(r"\[(`[^`]*`|line \d+)\]\([^)]*\)", r"\1", markdown(document, **params))
    return [line.rstrip() for line in text.split("\n")]


class HoverTest(ServerTest):
    def assert_says(self, found, *expected):
        for start in expected:
            self.assertTrue(any(line.startswith(start) for line in found), f"{start!r} is not in {found}")

    def says(self, text, language, *expected):
        with self.subTest(text):
            self.assert_says(lines(self.open(text, language)), *expected)


class BlockTest(HoverTest):
    def test_block(self):
        for language in SYNTAX:
            with self.subTest(language):
                document = self.open(render(LOOP, language), language)
                b = [f"`{block_name(language, block)}`" for block in LOOP]
                self.assert_says(
                    lines(document, position=at(document, "label2")),
                    f"Immediate dominator: {b[1]}",
                    f"Immediate post-dominator: {b[4]}",
                    f"Dominators up to the entry: {b[1]} → {b[0]}",
                    f"Predecessors: {b[1]}",
                    f"Successors: {b[4]}",
                    f"Dominance frontier: {b[4]}",
                    f"Loop: header {b[1]}, depth 1, 4 blocks",
                )
                self.assert_says(lines(document, position=at(document, "label0")), "Immediate dominator: none")
                self.assert_says(lines(document, position=at(document, "label5")), "Immediate post-dominator: none")
                for block in LOOP:
                    text = markdown(document, position=at(document, f"label{block}"))
                    self.assertEqual("unreachable" in text, block == 6)

    def test_operation_names_its_block_and_dominator(self):
        for language in SYNTAX:
            with self.subTest(language):
                document = self.open(render(LOOP, language), language)
                self.assert_says(
                    lines(document, position=at(document, "op4")),
                    f"Block: `{block_name(language, 4)}`",
                    f"Immediate dominator: `{block_name(language, 1)}`",
                )

    def test_branch_target_is_its_block_with_links(self):
        document = self.open("func.func @f() {\n  cf.br «^‸a»\n^a:\n  cf.br ^b\n^b:\n  return\n}")
        self.assertEqual(document.request("hover")["range"], document.ranges[0])
        self.assertIn("Immediate dominator: `entry`", markdown(document))
        self.assertIn(f"Successors: [`^b`]({document.uri}#L5)", markdown(document))

    def test_line_links_can_be_switched_off(self):
        linked = self.open(render(LOOP, "mlir"))
        wanted = lines(linked, position=at(linked, "label2"))
        plain = self.start(settings={"hover": {"lineLinks": False}}).open(render(LOOP, "mlir"), "mlir")
        self.assertEqual([line.rstrip() for line in markdown(plain, position=at(plain, "label2")).split("\n")], wanted)

    def test_operation_in_a_nested_region(self):
        text = "func.func @f() {\n  cf.br ^a\n^a:\n  my.loop {\n    my.‸step()\n  }\n  return\n}"
        self.says(text, "mlir", "Block: `^a`, inside `my.loop`", "Immediate dominator: `entry`")

    def test_cycles_that_are_no_ordinary_loops(self):
        for language in ("mlir", "llvm"):
            document = self.open(render(IRREDUCIBLE, language), language)
            self.assert_says(lines(document, position=at(document, "label1")), "In an irreducible region")
            document = self.open(render(ENDLESS, language), language)
            found = lines(document, position=at(document, "label1"))
            self.assert_says(found, "Immediate post-dominator: none, it leads to no exit")

    def test_lists_are_cut_short(self):
        graph = {block: [block + 1, 101] for block in range(100)} | {100: [], 101: []}
        document = self.open(render(graph, "llvm"), "llvm")
        self.assertIn(" and 88 more", markdown(document, position=at(document, "label101")))
        self.assertRegex(markdown(document, position=at(document, "label100")), r"%b89`\]\S* → 88 more → \[`%b0`")

    def test_a_broken_graph_is_owned_up_to(self):
        self.says("func.func @f() {\n  cf.br ^a\n^‸a:\n  cf.br ^missing\n}", "mlir", "Edges may be missing")


class NameTest(HoverTest):
    def test_value(self):
        text = (
            "func.func @f() {\n  cf.br ^a\n^a:\n  %x = arith.constant 1 : i32\n  %y = arith.addi %‸x, %x : i32\n  ( \n}"
        )
        self.says(text, "mlir", "%x : i32", "%x = arith.constant 1 : i32", "Defined on line 4 in block `^a` · 2 uses")
        text = "define i1 @f(i8 %a) {\nstart:\n  %c = icmp eq i8 %a, 0\n  ret i1 %‸c\n}"
        self.says(text, "llvm", "%c : i1", "Defined on line 3 in block `%start` · 1 use")
        text = "fun f {\n  bb 0 {\n    v0:Long = LoadArg<0>\n    Return v‸0\n  }\n}"
        self.says(text, "cinderx-hir", "v0 : Long", "Defined on line 3 in block `0` · 1 use")

    def test_a_use_tells_the_type_of_an_unknown_operations_result(self):
        self.says("func.func @f() -> f16 {\n  %‸x = my.make\n  return %x : f16\n}", "mlir", "%x : f16")

    def test_a_definition_of_several_lines(self):
        text = "func.func @f(\n        %a: i1) {\n  return\n}\n%0 = func.constant @‸f : (i1) -> ()"
        self.assertIn("```mlir\nfunc.func @f(\n  %a: i1) {\n```", markdown(self.open(text)))

    def test_one_of_several_results(self):
        self.says('%r:2 = "my.pair"() : () -> (i1, f32)\nmy.use %‸r#1', "mlir", "%r#1 : f32")

    def test_a_result_number_is_part_of_the_name(self):
        document = self.open('%r:2 = "my.pair"() : () -> (i1, i8)\nmy.use «%r#‸1»')
        self.assert_says(lines(document), "%r#1 : i8")
        self.assertEqual(document.request("hover")["range"], document.ranges[0])

    def test_a_pretty_location(self):
        self.says("%a = arith.con‸stant true my model.py:3:4\n at b.py:1:1", "mlir", "Source: `my model.py:3:4`")

    def test_operands_with_one_constraint_share_a_row(self):
        text = "func.func @f(%x: i32) {\n  %y = arith.‸addi %x, %x : i32\n  return\n}"
        self.says(text, "mlir", "Operands lhs, rhs: ", "Result: ")

    def test_alias_expands(self):
        self.says("!a = i32\n!b = tuple<!a, !a>\nfunc.func private @f(!‸b)", "mlir", "Expands to: `tuple<i32, i32>`")
        self.says("!a = i32\nfunc.func @f(%‸x: !a) {\n  return\n}", "mlir", "%x : !a", "Type expands to: `i32`")
        self.says("%t = type { i32, ptr }\ndeclare void @f(%‸t)", "llvm", "%t = type { i32, ptr }")

    def test_mangled_name(self):
        self.says("declare void @_ZN2ns3a‸ddEif()", "llvm", "Demangled: `ns::add(int, float)`")
        self.says('func.func private @"_Z3‸absi"()', "mlir", "Demangled: `abs(int)`")
        self.assertNotIn("Demangled", markdown(self.open("declare void @_Z‸ebra()", "llvm")))

    def test_a_mangled_name_that_doubles_forty_times_is_cut_short(self):
        digits = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ"
        numbers = [*digits, "10", "11", "12", "13"]
        name = "_Z1f1AIiiE" + "".join(f"S_IS{number}_S{number}_E" for number in numbers)
        found = markdown(self.open(f"declare void @‸{name}()", "llvm"))
        self.assertIn("Demangled: `f(A<int, int>, A<A<int, int>, A<int, int> >", found)
        self.assertLess(len(found), 3000)

    def test_the_users_text_stays_text(self):
        found = markdown(self.open('define void @f() {\n"a`[x](y)":\n  br label %‸b\nb:\n  ret void\n}', "llvm"))
        self.assertIn('Immediate dominator: `` %"a`[x](y)" ``', found)
        found = markdown(self.open('%a = my.make "```"\nmy.use %‸a'))
        self.assertIn('````mlir\n%a = my.make "```"\n````', found)

    def test_a_long_line_is_cut_between_characters(self):
        for padding in ("", " "):
            found = markdown(self.open(f'%a = my.make {padding}"{"é" * 5000}"\nmy.use %‸a'))
            self.assertIn("é…\n", found)
            self.assertLess(len(found), 1000)


class TraceTest(HoverTest):
    def test_incoming_values(self):
        text = """\
func.func @f(%c: i1, %a: i32, %b: i32) {
  cf.cond_br %c, ^left, ^join(%b : i32)
^left:
  cf.br ^join(%a : i32)
^join(%‸x: i32):
  return
}"""
        self.says(text, "mlir", "Incoming values:", "- `%b` from `entry`", "- `%a` from `^left`")
        text = """\
define i32 @f(i32 %a) {
start:
  br label %loop
loop:
  %‸x = phi i32 [ 7, %start ], [ %x, %loop ]
  br label %loop
}"""
        self.says(text, "llvm", "- `7` from `%start`", "- `%x` from `%loop`", "Always: `7`")

    def test_reaching_stores(self):
        text = """\
define i32 @f(i1 %c) {
  %p = alloca i32
  {before}
  br i1 %c, label %set, label %join
set:
  store i32 2, ptr %p
  br label %join
join:
  %x = ‸load i32, ptr %p
  ret i32 %x
}"""

        def after(statement):
            return lines(self.open(text.replace("{before}", statement), "llvm"))

        self.assert_says(after("store i32 1, ptr %p"), "Reaching stores:", "- `1` on line 3", "- `2` on line 6")
        self.assertNotIn("Always", str(after("store i32 1, ptr %p")))
        self.assert_says(after("store i32 2, ptr %p"), "Always: `2`")
        self.assert_says(after(""), "- `2` on line 6", "On some path nothing is stored.")
        self.assertNotIn("Always", str(after("")))
        self.assertNotIn("Reaching", str(after("%escaped = ptrtoint ptr %p to i64")))

    def test_the_value_of_a_load(self):
        text = """\
func.func @f(%a: i32) -> i32 {
  %p = memref.alloca() : memref<i32>
  memref.store %a, %p[] : memref<i32>
  %x = memref.load %p[] : memref<i32>
  return %‸x : i32
}"""
        self.says(text, "mlir", "Always: `%a`", "- `%a` on line 3")
        affine = text.replace("memref.store", "affine.store").replace("memref.load", "affine.load")
        self.says(affine, "mlir", "Always: `%a`")
        indexed = affine.replace("<i32>", "<2xi32>").replace("%a, %p[]", "%a, %p[0]").replace("[]", "[1]")
        self.assertNotIn("line 3", "".join(lines(self.open(indexed))))
        partial = "define void @f() {\n%p = alloca i64\nstore i64 1, ptr %p\nstore i8 2, ptr %p\n"
        self.assertNotIn("line 4", "".join(lines(self.open(partial + "%‸v = load i64, ptr %p\nret void\n}", "llvm"))))
        text = """\
%pointer = OpTypePointer Function %bool
%f = OpFunction %void None %signature
%entry = OpLabel
%p = OpVariable %pointer Function %true
%‸x = OpLoad %bool %p
OpReturn
OpFunctionEnd"""
        self.says(SPIRV_HEADER + text, "spirv", "Always: `%true`")


LOCATED = {
    "mlir": '%a = my.‸make : i32 «loc(#place)»\n#place = loc("FILE":12:4)',
    "llvm": """\
define void @f() !dbg !1 {
  r‸et void, !dbg «!2»
}
!0 = !DIFile(filename: "FILE", directory: ".")
!1 = distinct !DISubprogram(name: "f", file: !0)
!2 = !DILocation(line: 12, column: 4, scope: !1)""",
    "spirv": """\
%file = OpString "FILE"
%void = OpTypeVoid
%signature = OpTypeFunction %void
%f = OpFunction %void None %signature
%entry = OpLabel
OpLine «%file 12 4»
OpRe‸turn
OpFunctionEnd""",
}


class SourceTest(HoverTest):
    def setUp(self):
        super().setUp()
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.folder = Path(directory.name)
        (self.folder / "my model.py").touch()

    def located(self, language, file):
        return self.open(LOCATED[language].replace("FILE", file), language, (self.folder / language).as_uri())

    def test_a_file_that_exists_is_linked(self):
        target = (self.folder / "my model.py").as_uri() + "#L12,4"
        for language in LOCATED:
            with self.subTest(language):
                document = self.located(language, "my model.py")
                self.assertIn(f"Source: [`my model.py:12:4`]({target})", markdown(document))
                self.assertIn({"range": document.ranges[0], "target": target}, document.request("documentLink"))

    def test_a_missing_file_is_only_named(self):
        for language in LOCATED:
            with self.subTest(language):
                document = self.located(language, "gone.py")
                self.assertIn("Source: `gone.py:12:4`", markdown(document))
                self.assertEqual(document.request("documentLink"), [])
