"""How a user's dialect joins the built-in ones, and what the editor shows of its TableGen files."""

import json
import re
import unittest

from client import ROOT, ServerTest
from test_dialects import INCLUDE, TBLGEN, CommandTest, needs_tblgen

BUILT_IN = ROOT / "dialects" / "built-in"
DIALECT_CODE = ROOT / "server" / "languages" / "mlir" / "dialects"

SOURCE = """include "mlir/IR/AttrTypeBase.td"
include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
def Oven : Dialect { let name = "oven"; let cppNamespace = "::oven"; }
def Dough : TypeDef<Oven, "Dough"> {
  let mnemonic = "dough";
  let summary = "flour and water";
  let description = [{ It must have *risen*. }];
}
def HeatCases : I32EnumAttr<"Heat", "a heat", [I32EnumAttrCase<"Low", 0, "low">, I32EnumAttrCase<"High", 1, "high">]> {
  let genSpecializedAttr = 0;
  let cppNamespace = "::oven";
}
def Heat : EnumAttr<Oven, HeatCases, "heat"> { let summary = "how hot it is"; }
def Bake : Op<Oven, "bake"> {
  let arguments = (ins Dough:$dough, OptionalAttr<Heat>:$heat, ConfinedAttr<I32Attr, [IntPositive]>:$minutes);
  let assemblyFormat = "$dough attr-dict";
}
"""


def labels(document):
    return [item["label"] for item in document.request("completion")["items"]]


class MergingTest(CommandTest):
    def describe(self, *files):
        for number, dialect in enumerate(files):
            self.write(f"{number}.json", json.dumps({"version": 1, "dialects": [dialect]}))
        self.write(".ir-lsp.json", json.dumps({"dialects": [f"{number}.json" for number in range(len(files))]}))

    def built_in(self, dialect, name):
        operations = json.loads((BUILT_IN / f"{dialect}.json").read_text())["dialects"][0]["operations"]
        return next(operation for operation in operations if operation["name"] == name)

    def test_a_format_of_the_user_comes_before_the_reader(self):
        syntax = "$true_value `if` $condition `else` $false_value attr-dict `:` type($result)"
        self.describe({"name": "arith", "operations": [{**self.built_in("arith", "select"), "format": syntax}]})
        start = "func.func @f(%c: i1, %a: i8) {\n  %0 = arith.select "
        self.assert_errors(start + "%a if %c else %a : i8\n  return\n}")
        self.assert_errors(start + "%c«operation-syntax|,» %a, %a : i8\n  return\n}")

    def test_an_open_dialect_stays_open(self):
        self.describe({"name": "transform", "operations": [{"name": "mine"}]})
        self.assert_errors('"transform.mine"() : () -> ()\n"transform.theirs"() : () -> ()')

    def test_the_nearest_name_is_sought_among_all(self):
        self.describe({"name": "scf", "operations": [{"name": "repeat"}]})
        for written, meant in [("scf.whale", "scf.while"), ("scf.repeal", "scf.repeat")]:
            document = self.open(f'"{written}"() : () -> ()', uri=(self.folder / f"{written}.mlir").as_uri())
            self.assertIn(f"did you mean `{meant}`", document.diagnostics[0]["message"])

    def test_files_of_one_dialect_add_up(self):
        one = {"name": "d", "operations": [{"name": "a"}, {"name": "b"}]}
        other = {"name": "d", "operations": [{"name": "b", "results": [{"name": "r"}]}, {"name": "c"}]}
        self.describe(one, other)
        self.assert_errors('"d.a"() : () -> ()\n%0 = "d.b"() : () -> i8\n"d.c"() : () -> ()')

    def test_an_operation_with_other_parts_loses_the_rule(self):
        cast = self.built_in("arith", "extsi")
        narrowing = '%a = "t.make"() : () -> i16\n%b = {} %a : i16 to i8'
        self.describe(
            {
                "name": "arith",
                "operations": [
                    cast,
                    {**json.loads(json.dumps(cast).replace('"in"', '"x"').replace("$in", "$x")), "name": "extui"},
                ],
            }
        )
        self.assert_errors(narrowing.format("«type-constraint|arith.extsi»"))
        self.assert_errors(narrowing.format("arith.extui"))

    @needs_tblgen
    def test_imported_built_in_operations_keep_what_cpp_says(self):
        sources = [INCLUDE / "mlir/Dialect" / name for name in ["SCF/IR/SCFOps.td", "Func/IR/FuncOps.td"]]
        self.run_with(0, "dialect", "import", *sources, *TBLGEN, "--with-built-in", "-o", "all.json")
        self.use("all.json")
        self.assert_errors("func.func @f() -> i8 {\n  «return-mismatch|return»\n}")
        self.assert_errors(
            "func.func @f(%c: i1) {\n  %0 = «operation-rule|scf.if» %c -> i1 {\n    scf.yield %c : i1\n  }\n  return\n}"
        )


