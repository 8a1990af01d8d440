"""What an import makes of TableGen: no false error, and types where the parser is C++."""

import json
import subprocess

from client import ROOT, SERVER, TIMEOUT
from test_dialects import TBLGEN, CommandTest, needs_tblgen

DEMO = ROOT / "tests" / "fixtures" / "imports" / "Demo.td"
ARGUMENTS = "%i: i32, %f: f32, %n: index, %t: tensor<?xf32>, %box: !demo.box<i32>, %bits: !demo.i8"


@needs_tblgen
class ImportedTest(CommandTest):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        command = [SERVER, "dialect", "import", DEMO, *TBLGEN]
        cls.imported = subprocess.run(command, capture_output=True, text=True, check=True, timeout=TIMEOUT).stdout

    def setUp(self):
        super().setUp()
        self.use(self.write("demo.json", self.imported))

    def assert_bodies(self, *bodies):
        for body in bodies:
            with self.subTest(body):
                self.assert_errors(f"func.func @f({ARGUMENTS}) {{\n  {body}\n  return\n}}")

    def assert_result(self, statement, expected):
        """With None, the result may be used as any type."""
        marked = "«type-mismatch|%r»" if expected else "%r"
        self.assert_bodies(f'%r = {statement}\n  "a.use"({marked}) : (!other.type) -> ()')
        if expected:
            self.assert_bodies(f'%r = {statement}\n  "a.use"(%r) : ({expected}) -> ()')


class NoFalseErrorTest(ImportedTest):
    def test_variadic_groups_of_the_same_types(self):
        self.assert_bodies("%r:2 = demo.fence %i, %f : i32, f32\n  %s = arith.negf %r#1 : f32")
        self.assert_result("demo.fence %i : i32", "i32")

    def test_attributes(self):
        self.assert_bodies(
            "demo.near %f, ulps = 2 : f32",
            "demo.put <1> at top",
            "demo.put @here",
            '"demo.flags"() {narrow = -2147483648 : i32, wide = 9007199254740993} : () -> ()',
            '"demo.flags"() {narrow = 2147483649 : i32} : () -> ()',
            '"demo.flags"() {«attribute|narrow» = 2 : i32} : () -> ()',
            '"demo.flags"() {«attribute|wide» = 9007199254740992} : () -> ()',
            '"demo.range"() {small = 255 : i8, large = 9223372036854775807} : () -> ()',
            '"demo.range"() {«attribute|small» = 6 : i8} : () -> ()',
        )

    def test_optional_attributes_that_start_with_a_bracket(self):
        self.assert_bodies("demo.extern {fast} : (i32) -> () {note}", "demo.extern : {note}")

    def test_a_type_that_its_class_reads(self):
        self.assert_bodies(
            "%r = demo.not %bits : i8",
            "%r = demo.not %bits : array<2 x l8>",
            "%r = demo.not «type-mismatch|%bits» : !demo.l8",
        )

    def test_braces_that_hold_no_operations(self):
        self.assert_bodies(
            "demo.launch {\n    read %t : tensor<?xf32>\n  }",
            "demo.launch {\n    %t[%n] : tensor<?xf32>\n  }",
            "demo.match {\n    when @a(%x: i32) {\n      demo.near %x, ulps = 1 : i32\n    }\n  }",
        )

    def test_symbols_by_the_dialect_s_own_rules(self):
        self.assert_errors("demo.unit @leaf {}\ndemo.unit @top {\n  demo.use @leaf\n}")
        self.assert_errors('demo.unit @u {\n  demo.export @k\n  demo.export @k as("other")\n}')
        self.assert_errors("demo.unit @u {}\ndemo.unit «redefined-symbol|@u» {}")

    def test_functions(self):
        self.assert_errors("demo.proc @idle() {}")
        self.assert_errors("demo.proc @p(%x: i32) {\n  near «type-mismatch|%x», ulps = 1 : f32\n}")

    def test_only_a_format_without_cpp_is_held_against_the_text(self):
        self.assert_bodies(
            "%r = demo.slice %t [1:2] with care",
            "demo.near %f, «operation-syntax|ulp» = 2 : f32",
        )

    def test_an_import_leaves_another_version_s_clause_a_warning(self):
        text = "demo.use @a\ngpu.barrier memfence [#gpu.address_space<global>]"
        self.assertEqual(self.open(text, uri=(self.folder / "a.mlir").as_uri()).errors, [])


