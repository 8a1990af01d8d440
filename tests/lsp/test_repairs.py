"""The fixes that add, move and delete statements, and those that once damaged files."""

from client import ResponseError, apply_edits
from reference_tools import assert_accepted
from test_fixes import EXPECT, RENUMBER, ActionTest, function

SPIRV_HEAD = "OpCapability Shader\nOpCapability Linkage\nOpMemoryModel Logical GLSL450\n"
SPIRV_FUNCTION = """%bool = OpTypeBool
%type = OpTypeFunction %bool %bool
%f = OpFunction %bool None %type
%c = OpFunctionParameter %bool
%entry = OpLabel
OpSelectionMerge %join None
OpBranchConditional %c %left %join
%left = OpLabel
%x = OpLogicalNot %bool %c
OpBranch %join
%join = OpLabel
HERE
OpFunctionEnd
"""


class RepairTest(ActionTest):
    def check(self, language, title, difference):
        """Lines that start with `-` are only in the text before the fix, and with `+` only after."""
        lines = difference.split("\n")
        before = "\n".join(line.removeprefix("-") for line in lines if not line.startswith("+"))
        after = "\n".join(line.removeprefix("+") for line in lines if not line.startswith("-")).replace("‸", "")
        self.assertEqual(self.fixed(before, title, language), after)
        self.assertEqual(self.fixed(before.replace("\n", "\r\n"), title, language), after.replace("\n", "\r\n"))
        assert_accepted(self, language, [after])

    def titles(self, marked, language="mlir"):
        return [title for title in self.actions(marked, language) if title != EXPECT]


class MoveTest(RepairTest):
    def test_a_definition_goes_up_with_its_operands_and_the_numbers_follow(self):
        difference = """define i32 @f(i1 %0, i32 %1) {
-  br i1 %0, label %3, label %6
-3: ; preds = %2
-  %4 = add i32 %1, 1 ; first
-  %5 = mul i32 %4, 2
+  %3 = add i32 %1, 1 ; first
+  %4 = mul i32 %3, 2
+  br i1 %0, label %5, label %6
+5: ; preds = %2
  br label %6
-6: ; preds = %3, %2
-  ret i32 ‸%5
+6: ; preds = %5, %2
+  ret i32 %4
}"""
        self.check("llvm", "Move the definition of %5 up, with those of its operands", difference)

    def test_nothing_with_an_effect_or_a_guard_leaves_its_block(self):
        body = "e:\n  br i1 %c, label %l, label %j\nl:\n  %x = DEFINITION\n  br label %j\nj:\n  ret i32 ‸%x"
        for definition in ["sdiv i32 1, %a", "load i32, ptr null", "call i32 @f(i1 %c, i32 %a)"]:
            titles = self.titles(function(body.replace("DEFINITION", definition)), "llvm")
            self.assertEqual(titles, ["Pass %x here through phis, with poison on the other paths"])

    def test_a_load_passes_no_store_but_its_use_may(self):
        difference = """define i32 @f(ptr %p) {
-  %y = add i32 ‸%x, 1
  store i32 0, ptr %p
  %x = load i32, ptr %p
+  %y = add i32 %x, 1
  ret i32 %y
}"""
        self.check("llvm", "Move this use below the definition of %x", difference)
        before = "\n".join(line.removeprefix("-") for line in difference.split("\n") if line[0] != "+")
        self.assertEqual(self.titles(before, "llvm"), ["Move this use below the definition of %x"])

    def test_above_a_merge_and_with_decorations(self):
        text = self.fixed(
            SPIRV_HEAD + SPIRV_FUNCTION.replace("HERE", "OpReturnValue ‸%x"), "Move the definition of %x up", "spirv"
        )
        self.assertIn("%x = OpLogicalNot %bool %c\nOpSelectionMerge", text)
        difference = """func %f : Func(Int, Int)
{
block %entry(param %a : Int):
-\tlet %y : Int = add(‸%x, %a)
\t[nameHint("x")]
\tlet %x : Int = add(%a, %a)
+\tlet %y : Int = add(%x, %a)
\treturn_val(%y)
}"""
        self.check("slang-ir", "Move the definition of %x up", difference)

    def test_another_value_where_nothing_else_helps(self):
        self.assertEqual(self.titles(function("  %x = add i32 ‸%x, 1\n  ret i32 %x"), "llvm"), ["Use %a instead"])


