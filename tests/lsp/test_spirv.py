"""What the editor features show for SPIR-V assembly."""

import tempfile
import unittest
from pathlib import Path

from client import ServerTest, apply_edits

MODULE = """\
OpCapability Shader
OpCapability Addresses
OpCapability Linkage
%glsl = OpExtInstImport "GLSL.std.450"
OpMemoryModel Logical GLSL450
%file = OpString "shade.frag"
OpName %color "outColor"
OpMemberName %node 0 "next"
OpDecorate %color Location 3
OpDecorate %group Flat
%group = OpDecorationGroup
OpGroupDecorate %group %color
OpTypeForwardPointer %link CrossWorkgroup
%void = OpTypeVoid
%int = OpTypeInt 32 1
%float = OpTypeFloat 32
%v2 = OpTypeVector %float 2
%three = OpConstant %int 3
%row = OpTypeArray %v2 %three
%node = OpTypeStruct %link %row
%link = OpTypePointer CrossWorkgroup %node
%image = OpTypeImage %float 2D 0 0 0 1 Unknown
%out = OpTypePointer Output %v2
%half = OpConstant %float 0.5
%halves = OpConstantComposite %v2 %half %half
%color = OpVariable %out Output
%fn = OpTypeFunction %void
%main = OpFunction %void None %fn
%entry = OpLabel
OpLine %file 12 4
%located = OpIAdd %int %three %three
OpBranch %next
%next = OpLabel
%unlocated = OpIAdd %int %located %three
BODY
OpReturn
OpFunctionEnd
"""


class SpirvTest(ServerTest):
    def module(self, body="", uri=None):
        return self.open(MODULE.replace("BODY", body), "spirv", uri)

    def hover(self, name):
        document = self.open(MODULE.replace("BODY", "").replace(f"%{name} =", f"%‸{name} ="), "spirv")
        self.assertEqual(document.errors, [])
        return document.request("hover")["contents"]["value"]

    def completions(self, line):
        found = self.module(line).request("completion")
        return {item["label"] for item in found["items"]}

    def test_hover_spells_out_types(self):
        self.assertIn("Output pointer to vec2 of f32", self.hover("color"))
        self.assertIn("array[3] of vec2 of f32", self.hover("row"))
        self.assertIn("Image(f32, 2D, Depth 0", self.hover("image"))
        self.assertIn("function() -> void", self.hover("main"))

    def test_hover_ends_at_a_recursive_type(self):
        self.assertIn("struct {CrossWorkgroup pointer to %node, array[3] of vec2 of f32}", self.hover("node"))

    def test_hover_shows_constants(self):
        self.assertIn("(0.5, 0.5)", self.hover("halves"))

    def test_hover_shows_names_and_decorations(self):
        for expected in ['"outColor"', "Location 3", "Flat"]:
            self.assertIn(expected, self.hover("color"))
        self.assertIn('0 "next"', self.hover("node"))

    def test_a_source_line_holds_to_the_end_of_its_block(self):
        self.assertRegex(self.hover("located"), r"shade\\?\.frag:12:4")
        self.assertNotIn("shade", self.hover("unlocated"))

    def test_debug_information_gives_source_lines_too(self):
        body = (
            "%source = OpExtInst %void %debug DebugSource %file\n"
            "%line = OpExtInst %void %debug DebugLine %source %three %three %three %three\n{}"
            "%‸sum = OpIAdd %int %three %three"
        )
        module = '%debug = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"\n' + MODULE
        for between, holds in (("", True), ("%none = OpExtInst %void %debug DebugNoLine\n", False)):
            document = self.open(module.replace("BODY", body.format(between)), "spirv")
            self.assertEqual("shade.frag:3:3" in document.request("hover")["contents"]["value"], holds)

    def test_ids_are_offered_by_what_the_operand_needs(self):
        self.assertEqual(self.completions("%x = OpIAdd %‸") & {"%int", "%three"}, {"%int"})
        self.assertEqual(self.completions("%x = OpIAdd %int ‸") & {"%int", "%three"}, {"%three"})
        self.assertEqual(self.completions("%x = OpFunctionCall %void %‸"), {"%main"})

    def test_a_source_line_links_to_its_file(self):
        with tempfile.TemporaryDirectory() as directory:
            Path(directory, "shade.frag").touch()
            document = self.module(uri=Path(directory, "shade.spvasm").as_uri())
            (link,) = document.request("documentLink")
        self.assertEqual(document.text_of(link["range"]), "%file 12 4")
        self.assertIn("shade.frag", link["target"])

    def test_opcodes_are_offered_by_whether_they_have_a_result(self):
        self.assertIn("OpSelect", self.completions("%a = OpSel‸"))
        self.assertNotIn("OpSelectionMerge", self.completions("%a = OpSel‸"))
        self.assertIn("OpSelectionMerge", self.completions("OpSel‸"))

    def test_enumerants_are_offered_by_their_place(self):
        self.assertIn("Function", self.completions("%a = OpVariable %out ‸"))
        self.assertIn("FragCoord", self.completions("OpDecorate %color BuiltIn ‸"))
        self.assertNotIn("FragCoord", self.completions("OpDecorate %color ‸"))
        self.assertIn("Aligned", self.completions("OpStore %color %halves Volatile|‸"))

    def test_extended_instructions_are_offered_by_their_set(self):
        offered = self.completions("%a = OpExtInst %float %glsl ‸")
        self.assertIn("Sqrt", offered)
        self.assertNotIn("sqrt", offered)

    def test_rename_reaches_names_and_decorations_but_no_strings(self):
        document = self.module("OpStore %‸color %halves")
        edits = document.request("rename", newName="tint")["changes"][document.uri]
        self.assertEqual(apply_edits(document.text, edits), document.text.replace("%color", "%tint"))

    def test_a_missing_phi_entry_is_added(self):
        document = self.module(
            "OpSelectionMerge %join None\nOpSwitch %three %join 1 %side\n%side = OpLabel\nOpBranch %join\n"
            "%join = OpLabel\n%a = OpPhi %int %three %side"
        )
        (error,) = document.errors
        actions = document.request("codeAction", range=error["range"], context={"diagnostics": [error]})
        document.replace_all(apply_edits(document.text, actions[0]["edit"]["changes"][document.uri]))
        self.assertIn("%three %side %three %next\n", document.text)
        self.assertEqual(document.errors, [])


if __name__ == "__main__":
    unittest.main()
