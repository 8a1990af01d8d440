"""What CinderX HIR and Slang IR add to the shared features."""

import unittest

from client import ServerTest, apply_edits


def hover(document):
    return document.request("hover")["contents"]["value"]


def labels(document):
    return [item["label"] for item in document.request("completion")["items"]]


def slang_function(*lines):
    return "func %f\t: Func(Void)\n{\nblock %1:\n" + "".join(f"\t{line}\n" for line in lines) + "}\n"


class HirTest(ServerTest):
    def test_definition_lists_every_assignment_before_ssa(self):
        document = self.open(
            'fun f {\n  bb 0 {\n    «v0» = LoadArg<0>\n    «v0» = CheckVar<"a"> v0\n    Return v‸0\n  }\n}\n',
            "cinderx-hir",
        )
        self.assertEqual(document.errors, [])
        self.assertEqual([place["range"] for place in document.request("definition")], document.ranges)

    def test_references_include_frame_states_but_not_descriptions(self):
        document = self.open(
            "fun f {\n  bb 0 {\n    «v‸0»:Object = LoadArg<0>\n    Deopt {\n      Descr 'v0'\n"
            "      LiveValues<1> b:«v0»\n      FrameState {\n        Locals<1> «v0»\n      }\n    }\n  }\n}\n",
            "cinderx-hir",
        )
        found = document.request("references", context={"includeDeclaration": True})
        self.assertEqual([place["range"] for place in found], document.ranges)

    def test_references_include_the_live_values_among_immediates(self):
        document = self.open(
            "fun f {\n  bb 0 {\n    «v‸0»:Object = LoadArg<0>\n"
            '    RaiseStatic<TypeError, "a:v0", <<1> b:«v0»>>\n  }\n}\n',
            "cinderx-hir",
        )
        found = document.request("references", context={"includeDeclaration": True})
        self.assertEqual([place["range"] for place in found], document.ranges)

    def test_completion_in_a_branch_offers_blocks_and_then_registers(self):
        text = "fun f {{\n  bb 0 {{\n    v0 = LoadArg<0>\n    {}\n  }}\n  bb 1 {{\n    Return v0\n  }}\n}}\n"
        self.assertEqual(labels(self.open(text.format("CondBranch<‸"), "cinderx-hir")), ["1", "0"])
        self.assertEqual(labels(self.open(text.format("CondBranch<1, 0> ‸"), "cinderx-hir")), ["v0"])

    def test_hover_keeps_the_indentation_of_details(self):
        details = "{{\n{0}  FrameState {{\n{0}    CurInstrOffset 2\n{0}  }}\n{0}}}"
        text = "fun f {\n  bb 0 {\n    v0 = MakeDict<0> " + details.format("    ") + "\n    Return v‸0\n  }\n}\n"
        self.assertIn(details.format(""), hover(self.open(text, "cinderx-hir")))

    def test_outline_of_a_log(self):
        body = "fun m:f {\n  bb 0 {\n    Unreachable\n  }\n}\n\n"
        titles = ["HIR for m:f before pass Simplify", "HIR for m:f after pass Simplify"]
        log = "JIT: a.cpp:2 -- noise\n".join(f"JIT: a.cpp:1 -- {title}:\n{body}" for title in titles)
        outline = self.open(log, "cinderx-hir").request("documentSymbol")
        self.assertEqual([entry["name"] for entry in outline], titles)
        self.assertEqual([entry["children"][0]["name"] for entry in outline], ["m:f", "m:f"])
        self.assertEqual([entry.get("detail") for entry in outline], [None, "unchanged"])


class SlangTest(ServerTest):
    def test_hover_shows_the_decorations_of_a_parameter(self):
        document = self.open(
            'func %f\t: Func(Void, Int, Int)\n{\nblock %1(\n\t\t[nameHint("a")]\n\t\tparam %a\t: Int,\n'
            '\t\t[nameHint("b")]\n\t\tparam %‸b\t: Int):\n\tunreachable\n}\n',
            "slang-ir",
        )
        self.assertIn('[nameHint("b")]', hover(document))
        self.assertNotIn('[nameHint("a")]', hover(document))

    def test_a_location_keeps_the_file_of_the_one_before(self):
        text = slang_function("discard loc: 1,2 a.slang", "discard loc: 3,4 b.slang", "unre‸achable loc: 5,6")
        self.assertIn("b.slang:5:6", hover(self.open(text, "slang-ir")))

    def test_a_structure_operand_is_navigable(self):
        text = slang_function("loop(%2, %‸3, %2)", "block %2:", "unreachable", "block «%3»:", "unreachable")
        document = self.open(text, "slang-ir")
        self.assertEqual([place["range"] for place in document.request("definition")], document.ranges)

    def test_a_body_folds_up_to_its_last_instruction(self):
        folds = self.open(slang_function("unreachable"), "slang-ir").request("foldingRange")
        self.assertEqual([(fold["startLine"], fold["endLine"]) for fold in folds], [(1, 3)])

    def test_completion_offers_blocks_where_a_branch_takes_one(self):
        lines = ["let  %c\t: Bool\t= true", "ifElse(not(%c), %‸", "block %2:", "unreachable"]
        self.assertEqual(labels(self.open(slang_function(*lines), "slang-ir")), ["%2", "%1"])

    def test_a_parameter_with_one_value_goes_from_its_block_and_the_branches(self):
        def function(start, parameter, again):
            return slang_function(
                "let  %n\t: Int\t= neg(1 : Int)",
                f"loop(%2, %3, %2, {start}0 : Int)",
                f"block %2(\n\t\t{parameter}param %i\t: Int):",
                f"unconditionalBranch(%2, {again})",
                "block %3:",
                "unreachable",
            )

        before = function("%n, ", '[nameHint("k")]\n\t\tparam %k\t: Int,\n\t\t', "%k, neg(%k)")
        document = self.open(before, "slang-ir")
        [hint] = [found for found in document.diagnostics if found["code"] == "trivial-phi"]
        [fix] = document.request("codeAction", range=hint["range"], context={"diagnostics": [hint]})
        self.assertEqual(apply_edits(before, fix["edit"]["changes"][document.uri]), function("", "", "neg(%n)"))

    def test_type_definition(self):
        text = "struct «%S»\t: Type;\n" + slang_function("let  %‸v\t: Ptr(%S)\t= var", "unreachable")
        document = self.open(text, "slang-ir")
        self.assertEqual([place["range"] for place in document.request("typeDefinition")], document.ranges)
        self.assertIn("%v : Ptr(%S)\n", hover(document))

    def test_a_pass_that_only_decorates_has_changed_the_module(self):
        bodies = ["let  %k\t: _\t= key\n"] + ["[keepAlive]\nlet  %k\t: _\t= key\n"] * 2
        log = "".join(f"### AFTER pass{index}:\n{body}###\n" for index, body in enumerate(bodies))
        outline = self.open(log, "slang-ir").request("documentSymbol")
        self.assertEqual([entry.get("detail") for entry in outline], [None, None, "unchanged"])


if __name__ == "__main__":
    unittest.main()
