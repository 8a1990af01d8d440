"""Rename, renumbering and the fixes keep a valid file valid, and the reference tools agree."""

import random
import re

from client import ResponseError, ServerTest, apply_edits, position_of
from reference_tools import assert_accepted

SEEDS = range(25)
SLIP_SEEDS = range(150)
STEPS = 12
NAME = re.compile(r"[%^@!][\w.]+|^\w+(?=:)", re.MULTILINE)
NEW_NAMES = ["a", "b", "c", "f", "g", "t", "v1", "v2", "b1", "x.y", "0", "3", "7", "40", '"q r"', "1x", "a b", ""]


class Program:
    """Blocks with random edges. Each takes two values, of which one can often be only one thing."""

    def __init__(self, generator):
        count = generator.randint(2, 6)
        self.edges = {}
        for block in range(count - 1):
            targets = [block + 1] + generator.choices(range(1, count), k=generator.randint(0, 1))
            passed = {
                target: [
                    generator.choice(["a", f"p{block}" if block else "a"]),
                    generator.choice(["a", "v0", f"v{block}"]),
                ]
                for target in targets
            }
            self.edges[block] = [(target, passed[target]) for target in targets]
        self.edges[count - 1] = []

    def operands(self, block):
        return (f"p{block}", f"q{block}") if block else ("a", "a")

    def mlir(self):
        lines = ["!t = i32", "func.func private @g(!t) -> i32", "func.func @f(%c: i1, %a: i32) -> !t {"]
        for block, edges in self.edges.items():
            left, right = self.operands(block)
            lines += [f"^b{block}(%{left}: i32, %{right}: !t):"] if block else []
            lines += [
                f"  %s{block} = arith.addi %{left}, %a : i32",
                f"  %u{block} = arith.muli %s{block}, %a : i32",
                f"  %v{block} = scf.if %c -> i32 {{",
                f"    %w{block} = func.call @g(%{left}) : (i32) -> i32",
                f"    scf.yield %w{block} : i32",
                "  } else {",
                f"    scf.yield %{right} : i32",
                "  }",
            ]
            targets = ", ".join(f"^b{target}(%{x}, %{y} : i32, i32)" for target, (x, y) in edges)
            lines.append([f"  return %v{block} : i32", f"  cf.br {targets}", f"  cf.cond_br %c, {targets}"][len(edges)])
        return "\n".join(lines + ["}", ""])

    def llvm(self):
        lines = ["%t = type { i32 }", "declare i32 @g(i32, i32, %t)", "define i32 @f(i1 %c, i32 %a) {"]
        for block, edges in self.edges.items():
            left, right = self.operands(block)
            lines.append(f"b{block}:")
            for index, name in enumerate([left, right] if block else []):
                entries = [
                    f"[ %{values[index]}, %b{source} ]"
                    for source, out in self.edges.items()
                    for target, values in out
                    if target == block
                ]
                lines.append(f"  %{name} = phi i32 {', '.join(entries)}")
            lines += [f"  %s{block} = add i32 %{left}, %a", f"  %u{block} = mul i32 %s{block}, %a"]
            lines.append(f"  %v{block} = call i32 @g(i32 %{left}, i32 %{right}, %t zeroinitializer)")
            targets = ", ".join(f"label %b{target}" for target, _ in edges)
            lines.append([f"  ret i32 %v{block}", f"  br {targets}", f"  br i1 %c, {targets}"][len(edges)])
        return "\n".join(lines + ["}", ""])

    def numbered_llvm(self):
        """With numbers for names, and no label on the entry."""
        text = self.llvm()
        defined = re.findall(r"%(\w+) = (?!type)|^(\w+):", text, re.MULTILINE)
        numbers = {name: str(n) for n, name in enumerate(["c", "a"] + [value or block for value, block in defined])}
        return re.sub(r"\w+", lambda word: numbers.get(word[0], word[0]), text.replace("b0:\n", ""))


