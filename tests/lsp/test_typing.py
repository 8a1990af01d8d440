"""Completion while whole functions are typed key by key, in an editor that closes brackets."""

import re

from client import ServerTest, position_of

# `«…»` marks where nothing may be offered: new names, comments and strings.
MLIR = """«#map» = affine_map<(d0) -> (d0)>
«!word» = i32
func.func private «@sum_of»(i32) -> i32
shard.grid «@sum_grid»(shape = 2)
llvm.func external «@sum_c»()
func.func «@sum»(«%n»: index, «%c»: i1, «%c1»: i1) -> i32 {
  «%c0» = arith.constant 0 : index
  «%zero» = arith.constant 0 : i32
  //« the %c of arith.addi @sum»
  «%c2», «%c3» = "my.pair"(%zero) {note = "«ret i32 %c»"} : (i32) -> (i1, i16)
  «%next» = scf.for «%n1» = %c0 to %n step %n iter_args(«%z» = %zero) -> (i32) {
    scf.yield %z : i32
  }
  cf.cond_br %c, ^exit2, ^exit(%next : i32)
«^exit2»:
  cf.br ^exit(%zero : i32)
«^exit»(«%zer»: i32):
  return %zer : i32
}"""
LLVM = """«%ab» = type { i32 }
«@fun2» = global [3 x i8] c"«ret»"
declare void «@fun3»() #0
attributes «#0» = { cold }
attributes «#1» = { hot }
define i32 «@fun»(i32 «%a», i32 «%a2», ptr «%p») {
entry:
  «%a1» = add i32 %a, 1
  store i32 %a1, ptr %p, align 8
  ;« ret i32 %a»
  br label %exit
exit:
  ret i32 %a
}"""
SPIRV = """OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
OpSourceExtension "«OpName %int»"
«%int» = OpTypeInt 32 1
«%int_1» = OpConstant %int 1
«%int_fn» = OpTypeFunction %int
«%f» = OpFunction %int None %int_fn
«%entry» = OpLabel
;« OpReturn»
OpReturnValue %int_1
OpFunctionEnd"""
HIR = """fun «f» {
  bb «0» {
    «v10»:CInt32 = LoadArg<0; "«v»", CInt32>
    «v1»:CInt32 = IntBinaryOp<Add> v10 v10
    Return<CInt32> v1
  }
}"""
SLANG = """global_var «%fg»\t: Ptr(Int);
global_var «%fh»\t: Ptr(Int);
func «%f»\t: Func(Int, Int)
{
block «%entry»(
\t\tparam «%ab»\t: Int):
\tlet  «%a»\t: Int\t= add(%ab, %ab)
\treturn_val(%a)
}"""
CLOSERS = {"(": ")", "[": "]", "{": "\n}"}


def closers(typed):
    """What the editor has put after the cursor."""
    open_brackets = []
    for character in re.sub(r'"[^"\n]*"?', "", typed):
        if character in CLOSERS:
            open_brackets.append(CLOSERS[character])
        elif character in ")]}":
            open_brackets.pop()
    return '"' * (typed.count('"') % 2) + "".join(reversed(open_brackets))


class TypingTest(ServerTest):
    def offered(self, document, offset):
        items = document.request("completion", position=position_of(document.text, offset))["items"]
        return [item["label"] for item in items]

    def type(self, marked, language):
        document = self.open("", language)
        typed, is_quiet, wrong = "", False, []
        for index, key in enumerate(marked):
            if key in "«»":
                is_quiet = key == "«"
                continue
            typed += key
            document.replace_all(typed + closers(typed))
            ends_line = marked[index + 1 : index + 2] in ("\n", "") and re.match(r'[\w)\]}>"]', key)
            if (is_quiet or ends_line) and (offered := self.offered(document, len(typed))):
                wrong.append((typed.split("\n")[-1], offered[:3]))
        self.assertEqual(wrong, [])
        self.assertEqual(document.errors, [])

    def test_nothing_is_offered_for_new_names_prose_or_a_finished_line(self):
        for language, marked in {
            "mlir": MLIR,
            "llvm": LLVM,
            "spirv": SPIRV,
            "cinderx-hir": HIR,
            "slang-ir": SLANG,
        }.items():
            with self.subTest(language):
                self.type(marked, language)

    def test_an_operand_on_a_line_of_its_own_and_a_quoted_operation(self):
        text = "func.func @f(%value: i32) {\n  HERE\n  return\n}"
        for here, label in [
            ('"my.use"(%value,\n    %va‸) : (i32, i32) -> ()', "%value"),
            ('"arith.add‸"', "arith.addi"),
        ]:
            items = self.open(text.replace("HERE", here)).request("completion")["items"]
            self.assertIn(label, [item["label"] for item in items])

    def test_an_empty_line_before_the_closing_brace(self):
        for language, head, body, wanted in [
            ("llvm", "define i32 @f(i32 %a) {\n", "  %b = add i32 %a, 1\n", "ret"),
            ("llvm", "define i32 @f(i32 %a) {\n", "", "ret"),
            ("mlir", "func.func @f(%a: i32) {\n", "  %b = arith.addi %a, %a : i32\n", "return"),
            ("mlir", "func.func @f(%a: i32) {\n", "", "return"),
        ]:
            for repeats in (1, 400):
                with self.subTest(language=language, body=body, repeats=repeats):
                    before = head + "".join(body.replace("%b", f"%b{n}") for n in range(repeats)) + "  "
                    fresh = self.offered(self.open(before + "\n}\n", language), len(before))
                    self.assertIn(wanted, fresh)
                    self.assertIn(f"%b{repeats - 1}" if body else "%a", fresh)
                    edited = self.open(before[:-2] + "}\n", language)
                    end = position_of(edited.text, len(before) - 3)
                    edited.edit({"start": end, "end": end}, "\n  ")
                    self.assertEqual(self.offered(edited, len(before)), fresh)

    def test_every_snippet_has_one_final_stop(self):
        for language, text in [
            ("llvm", "define void @f() {\n  ‸\n}"),
            ("mlir", "func.func @f() {\n  scf.‸\n}"),
            ("spirv", "%a = Op‸"),
        ]:
            items = self.open(text, language).request("completion")["items"]
            snippets = [item["textEdit"]["newText"] for item in items if item.get("insertTextFormat") == 2]
            self.assertTrue(snippets)
            self.assertEqual([snippet for snippet in snippets if not snippet.endswith("$0")], [])