class ThreadTest(RepairTest):
    def test_phis_at_the_iterated_frontier(self):
        difference = """declare i32 @g()
define i32 @f(i1 %c) {
entry:
  br label %head
head:
-  %u = add i32 ‸%x, 1
+  %x_phi = phi i32 [ poison, %entry ], [ %x_phi2, %join ]
+  %u = add i32 %x_phi, 1
  br i1 %c, label %left, label %join
left:
  %x = call i32 @g()
  br label %join
join:
+  %x_phi2 = phi i32 [ %x_phi, %head ], [ %x, %left ]
  br i1 %c, label %head, label %exit
exit:
-  ret i32 %x
+  ret i32 %x_phi2
}"""
        self.check("llvm", "Pass %x here through phis, with poison on the other paths", difference)

    def test_spirv_defines_its_placeholder(self):
        marked = SPIRV_HEAD + SPIRV_FUNCTION.replace("HERE", "OpReturnValue ‸%x")
        text = self.fixed(marked, "Pass %x here through phis, with %x_undefined on the other paths", "spirv")
        self.assertIn("%x_undefined = OpUndef %bool\nOpSelectionMerge", text)
        self.assertIn("%x_phi = OpPhi %bool %x_undefined %entry %x %left\nOpReturnValue %x_phi", text)

    def test_block_arguments(self):
        difference = """func.func @f(%c: i1, %a: i32) -> i32 {
-  cf.cond_br %c, ^left, ^join(%a : i32)
+  %x_undefined = ub.poison : i32
+  cf.cond_br %c, ^left, ^join(%a, %x_undefined : i32, i32)
^left:
  %x = arith.divsi %a, %a : i32
-  cf.br ^join(%a : i32)
-^join(%p: i32):
-  return ‸%x : i32
+  cf.br ^join(%a, %x : i32, i32)
+^join(%p: i32, %x_phi: i32):
+  return %x_phi : i32
}"""
        self.check("mlir", "Pass %x here through block arguments, with %x_undefined on the other paths", difference)

    def test_first_results_of_a_loop_and_a_condition(self):
        difference = """func.func @f(%c: i1, %m: memref<i32>, %n: index) -> i32 {
-  scf.for %i = %n to %n step %n {
-    scf.if %c {
+  %x_undefined = ub.poison : i32
+  %x_out2 = scf.for %i = %n to %n step %n iter_args(%x_in2 = %x_undefined) -> (i32) {
+    %x_out = scf.if %c -> (i32) {
      %x = memref.load %m[] : memref<i32>
+      scf.yield %x : i32
+    } else {
+      scf.yield %x_undefined : i32
    }
+    scf.yield %x_out : i32
  }
-  return ‸%x : i32
+  return %x_out2 : i32
}"""
        self.check("mlir", "Yield %x out of the scf.for", difference)

    def test_further_results(self):
        difference = """func.func @f(%c: i1, %a: i8) -> i32 {
-  %s:2 = scf.for %i = %a to %a step %a iter_args(%k = %a, %l = %a) -> (i8, i8) : i8 {
-    %r = scf.if %c -> i8 {
-      scf.yield %a : i8
+  %x_undefined = ub.poison : i32
+  %s:2, %x_out2 = scf.for %i = %a to %a step %a iter_args(%k = %a, %l = %a, %x_in2 = %x_undefined) \
-> (i8, i8, i32) : i8 {
+    %r, %x_out = scf.if %c -> (i8, i32) {
+      scf.yield %a, %x_undefined : i8, i32
    } else {
      %x = arith.extsi %i : i8 to i32
-      scf.yield %a : i8 loc(unknown)
+      scf.yield %a, %x : i8, i32 loc(unknown)
    }
-    scf.yield %r, %k : i8, i8
+    scf.yield %r, %k, %x_out : i8, i8, i32
  }
-  return ‸%x : i32
+  return %x_out2 : i32
}"""
        self.check("mlir", "Yield %x out of the scf.for", difference)


