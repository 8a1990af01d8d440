"""Completion and signature help."""

from client import ServerTest, apply_edits

MLIR_DIAMOND = """func.func @f(%c: i1) {
  %top = arith.constant 0 : i32
  cf.cond_br %c, ^left, ^right
^left:
  %aside = arith.constant 1 : i32
  cf.br ^join(%aside : i32)
^right:
  cf.br ^join(%top : i32)
^join(%x: i32):
  %near = arith.constant 2 : i64
  HERE
  %later = arith.constant 3 : i32
  return
}
"""
LLVM_DIAMOND = """%pair = type { i32, i32 }
@global = global i32 0
declare void @g(i32 signext, ptr, ...)
define void @f(i1 %c) {
entry:
  %top = add i32 0, 0
  br i1 %c, label %left, label %right
left:
  %aside = add i32 1, 1
  br label %join
right:
  br label %join
join:
  HERE
  %later = add i32 3, 3
  ret void
}
"""
SPIRV = """OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
%int = OpTypeInt 32 1
%type = OpTypeFunction %int %int %int
%one = OpConstant %int 1
%f = OpFunction %int None %type
%a = OpFunctionParameter %int
%b = OpFunctionParameter %int
%entry = OpLabel
HERE
%later = OpIAdd %int %a %b
OpReturnValue %later
OpFunctionEnd
"""
HIR = """fun f {
  bb 0 {
    v0:CInt32 = LoadArg<0; "a", CInt32>
    v1:CInt32 = LoadArg<1; "b", CInt32>
    HERE
    v9:CInt32 = IntBinaryOp<Add> v0 v1
    Return<CInt32> v9
  }
}
"""
SLANG = """func %f\t: Func(Int, Int, Bool)
{
block %entry(
\t\tparam %a\t: Int,
\t\tparam %b\t: Bool):
\tHERE
\tlet  %later\t: Int\t= add(%a, %a)
\treturn_val(%later)
}
"""
VALUE, BLOCK = 6, 18


class CompletionTest(ServerTest):
    def items(self, text, here="", language="mlir"):
        self.document = self.open(text.replace("HERE", here), language)
        return sorted(self.document.request("completion")["items"], key=lambda item: item["sortText"])

    def labels(self, *arguments, kind=None):
        return [item["label"] for item in self.items(*arguments) if kind in (None, item["kind"])]

    def test_dominating_values_come_nearest_first_with_types(self):
        items = self.items(MLIR_DIAMOND, "%y = arith.addi %‸")
        self.assertEqual(
            [(item["label"], item["detail"]) for item in items],
            [("%near", "i64"), ("%x", "i32"), ("%top", "i32"), ("%c", "i1")],
        )

    def test_values_in_every_language(self):
        self.assertEqual(self.labels(LLVM_DIAMOND, "%y = add i32 %‸", "llvm", kind=VALUE), ["%top", "%c"])
        self.assertEqual(self.labels(SPIRV, "%y = OpIAdd %int %‸", "spirv", kind=VALUE), ["%b", "%a", "%one"])
        self.assertEqual(self.labels(HIR, "v2 = IntBinaryOp<Add> v‸", "cinderx-hir", kind=VALUE), ["v1", "v0"])
        self.assertEqual(self.labels(SLANG, "let %y : Int = add(%‸", "slang-ir", kind=VALUE), ["%b", "%a"])

    def test_the_typed_word_filters_and_is_replaced(self):
        (item,) = self.items(MLIR_DIAMOND, "%y = arith.addi %x, %to‸ : i32")
        self.assertEqual(
            self.document.replace_all(apply_edits(self.document.text, [item["textEdit"]]))[0]["severity"], 4
        )
        self.assertIn("%x, %top : i32", self.document.text)

    def test_nested_regions_see_outer_values_up_to_isolation(self):
        text = """%outside = arith.constant 0 : index
func.func @f(%n: index) {
  %r:2 = "my.pair"() : () -> (i1, i8)
  %sum = scf.for %i = %n to %n step %n iter_args(%acc = %n) -> index {
    %y = arith.addi %‸
    scf.yield %acc : index
  }
  return
}"""
        self.assertEqual(self.labels(text), ["%acc", "%i", "%r#0", "%r#1", "%n"])

    def test_a_phi_entry_offers_what_reaches_the_end_of_its_block(self):
        here = "%p = phi i32 [ %a‸, %left ], [ 0, %right ]"
        self.assertEqual(self.labels(LLVM_DIAMOND, here, "llvm", kind=VALUE), ["%aside"])
        self.assertEqual(self.labels(LLVM_DIAMOND, here.replace("left", "right"), "llvm", kind=VALUE), [])

    def test_blocks(self):
        self.assertEqual(self.labels(MLIR_DIAMOND, "cf.br ^‸"), ["^join", "^right", "^left"])
        self.assertEqual(self.labels(LLVM_DIAMOND, "br label %‸", "llvm", kind=BLOCK), ["%join", "%right", "%left"])

    def test_only_the_kind_of_name_that_fits(self):
        for here, labels in {
            "%p = phi i32 [ 0, %‸ ]": ["%join", "%right", "%left"],
            "%y = add i32 %‸": ["%top", "%c"],
            "%y = alloca %‸": ["%pair"],
        }.items():
            self.assertEqual([label for label in self.labels(LLVM_DIAMOND, here, "llvm") if label != "%entry"], labels)
        self.assertEqual(self.labels(HIR, "Decref ‸", "cinderx-hir"), ["v1", "v0"])
        here = '%r:2 = "my.pair"() : () -> (i1, i8)\n  my.use %r#‸'
        self.assertEqual(self.labels("#map = 1\n" + MLIR_DIAMOND, here), ["%r#0", "%r#1"])

    def test_a_snippet_has_the_brackets_of_a_list(self):
        snippet = self.items(MLIR_DIAMOND, "%y = tensor.extract_slice‸")[0]["textEdit"]["newText"]
        self.assertIn("[${2:offsets}][${3:sizes}]", snippet)

    def test_symbols_and_aliases(self):
        self.assertEqual(self.labels(LLVM_DIAMOND, "call void @‸", "llvm"), ["@f", "@g", "@global"])
        self.assertEqual(self.labels(LLVM_DIAMOND, "%y = alloca %pa‸", "llvm"), ["%pair"])
        aliases = "!mine = i32\n#mine = 1 : i32\n" + MLIR_DIAMOND
        self.assertEqual(self.labels(aliases, "func.call @‸"), ["@f"])
        self.assertEqual(self.labels(aliases, "%y = arith.addi %x, %x : !min‸"), ["!mine"])

    def test_operations_and_types(self):
        self.assertEqual(self.labels(MLIR_DIAMOND, "%y = arith.addi‸")[0], "arith.addi")
        self.assertIn("getelementptr", self.labels(LLVM_DIAMOND, "%y = getel‸", "llvm"))
        self.assertIn("double", self.labels(LLVM_DIAMOND, "%y = alloca dou‸", "llvm"))
        self.assertIn("OpIAdd", self.labels(SPIRV, "%y = OpIA‸", "spirv"))

    def test_snippets_only_for_clients_that_take_them(self):
        self.assertIn("${1:", self.items(MLIR_DIAMOND, "%y = arith.addi‸")[0]["textEdit"]["newText"])
        self.client = self.start(capabilities={})
        self.assertEqual(self.items(MLIR_DIAMOND, "%y = arith.addi‸")[0]["textEdit"]["newText"], "arith.addi")

    def test_nothing_in_comments_or_on_definitions(self):
        self.assertEqual(self.labels(MLIR_DIAMOND, "// CHECK: %‸"), [])
        self.assertEqual(self.labels(LLVM_DIAMOND, "%y = add i32 1, 2 ; %‸", "llvm"), [])
        self.assertEqual(self.labels(LLVM_DIAMOND, "%to‸ = add i32 1, 2", "llvm"), [])

    def test_a_long_list_is_cut_short(self):
        body = "".join(f"  %v{n} = add i32 0, 0\n" for n in range(1000))
        found = self.open(f"define i32 @f() {{\n{body}  ret i32 %v‸\n}}", "llvm").request("completion")
        self.assertTrue(found["isIncomplete"])
        self.assertEqual((len(found["items"]), found["items"][0]["label"]), (200, "%v999"))


