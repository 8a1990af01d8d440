"""Formatting: of documents, of ranges, while typing, and by `ir-lsp format`."""

import os
import re
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import ON_WINDOWS, ROOT, SERVER, ServerTest, apply_edits

OPTIONS = {"tabSize": 8, "insertSpaces": True}

# As each language's printer lays it out.
PRINTED = {
    "mlir": """\
#map = affine_map<(d0) -> (d0)>
module {
  func.func @f(%c: i32, %t: tensor<4xf32>, %u: tensor<f32>) {
    %reduced = linalg.reduce ins(%t : tensor<4xf32>) outs(%u : tensor<f32>) dimensions = [0]\x20
      (%in: f32, %init: f32) {
        linalg.yield %in : f32
      }
    %i = gpu.thread_id  x
    scf.index_switch %i\x20
    case 1 {
      scf.yield
    }
    default {
    }
    "my.op"() ({
    ^bb0(%a: i1):
      "my.call"() {to = @a::@b} : () -> ()
    }, {
    }) : () -> ()
    cf.switch %c : i32, [
      default: ^bb1,
      42: ^bb1
    ]
  ^bb1:  // 2 preds: ^bb0, ^bb0
    return
  }
  emitc.func @g() {
    verbatim "a"
    verbatim "b"
    return
  }
}

{-#
  dialect_resources: {
    builtin: {
      blob: "0x04000000AB"
    }
  }
#-}
""",
    "llvm": """\
; Function Attrs: allocsize(0,1)
define void @f(i32 %n) #0 personality ptr null {
entry:
    #dbg_label(!0, !1)
  switch i32 %n, label %done [
    i32 0, label %call
  ]

call:                                             ; preds = %entry
  invoke void @f(i32 0)
          to label %done unwind label %pad

pad:
  %p = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  br label %done

done:
  ret void
}

attributes #0 = { allocsize(0,1) "a"="b" }
""",
    "spirv": """\
; SPIR-V
               OpCapability Shader
       %void = OpTypeVoid
%a_name_that_is_long = OpTypeFunction %void
       %main = OpFunction %void None %a_name_that_is_long
          %4 = OpLabel
               OpReturn
               OpFunctionEnd
""",
    "cinderx-hir": """\
fun f {
  bb 0 {
    v0 = LoadArg<0; "a  b"> {
      FrameState {
        CurInstrOffset 0
      }
    }
    Branch<1>
  }

  bb 1 (preds 0) {
    Return v0
  }
}
""",
    "slang-ir": """\
struct %S\t: Type
{
\tfield(%k, Int)
}
generic %g\t: Generic
{
block %1(
\t\t[nameHint("T")]
\t\tparam %T\t: type_t):
\t[readNone]
\t\tfunc %f\t: Func(Void)
\t{
block %2:
\t\treturn_val(void_constant)
}
\treturn_val(%f)
}
""",
}


def unindented(text):
    return re.sub(r"(?m)^[ \t]+", "", text)