class AdditionTest(RepairTest):
    def test_misspelt_words(self):
        for language, marked, word in [
            ("llvm", function("  %b = ‸mlu i32 %a, 1\n  ret i32 %b"), "mul"),
            ("llvm", function("  %b = add ‸nws i32 %a, 1\n  ret i32 %b"), "nsw"),
            ("llvm", function("  %b = zext i1 %c ‸ot i32\n  ret i32 %b"), "to"),
            ("llvm", "‸defnie void @f() {\n  ret void\n}", "define"),
            ("mlir", function("  %b = ‸arith.adi %a, %a : i8\n  return", "func.func @f(%a: i8)"), "arith.addi"),
            ("mlir", function("  %b = arith.cmpi ‸stl, %a, %a : i8\n  return", "func.func @f(%a: i8)"), "slt"),
            ("mlir", function("  scf.for %i = %a to %a ‸stpe %a {}\n  return", "func.func @f(%a: index)"), "step"),
            ("spirv", SPIRV_HEAD + "%bool = ‸OpTypeBol", "OpTypeBool"),
        ]:
            self.assertIn(word, self.fixed(marked, f"Change to {word}", language))

    def test_a_cast_and_not_a_type_that_the_function_does_not_return(self):
        marked = function("  ret i64 ‸%a", "define i64 @f(i32 %a)")
        self.assertEqual(self.titles(marked, "llvm"), ["Convert %a to i64 with sext", "Convert %a to i64 with zext"])

    def test_casts_for_signatures(self):
        difference = """define i64 @f(i32 %a) {
-  ‸ret i32 %a
+  %a_cast = zext i32 %a to i64
+  ret i64 %a_cast
}"""
        self.check("llvm", "Convert %a to i64 with zext", difference)
        difference = """func.func @f(%a: i32, %n: index) {
-  call @f(%a, ‸%a) : (i32, i32) -> ()
+  %a_cast = arith.index_cast %a : i32 to index
+  call @f(%a, %a_cast) : (i32, index) -> ()
  return
}"""
        self.check("mlir", "Convert %a to index with arith.index_cast", difference)

    def test_the_cast_for_a_phi_is_in_the_predecessor(self):
        difference = """define float @f(i32 %a) {
entry:
+  %a_cast = sitofp i32 %a to float
  br label %next
next:
-  %p = phi float [ ‸%a, %entry ]
+  %p = phi float [ %a_cast, %entry ]
  ret float %p
}"""
        self.check("llvm", "Convert %a to float with sitofp", difference)

    def test_declarations(self):
        difference = """define void @f(ptr %a) {
  %b = call i32 (ptr, ...) ‸@printf(ptr nonnull %a, i32 1)
  ret void
} ; end
+
+declare i32 @printf(ptr, ...)"""
        self.check("llvm", "Declare @printf", difference)
        difference = """module {
  func.func @f(%a: i32) {
    %b:2 = call ‸@other(%a) : (i32) -> (i32, f32)
    return
  }
+
+  func.func private @other(i32) -> (i32, f32)
}"""
        self.check("mlir", "Declare @other", difference)

    def test_blocks(self):
        self.check("llvm", "Create the block %x", "define void @f() {\n  br label ‸%x\n+x:\n+  unreachable\n}")
        difference = "func.func @f(%a: i32) {\n  cf.br ‸^x(%a : i32)\n+^x(%x_arg0: i32):\n+  ub.unreachable\n}"
        self.check("mlir", "Create the block ^x", difference)
        difference = "fun f {\n  bb 0 {\n    Branch<‸7>\n  }\n+  bb 7 {\n+    Unreachable\n+  }\n}"
        self.check("cinderx-hir", "Create the block 7", difference)


class DeletionTest(RepairTest):
    def test_an_unused_value_and_the_unwritten_numbers_after_it(self):
        difference = """define i32 @f(i32 %a) {
-  ‸%1 = add i32 %a, 1
  mul i32 %a, 2
-  ret i32 %2
+  ret i32 %1
}"""
        self.check("llvm", "Delete the unused %1", difference)

    def test_an_unreachable_block_with_its_entries(self):
        difference = """define i32 @f(i1 %c) {
  br i1 %c, label %1, label %4
1:
  br label %4
-
-‸2:
-  %3 = add i32 1, 2
-  br i1 %c, label %4, label %4

-4: ; preds = %2, %1, %0, %2
-  %5 = phi i32 [ %3, %2 ], [ 0, %0 ], [ 1, %1 ], [ %3, %2 ]
+4: ; preds = %1, %0
+  %5 = phi i32 [ 0, %0 ], [ 1, %1 ]
  ret i32 %5
}"""
        self.check("llvm", "Delete this unreachable block", difference)
        difference = """fun f {
  bb 0 {
    v0:CBool = LoadArg<0; "a", CBool>
    Branch<1>
  }
-  ‸bb 2 {
-    Branch<1>
-  }
-  bb 1 (preds 0, 2) {
-    v1:CBool = Phi<0, 2> v0 v0
+  bb 1 (preds 0) {
+    v1:CBool = Phi<0> v0
    Return<CBool> v1
  }
}"""
        self.check("cinderx-hir", "Delete this unreachable block", difference)

    def test_not_a_block_whose_address_is_taken(self):
        marked = "@p = global ptr blockaddress(@f, %dead)\n" + function("  ret i32 0\n‸dead:\n  ret i32 1")
        self.assertEqual(self.titles(marked, "llvm"), [])


