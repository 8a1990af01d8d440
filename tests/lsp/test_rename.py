"""Rename. In the documents, the marked ranges are what must change."""

from client import ResponseError, ServerTest, apply_edits


class RenameTest(ServerTest):
    def renamed(self, marked, name, language="mlir"):
        self.document = self.open(marked, language)
        edits = self.document.request("rename", newName=name)["changes"][self.document.uri]
        return apply_edits(self.document.text, edits)

    def assert_renames(self, marked, name, language="mlir", stem=None):
        text = self.renamed(marked, name, language)
        edits = [{"range": span, "newText": stem or name} for span in self.document.ranges]
        self.assertEqual(text, apply_edits(self.document.text, edits))
        self.assertIn(self.document.request("prepareRename"), self.document.ranges)

    def assert_refuses(self, marked, name, words, language="mlir"):
        with self.assertRaisesRegex(ResponseError, words):
            self.renamed(marked, name, language)

    def test_values_but_not_comments_strings_or_namesakes(self):
        self.assert_renames(
            """func.func @f(%«a»: i32) -> i32 {
  // %a
  %b = "my.op"(%«‸a») {note = "%a"} : (i32) -> i32
  return %«a» : i32
}
func.func @g(%a: i32) { return }""",
            "input",
        )

    def test_a_result_group_keeps_its_numbers(self):
        self.assert_renames('%«‸r»:2 = "my.pair"() : () -> (i1, i1)\n"my.use"(%«r»#1) : (i1) -> ()', "%p", stem="p")

    def test_blocks(self):
        self.assert_renames("func.func @f() {\n  cf.br ^«‸a»\n^«a»:\n  cf.br ^«a»\n}", "loop")
        self.assert_renames("define void @f() {\n  br label %«a»\n«‸a»:\n  br label %«a»\n}", "%loop", "llvm", "loop")
        self.assert_renames(
            "fun f {\n  bb 0 {\n    Branch<«‸1»>\n  }\n  bb «1» (preds 0, «1») {\n    Branch<«1»>\n  }\n}",
            "7",
            "cinderx-hir",
        )

    def test_symbols(self):
        self.assert_renames(
            """module @m {
  func.func nested @«‸f»()
}
func.func private @f()
"my.use"() {callee = @m::@«f», other = @f} : () -> ()""",
            "g",
        )
        self.assert_renames("@«g» = global i8 0\n@p = global ptr @«‸g»", '"a b"', "llvm")

    def test_a_symbol_in_generic_form_stays_a_string(self):
        text = (
            '"func.func"() <{sym_name = "f", function_type = () -> ()}> ({\n'
            "  func.call @‸f() : () -> ()\n  func.return\n}) : () -> ()"
        )
        self.assertIn('sym_name = "g",', self.renamed(text, "g"))
        self.assertIn('sym_name = "a b",', self.renamed(text, '"a b"'))

    def test_aliases(self):
        self.assert_renames("!«t» = i32\n#t = 1\nfunc.func private @f(tuple<!«‸t»>) attributes {a = #t}", "word")
        self.assert_renames("%«t» = type { i8 }\n@g = global %«‸t» zeroinitializer", "byte", "llvm")
        self.assert_renames('OpName %«1» "%1"\n%«‸1» = OpTypeBool\n%2 = OpConstantTrue %«1»', "bool", "spirv")

    def test_works_while_other_lines_are_broken(self):
        self.assert_renames("define i8 @f(i8 %«‸a») {\n  %b = add i8 %«a», ,\n  ret i8 %«a»\n}", "x", "llvm")

    def test_clashes(self):
        nested = """func.func @f(%c: i1) {
  %a = arith.constant 0 : i32
  scf.if %c {
    %b = arith.constant 1 : i32
  }
  return
}
func.func private @g()"""
        self.assert_refuses(nested.replace("%a", "%‸a"), "b", "already defined on line 4")
        self.assert_refuses(nested.replace("%b", "%‸b"), "a", "already defined on line 2")
        self.assert_refuses(nested.replace("@f", "@‸f"), "g", "already defined on line 8")
        self.assert_refuses("define void @f(i8 %‸a) {\nentry:\n  ret void\n}", '"entry"', "already defined", "llvm")

    def test_an_isolated_operation_may_not_repeat_a_name_from_before_it(self):
        text = "%a = my.value\nfunc.func @f(%b: i1) { return }\n%c = my.value"
        self.assert_refuses(text.replace("%a", "%‸a"), "b", "already defined on line 2")
        self.assert_refuses(text.replace("%b", "%‸b"), "a", "already defined on line 1")
        self.assert_renames(text.replace("%b", "%«‸b»"), "c")

    def test_an_argument_of_several_regions(self):
        text = "my.loop (%«i») {\n  my.use %«i»\n} else {\n  %k = my.use %«‸i»\n}"
        self.assert_renames(text, "j")
        self.assert_refuses(text.replace("‸", "").replace("«i", "«‸i", 1), "k", "already defined on line 4")

    def test_an_argument_that_its_header_repeats(self):
        self.assert_renames("my.func @f(%«‸a»: i32) -> %«a» {\n  my.return %«a»\n}", "b")
        self.assert_renames("my.func @f(%«a»: i32) -> %«‸a» {\n  my.return %«a»\n}", "b")

    def test_symbols_in_the_text_of_unknown_dialects(self):
        self.assert_renames('module @m { func.func private @«‸f»() }\nmy.use #my.ref<@m :: @«f»>, @f, "f"', "g")
        self.assert_renames("#a = #my.ref<@«f»>\nmodule { func.func private @«‸f»() }", "g")
        table = "my.interface @i {\n  my.port @«‸p»\n}\n%0 = my.get @«p»\n"
        self.assert_renames(table, "q")
        self.assert_refuses(table + "my.interface @j {\n  my.port @p\n}", "q", "Line 4 may mean")

    def test_illegal_names(self):
        for name in ['""', r'"a\q"']:
            self.assert_refuses("func.func private @‸f()", name, "not a legal name")
        self.assert_renames("func.func private @«‸f»()", r'"a\0A\\q"')
        self.assert_refuses("attributes #‸0 = { cold }", "1x", "not a legal name", "llvm")
        self.assert_refuses("@‸g = global i8 0", r'"a\00"', "not a legal name", "llvm")
        self.assert_refuses("#‸a = 1", "1", "not a legal name")
        for name in ["", "%", "a b", "1a", "@a", "a\nb", "a#1"]:
            self.assert_refuses("func.func @f(%‸a: i1) { return }", name, "not a legal name")
            self.assert_refuses("define void @f(i8 %‸a) {\n  ret void\n}", name, "not a legal name", "llvm")
        self.assert_refuses("#‸a = 1", "my.a", "not a legal name")

    def test_nothing_to_rename(self):
        self.assert_refuses("func.fu‸nc private @f()", "g", "no defined name")
        self.assert_refuses("define i8 @f(i8) {\n  ret i8 %‸0\n}", "a", "not written", "llvm")

    def test_unwritten_numbers_follow(self):
        text = "define i8 @f(i8 %‸0) {\n  br label %2\n2:\n  %p = phi i8 [ %0, %1 ]\n  ret i8 %p\n}"
        self.assertIn("phi i8 [ %a, %0 ]", self.renamed(text, "a", "llvm"))
        self.assert_refuses(text, "5", "not a legal name", "llvm")