class NamesTest(unittest.TestCase):
    def test_operations_that_rules_name_exist(self):
        code = "".join(path.read_text() for path in DIALECT_CODE.rglob("*.c"))
        names = set(re.findall(r'(?:op_is|target_of_kind)\([^;]*?"(\w+\.[\w.]+)"\)', code))
        self.assertIn("scf.while", names)
        for name in names:
            dialect, _, own = name.partition(".")
            operations = json.loads((BUILT_IN / f"{dialect}.json").read_text())["dialects"][0]["operations"]
            self.assertIn(own, [operation["name"] for operation in operations], name)


@needs_tblgen
class SourcesTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("Oven.td", SOURCE)
        self.run_with(0, "dialect", "import", "Oven.td", *TBLGEN, "-o", "oven.json")
        self.use("oven.json")

    def kitchen(self, marked):
        text = f"func.func @f(%d: !oven.dough, %n: i8) {{\n  {marked}\n  return\n}}"
        return self.open(text, uri=(self.folder / f"{hash(marked)}.mlir").as_uri())

    def defined_at(self, marked):
        [location] = self.kitchen(marked).request("definition")
        self.assertEqual(location["uri"], (self.folder / "Oven.td").resolve().as_uri())
        return SOURCE.splitlines()[location["range"]["start"]["line"]].split()[1]

    def hover(self, marked):
        return self.kitchen(marked).request("hover")["contents"]["value"]

    def test_definitions_are_in_tablegen(self):
        self.assertEqual(self.defined_at("oven.ba‸ke %d {minutes = 5 : i32}"), "Bake")
        self.assertEqual(self.defined_at('"oven.ba‸ke"(%d) {minutes = 5 : i32} : (!oven.dough) -> ()'), "Bake")
        self.assertEqual(self.defined_at("oven.bake %d {min‸utes = 5 : i32}"), "Bake")
        self.assertEqual(self.defined_at('"t.use"(%d) : (‸!oven.dough) -> ()'), "Dough")
        self.assertEqual(self.defined_at('%0 = "t.make"() : () -> tuple<!oven<dou‸gh>>'), "Dough")
        self.assertEqual(self.defined_at("oven.bake %d {heat = #oven<he‸at low>, minutes = 5 : i32}"), "Heat")

    def test_there_is_no_definition_without_a_source(self):
        self.assertIsNone(self.kitchen("%0 = arith.ad‸di %n, %n : i8").request("definition"))
        self.assertIsNone(self.kitchen('%0 = "t.make"() : () -> !oven.cru‸st').request("definition"))
        (self.folder / "Oven.td").unlink()
        self.assertIsNone(self.kitchen("oven.ba‸ke %d {minutes = 5 : i32}").request("definition"))

    def test_hover_documents_types_and_attributes(self):
        dough = self.hover('"t.use"(%d) : (!oven.do‸ugh) -> ()')
        self.assertIn("flour and water", dough)
        self.assertIn("It must have *risen*.", dough)
        self.assertIn("how hot it is", self.hover('"t.use"() {a = #ov‸en<heat low>} : () -> ()'))
        self.assertIn("low, high", self.hover("oven.bake %d {he‸at = #oven<heat low>, minutes = 5 : i32}"))

    def test_errors_quote_the_summary_of_a_constraint(self):
        [error] = self.kitchen('"oven.bake"(%n) {minutes = 5 : i32} : (i8) -> ()').errors
        self.assertIn("must be flour and water, but is i8", error["message"])
        [error] = self.kitchen("oven.bake %d {minutes = 0 : i32}").errors
        self.assertIn("whose value is positive", error["message"])

    def test_completion_offers_what_the_operation_declares(self):
        self.assertEqual(labels(self.kitchen("oven.bake %d {‸}")), ["heat", "minutes"])
        self.assertEqual(labels(self.kitchen('"t.use"() {a = #oven.‸} : () -> ()')), ["#oven.heat"])
        items = self.kitchen("oven.bake %d {heat = h‸}").request("completion")["items"]
        self.assertEqual([item["textEdit"]["newText"] for item in items], ["#oven<heat high>$0"])


