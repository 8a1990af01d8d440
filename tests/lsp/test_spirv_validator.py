"""Structured control flow, and the fixes for missing capabilities, held to spirv-val."""

import json
import random
import shutil
import subprocess
import tempfile
import unittest
from pathlib import Path

from client import SERVER, ServerTest, apply_edits

PREAMBLE = """\
; Version: 1.3
OpCapability Shader
OpCapability Linkage
OpMemoryModel Logical GLSL450
%void = OpTypeVoid
%fn = OpTypeFunction %void
%bool = OpTypeBool
%uint = OpTypeInt 32 0
%true = OpConstantTrue %bool
%zero = OpConstant %uint 0
"""


def is_valid(text):
    def run(*command, data):
        return subprocess.run([*command, "--target-env", "spv1.3", "-"], input=data, capture_output=True, check=False)

    assembled = run("spirv-as", "-o", "-", data=text.encode())
    return assembled.returncode == 0 and run("spirv-val", data=assembled.stdout).returncode == 0


class Program:
    """A random structured function, as lines of words."""

    def __init__(self, generator):
        self.random = generator
        self.labels = []
        self.lines = []
        self.start(self.label())
        self.statements(3, [])
        self.lines.append(["OpReturn"])

    def label(self):
        self.labels.append(f"%b{len(self.labels)}")
        return self.labels[-1]

    def start(self, label):
        self.lines.append([label, "= OpLabel"])

    def arm(self, label, depth, exits, end):
        self.start(label)
        self.statements(depth - 1, exits)
        self.lines.append(["OpBranch", self.random.choice([end, end, *exits])])

    def selection(self, depth, exits):
        then, merge = self.label(), self.label()
        self.lines += [["OpSelectionMerge", merge, "None"], ["OpBranchConditional %true", then, merge]]
        self.arm(then, depth, exits, merge)
        self.start(merge)

    def switch(self, depth, _):
        first, second, merge = self.label(), self.label(), self.label()
        self.lines += [["OpSelectionMerge", merge, "None"], ["OpSwitch %zero", merge, "1", first, "2", second]]
        self.arm(first, depth, [merge], self.random.choice([second, merge]))
        self.arm(second, depth, [merge], merge)
        self.start(merge)

    def loop(self, depth, _):
        header, body, latch, merge = self.label(), self.label(), self.label(), self.label()
        self.lines.append(["OpBranch", header])
        self.start(header)
        self.lines += [["OpLoopMerge", merge, latch, "None"], ["OpBranchConditional %true", body, merge]]
        self.arm(body, depth, [merge, latch], latch)
        self.start(latch)
        self.statements(depth - 2, [])
        self.lines.append(self.random.choice([["OpBranch", header], ["OpBranchConditional %true", header, merge]]))
        self.start(merge)

    def statements(self, depth, exits):
        for _ in range(self.random.randint(0, 2) if depth > 0 else 0):
            self.random.choice([self.selection, self.switch, self.loop])(depth, exits)

    def slip(self):
        line = self.random.choice([line for line in self.lines if line[0].startswith("Op")])
        targets = [at for at, word in enumerate(line) if word in self.labels]
        if "Merge" in line[0] and self.random.random() < 0.3:
            line.clear()
            line.append(";")
        elif targets:
            line[self.random.choice(targets)] = self.random.choice(self.labels[1:])

    def text(self):
        body = "".join(" ".join(line) + "\n" for line in self.lines)
        return f"{PREAMBLE}%f = OpFunction %void None %fn\n{body}OpFunctionEnd\n"


@unittest.skipUnless(shutil.which("spirv-val"), "needs SPIRV-Tools")
class Validator(ServerTest):
    def test_control_flow_with_random_slips(self):
        rounds, missed, rejected = 300, 0, 0
        with tempfile.TemporaryDirectory() as folder:
            texts = {}
            for seed in range(rounds):
                program = Program(random.Random(seed))
                for _ in range(seed % 3):
                    program.slip()
                path = Path(folder, f"{seed}.spvasm")
                texts[str(path)] = program.text()
                path.write_text(program.text())
            found = json.loads(
                subprocess.run([SERVER, "check", "--json", *texts], capture_output=True, check=False).stdout
            )
        errors = {each["file"]: each for each in found if each["severity"] == "error"}
        for path, text in texts.items():
            if is_valid(text):
                self.assertNotIn(path, errors, f"{errors.get(path)}\n{text}")
            else:
                rejected += 1
                missed += path not in errors
        self.assertGreater(rejected, rounds // 5)
        self.assertEqual(missed, 0)

    def fixed(self, text, title):
        self.assertFalse(is_valid(text))
        document = self.open(text, "spirv")
        (error,) = document.errors
        actions = document.request("textDocument/codeAction", range=error["range"], context={"diagnostics": [error]})
        (edits,) = next(action for action in actions if action["title"] == title)["edit"]["changes"].values()
        return apply_edits(text, edits)

    def test_fix_adds_a_capability(self):
        text = self.fixed(PREAMBLE + "%double = OpTypeFloat 64\n", "Add OpCapability Float64")
        self.assertIn("OpCapability Linkage\nOpCapability Float64\nOpMemoryModel", text)
        self.assertTrue(is_valid(text))

    def test_fix_adds_the_extension_that_a_capability_needs(self):
        text = self.fixed(
            PREAMBLE + "%query = OpTypeRayQueryKHR\n", "Add OpCapability RayQueryKHR and SPV_KHR_ray_query"
        )
        self.assertTrue(is_valid(text))

    def test_fix_adds_an_extension(self):
        text = PREAMBLE.replace("OpCapability Linkage", "OpCapability Linkage\nOpCapability ShaderClockKHR")
        self.assertTrue(is_valid(self.fixed(text, 'Add OpExtension "SPV_KHR_shader_clock"')))
