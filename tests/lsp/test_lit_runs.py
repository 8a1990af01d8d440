"""Running lit tests and generating their checks, with the real opt, mlir-opt, FileCheck and lit."""

import os
import tempfile
import time
import unittest
from pathlib import Path
from urllib.parse import unquote, urlparse

from client import TIMEOUT, Marked, ResponseError, ServerTest, apply_edits, frame

TOOLCHAIN = Path("/usr/lib/llvm-22")
TOOLS = ["opt", "mlir-opt", "FileCheck", "lit"]
needs_tools = unittest.skipUnless(all((TOOLCHAIN / "bin" / t).exists() for t in TOOLS), "LLVM 22 is not installed")

OPT = "; RUN: opt -S -passes=instsimplify %s | FileCheck %s\n"
FUNCTION = "define i32 @f(i32 %a) {\n  %b = add i32 %a, 0\n  ‸ret i32 %b\n}\n"
BROKEN = OPT + "; CHECK-LABEL: @f(\n; CHECK: «ret i32 %b»\n" + FUNCTION


def read(uri):
    return Path(unquote(urlparse(uri).path)).read_text()


@needs_tools
class RunnerTest(ServerTest):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name).resolve()
        self.restart()

    def restart(self, **settings):
        self.client = self.start(settings={"toolchain": str(TOOLCHAIN), **settings})

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode())
        return path

    def saved(self, marked, name="test.ll"):
        language = "mlir" if name.endswith(".mlir") else "llvm"
        return self.open(marked, language, self.write(name, Marked(marked).text).as_uri())

    def parameters(self, command, document, **more):
        return {"command": "ir-lsp.lit." + command, "arguments": [{"textDocument": {"uri": document.uri}, **more}]}

    def execute(self, command, document, **more):
        return self.client.request("workspace/executeCommand", self.parameters(command, document, **more))

    def failure_of(self, document, **more):
        self.assertFalse(self.execute("run", document, **more)["succeeded"])
        (failure,) = [found for found in document.await_diagnostics() if found["code"] == "lit-failure"]
        return failure