class FormatTest(ServerTest):
    def formatted(self, text, language="mlir", **options):
        document = self.open(text, language)
        if document.ranges:
            edits = document.request("rangeFormatting", range=document.ranges[0], options=OPTIONS)
        else:
            edits = document.request("formatting", options=OPTIONS | options)
        return apply_edits(document.text, edits)

    def assert_becomes(self, text, expected, language="mlir"):
        self.assertEqual(self.formatted(text, language), expected)
        self.assertEqual(self.open(expected, language).request("formatting", options=OPTIONS), [])

    def test_a_printers_output_gets_its_layout_back(self):
        for language, printed in PRINTED.items():
            for line_break in ("\n", "\r\n"):
                with self.subTest(language=language, line_break=line_break):
                    text = printed.replace("\n", line_break)
                    self.assert_becomes(unindented(text), text, language)

    def test_spaces_between_tokens(self):
        self.assert_becomes(
            "func.func @f( %a: i32,%b: i32 )->i32{   \n \n\t%c=arith.addi    %a ,%b:i32\n return %c : i32\n}",
            "func.func @f(%a: i32, %b: i32) -> i32 {\n\n  %c = arith.addi %a, %b : i32\n  return %c : i32\n}",
        )
        self.assert_becomes(
            "define i32 @f( i32 %a ){ \n%b=add  i32 %a ,%a\n\tret i32 %b\n}\n",
            "define i32 @f(i32 %a) {\n  %b = add i32 %a, %a\n  ret i32 %b\n}\n",
            "llvm",
        )
        self.assert_becomes("%int  = OpTypeInt   32 1 ; a  b\n", "        %int = OpTypeInt 32 1 ; a  b\n", "spirv")

    def test_the_client_may_ask_to_trim_every_line_end(self):
        self.assertEqual(self.formatted("my.op \n", trimTrailingWhitespace=True), "my.op\n")

    def test_what_stays(self):
        for language, text in [
            ("mlir", 'module {\n// at the margin\n      // CHECK-NEXT:   a\n  "my.op"() {a = "b ,   c"} : () -> ()\n}'),
            ("mlir", "module attributes {my.a = #my.text<a ,b    c\n d>, my.b = dense<[1,    2]> : tensor<2xi8>} {\n}"),
            ("mlir", "%a = my.op {a ,b}    its(own )\n"),
            ("mlir", "func.func @f(%a: i32,\n             %b: i32) {\n  return\n}"),
            ("llvm", '@s = constant [5 x i8] c"a ,  b"   ; c ,  d\n/* e\n   f */\n'),
            ("spirv", '          %1 = OpString "a\n   b  \n\tc"\n'),
            ("cinderx-hir", "JIT: a.cpp:1 -- a message\n     that goes on {\n"),
            ("slang-ir", "###\nwarning: a message\n     that goes on\n"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.formatted(text, language), text)

    def test_comments_and_further_lines_move_with_their_statement(self):
        self.assert_becomes(
            "module {\n     // why\n     my.op a,\n           b\n // end\n}",
            "module {\n  // why\n  my.op a,\n        b\n  // end\n}",
        )

    def test_a_broken_statement_keeps_its_own_layout(self):
        self.assert_becomes(
            "func.func @f() {\n%a = arith.addi   ,,x\n%b=arith.constant 1:i32\nreturn\n}",
            "func.func @f() {\n  %a = arith.addi   ,,x\n  %b = arith.constant 1 : i32\n  return\n}",
        )

    def test_edits_are_small(self):
        edits = self.open("module {\n      my.op\n}").request("formatting", options=OPTIONS)
        span = {"start": {"line": 1, "character": 2}, "end": {"line": 1, "character": 6}}
        self.assertEqual(edits, [{"range": span, "newText": ""}])

    def test_a_range(self):
        self.assertEqual(
            self.formatted("module {\nmy.a\nmy«.b\nmy.c\n»my.d\n}"), "module {\nmy.a\n  my.b\n  my.c\nmy.d\n}"
        )

    def test_a_statement_that_is_too_large_for_a_tree(self):
        constant = '%a = my.constant "' + "0" * 300000 + '"'
        self.assert_becomes("module {\n" + constant + "\n}", "module {\n  " + constant + "\n}")

    def test_each_part_of_a_test_in_its_own_language(self):
        head = "// RUN: split-file %s %t\n//--- a.py\nif a:\n     b ,c\n//--- a.ll\n"
        self.assert_becomes(
            head + "define void @f() {\nret void\n}\n", head + "define void @f() {\n  ret void\n}\n", "mlir"
        )

    def test_while_typing(self):
        for language, typed, text, expected in [
            ("mlir", "\n", "module {\nmy.loop {\n‸\n}\n}", "module {\n  my.loop {\n    \n}\n}"),
            ("mlir", "\n", "module {\n  my.loop {\n‸\n}", "module {\n  my.loop {\n    \n}"),
            ("mlir", "\n", "module {\n%a=my.op\n       ‸\n}", "module {\n  %a = my.op\n  \n}"),
            ("mlir", "\n", "module {\n  my.op(a,\n     ‸\n  b)\n}", "module {\n  my.op(a,\n     \n  b)\n}"),
            ("mlir", "}", "module {\n  my.loop {\n    }‸\nmy.op\n}", "module {\n  my.loop {\n  }\nmy.op\n}"),
            ("llvm", "\n", "define void @f() {\n  a:\n‸\n}", "define void @f() {\na:\n  \n}"),
            ("cinderx-hir", "\n", "fun f {\n  bb 0 {\n‸\n  }\n}", "fun f {\n  bb 0 {\n    \n  }\n}"),
        ]:
            with self.subTest(text):
                document = self.open(text, language)
                edits = document.request("onTypeFormatting", ch=typed, options=OPTIONS)
                self.assertEqual(apply_edits(document.text, edits), expected)


class CommandTest(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def run_format(self, code, *arguments, stdin=b""):
        result = subprocess.run([SERVER, "format", *arguments], input=stdin, capture_output=True, check=False)
        self.assertEqual(result.returncode, code, result.stderr)
        return result

    def test_a_file_is_checked_and_then_rewritten(self):
        path = self.folder / "a.mlir"
        before = "\ufeffmodule {\r\nmy.op // é\r\n}".encode()
        path.write_bytes(before)
        path.chmod(0o640)
        self.assertEqual(self.run_format(1, "--check", path).stdout.decode(), f"{path}:2: not formatted\n")
        self.assertEqual(path.read_bytes(), before)
        self.run_format(0, path)
        self.assertEqual(path.read_bytes(), before.replace(b"my.op", b"  my.op"))
        self.assertEqual(os.listdir(self.folder), ["a.mlir"])
        if not ON_WINDOWS:
            self.assertEqual(path.stat().st_mode & 0o777, 0o640)
        self.run_format(0, "--check", path)

    def test_a_file_that_cannot_be_read_stops_no_other(self):
        binary, text = self.folder / "a.ll", self.folder / "b.ll"
        binary.write_bytes(b"BC\xc0\xde  \n")
        text.write_text("  declare void @f()\n")
        self.assertIn(b"bitcode", self.run_format(2, binary, text).stderr)
        self.assertEqual((binary.read_bytes(), text.read_text()), (b"BC\xc0\xde  \n", "declare void @f()\n"))

    @unittest.skipUnless(shutil.which("mlir-opt-22") and shutil.which("opt-22"), "LLVM 22 is not installed")
    def test_against_the_real_printers(self):
        for language, command, source in [
            ("mlir", ["mlir-opt-22", "--allow-unregistered-dialect"], PRINTED["mlir"]),
            ("mlir", ["mlir-opt-22", "--allow-unregistered-dialect", "--mlir-print-op-generic"], PRINTED["mlir"]),
            ("llvm", ["opt-22", "-S", "-O1"], (ROOT / "tests/editors/fixtures/loop.ll").read_text()),
        ]:
            with self.subTest(command):
                printed = subprocess.run(command, input=source, text=True, capture_output=True, check=True).stdout
                result = self.run_format(0, "--language", language, "-", stdin=unindented(printed).encode())
                self.assertEqual(result.stdout.decode(), printed)
