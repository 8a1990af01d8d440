"""Quick fixes and renumbering."""

from client import ServerTest, apply_edits

RENUMBER = "Renumber the values of this function"
EXPECT = "Mark this error as expected"


def function(body, head="define i32 @f(i1 %c, i32 %a)"):
    return head + " {\n" + body + "\n}\n"


class ActionTest(ServerTest):
    def actions(self, marked, language="mlir", **context):
        self.document = self.open(marked, language)
        place = {"start": self.document.cursor, "end": self.document.cursor}
        found = self.document.request(
            "codeAction", range=place, context={"diagnostics": self.document.diagnostics, **context}
        )
        return {action["title"]: action for action in found}

    def fixed(self, marked, title, language="mlir"):
        """The text after the action, which must leave no error."""
        actions = self.actions(marked, language)
        self.assertIn(title, actions)
        self.document.replace_all(apply_edits(self.document.text, actions[title]["edit"]["changes"][self.document.uri]))
        self.assertEqual(self.document.errors, [], self.document.text)
        return self.document.text


class NameTest(ActionTest):
    def test_nearest_name(self):
        self.fixed(function("  return ‸%valeu : i32", "func.func @f(%value: i32) -> i32"), "Change to %value")
        self.fixed(function("  cf.br ‸^exti\n^exit:\n  return", "func.func @f()"), "Change to ^exit")
        self.fixed("!word = i32\nfunc.func private @f(‸!wort)", "Change to !word")
        self.fixed("@count = global i8 0\n@p = global ptr ‸@cont", "Change to @count", "llvm")
        self.fixed("%bool = OpTypeBool\n%t = OpConstantTrue ‸%bol", "Change to %bool", "spirv")

    def test_only_values_that_dominate_and_have_the_type(self):
        body = "  %v1 = add i8 0, 0\n  %v2 = add i32 0, 0\n  %x = add i32 ‸%v0, 0\n  %v3 = add i32 0, 0\n  ret i32 %x"
        actions = self.actions(function(body), "llvm")
        self.assertEqual(list(actions), ["Change to %v2"])
        self.assertEqual(actions["Change to %v2"]["diagnostics"], self.document.errors)
        self.assertEqual(self.actions(function(body), "llvm", only=["refactor"]), {})


class TypeTest(ActionTest):
    def test_type_behind_the_values(self):
        head = "func.func @f(%a: i32, %b: i64)"
        self.fixed(function("  %x = arith.addi ‸%a, %a : i8\n  return", head), "Change the type to i32")
        text = self.fixed(
            function('  "my.op"(%a, ‸%b) {n = 1 : i32} : (i32, i32) -> i32\n  return', head), "Change the type to i64"
        )
        self.assertIn("{n = 1 : i32} : (i32, i64) -> i32", text)

    def test_not_a_type_in_a_comment_or_a_string(self):
        body = '  "my.op"(‸%a) {s = "\\" i8"} // was i8\n    : (i8) -> ()\n  return'
        text = self.fixed(function(body, "func.func @f(%a: i32)"), "Change the type to i32")
        self.assertIn('" i8"} // was i8\n    : (i32)', text)

    def test_type_before_the_value(self):
        text = self.fixed(
            function("  call void @g(i1 %c, i1 ‸%a)\n  ret i32 0") + "declare void @g(i1, i32)",
            "Change the type to i32",
            "llvm",
        )
        self.assertIn("@g(i1 %c, i32 %a)", text)

    def test_not_a_type_that_is_right_for_another_value(self):
        actions = self.actions(function("  %x = add i32 %a, ‸%c\n  ret i32 %x"), "llvm")
        self.assertEqual(list(actions), ["Convert %c to i32 with zext", "Convert %c to i32 with sext"])