class RunTest(RunnerTest):
    def test_break_and_mend(self):
        document = self.saved(BROKEN)
        failure = self.failure_of(document)
        self.assertEqual(failure["range"], document.ranges[0])
        self.assertRegex(failure["message"], r"not found in input; nearest \(output line \d+\): ret i32 %a$")
        output = failure["relatedInformation"][0]["location"]
        self.assertTrue(output["uri"].endswith(".ll"))
        self.assertEqual(read(output["uri"]).split("\n")[output["range"]["start"]["line"]], "  ret i32 %a")
        self.assertEqual(document.edit(document.ranges[0], "ret i32 %a"), [])
        self.assertEqual(self.execute("run", document), {"succeeded": True, "message": "test.ll passed."})
        self.client.notification("window/showMessage", lambda params: params["message"] == "test.ll passed.")

    def test_one_line_with_what_prepares_it(self):
        runs = "; RUN: opt %s -o %t.bc\n; RUN: false\n; RUN: llvm-dis %t.bc -o %t.ll\n"
        document = self.saved(runs + "; ‸RUN: FileCheck %s --input-file %t.ll\n; CHECK: @g\n@g = global i8 0\n")
        self.assertIn("line 4", self.execute("run", document, position=document.cursor)["message"])
        self.assertEqual(document.await_diagnostics(), [])
        self.assertEqual(self.failure_of(document)["range"]["start"]["line"], 1)

    def test_a_tool_that_fails(self):
        failure = self.failure_of(self.saved("; RUN: opt -passes=no-such-pass %s | FileCheck %s\n; CHECK: a\n"))
        self.assertEqual(failure["range"]["start"]["line"], 0)
        self.assertIn("unknown pass name 'no-such-pass'", failure["message"])

    def test_an_error_in_a_later_module(self):
        run = "// RUN: mlir-opt --split-input-file %s\n"
        document = self.saved(run + "// -----\n\n«nothing.known»\n", "test.mlir")
        self.assertEqual(self.failure_of(document)["range"], document.ranges[0])

    def test_checks_in_a_part(self):
        runs = "; RUN: split-file %s %t\n; RUN: not opt %t/a.ll 2>&1 | FileCheck %t/a.ll\n"
        document = self.saved(runs + ";--- a.ll\n; CHECK: «no such message»\n@g = global ptr @h\n")
        self.assertEqual(self.failure_of(document)["range"], document.ranges[0])

    def test_the_output_opens(self):
        client = self.client = self.start(
            capabilities={"window": {"showDocument": {"support": True}}}, settings={"toolchain": str(TOOLCHAIN)}
        )
        document = self.saved("// RUN: mlir-opt %s | FileCheck %s\nfunc.func private @f()\n", "test.mlir")
        uri = self.execute("showOutput", document)["output"]
        self.assertEqual(client.notification("window/showDocument")["uri"], uri)
        self.assertTrue(uri.endswith(".mlir"))
        self.assertEqual(read(uri).split(), ["module", "{", "func.func", "private", "@f()", "}"])

    def test_what_is_missing_is_named(self):
        for run, words in [
            ("my-opt %s", "my-opt was not found"),
            ("%my_opt %s", "%my_opt on line 1 is a substitution"),
        ]:
            self.assertIn(words, self.execute("run", self.saved(f"; RUN: {run} | FileCheck %s\n"))["message"])

    def test_a_name_is_never_a_command(self):
        runs = "; RUN: cat %s \"%s\" '%s' | FileCheck %s\n; CHECK: cat\n"
        self.assertTrue(self.execute("run", self.saved(runs, "it's $(false) \"; exit 1; é.ll"))["succeeded"])

    def test_nothing_runs_unasked_or_untrusted(self):
        self.restart(trusted=False)
        document = self.saved("; RUN: touch %S/ran\n")
        document.request("codeLens")
        with self.assertRaisesRegex(ResponseError, "untrusted"):
            self.execute("run", document)
        self.assertFalse((self.folder / "ran").exists())

    def test_the_time_limit(self):
        self.restart(lit={"timeoutSeconds": 0.2})
        self.assertIn("stopped after 0.2 s", self.execute("run", self.saved("; RUN: sleep 1000\n"))["message"])

    def start_endless(self):
        document = self.saved("; RUN: sh -c 'touch \"$0\"; exec sleep 1000' %S/started\n")
        self.client.write(
            frame({"id": "endless", "method": "workspace/executeCommand", "params": self.parameters("run", document)})
        )
        deadline = time.monotonic() + TIMEOUT
        while not (self.folder / "started").exists():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.01)
        (self.folder / "started").unlink()
        self.assertEqual(len(document.request("codeLens")), 1)

    def test_ways_to_stop(self):
        for stop in [
            lambda: self.client.request("workspace/executeCommand", {"command": "ir-lsp.lit.stop"}),
            lambda: self.client.notify("$/cancelRequest", {"id": "endless"}),
            lambda: self.client.request("shutdown"),
        ]:
            self.start_endless()
            stop()
            self.assertEqual(self.client.response("endless")["message"], "test.ll was stopped.")
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(TIMEOUT), 0)


