"""Definition, references, highlights, type definition and the call hierarchy."""

from client import ServerTest
from samples import SPIRV_HEADER

# In each, the ranges are those of the name at the cursor. The one named `def`, or else the first, defines it.
NAMES = {
    "mlir": [
        "func.func @f(«%a»: i32) -> i32 {\n  %b = arith.addi «%‸a», «%a» : i32\n  return %b : i32\n}\n"
        "func.func @g(%a: i32) -> i32 {\n  return %a : i32\n}",
        (
            'func.func @f() {\n  «%r»:2 = "my.pair"() : () -> (i1, i1)\n'
            '  "my.use"(«%r»#0, «‸%r»#1) : (i1, i1) -> ()\n  return\n}'
        ),
        "func.func @f() {\n  cf.br «^loop»\n«def|^‸loop»:\n  cf.br «^loop»\n}",
        "module @m {\n  func.func private «@f»()\n}\nfunc.func private @f()\nmy.use @m::«@‸f»",
        "«!t» = i32\nfunc.func private @f(«!‸t») -> «!t»\n// -----\n!t = i8\nfunc.func private @f(!t)",
        "my.func @f(%n: index) {\n  my.loop «%i» = %n {\n    my.use «%‸i»\n  }\n}",
        "my.func @f(«%n»: index) {\n  my.loop %i = «%‸n» {\n    my.use «%n» // %n\n  }\n}",
        'func.func @f(«%a»: i32) {\n  %b = arith.addi ( "é😀\n  "my.é😀"(«%a‸») : (i32) -> ()\n  return\n}',
    ],
    "llvm": [
        "define i32 @f(i32 «%a») {\n  %b = add i32 «%‸a», 1\n  %c = mul i32 ,\n  ret i32 «%a»\n}",
        "define void @f() {\n  br label «%‸next»\n«def|next»:\n  br label «%next»\n}",
        "«@g» = global i32 0\ndefine ptr @f() {\n  ret ptr «@‸g»\n}",
        "«%pair» = type { i32, i32 }\ndeclare void @f(«%‸pair»)",
        "«!0» = !{}\n!named = !{«!‸0»}",
    ],
    "spirv": [
        "«%int» = OpTypeInt 32 0\n%one = OpConstant «%‸int» 1\n%bad = OpConstant\n%two = OpConstant «%int» 2",
    ],
    "cinderx-hir": [
        "fun f {\n  bb 0 {\n    «v0»:Object = LoadArg<0>\n    v1 = <\n    Return «v‸0»\n  }\n}",
        "fun f {\n  bb 0 {\n    Branch<«‸1»>\n  }\n  bb «def|1» {\n    Branch<«1»>\n  }\n}",
    ],
    "slang-ir": [
        "func %f : Func(Int, Int)\n{\nblock %1(\n    param «%x» : Int):\n  return_val(«%‸x»)\n}",
    ],
}

CALLS = {
    "mlir": """\
func.func private «leaf|@leaf»()
func.func «middle|@mid‸dle»() {
  func.call «first|@leaf»() : () -> ()
  func.call «second|@leaf»() : () -> ()
  %address = func.constant @top : () -> ()
  return
}
func.func «top|@top»() {
  func.call «up|@middle»() : () -> ()
  %broken = arith.addi (
  return
}""",
    "llvm": """\
declare void «leaf|@leaf»()
define ptr «middle|@mid‸dle»() {
  call void «first|@leaf»()
  call void «second|@leaf»()
  ret ptr @top
}
define void «top|@top»() {
  %a = call ptr «up|@middle»()
  %broken = add i32 ,
  ret void
}""",
    "spirv": SPIRV_HEADER
    + """\
«leaf|%leaf» = OpFunction %void None %signature
OpFunctionEnd
«middle|%mid‸dle» = OpFunction %void None %signature
%1 = OpLabel
%2 = OpFunctionCall %void «first|%leaf»
%3 = OpFunctionCall %void «second|%leaf»
OpReturn
OpFunctionEnd
«top|%top» = OpFunction %void None %signature
%4 = OpLabel
%5 = OpFunctionCall %void «up|%middle»
OpReturn
OpFunctionEnd""",
}


def ranges(found):
    return [item["range"] for item in found or []]