class PhiTest(ActionTest):
    DIAMOND = "entry:\n  br i1 %c, label %left, label %join\nleft:\n  br label %join\njoin:\n  PHI\n  ret i32 %p"
    SPIRV = """OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpName %p "p"
%bool = OpTypeBool
%type = OpTypeFunction %bool %bool
%f = OpFunction %bool None %type
%c = OpFunctionParameter %bool
%entry = OpLabel
OpSelectionMerge %join None
OpBranchConditional %c %left %join
%left = OpLabel
OpBranch %join
%join = OpLabel
PHI
OpReturnValue %p
OpFunctionEnd
"""

    def test_missing_entry(self):
        text = self.fixed(
            function(self.DIAMOND.replace("PHI", "%p = ‸phi i32 [ %a, %entry ]")), "Add an entry for %left", "llvm"
        )
        self.assertIn("[ %a, %entry ], [ poison, %left ]", text)
        text = self.fixed(self.SPIRV.replace("PHI", "%p = ‸OpPhi %bool %c %entry"), "Add an entry for %left", "spirv")
        self.assertIn("%c %entry %c %left", text)

    def test_a_second_edge_from_a_block_repeats_its_value(self):
        body = "entry:\n  br i1 %c, label %join, label %join\njoin:\n  %p = ‸phi i32 [ 7, %entry ]\n  ret i32 %p"
        self.assertIn("[ 7, %entry ], [ 7, %entry ]", self.fixed(function(body), "Add an entry for %entry", "llvm"))

    def test_trivial_phi(self):
        marked = function(self.DIAMOND.replace("PHI", "‸%p = phi i32 [ %a, %entry ], [ %a, %left ]"))
        self.assertIn("join:\n  ret i32 %a\n", self.fixed(marked, "Replace %p with %a", "llvm"))
        marked = self.SPIRV.replace("PHI", "‸%p = OpPhi %bool %c %entry %c %left")
        self.assertEqual(
            self.fixed(marked, "Replace %p with %c", "spirv"),
            self.SPIRV.replace('OpName %p "p"\n', "").replace("PHI\n", "").replace("%p", "%c"),
        )

    def test_trivial_block_argument(self):
        head = "func.func @f(%c: i1, %a: i32) -> i32"
        body = """  cf.br ^loop(%c, %a : i1, i32)
^loop(%go: i1, ‸%p: i32):
  %stop = arith.xori %go, %c : i1
  cf.cond_br %go, ^loop(%stop, %p : i1, i32), ^exit(%p : i32)
^exit(%r: i32):
  return %r : i32"""
        expected = """  cf.br ^loop(%c : i1)
^loop(%go: i1):
  %stop = arith.xori %go, %c : i1
  cf.cond_br %go, ^loop(%stop : i1), ^exit(%a : i32)
^exit(%r: i32):
  return %r : i32"""
        self.assertEqual(self.fixed(function(body, head), "Replace %p with %a"), function(expected, head))
        text = self.fixed(function(expected.replace("%r:", "‸%r:"), head), "Replace %r with %a")
        self.assertIn("^exit\n^exit:\n  return %a", text)

    def test_a_list_of_decorated_ids_keeps_the_others(self):
        group = 'OpName %p "p"\n%group = OpDecorationGroup\nOpGroupDecorate %group %p %c\n'
        marked = self.SPIRV.replace('OpName %p "p"\n', group).replace("PHI", "‸%p = OpPhi %bool %c %entry %c %left")
        self.assertIn("OpGroupDecorate %group %c\n", self.fixed(marked, "Replace %p with %c", "spirv"))

    def test_no_replacement_by_a_name_that_is_hidden_or_undefined(self):
        body = """  cf.br ^define
^use(‸%x: i32):
  scf.execute_region {
    %v = arith.muli %x, %x : i32
    scf.yield
  }
  return
^define:
  %v = arith.addi %a, %a : i32
  cf.br ^use(%v : i32)"""
        marked = function(body, "func.func @f(%a: i32)")
        self.assertIn("Replace %x with %v", self.actions(marked.replace("%v = arith.muli", "%w = arith.muli")))
        self.assertNotIn("Replace %x with %v", self.actions(marked))
        self.assertNotIn("Replace %x with %no", self.actions(marked.replace("(%v :", "(%no :")))

    def test_an_argument_stays_where_a_branch_does_not_list_it(self):
        body = '  "cf.br"(%a)[^exit] : (i32) -> ()\n^exit(‸%r: i32):\n  return %r : i32'
        text = self.fixed(function(body, "func.func @f(%a: i32) -> i32"), "Replace the uses of %r with %a")
        self.assertIn("^exit(%r: i32):\n  return %a", text)