class ConfiguredTest(RunnerTest):
    def configure(self):
        """A project as CMake leaves it, with a substitution and a tool of its own."""
        self.write("CMakeLists.txt", "")
        self.write("test/lit.site.cfg.py.in", "")
        config = "import lit.formats, os\nconfig.name = 'toy'\nconfig.suffixes = ['.ll']\n"
        config += "config.test_format = lit.formats.ShTest()\nconfig.test_source_root = os.path.dirname(__file__)\n"
        source = self.write("test/lit.cfg.py", config + "config.substitutions.append(('%toy_opt', 'opt -S'))\n")
        self.write("build/debug/CMakeCache.txt", f"CMAKE_HOME_DIRECTORY:INTERNAL={self.folder}\n")
        self.write("build/debug/test/lit.site.cfg.py", f"lit_config.load_config(config, {str(source)!r})\n")
        (self.folder / "build/debug/bin").mkdir()
        os.symlink(TOOLCHAIN / "bin/opt", self.folder / "build/debug/bin/toy-opt")

    def test_lit_runs_it(self):
        self.configure()
        document = self.saved("; RUN: %toy_opt %s | FileCheck %s\n; CHECK: @f\n" + FUNCTION, "test/a/test.ll")
        self.assertEqual(self.execute("run", document)["message"], "test.ll passed in lit.")
        document.replace_all(document.text + "; more\n")
        self.assertIn("Save test.ll first", self.execute("run", document)["message"])

    def test_a_suite_that_lit_cannot_load(self):
        self.write("lit.cfg.py", "raise KeyError('TEST_SRCDIR')\n")
        self.assertEqual(self.execute("run", self.saved("; RUN: opt -S %s\n"))["message"], "test.ll passed.")

    def test_a_failure_in_lit(self):
        self.configure()
        document = self.saved("; RUN: true\n" + BROKEN.replace("opt", "toy-opt"), "test/test.ll")
        failure = self.failure_of(document)
        self.assertEqual(failure["range"], document.ranges[0])
        self.assertIn("ret i32 %a", failure["message"])
        output, log = [read(link["location"]["uri"]) for link in failure["relatedInformation"]]
        self.assertIn("  ret i32 %a", output)
        self.assertIn("FAIL: toy :: test.ll", log)


