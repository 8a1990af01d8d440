"""Messages of an external verifier that have no line number land on their statement."""

import shutil
import sys
import unittest

from test_settings import SHOW, FolderTest

MODULE = """\
@g = global i32 0
define i32 @first(ptr %p) {
  %x = load i32, ptr %p
  %y = add i32 %x, 1
  ret i32 %y
}
define i32 @second(ptr %p, ptr %q) {
  %x = load i32, ptr %q, !note !7 ; a comment
  call void (...) @sink(ptr nonnull noundef %p) #9
  %y = add i32 %x, 1
  ret i32 %y
}
declare void @sink(...)
attributes #9 = { cold }
!7 = !{}
!8 = !DIBasicType(name: "int", size: 32)
!9 = !DIBasicType(name: "long", size: 64)
"""

SHADER = """\
; OpNothing in a comment
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "OpMain"

OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid %fn = OpTypeFunction %void
%main = OpFunction %void None %fn
%entry = OpLabel
OpReturn
OpFunctionEnd
"""


class QuotedMessageTest(FolderTest):
    def verify(self, text, command, language="llvm", name="a.ll"):
        """The line, severity and message of each external diagnostic."""
        self.configure({"verifier": {language: command}})
        document = self.open(text, language, self.write(name, text).as_uri())
        self.client.notify("textDocument/didSave", {"textDocument": {"uri": document.uri}})
        found = (d for d in document.await_diagnostics() if d["code"] == "external")
        return [(d["range"]["start"]["line"] + 1, d["severity"], d["message"]) for d in found]

    def printing(self, output, status=1):
        return [sys.executable, "-c", f"import sys; sys.stderr.write({output!r}); sys.exit({status})"]

    def test_instructions_globals_and_nodes_as_llvm_prints_them(self):
        output = (
            "Reordered\n  call void (...) @sink(ptr noundef nonnull %p) #0\n"
            "After a type\n i32  %x = load i32, ptr %q, align 4, !note !0\n"
            "label has operands\ntoken undef\n<2 x i8> <i8 0, i8 1>\ni32 %x\n  %x = load i32, ptr %p\n    more\n"
            "A global\r\nptr @g\r\n"
            'A node\n!1 = !DIBasicType(name: "long", size: 64)\n'
            "opt: a.ll: error: input module is broken!\n"
        )
        self.assertEqual(
            self.verify(MODULE, self.printing(output)),
            [
                (9, 1, "Reordered"),
                (8, 1, "After a type"),
                (3, 1, "label has operands"),
                (1, 1, "A global"),
                (17, 1, "A node"),
            ],
        )

    def test_the_rest_of_a_message_tells_equal_instructions_apart(self):
        output = (
            "By an instruction\n  %x = load i32, ptr %q, align 4, !note !0\n  %y = add i32 %x, 1\n"
            "By its function\n  ret i32 %y\nptr @second\n"
            "By nothing\n  ret i32 %y\n"
        )
        self.assertEqual(
            self.verify(MODULE, self.printing(output)),
            [
                (10, 1, "By an instruction"),
                (11, 1, "By its function"),
                (5, 1, "By nothing (here, or at one of 1 more that read the same)"),
            ],
        )

    def test_what_is_not_in_the_file_is_quoted_on_the_first_line(self):
        found = self.verify(MODULE, self.printing("Made by a pass\n  %z = add i32 %x, 1\n"))
        self.assertEqual(found, [(1, 1, "Made by a pass\n  %z = add i32 %x, 1")])

    def test_a_program_that_succeeds_only_warns(self):
        self.assertEqual(self.verify(MODULE, self.printing("Dropped\nptr @g\n", 0)), [(1, 2, "Dropped")])

    def test_other_indented_output_is_no_ir(self):
        self.verify(MODULE, [sys.executable, "-c", "raise OSError('no licence')"])
        self.assertIn("Traceback", self.client.notification(SHOW)["message"])

    @unittest.skipUnless(shutil.which("opt-22"), "opt-22 is not installed")
    def test_opt(self):
        text = (
            'target triple = "amdgcn-amd-amdhsa"\n'
            "define void @f() {\n  %fine = alloca i8, addrspace(5)\n  %slot = alloca i8\n  ret void\n}\n"
        )
        ((line, severity, message),) = self.verify(text, ["opt-22", "-passes=verify", "-disable-output"])
        self.assertEqual((line, severity), (4, 1))
        self.assertIn("addrspace(5)", message)

    def test_the_number_of_a_spirv_instruction(self):
        output = "error: line 8: Two\nlines\n\n  %3 = OpLabel\n\nwarning: line 2: Another opcode\n  OpReturn\n"
        self.assertEqual(
            self.verify(SHADER, self.printing(output), "spirv", "a.spvasm"),
            [(9, 1, "Two\nlines"), (1, 2, "Another opcode\n  OpReturn")],
        )

    @unittest.skipUnless(shutil.which("spirv-val"), "spirv-val is not installed")
    def test_spirv_val_is_given_a_binary(self):
        text = SHADER.replace("OpMemoryModel", "OpCapability Linkage\nOpMemoryModel")
        command = ["spirv-val", "--target-env", "vulkan1.1"]
        ((line, severity, message),) = self.verify(text, command, "spirv", "a.spvasm")
        self.assertEqual((line, severity), (3, 1))
        self.assertIn("Linkage is not allowed by Vulkan", message)

    def test_the_assembler_beside_the_verifier_may_refuse_first(self):
        for name, message in ("spirv-as", "error: 2: 14: too new"), ("spirv-val", "error: line 1: it ran"):
            self.write(name, f"#!/bin/sh\necho '{message}' >&2\nexit 1\n").chmod(0o755)
        found = self.verify(SHADER, [str(self.folder / "spirv-val")], "spirv", "a.spvasm")
        self.assertEqual(found, [(2, 1, "too new")])

    def test_a_quoted_source_line_is_no_second_message(self):
        output = "error: 3: 3: placed\n  ret i32 %y\nother.ll:1:1: note: aside\n  ret i32 %y\n  ^\n"
        self.assertEqual(self.verify(MODULE, self.printing(output)), [(3, 1, "placed")])

    def test_an_empty_document(self):
        self.assertEqual(self.verify("", self.printing("Gone\nptr @g\n")), [(1, 1, "Gone\n  ptr @g")])
