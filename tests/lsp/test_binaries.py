"""LLVM bitcode, SPIR-V binaries and MLIR bytecode are read through the user's own tools."""

import os
import shutil
import struct
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import ROOT, SERVER

LLVM = (
    "define i32 @f(i1 %c) {\n  br i1 %c, label %a, label %b\na:\n  %x = add i32 1, 2\n  br label %b\n"
    "b:\n  ret i32 %x\n}\n"
)
MLIR = 'func.func @f() {\n  "my.op"() : () -> () loc("a.py":3:1)\n  return\n}\n'
# The header, `OpCapability Shader` and `OpMemoryModel Logical GLSL450`.
SPIRV = [0x07230203, 0x00010000, 0, 1, 0, 2 << 16 | 17, 1, 3 << 16 | 14, 0, 1]


class BinaryTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def build(self, name, program, *options, text):
        if not shutil.which(program):
            self.skipTest(f"{program} is not installed")
        subprocess.run([program, *options, "-o", self.folder / name], input=text.encode(), check=True)

    def run_with(self, status, *arguments, path=os.environ["PATH"]):
        environment = {**os.environ, "PATH": path}
        result = subprocess.run([SERVER, *arguments], cwd=self.folder, env=environment, capture_output=True, text=True)
        self.assertEqual(result.returncode, status, result.stderr)
        return result.stderr if status == 2 else result.stdout

    def program(self, name, script):
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def test_bitcode(self):
        self.build("a.bc", "llvm-as-22", "-disable-verify", text=LLVM)
        self.assertIn("%x = add i32 1, 2", self.run_with(0, "disassemble", "a.bc"))
        self.assertRegex(self.run_with(1, "check", "a.bc"), r"a\.bc:\d+:11: error: .*dominate")
        self.assertIn('[label="true"]', self.run_with(0, "cfg", "a.bc", "--function", "f"))

    def test_a_binary_is_never_written_to(self):
        self.build("a.ll", "llvm-as-22", "-disable-verify", text=LLVM)
        before = (self.folder / "a.ll").read_bytes()
        self.assertIn("LLVM bitcode, not text", self.run_with(2, "format", "a.ll"))
        self.assertEqual((self.folder / "a.ll").read_bytes(), before)

    def test_mlir_bytecode(self):
        self.build("a.mlirbc", "mlir-opt-22", "--emit-bytecode", "--allow-unregistered-dialect", text=MLIR)
        self.assertIn('loc("a.py":3:1)', self.run_with(0, "disassemble", "a.mlirbc"))
        self.run_with(0, "check", "a.mlirbc")
        later = bytearray((self.folder / "a.mlirbc").read_bytes())
        later[4] = 99 << 1 | 1
        (self.folder / "later.mlirbc").write_bytes(later)
        self.assertRegex(self.run_with(2, "check", "later.mlirbc"), "mlir-opt.* is too old")

    def test_spirv_in_either_byte_order(self):
        tools = [str(path.parent) for path in ROOT.glob(".tools/spirv-tools-*/bin/spirv-dis")]
        if not tools and not shutil.which("spirv-dis"):
            self.skipTest("spirv-dis is not installed")
        options = ["--toolchain", tools[0]] if tools else []
        for order in "<>":
            (self.folder / "a.spv").write_bytes(struct.pack(f"{order}{len(SPIRV)}I", *SPIRV))
            self.assertIn("OpMemoryModel Logical GLSL450", self.run_with(0, "disassemble", "a.spv", *options))

    def test_a_program_that_is_missing_or_too_old(self):
        (self.folder / "a.bc").write_bytes(b"BC\xc0\xde")
        self.program("llvm-dis", "echo 'define void @planted()'")
        self.assertIn("llvm-dis was not found", self.run_with(2, "check", "a.bc", path=".:"))
        self.assertIn("is not a folder", self.run_with(2, "check", "a.bc", "--toolchain", "gone"))
        complaint = "llvm-dis: error: Unknown attribute kind (86) (Producer: 'LLVM97.1.0' Reader: 'LLVM 14.0.6')"
        self.program("old/llvm-dis", f'echo "{complaint}" >&2; exit 1')
        old = str(self.folder / "old")
        self.assertRegex(self.run_with(2, "check", "a.bc", path=old), "too old.*LLVM 97 or later.*Unknown attribute")
        self.program("new/llvm-dis-97", "echo 'declare void @later()'")
        both = f"{old}:{self.folder / 'new'}"
        self.assertEqual(self.run_with(0, "disassemble", "a.bc", path=both), "declare void @later()\n")
        self.assertIn("too old", self.run_with(2, "disassemble", "a.bc", "--toolchain", old, path=both))

    def test_other_files(self):
        (self.folder / "sum.bc").write_text("scale = 2\n")
        self.assertIn("is not LLVM bitcode", self.run_with(2, "disassemble", "sum.bc"))
        self.assertIn("No such file", self.run_with(2, "disassemble", "gone.bc"))
        self.assertIn("needs one file", self.run_with(2, "disassemble"))