class RenumberTest(ActionTest):
    HEAD = "define i32 @f(i32 %0)"

    def test_after_an_insertion(self):
        body = (
            "  %2 = add i32 %0, 1\n  ‸%2 = mul i32 %2, 2\n  br label %3\n"
            "3: ; %3\n  %4 = phi i32 [ %2, %1 ]\n  ret i32 %4"
        )
        expected = (
            "  %2 = add i32 %0, 1\n  %3 = mul i32 %2, 2\n  br label %4\n"
            "4: ; %3\n  %5 = phi i32 [ %3, %1 ]\n  ret i32 %5"
        )
        self.assertEqual(self.fixed(function(body, self.HEAD), RENUMBER, "llvm"), function(expected, self.HEAD))

    def test_a_number_out_of_order(self):
        body = "  %99 = add i32 %0, 1\n  ‸%2 = mul i32 %99, 2\n  ret i32 %2"
        self.assertIn(
            "%2 = add i32 %0, 1\n  %3 = mul i32 %2, 2\n  ret i32 %3",
            self.fixed(function(body, self.HEAD), RENUMBER, "llvm"),
        )

    def test_a_value_with_the_number_of_the_next_block(self):
        body = "  %2 = add i32 %0, 1\n  br label %2\n‸2:\n  ret i32 %2"
        self.assertIn("br label %3\n3:\n  ret i32 %2", self.fixed(function(body, self.HEAD), RENUMBER, "llvm"))

    def test_numbers_from_before_the_function_are_left_out(self):
        marked = "%0 = my.value\n" + function("  ‸%5 = my.value\n  return", "func.func @f()")
        self.assertIn("  %1 = my.value", self.fixed(marked, RENUMBER))

    def test_the_use_of_a_deleted_value_is_not_given_to_another(self):
        body = "  ‸%3 = add i32 %0, 1\n  ret i32 %2"
        self.assertNotIn(RENUMBER, self.actions(function(body, self.HEAD), "llvm"))
        body = "  ‸%1 = my.value\n  my.use %0\n  return"
        self.assertNotIn(RENUMBER, self.actions(function(body, "func.func @f()")))

    def test_gaps_close_only_on_request(self):
        marked = function(
            "  %7 = arith.addi %a, %a : i32\n  %3 = ‸arith.addi %7, %a : i32\n  return %3 : i32",
            "func.func @f(%a: i32) -> i32",
        )
        self.assertEqual(self.actions(marked, triggerKind=2), {})
        text = self.fixed(marked, RENUMBER)
        self.assertIn("%0 = arith.addi %a, %a : i32\n  %1 = arith.addi %0, %a : i32\n  return %1", text)
        self.assertEqual(self.actions(text.replace("return", "‸return")), {})


class AnnouncementTest(ActionTest):
    def test_expected_error_comment(self):
        text = self.fixed(function("  return ‸%nothing : i32", "func.func @f() -> i32"), EXPECT)
        self.assertIn("  // expected-error", text)
        self.assertEqual(self.actions(text.replace("return", "‸return")), {})

    def test_the_comment_moves_no_line_that_another_counts_to(self):
        body = "  // expected-error @+2 {{x}}\n  %a = my.use ‸%first\n  return %second : i32"
        text = self.fixed(function(body, "func.func @f() -> i32"), EXPECT)
        self.assertIn("%first // expected-error {{}}\n", text)
