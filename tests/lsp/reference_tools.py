"""The compilers' own verdicts on what the server's edits leave."""

import shutil
import subprocess

COMMANDS = {
    "llvm": ["opt-22", "-passes=verify", "-disable-output"],
    "mlir": ["mlir-opt-22", "--split-input-file", "--verify-diagnostics"],
}


def assert_accepted(test, language, texts):
    """Skips the rest of the test if the language has a tool that is not installed."""
    command = COMMANDS.get(language)
    if not command:
        return
    if not shutil.which(command[0]):
        test.skipTest(f"{command[0]} is not installed")
    for text in ["\n// -----\n".join(texts)] if language == "mlir" else texts:
        result = subprocess.run(command, input=text, capture_output=True, text=True)
        test.assertEqual(result.returncode, 0, result.stderr + ("" if language == "mlir" else text))