class SignatureTest(ServerTest):
    def help(self, text, here, language="mlir"):
        found = self.open(text.replace("HERE", here), language).request("signatureHelp")
        if not found:
            return None
        (signature,) = found["signatures"]
        return signature["label"], signature["parameters"][found["activeParameter"]]["label"]

    def test_calls(self):
        declared = "func.func private @g(memref<2x2xf32, 1>, (i1, i1) -> i1, i8)\n" + MLIR_DIAMOND
        label = "@g(memref<2x2xf32, 1>, (i1, i1) -> i1, i8)"
        self.assertEqual(self.help(declared, "func.call @g(‸"), (label, "memref<2x2xf32, 1>"))
        self.assertEqual(self.help(declared, "func.call @g(%x, %x, ‸) : () -> ()"), (label, "i8"))
        self.assertEqual(
            self.help(LLVM_DIAMOND, "call void @g(i32 add (i32 1, i32 2), ‸", "llvm"),
            ("@g(i32 signext, ptr, ...)", "ptr"),
        )
        self.assertEqual(self.help(SPIRV, "%y = OpFunctionCall %int %f %one ‸", "spirv")[1][:3], "%b:")
        self.assertEqual(
            self.help(SLANG, "let %y : Int = call %f(%a, ‸", "slang-ir"), ("%f(%a: Int, %b: Bool)", "%b: Bool")
        )

    def test_branches(self):
        text = MLIR_DIAMOND.replace("^join(%x: i32)", "^join(%x: i32, %z: f32)")
        self.assertEqual(self.help(text, "cf.br ^join(%x, ‸"), ("^join(%x: i32, %z: f32)", "%z: f32"))
        self.assertEqual(self.help(text, "cf.br ^join(%x, %z : ‸i32, f32)")[1], "%x: i32")
        self.assertEqual(self.help(SLANG, "unconditionalBranch(%entry, %a, ‸", "slang-ir")[1], "%b: Bool")

    def test_nothing_outside_the_arguments(self):
        self.assertIsNone(self.help(LLVM_DIAMOND, "call void @g(i32 1, ptr null)‸", "llvm"))
        self.assertIsNone(self.help(LLVM_DIAMOND, "br i1 %c, label %left, ‸", "llvm"))
        self.assertIsNone(self.help(MLIR_DIAMOND, "%y = arith.addi %x, ‸"))

    def test_offsets_for_clients_that_take_them(self):
        support = {"signatureInformation": {"parameterInformation": {"labelOffsetSupport": True}}}
        self.client = self.start(capabilities={"textDocument": {"signatureHelp": support}})
        text = 'declare void @"é"(i8, i8)\n' + LLVM_DIAMOND
        self.assertEqual(self.help(text, 'call void @"é"(i8 1, ‸', "llvm")[1], [9, 11])