class CompletionTest(ServerTest):
    def offered(self, marked):
        text = f"func.func @f(%x: f32, %i: index, %m: memref<4xf32>) {{\n  {marked}\n  return\n}}"
        return labels(self.open(text, uri=f"file:///{hash(marked)}.mlir"))

    def test_names_of_attributes(self):
        self.assertEqual(self.offered("%0 = memref.load %m[%i] {‸} : memref<4xf32>"), ["nontemporal", "alignment"])
        self.assertEqual(self.offered("%0 = memref.load %m[%i] {alignment = 4 : i64, ‸"), ["nontemporal"])
        self.assertEqual(self.offered('%0 = "arith.cmpf"(%x, %x) <{pre‸'), ["predicate"])
        self.assertEqual(
            self.offered("linalg.generic {indexing_maps = [affine_map<(a, b) -> (a)>], it‸"), ["iterator_types"]
        )

    def test_names_on_a_later_line_and_after_a_region(self):
        self.assertEqual(
            self.offered("%0 = memref.load %m[%i] {alignment = 4,\n    non‸} : memref<4xf32>"), ["nontemporal"]
        )
        self.assertEqual(
            self.offered("scf.forall (%k) in (4) {\n    %0 = arith.negf %x : f32\n  } {map‸}"), ["mapping"]
        )

    def test_no_names_where_they_cannot_stand(self):
        self.assertNotIn("predicate", self.offered("%0 = arith.cmpf oeq, %x, %x {‸} : f32"))
        self.assertNotIn("unsignedCmp", self.offered("scf.for %k = %i to %i step %i {‸}"))
        self.assertNotIn("alignment", self.offered("%0 = memref.load %m[%i] {mine = {‸}} : memref<4xf32>"))

    def test_cases(self):
        self.assertEqual(self.offered("%0 = arith.addf %x, %x fastmath<nnan, re‸"), ["reassoc"])
        self.assertEqual(self.offered('"t.use"() {a = #arith.fastmath<nnan, re‸'), ["reassoc"])
        self.assertEqual(self.offered('%0 = "arith.addf"(%x, %x) <{fastmath = #arith.fastmath<re‸'), ["reassoc"])

    def test_a_case_in_the_generic_form_is_its_number(self):
        items = self.open('"arith.cmpi"(%a, %a) <{predicate = sl‸').request("completion")["items"]
        self.assertEqual(
            {item["label"]: item["textEdit"]["newText"] for item in items}, {"slt": "2 : i64$0", "sle": "3 : i64$0"}
        )

    def test_keywords_of_optional_clauses(self):
        self.assertEqual(self.offered("%0 = arith.addf %x, %x fa‸"), ["fastmath"])


if __name__ == "__main__":
    unittest.main()