class GenerateTest(RunnerTest):
    def generated(self, marked, name="test.ll", title="Generate checks for this function"):
        """The text after the code action, which has to pass."""
        document = self.saved(marked, name)
        here = {"start": document.cursor, "end": document.cursor}
        actions = document.request("codeAction", range=here, context={"diagnostics": []})
        (command,) = [action["command"] for action in actions if action["title"] == title]
        outcome = self.client.request("workspace/executeCommand", command)
        self.assertEqual(outcome["message"], "Wrote the checks, and FileCheck passes.")
        edits = self.client.notification("workspace/applyEdit")["edit"]["changes"][document.uri]
        self.assertEqual([d for d in document.replace_all(apply_edits(document.text, edits)) if d["severity"] < 3], [])
        return document.text

    def test_llvm(self):
        head = OPT + "%pair = type { i8, i8 }\ndefine i32 @f(i32 %n, %pair %p) nounwind {\n"
        body = """; A note.
  ; OTHER: kept
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %0, %loop ]
  %0 = add i32 %i, %n
  br label %loop
}
"""
        checks = """; CHECK-LABEL: define i32 @f(
; CHECK-SAME: i32 [[N:%.*]], %pair [[P:%.*]]) #[[ATTR0:[0-9]+]] {
; CHECK-NEXT:  [[ENTRY:.*]]:
; CHECK-NEXT:    br label %[[LOOP:.*]]
; CHECK:       [[LOOP]]:
; CHECK-NEXT:    [[I:%.*]] = phi i32 [ 0, %[[ENTRY]] ], [ [[TMP0:%.*]], %[[LOOP]] ]
; CHECK-NEXT:    [[TMP0]] = add i32 [[I]], [[N]]
; CHECK-NEXT:    br label %[[LOOP]]
; CHECK-NEXT:  }
;
"""
        stale = body.replace("%i, %n", "%i, %n ; CHECK: stale").replace("entry:", "; CHECK-NOT: stale\n‸entry:")
        self.assertEqual(self.generated(head + stale), head + checks + body)
        self.assertEqual(self.generated(head + checks + "‸" + body), head + checks + body)

    def test_mlir(self):
        run = "// RUN: mlir-opt %s | FileCheck %s\n// A note.\n"
        function = """func.func @f(%c: i1, %m: memref<2xi8>) {
  %d = arith.constant dense<[[1], [2]]> : tensor<2x1xi8>
  scf.if %c {
    %i = arith.constant 0 : index
    %v = memref.load %m[%i] : memref<2xi8>
  } else {
    %j = arith.constant 1 : index
  }
  return
}
"""
        checks = r"""// CHECK-LABEL:   func.func @f(
// CHECK-SAME:      %[[ARG0:[^:]*]]: i1,
// CHECK-SAME:      %[[ARG1:[^:]*]]: memref<2xi8>) {
// CHECK:           %[[CONSTANT_0:.*]] = arith.constant dense<{{\[}}[1], [2]]> : tensor<2x1xi8>
// CHECK:           scf.if %[[ARG0]] {
// CHECK:             %[[CONSTANT_1:.*]] = arith.constant 0 : index
// CHECK:             %[[LOAD_0:.*]] = memref.load %[[ARG1]][%[[CONSTANT_1]]] : memref<2xi8>
// CHECK:           } else {
// CHECK:             %[[CONSTANT_2:.*]] = arith.constant 1 : index
// CHECK:           }
// CHECK:           return
// CHECK:         }
"""
        other = "\n// CHECK-LABEL: @g\nfunc.func private @g()\n"
        stale = "// CHECK-LABEL: ‸@f\n// CHECK: stale\n" + function + "\n// CHECK: stale\n"
        self.assertEqual(self.generated(run + stale + other, "test.mlir"), run + checks + function + "\n" + other)
        with_crlf = self.generated((run + "‸" + function).replace("\n", "\r\n"), "crlf.mlir")
        self.assertEqual(with_crlf, (run + checks + function).replace("\n", "\r\n"))

    def test_old_checks_after_a_function_with_a_namesake(self):
        run = "// RUN: mlir-opt --split-input-file %s | FileCheck %s\n"
        module = "func.func @f() {\n  return\n}\n\n// CHECK-LABEL: func @f\n// CHECK: return\n"
        first, second = self.generated(run + "‸" + module + "// -----\n" + module, "test.mlir").split("// -----\n")
        self.assertEqual(first.count("CHECK-LABEL"), 1)
        self.assertIn("CHECK-LABEL:   func.func @f(", first)
        self.assertEqual(second, module)

    def test_prefixes(self):
        runs = "".join(
            f"; RUN: opt -S -passes={passes} %s | FileCheck %s --allow-unused-prefixes --check-prefixes={prefixes}\n"
            for passes, prefixes in [("verify", "ALL,A"), ("instsimplify", "ALL,B"), ("verify", "OWN")]
        )
        title = "Generate checks for this function: ALL"
        differing = self.generated(runs + "; OWN: @f\n" + FUNCTION, title=title)
        self.assertEqual([differing.count(f"; {p}-LABEL") for p in ["ALL", "A", "B", "OWN"]], [0, 1, 1, 0])
        self.assertIn("; OWN: @f\n", differing)
        alike = self.generated(runs + "; OWN: @f\n" + FUNCTION.replace(", 0", ", 1"), "alike.ll", title)
        self.assertEqual([alike.count(f"; {p}-LABEL") for p in ["ALL", "A", "B"]], [1, 0, 0])

    def test_refusals_change_nothing(self):
        used_later = (
            FUNCTION.replace("{\n", "{\n; CHECK: ret [[T:i32]]\n") + "; CHECK: declare [[T]]\ndeclare i32 @g()\n"
        )
        for text, words in [
            (OPT + OPT.replace("instsimplify", "verify") + FUNCTION, "needs a prefix of its own"),
            (
                OPT.replace("instsimplify", "globaldce") + FUNCTION.replace("define", "define internal"),
                "no MLIR or LLVM",
            ),
            (OPT + used_later, "undefined variable: T"),
            (OPT + "‸@g = global i8 0\n", "in a function"),
        ]:
            with self.subTest(words):
                document = self.saved(text)
                outcome = self.execute("generateChecks", document, position=document.cursor)
                self.assertFalse(outcome["succeeded"])
                self.assertIn(words, outcome["message"])
        self.assertEqual([m for m in self.client.unread if m.get("method") == "workspace/applyEdit"], [])
