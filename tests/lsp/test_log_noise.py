"""Logs as they really are: with messages, colours, tracebacks and crashes around the IR."""

import json
import tempfile
import unittest
from pathlib import Path

from client import SERVER, ServerTest
from pass_logs import C_PROGRAM, mlir_log, opt_log, passes, run
from samples import SPIRV_HEADER

FUNCTION = "define i8 @f(i8 %a) {\n  %early = mul i8 %late, 2\n  %late = add i8 %a, 1\n  ret i8 %early\n}\n"
MLIR_FUNCTION = "func.func @f(%x: i8) -> i8 {\n  %y = arith.addi %x, %x : i8\n  return %y : i8\n}\n"
CRASH = """\
LLVM ERROR: cannot select: {intrinsic} %llvm.made.up
PLEASE submit a bug report to the project and include the crash backtrace.
Stack dump:
0.\tProgram arguments: opt -O2 a.ll
1.\tRunning pass "function(instcombine<max-iterations=1>)" on module "a.ll"
 #0 0x00007f3a llvm::sys::PrintStackTrace(llvm::raw_ostream&, int) (/lib/libLLVM.so+0x4e)
#10 0x00007f3b main::{lambda()#1}::operator()() const (/bin/opt+0x12)
"""
TRACEBACK = """\
Traceback (most recent call last):
  File "/src/model.py", line 9, in <module>
    kernel[(4,)](x, options={"warps": 4,
    ^^^^^^^^^^^^^^^
compiler.errors.CompilationError: at 5:3:
RuntimeError: PassManager::run failed
"""


class NoiseTest(ServerTest):
    def error_lines(self, text, language):
        document = self.open(text, language)
        return [text.split("\n")[error["range"]["start"]["line"]].strip() for error in document.errors]

    def test_a_crash_anywhere(self):
        mlir = mlir_log(MLIR_FUNCTION, "cse,convert-to-llvm", "--mlir-print-ir-after-all", "-o", "/dev/null")
        for language, log in (("llvm", opt_log("-print-after-all")[:14000]), ("mlir", mlir)):
            for end in range(len(log) // 2, len(log), len(log) // 23):
                for rest in ("", CRASH, "\n" + TRACEBACK):
                    self.assertEqual(self.error_lines(log[:end] + rest, language), [], (log[end - 80 : end], rest))

    def test_a_snapshot_that_is_cut_off_has_no_verdict(self):
        header = "; *** IR Dump After P on f ***\n"
        last = passes(header + FUNCTION + header + FUNCTION[:40] + CRASH)[-1]
        self.assertEqual((last["change"], last["note"]), (None, "the snapshot is cut off"))

    def test_messages_change_no_verdict_and_hide_no_error(self):
        snapshot = "; *** IR Dump After P on f ***\n" + FUNCTION
        log = snapshot + CRASH + snapshot + TRACEBACK + snapshot
        self.assertEqual([each["change"] for each in passes(log)], [None, "none", "none"])
        self.assertEqual(self.error_lines(log, "llvm"), ["%early = mul i8 %late, 2"] * 3)

    def test_colours(self):
        def log(*options):
            flags = ["-O1", "-Rpass=.*", "-mllvm", "-print-after-all", "-emit-llvm", "-S", "-o", "/dev/null"]
            return run("clang-22", "-xc", "-", *flags, *options, text=C_PROGRAM).stderr

        coloured = log("-fcolor-diagnostics")
        self.assertIn("\x1b[0m; *** IR Dump", coloured)
        self.assertEqual(passes(coloured), passes(log()))
        document = self.open(coloured, "llvm")
        self.assertEqual(document.errors, [])
        self.assertEqual(len(document.request("ir/snapshots")), coloured.count("*** IR Dump"))

    def test_bundles_of_machine_code(self):
        module = "@g = external global i32\ndefine void @k() {\n  store i32 1, ptr @g\n  ret void\n}\n"
        log = run("llc-22", "-mtriple=amdgcn-amd-amdhsa", "-print-after-all", "-filetype=null", text=module).stderr
        self.assertIn("BUNDLE", log)
        self.assertEqual(self.error_lines(log, "llvm"), [])

    def test_a_verifiers_report_and_then_the_module(self):
        report = run("llvm-as-22", "-o", "/dev/null", text=FUNCTION).stderr
        self.assertIn("does not dominate", report)
        text = f"{report}; ModuleID = 'demo'\n{FUNCTION}"
        [error] = self.open(text, "llvm").errors
        self.assertEqual(error["range"]["start"]["line"], report.count("\n") + 2)

    def test_a_failed_pipeline_in_python(self):
        text = f'/src/model.py:7:3: error: it went wrong\n    y = where(c, "{{")\n  ^\n{MLIR_FUNCTION}{TRACEBACK}'
        self.assertEqual(self.error_lines(text, "mlir"), [])
        self.assertEqual(self.error_lines(text.replace("return %y", "return %z"), "mlir"), ["return %z : i8"])

    def test_a_label_called_error_starts_no_message(self):
        for label in ("error:", "error:      ; preds = the block above it", "error: %b = add i8 1, 2"):
            text = f"define void @f() {{\n  br label %error\n{label}\n  ret i8 0\n}}\n"
            self.assertEqual(self.error_lines(text, "llvm"), ["ret i8 0"])

    def test_a_lone_function_may_lack_its_globals(self):
        lone = "; Function Signature: f()\ndefine void @f() #0 {\n  call void @j_throw_2(), !dbg !3\n  ret void\n}\n"
        self.assertEqual(self.error_lines(lone, "llvm"), [])
        self.assertEqual(len(self.error_lines(lone + "declare void @j_throw_1()\n", "llvm")), 2)
        self.assertEqual(len(self.error_lines("define void @f() {\n  call void @g()\n  ret void\n}\n", "llvm")), 1)

    def test_spirv_opt(self):
        def module(body):
            return (
                f"{SPIRV_HEADER}%f = OpFunction %void None %signature\n%1 = OpLabel\n{body}OpReturn\nOpFunctionEnd\n\n"
            )

        log = (
            f"; IR before pass first\n{module('OpNop' + chr(10))}; IR before pass second\n{module('OpNop' + chr(10))}"
            f"error: line 0: some pass gave up here\n; IR after last pass\n{module('')}"
        )
        self.assertEqual(self.error_lines(log, "spirv"), [])
        listed = [(each["pass"], each["change"]) for each in passes(log)]
        self.assertEqual(listed, [("Before first", None), ("first", "none"), ("second", "code")])

    def test_check_knows_a_log_by_its_content(self):
        with tempfile.TemporaryDirectory() as folder:
            for name in ("passes.log", "passes.txt", "passes"):
                path = Path(folder, name)
                path.write_text("compiling...\n; *** IR Dump After P on f ***\n" + FUNCTION)
                self.assertEqual(
                    [each["line"] for each in json.loads(run(SERVER, "check", "--json", path).stdout)], [4]
                )
            path.write_text("### NOTES:\nEach header says *** IR Dump After and a name.\n")
            self.assertIn("cannot tell the language", run(SERVER, "check", path).stderr)


if __name__ == "__main__":
    unittest.main()