class TrivialPhiTest(RepairTest):
    def test_unwritten_numbers_shift_in_the_value_too(self):
        difference = """-@t = global ptr blockaddress(@f, %4)
+@t = global ptr blockaddress(@f, %3)
define ptr @f(i32 %0) {
  br label %2
-  ‸%3 = phi ptr [ blockaddress(@f, %4), %1 ]
-  br label %4
-  ret ptr %3
+  br label %3
+  ret ptr blockaddress(@f, %3)
}"""
        self.check("llvm", "Replace %3 with blockaddress(@f, %4)", difference)

    def test_only_the_lists_of_uses_that_change_are_dropped(self):
        difference = """define i32 @f(i32 %a) {
entry:
  %z = add i32 %a, %a
  br label %next
next:
-  ‸%p = phi i32 [ %a, %entry ]
-  %q = add i32 %p, %p
+  %q = add i32 %a, %a
  %r = add i32 %z, %z
  ret i32 %q
-  uselistorder i32 %a, { 2, 0, 1 }
-  uselistorder i32 %p, { 1, 0 }
  uselistorder i32 %z, { 1, 0 }
}"""
        self.check("llvm", "Replace %p with %a", difference)

    def test_a_generic_branch_keeps_its_operands(self):
        difference = """func.func @f(%c: i1, %a: i32) -> i32 {
  "cf.cond_br"(%c, %a, %a)[^x, ^x] <{operandSegmentSizes = array<i32: 1, 1, 1>}> : (i1, i32, i32) -> ()
^x(‸%r: i32):
-  return %r : i32
+  return %a : i32
}"""
        self.check("mlir", "Replace the uses of %r with %a", difference)

    def test_a_decoration_that_matters_is_not_dropped(self):
        body = SPIRV_FUNCTION.replace("HERE", "‸%p = OpPhi %bool %c %entry %c %left\nOpReturnValue %p")
        head = "OpCapability ShaderNonUniform\n" + SPIRV_HEAD
        self.assertEqual(self.titles(head + 'OpName %p "p"\n' + body, "spirv"), ["Replace %p with %c"])
        self.assertEqual(self.titles(head + "OpDecorate %p NonUniform\n" + body, "spirv"), [])


class RenumberTest(RepairTest):
    LOOP = """define i32 @f(i32 %0) {
  br label %2
2: ; preds = %2, %1
  %3 = phi i32 [ %0, %1 ], [ %4, %2 ]
  %4 = add i32 %3, 1
  %5 = icmp eq i32 %4, 9
  br i1 %5, label %6, label %2
6: ; preds = %2
  ret i32 %4
}"""

    def renumbered_after_inserting(self, line, new):
        document = self.open(self.LOOP, "llvm")
        place = {"line": line, "character": 0}
        document.edit({"start": place, "end": place}, new)
        actions = document.request("codeAction", range=document.errors[0]["range"], context={"diagnostics": []})
        (edit,) = [action["edit"] for action in actions if action["title"] == RENUMBER]
        return apply_edits(document.text, edit["changes"][document.uri])

    def test_a_back_edge_keeps_its_value(self):
        text = self.fixed(self.LOOP.replace("  %4 =", "  ‸%4 = mul i32 %3, 2\n  %4 ="), RENUMBER, "llvm")
        self.assertIn("[ %5, %2 ]\n  %4 = mul i32 %3, 2\n  %5 = add i32 %3, 1\n  %6 = icmp eq i32 %5, 9", text)

    def test_old_uses_keep_the_old_definition_and_new_ones_take_the_nearest(self):
        text = self.renumbered_after_inserting(5, "  %4 = mul i32 %4, 2\n  store i32 %4, ptr null\n")
        self.assertIn("[ %4, %2 ]", text)
        self.assertIn("  %5 = mul i32 %4, 2\n  store i32 %5, ptr null\n  %6 = icmp eq i32 %4, 9", text)
        self.assertIn("ret i32 %4", text)

    def test_comments_on_predecessors_follow(self):
        text = self.renumbered_after_inserting(1, "  %2 = mul i32 %0, 2\n")
        self.assertIn("3: ; preds = %3, %1\n", text)
        self.assertIn("7: ; preds = %3\n", text)

    def test_an_open_use_is_refused_with_its_line(self):
        body = """  br i1 %0, label %2, label %4
2:
  %3 = add i32 1, 1
  br label %5
4:
  ‸%3 = add i32 2, 1
  br label %5
5:
  ret i32 %3"""
        ((title, action),) = self.actions(function(body, "define i32 @f(i1 %0)"), "llvm").items()
        self.assertEqual(title, "Cannot renumber: %3 on line 10 may mean more than one definition")
        self.assertEqual(action["disabled"], {"reason": title})
        self.assertNotIn("edit", action)