class ConventionTest(ImportedTest):
    def test_signatures(self):
        for types in ["(i32, f32) -> i64", "i32, f32 -> i64", "(i32, f32) -> (i64)"]:
            self.assert_result(f"demo.call @g(%i, %f) : {types}", "i64")
            self.assert_bodies(f"%r = demo.call @g(%i, «type-mismatch|%i») : {types}")

    def test_one_type_for_all(self):
        self.assert_result("demo.add %i, %i : i32", "i32")
        self.assert_result("demo.constant 1 : i8", "i8")
        self.assert_bodies("%r = demo.add %i plus «type-mismatch|%f» : i32")

    def test_constraints_say_what_one_type_is_for(self):
        self.assert_bodies(
            "%r = demo.pack %i, «type-mismatch|%f» : i32",
            "%r = demo.pack %i, %i : !demo.box<i32>",
            "demo.store %i into %box : i32",
            "demo.store %box, %i : i32",
        )

    def test_pairs(self):
        self.assert_result("demo.call @g(a: %i : i32, b: %f : f32) -> (out: i1)", "i1")
        self.assert_bodies(
            "demo.call @g(a: «type-mismatch|%i» : f32)",
            "demo.call ins(%i, «type-mismatch|%i» : i32, f32)",
            "demo.call [%i : tensor<4xf32> in i32]",
        )

    def test_arguments_of_a_region(self):
        use = '  "a.use"({}) : (!demo.box<i1>) -> ()\n'
        body = use.format("«type-mismatch|%a»") + use.format("%b")
        self.assert_errors(f"demo.module @m(in %a: i1, inout %b: i1) {{\n{body}}}")

    def test_tied_results(self):
        self.assert_result("demo.call(%i, %f) : (i32, f32) -> %f", "f32")
        self.assert_result("demo.call(%i) : (i32) -> %i as i64", "i64")

    def test_counts_that_leave_several_readings_give_no_type(self):
        self.assert_result("demo.call %i : i32", None)
        self.assert_result("demo.call @g : (i32) -> i32", None)
        self.assert_bodies("%r = demo.zip (%i with %f), (%i with %f) : (i32, i32, f32, f32) -> i1")

    def test_results_that_cpp_computes(self):
        self.assert_result("demo.open %box : <i32>", "i32")
        self.assert_bodies(
            "%r = demo.wrap %i : i32\n  %s = arith.negf «type-mismatch|%r» : f32",
            "%r = demo.wrap %i : i32\n  %s = demo.open %r : <i32>",
        )


class DirectiveTest(ImportedTest):
    def amend(self, **sections):
        self.write("amendments.json", json.dumps({"version": 2, **sections}))
        self.write(".ir-lsp.json", json.dumps({"dialects": ["demo.json", "amendments.json"]}))

    def test_the_format_goes_on_after_an_unknown_directive(self):
        self.assert_result("demo.slice %t [1:2, 3] : (tensor<?xf32>) -> tensor<1xf32>", "tensor<1xf32>")
        self.assert_result("demo.all %i, not %i : i32", "i32")
        self.assert_bodies(
            "%r = demo.slice «type-constraint|%i» [1:2] : (i32) -> tensor<1xf32>",
            "%r = demo.all %i, not «type-mismatch|%n» : i32",
        )

    def test_a_common_directive(self):
        self.assert_result("demo.run(%i, %t) : (i32, tensor<?xf32>{%n}) -> %t{%n}", "tensor<?xf32>")
        self.assert_bodies(
            "%r:2 = demo.run(%t) : (tensor<?xf32>{%n}) -> (i1, %gone as tensor<?xi8>{%n})",
            "demo.run(%t) : (tensor<?xf32>{«type-mismatch|%i»}) -> ()",
        )

    def test_a_user_s_directive(self):
        self.amend(directives={"Bindings": "repeat(`slot` $0 `of` $1)"})
        self.assert_bodies("demo.bind slot %i of i32, slot «type-mismatch|%i» of f32", "demo.bind")

    def test_a_user_s_format_and_parts(self):
        store = {
            "format": "$value `into` $box attr-dict `:` type($value)",
            "operands": {"value": {"constraint": "float"}},
        }
        self.amend(operations={"demo.store": store, "stablehlo.abs": {"traits": ["terminator"]}})
        self.assert_bodies(
            "demo.store «type-constraint|%i» into %box : i32",
            "%r = «misplaced-terminator|stablehlo.abs» %t : tensor<?xf32>",
            "%r = stablehlo.negate «type-mismatch|%t» : tensor<f32>",
        )

    def test_a_mistake_in_the_amendments_is_named_and_costs_nothing_else(self):
        self.write("a.mlir", '%i = "a.make"() : () -> i32\ndemo.near %i, ulps = 1 : f32')
        for sections, words in [
            ({"operations": {"demo.gone": {}}}, 'there is no operation "demo.gone"'),
            ({"operations": {"demo.near": {"operands": {"y": {}}}}}, 'demo.near: there is no part "y"'),
            ({"operations": {"demo.near": {"format": "$y"}}}, "demo.near: in the format, expected a name"),
            ({"directives": {"Bindings": "$7"}}, "demo.bind: in the format, in the directive Bindings, expected the"),
            ({"directives": {"Bindings": "custom<Bindings>($0)"}}, "demo.bind: in the format"),
            ({"directives": {}, "typo": 1}, 'unknown key "typo"'),
        ]:
            with self.subTest(words):
                self.amend(**sections)
                result = self.run_with(2, "check", "a.mlir")
                self.assertIn(f"amendments.json: {words}", result.stderr)
                self.assertIn("[type-mismatch]", result.stdout)
