"""What the editor features get from LLVM IR's own hooks."""

import unittest

from client import ResponseError, ServerTest, apply_edits

DEBUG_INFO = """
!0 = !DIFile(filename: "caf\\C3\\A9.c", directory: "/src")
!1 = distinct !DISubprogram(name: "f", file: !0, line: 3)
!2 = distinct !DILexicalBlock(scope: !1, line: 4)
!3 = !DILocation(line: 12, column: 7, scope: !2)
!4 = !DILocalVariable(name: "total", scope: !1)
!5 = !DILocation(line: 1, scope: !5)
"""


class LlvmTest(ServerTest):
    def hover(self, text):
        return self.open(text, "llvm").request("hover")["contents"]["value"]

    def rename(self, text, name):
        document = self.open(text, "llvm")
        edit = document.request("rename", newName=name)
        return apply_edits(document.text, edit["changes"][document.uri])

    def labels(self, text):
        found = self.open(text, "llvm").request("completion")
        return [item["label"] for item in found["items"]]

    def test_definition_of_every_kind_of_name(self):
        for text in (
            "«%t» = type { i8 }\n@g = external global ‸%t",
            "«$c» = comdat any\n@g = global i8 0, comdat(‸$c)",
            "declare void @f() ‸#1\nattributes «#1» = { nounwind }",
            "!0 = !{‸!1}\n«!1» = !{}",
            '«@"a\\62"» = global ptr ‸@ab',
            "define void @f() {\n  br label ‸%7\n«7»:\n  ret void\n}",
        ):
            with self.subTest(text):
                document = self.open(text, "llvm")
                self.assertEqual([place["range"] for place in document.request("definition")], document.ranges)

    def test_hover_follows_scopes_to_the_source_file(self):
        shown = self.hover("define void @f() {\n  ‸ret void, !dbg !3\n}" + DEBUG_INFO)
        self.assertIn("café.c:12:7", shown)

    def test_a_cycle_of_scopes_has_no_source_file(self):
        shown = self.hover("define i8 @f() {\n  ‸%a = add i8 1, 1, !dbg !5\n  ret i8 %a\n}" + DEBUG_INFO)
        self.assertNotIn(".c", shown)

    def test_hover_names_the_source_variable(self):
        for record in (
            "#dbg_value(i8 %a, !4, !DIExpression(), !3)",
            "call void @llvm.dbg.value(metadata i8 %a, metadata !4, metadata !DIExpression())",
        ):
            with self.subTest(record):
                shown = self.hover("define void @f(i8 ‸%a) {\n  " + record + "\n  ret void\n}" + DEBUG_INFO)
                self.assertIn("`total`", shown)

    def test_hover_shows_the_members_of_a_named_type(self):
        self.assertIn("Field 1 at offset 1: `ptr`", self.hover("%t = type <{i8,%t*}>\n@g = external global ‸%t"))
        self.assertIn("`{ i8, %o }`", self.hover("%o = type opaque\n%t = type {i8,%o}\n@g = external global ‸%t"))

    def test_a_load_has_the_stored_value_only_in_its_type(self):
        text = "define void @f() {{\n  %p = alloca i32\n  store i32 300, ptr %p\n"
        text += "  ‸%v = load {}, ptr %p\n  ret void\n}}"
        self.assertIn("Always", self.hover(text.format("i32")))
        self.assertNotIn("Always", self.hover(text.format("i8")))

    def test_rename_keeps_the_spaces_of_names_apart(self):
        text = "%x = type { i8 }\ndefine %x @x(%x ‸%x) {\n  ret %x %x\n}"
        self.assertEqual(self.rename(text, '"a b"'), '%x = type { i8 }\ndefine %x @x(%x %"a b") {\n  ret %x %"a b"\n}')

    def test_a_global_and_its_implied_comdat_are_renamed_together(self):
        text = "${0}f = comdat any\n@g = global ptr @f, comdat($f)\ndefine void @{1}f() comdat {{\n  ret void\n}}"
        expected = text.format("", "").replace("$f", "$h").replace("@f", "@h")
        self.assertEqual(self.rename(text.format("‸", ""), "h"), expected)
        self.assertEqual(self.rename(text.format("", "‸"), "h"), expected)
        with self.assertRaisesRegex(ResponseError, "already defined"):
            self.rename(text.format("‸", ""), "g")

    def test_a_comdat_that_is_not_implied_keeps_its_name(self):
        self.assertEqual(self.rename("$f = comdat any\n@‸f = global i8 0", "h"), "$f = comdat any\n@h = global i8 0")

    def test_a_link_time_summary_follows_a_rename(self):
        text = '@{1}{0} = global i8 0\n^1 = gv: (name: "{0}")\n^2 = typeid: (name: "f")'
        self.assertEqual(self.rename(text.format("f", "‸"), "h"), text.format("h", ""))

    def test_an_intrinsic_is_not_renamed(self):
        with self.assertRaises(ResponseError):
            self.rename("declare void @‸llvm.trap()", "stop")

    def test_a_label_may_start_with_a_dollar(self):
        text = "define void @f() {{\n  br label %{1}{0}\n{0}:\n  ret void\n}}"
        self.assertEqual(self.rename(text.format("$a", "‸"), "b"), text.format("b", ""))
        self.assertEqual(self.rename(text.format("$a", "‸"), "$b"), text.format("$b", ""))

    def test_a_block_address_names_the_block_of_its_function(self):
        text = (
            "@table = global ptr blockaddress(@f, %{1}{0})\n"
            "define void @f() {{\n  br label %{0}\n{0}:\n  ret void\n}}\n"
            "define ptr @g() {{\n  br label %a\na:\n  ret ptr blockaddress(@f, %{0})\n}}"
        )
        self.assertEqual(self.rename(text.format("a", "‸"), "b"), text.format("b", ""))

    def test_renumbering_reaches_block_addresses(self):
        text = (
            "@table = global ptr blockaddress(@f, %{0})\n"
            "define void @f() {{\n  %1 = alloca i8\n  br label %{0}\n{0}:\n  ret void\n}}"
        )
        document = self.open(text.format(1), "llvm")
        error = document.errors[-1]
        fix = document.request("codeAction", range=error["range"], context={"diagnostics": [error]})[0]
        self.assertEqual(apply_edits(document.text, fix["edit"]["changes"][document.uri]), text.format(2))

    def test_the_type_definition_of_a_variable_is_that_of_what_it_holds(self):
        for use in ("@‸g = external global [2 x %t]", "define void @f() {\n  %‸p = alloca %t\n  ret void\n}"):
            document = self.open("«%t» = type { i8 }\n" + use, "llvm")
            self.assertEqual([place["range"] for place in document.request("typeDefinition")], document.ranges)

    def test_a_label_in_the_snapshot_of_a_loop_claims_no_control_flow(self):
        shown = self.hover("; *** IR Dump After LICMPass on loop ***\nbody:\n  br label %‸body\n")
        self.assertIn("Defined on [line 2]", shown)
        self.assertNotIn("dominator", shown)

    def test_completion_offers_only_blocks_for_a_label_and_only_types_for_a_type(self):
        text = "%pair = type {{}}\ndefine void @f(i8 %part) {{\n  {}\npast:\n  ret void\n}}"
        self.assertEqual(self.labels(text.format("br label ‸")), ["%past"])
        self.assertEqual(self.labels(text.format("br label %‸")), ["%past"])
        self.assertEqual(self.labels(text.format("%v = alloca %pa‸")), ["%pair"])

    def test_completion_offers_instructions_predicates_and_types(self):
        text = "define void @f() {{\n  %a = {}‸\n  ret void\n}}"
        self.assertIn("getelementptr", self.labels(text.format("get")))
        self.assertIn("slt", self.labels(text.format("icmp s")))
        self.assertIn("float", self.labels(text.format("fadd fl")))

    def test_a_new_phi_entry_goes_before_the_attachments(self):
        document = self.open(
            "define i8 @f(i1 %c) {\ntop:\n  br i1 %c, label %a, label %b\na:\n  br label %b\n"
            "b:\n  %p = phi i8 [ 1, %a ], !note !{}\n  ret i8 %p\n}",
            "llvm",
        )
        [error] = document.errors
        [fix] = document.request("codeAction", range=error["range"], context={"diagnostics": [error]})
        fixed = apply_edits(document.text, fix["edit"]["changes"][document.uri])
        self.assertIn("phi i8 [ 1, %a ], [ poison, %top ], !note !{}", fixed)


if __name__ == "__main__":
    unittest.main()