class NoDamageTest(RepairTest):
    def renamed(self, marked, name, language):
        document = self.open(marked, language)
        return apply_edits(document.text, document.request("rename", newName=name)["changes"][document.uri])

    def test_a_new_name_does_not_run_into_what_follows(self):
        marked = function(
            "  %v = affine.load %m[%7-2] : memref<9xi8>\n  return", "func.func @f(%m: memref<9xi8>, ‸%7: index)"
        )
        text = self.renamed(marked, "k", "mlir")
        self.assertIn("%m[%k -2]", text)
        assert_accepted(self, "mlir", [text])

    def test_rename_reaches_comments_on_predecessors(self):
        text = self.renamed(RenumberTest.LOOP.replace("2: ;", "‸2: ;"), "loop", "llvm")
        self.assertIn("loop: ; preds = %loop, %1\n", text)
        self.assertIn("6: ; preds = %loop\n", text)
        marked = function("  cf.br ^a\n‸^a:\n  cf.br ^b\n^b:  // pred: ^a\n  return", "func.func @f()")
        self.assertIn("// pred: ^first\n", self.renamed(marked, "first", "mlir"))

    def test_metadata_that_llvm_knows_by_name(self):
        with self.assertRaisesRegex(ResponseError, "knows this by its name"):
            self.renamed("‸!llvm.module.flags = !{}", "flags", "llvm")
        with self.assertRaisesRegex(ResponseError, "not a legal name"):
            self.renamed("‸!mine = !{}", "llvm.module.flags", "llvm")

    def test_no_id_that_is_defined_later(self):
        marked = SPIRV_HEAD + "%int1 = OpTypeInt 32 1\n%c = OpConstant ‸%int 1\n%int2 = OpTypeInt 32 0"
        self.assertEqual(self.titles(marked, "spirv"), ["Change to %int1"])

    def test_no_action_comes_twice(self):
        document = self.open(function("  %b = arith.addi ‸%valeu, %valeu : i8\n  return", "func.func @f(%value: i8)"))
        place = {"start": document.cursor, "end": document.cursor}
        actions = document.request("codeAction", range=place, context={"diagnostics": []})
        self.assertEqual([action["title"] for action in actions][:2], ["Change to %value", EXPECT])
        self.assertEqual(len({action["title"] for action in actions}), len(actions))

    def test_an_expected_error_has_its_note(self):
        texts = [
            self.fixed(function(body + "\n  return", "func.func @f(%a: i8)"), EXPECT)
            for body in [
                "  %b = arith.addi ‸%a, %a : i1",
                "  %b = arith.addi ‸%c, %a : i8\n  %c = arith.addi %a, %a : i8",
                "  %b = arith.addi ‸%b, %a : i8",
                "  ‸%a = arith.constant 0 : i8",
            ]
        ]
        texts.append(self.fixed("func.func private @f()\nfunc.func private ‸@f()\n", EXPECT))
        self.assertTrue(all("expected-note" in text for text in texts))
        assert_accepted(self, "mlir", texts)

    def test_a_missing_token_is_expected_on_the_line_before(self):
        texts = [
            "func.func private @f(%a: i8\n    ‸%b: i8)\n",
            "func.func private @f() attributes {a,\n‸}\n",
            function("  scf.execute_region\n  ‸inline {\n  }\n  return", "func.func @f()"),
            function("  ‸scf.execute_region\n  return", "func.func @f()"),
        ]
        assert_accepted(self, "mlir", [self.fixed(text, EXPECT) for text in texts])

    def test_trials_leave_the_document_as_it_was(self):
        actions = self.actions(function("  %y = add i32 ‸%x, 1\n  %x = add i32 %a, 1\n  ret i32 %y"), "llvm")
        before = self.document.diagnostics
        self.assertIn("Move the definition of %x up", actions)
        self.assertEqual(self.document.request("definition")[0]["range"]["start"], {"line": 2, "character": 2})
        end = {"line": 5, "character": 0}
        self.assertEqual(self.document.edit({"start": end, "end": end}, "\n"), before)