class NavigationTest(ServerTest):
    def test_definition_references_and_highlights(self):
        for language, texts in NAMES.items():
            for text in texts:
                with self.subTest(text):
                    document = self.open(text, language)
                    marks = document.ranges
                    definition = document.named.get("def", marks[0])
                    uses = [mark for mark in marks if mark != definition]
                    self.assertEqual(document.request("definition"), [{"uri": document.uri, "range": definition}])
                    self.assertEqual(
                        ranges(document.request("references", context={"includeDeclaration": True})), marks
                    )
                    self.assertEqual(
                        ranges(document.request("references", context={"includeDeclaration": False})), uses
                    )
                    expected = [{"range": mark, "kind": 3 if mark == definition else 2} for mark in marks]
                    self.assertEqual(document.request("documentHighlight"), expected)

    def test_nothing_is_found_off_a_defined_name(self):
        for language, text in [
            ("mlir", "‸"),
            ("mlir", "func.func @f() {\n  my.use %‸missing\n  return\n}"),
            ("llvm", "@g = global i32 0 ; @‸g"),
        ]:
            document = self.open(text, language)
            for method in ("definition", "typeDefinition", "references", "documentHighlight", "hover"):
                self.assertIsNone(document.request(method), (text, method))

    def test_definition_lists_every_assignment_outside_ssa_form(self):
        text = (
            "fun f {\n  bb 0 {\n    «v0» = LoadArg<0>\n    «v0» = Assign v0\n"
            "    «v0» = Assign v0\n    Return v‸0\n  }\n}"
        )
        document = self.open(text, "cinderx-hir")
        self.assertEqual(ranges(document.request("definition")), document.ranges)

    def test_definition_follows_an_edit(self):
        document = self.open("func.func @f(%a: i1) {«»\n  my.use %a\n  return\n}")
        document.edit(document.ranges[0], '\n  %b = "my.make"() : () -> i1\n  my.use %b')
        [found] = document.request("definition", position={"line": 2, "character": 10})
        self.assertEqual(found["range"]["start"], {"line": 1, "character": 2})

    def test_type_definition(self):
        for language, text in [
            ("mlir", "«!t» = i32\nfunc.func @f(%a: tensor<4x!t>) {\n  my.use %‸a\n  return\n}"),
            ("llvm", "«%t» = type { i32 }\ndefine %t @f(%t %a) {\n  ret %t %‸a\n}"),
            ("spirv", "«%int» = OpTypeInt 32 0\n%o‸ne = OpConstant %int 1"),
        ]:
            with self.subTest(language):
                document = self.open(text, language)
                self.assertEqual(ranges(document.request("typeDefinition")), document.ranges)

    def test_call_hierarchy(self):
        for language, text in CALLS.items():
            with self.subTest(language):
                document = self.open(text, language)
                marks = document.named
                [item] = document.request("prepareCallHierarchy")
                self.assertEqual((item["name"][1:], item["selectionRange"]), ("middle", marks["middle"]))
                [caller] = self.client.request("callHierarchy/incomingCalls", {"item": item})
                self.assertEqual(caller["from"]["selectionRange"], marks["top"])
                self.assertEqual(caller["fromRanges"], [marks["up"]])
                [callee] = self.client.request("callHierarchy/outgoingCalls", {"item": item})
                self.assertEqual(callee["to"]["selectionRange"], marks["leaf"])
                self.assertEqual(callee["fromRanges"], [marks["first"], marks["second"]])
                self.assertEqual(self.client.request("callHierarchy/incomingCalls", {"item": caller["from"]}), [])
                self.assertEqual(document.request("prepareCallHierarchy", position=marks["up"]["start"]), [item])

    def test_a_launch_is_a_call(self):
        document = self.open("""module attributes {gpu.container_module} {
  gpu.module @m { gpu.func @‸k() kernel { gpu.return } }
  func.func @host(%n: index) {
    gpu.launch_func @m::@k blocks in (%n, %n, %n) threads in (%n, %n, %n)
    return
  }
}""")
        [item] = document.request("prepareCallHierarchy")
        [caller] = self.client.request("callHierarchy/incomingCalls", {"item": item})
        self.assertEqual(caller["from"]["name"], "@host")