class EditPropertyTest(ServerTest):
    def apply(self, document, edit):
        document.replace_all(apply_edits(document.text, edit["changes"][document.uri]))

    def act(self, document, span, wanted):
        actions = document.request("codeAction", range=span, context={"diagnostics": []})
        actions = [action for action in actions if action["title"].startswith(wanted)]
        if actions:
            self.apply(document, actions[0]["edit"])
        return bool(actions)

    def rename(self, generator, document):
        position = position_of(document.text, generator.choice(list(NAME.finditer(document.text))).start())
        try:
            self.apply(document, document.request("rename", position=position, newName=generator.choice(NEW_NAMES)))
        except ResponseError as error:
            self.assertEqual(error.code, -32803)
            return False
        return True

    def replace_phi(self, generator, document):
        hints = [hint for hint in document.diagnostics if hint["code"] == "trivial-phi"]
        if hints:
            self.assertTrue(self.act(document, generator.choice(hints)["range"], "Replace"), document.text)
        return bool(hints)

    def renumber(self, generator, document):
        position = position_of(document.text, document.text.rindex("ret"))
        return self.act(document, {"start": position, "end": position}, "Renumber")

    def damage_and_fix(self, generator, document, pattern, replacement, title):
        matches = list(re.finditer(pattern, document.text))
        if not matches:
            return False
        match = generator.choice(matches)
        document.replace_all(document.text[: match.start()] + replacement + document.text[match.end() :])
        self.assertTrue(self.act(document, document.errors[0]["range"], title), document.text)
        return True

    def misspell(self, generator, document):
        return self.damage_and_fix(
            generator, document, r"(?<=i32 %[a-z]\d)(?=, i32 )|(?<=yield %[a-z]\d)(?= )", "_", "Change to"
        )

    def mistype(self, generator, document):
        return self.damage_and_fix(
            generator, document, r"(?<=, )i32(?= [%][^,\n]*, %)|(?<= : )i32(?=, i32\))", "i16", "Change the type"
        )

    def drop_entry(self, generator, document):
        return self.damage_and_fix(generator, document, r", \[ [^]]* \]", "", "Add an entry")

    def versions(self, write, language):
        """Each text that random actions lead to. The server must find no error in any."""
        steps = [self.rename, self.replace_phi, self.renumber, self.misspell, self.mistype]
        steps += [self.drop_entry] if language == "llvm" else []
        texts, taken = [], set()
        for seed in SEEDS:
            generator = random.Random(seed)
            document = self.open(write(Program(generator)), language)
            for step in generator.choices(steps + [self.rename] * 3, k=STEPS):
                before = document.text
                if step(generator, document):
                    taken.add(step)
                self.assertEqual(document.errors, [], f"seed {seed}, {step.__name__}:\n{before}\n{document.text}")
            texts.append(document.text)
            document.close()
        self.assertGreaterEqual(len(taken), len(steps) - 1)
        return texts

    def test_mlir(self):
        assert_accepted(self, "mlir", self.versions(Program.mlir, "mlir"))

    def test_llvm(self):
        assert_accepted(
            self, "llvm", self.versions(Program.llvm, "llvm") + self.versions(Program.numbered_llvm, "llvm")
        )


def slip(generator, text):
    """One mistake of the kinds that hand edits make."""
    lines = text.split("\n")
    at = generator.randrange(3, len(lines) - 2)
    words = list(re.finditer(r"[%^@]?[\w.]+", lines[at]))
    kind = generator.choice(["delete", "swap", "copy", "word", "word", "word", "value", "value"])
    uses = [word for word in words if word[0][0] == "%" and "=" not in lines[at][word.end() :]]
    if kind == "delete" or not words:
        del lines[at]
    elif kind == "swap":
        lines[at : at + 2] = reversed(lines[at : at + 2])
    elif kind == "value" and uses:
        use, value = generator.choice(uses), generator.choice(re.findall(r"(%\w+) = (?!type)", text))
        lines[at] = lines[at][: use.start()] + value + lines[at][use.end() :]
    elif kind == "copy":
        lines.insert(at, lines[at])
    else:
        word = generator.choice(words)
        others = re.findall(re.escape(word[0][0]) + r"\w+", text) if word[0][0] in "%^" else [word[0][:-1]]
        new = "i16" if word[0] == "i32" else generator.choice([word[0] + "9", *generator.choices(others, k=4)])
        lines[at] = lines[at][: word.start()] + new + lines[at][word.end() :]
    return "\n".join(lines)


class SlipTest(ServerTest):
    """Applies every action that is offered after a random slip."""

    def mended(self, write, language):
        texts, verbs = {}, set()
        for seed in SLIP_SEEDS:
            generator = random.Random(seed)
            text = slip(generator, write(Program(generator)))
            document = self.open(text, language)
            errors = document.errors
            hints = [diagnostic for diagnostic in document.diagnostics if diagnostic not in errors]
            actions = [
                action
                for diagnostic in errors[:3] + generator.sample(hints, min(len(hints), 2))
                for action in document.request("codeAction", range=diagnostic["range"], context={"diagnostics": errors})
                if "edit" in action and not action["title"].startswith("Mark")
            ]
            for action in actions:
                document.replace_all(apply_edits(text, action["edit"]["changes"][document.uri]))
                most = len(errors) - len(action.get("diagnostics", []))
                if action["kind"] == "quickfix" or not errors:
                    self.assertLessEqual(len(document.errors), most, f"{action['title']}\n{text}\n{document.text}")
                if not document.errors and errors:
                    texts[document.text] = None
                verbs.add(action["title"].split()[0])
            document.close()
        self.assertLessEqual({"Change", "Convert", "Delete", "Move", "Pass", "Replace"}, verbs)
        return list(texts)

    def test_mlir(self):
        assert_accepted(self, "mlir", self.mended(Program.mlir, "mlir"))

    def test_llvm(self):
        """One run of `opt` judges them all, as functions of one module."""
        texts = self.mended(Program.llvm, "llvm") + self.mended(Program.numbered_llvm, "llvm")
        assert_accepted(self, "llvm", ["".join(re.sub(r"(@|%(?=t\b))", rf"\1m{n}.", t) for n, t in enumerate(texts))])
