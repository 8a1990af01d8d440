"""Installs editors/helix, and uses the `ir-lsp` on PATH from the Helix in $HELIX. tmux is its terminal."""

import os
import re
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
TIMEOUT = 60
THEME = """inherits = "base16_default"
"variable" = "#010101"
"constant.numeric" = "#020202"
"""
CONFIG = """theme = "test"
[editor]
true-color = true
end-of-line-diagnostics = "hint"
statusline.right = ["diagnostics", "position"]
statusline.diagnostics = ["error"]
"""

# Each fixture is one loop. A value is defined on one line, and used on another in the last block.
LOOPS = [
    ("loop.mlir", "%i", 5, 12),
    ("loop.ll", "%i", 5, 12),
    ("loop.spvasm", "%i", 14, 22),
    ("loop.hir", "v3", 10, 21),
    ("loop.slangir", "%i", 9, 18),
]


class HelixTest(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.home = Path(folder.name)
        cls.environment = {"HOME": folder.name, "LANG": "C.UTF-8", "PATH": os.environ["PATH"]}
        cls.install()
        cls.config = cls.home / ".config/helix"
        (cls.config / "themes").mkdir()
        (cls.config / "themes/test.toml").write_text(THEME)
        (cls.config / "config.toml").write_text(CONFIG)
        cls.tmux("start-server", ";", "set", "-g", "exit-empty", "off")
        cls.addClassCleanup(cls.tmux, "kill-server")

    @classmethod
    def install(cls, *arguments):
        command = [ROOT / "editors/helix/install", *arguments]
        return subprocess.check_output(command, env=cls.environment, text=True)

    @classmethod
    def tmux(cls, *arguments):
        command = ["tmux", "-S", cls.home / "tmux", *arguments]
        return subprocess.check_output(command, env=cls.environment, text=True)

    def open(self, file):
        self.session = f"{self._testMethodName}-{file}".replace(".", "-")
        path = ROOT / "tests/editors/fixtures" / file
        self.tmux("new-session", "-d", "-s", self.session, "-x", "160", "-y", "50", os.environ["HELIX"], path)
        self.addCleanup(self.tmux, "kill-session", "-t", self.session)
        self.expect(" 1:1")

    def type(self, keys):
        self.tmux("send-keys", "-t", self.session, "-l", keys)

    def expect(self, pattern, colours=False):
        deadline = time.monotonic() + TIMEOUT
        while True:
            screen = self.tmux("capture-pane", "-p", "-t", self.session, *(["-e"] if colours else []))
            if re.search(pattern, screen, re.DOTALL):
                return
            if time.monotonic() > deadline:
                self.fail(f"wanted {pattern} in\n{screen}")
            time.sleep(0.05)

    def leave_insert_mode(self):
        self.type("\x1b")
        self.expect(" NOR ")

    def break_value(self, value, line):
        self.type(f"{line}Gxs{value}\ra9")
        self.leave_insert_mode()
        self.expect(f"undefined [a-z]+ '{value}9'.* NOR [^\n]*● 1")

    def expect_no_error(self):
        self.expect(" NOR [^●\n]*\n")

    def test_an_error_comes_and_goes_then_definition(self):
        for file, value, defined, used in LOOPS:
            with self.subTest(file):
                self.open(file)
                self.break_value(value, used)
                self.type("u")
                self.expect_no_error()
                self.type(f"{used}Gxs{value}\r;gd")
                self.expect(f" NOR [^\n]* {defined}:")

    def test_errors_of_a_negative_test_are_hints(self):
        self.open("loop.ll")
        self.break_value("%i", 12)
        self.type("ggO; RUN: not opt %s")
        self.leave_insert_mode()
        self.expect("undefined value '%i9'.* NOR [^●\n]*\n")

    def test_highlighting(self):
        for file, value, _, _ in LOOPS:
            with self.subTest(file):
                self.open(file)
                self.expect(rf"38;2;1;1;1m(\x1b\[49m)?{value}", colours=True)

    def test_captures_have_the_names_that_helix_knows(self):
        self.open("loop.mlir")
        self.expect(r"38;2;2;2;2m(\x1b\[49m)?1", colours=True)

    def test_text_objects(self):
        # The cursor's line, and the first and last line of its operation, block and function.
        for file, line, wanted in [
            ("loop.mlir", 9, [(9, 9), (8, 10), (1, 15)]),
            ("loop.spvasm", 19, [(19, 19), (18, 20), (9, 23)]),
            ("loop.hir", 16, [(16, 16), (15, 18), (1, 23)]),
            ("loop.slangir", 14, [(14, 14), (13, 16), (2, 19)]),
        ]:
            self.open(file)
            for key, (first, last) in zip("etf", wanted, strict=True):
                with self.subTest(file, key=key):
                    self.type(f"{line}Ggsma{key}")
                    self.expect(f" NOR [^\n]* {last}:")
                    self.type("i")
                    self.expect(f" INS [^\n]* {first}:")
                    self.leave_insert_mode()

    def test_a_configuration_of_the_user_is_kept(self):
        mine = self.home / "mine/languages.toml"
        mine.parent.mkdir()
        mine.write_text("# mine\n")
        self.assertIn("Now add", self.install(mine.parent))
        self.assertEqual(mine.read_text(), "# mine\n")


if __name__ == "__main__":
    unittest.main()
