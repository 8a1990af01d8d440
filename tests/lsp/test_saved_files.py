"""Files as people save them give the same answers as clean ones."""

import re

from client import EXTENSIONS, ServerTest, apply_edits, position_of
from samples import LOOP, SYNTAX, plain

FORMS = {
    "a BOM": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": lambda text: text.replace("\n  ", "\n\t"),
    "blanks at the ends of lines": lambda text: text.replace("\n", " \n"),
    "no last newline": str.rstrip,
}
# A trivial block argument, a misspelt name and a wrong type, each with a fix.
FLAWED = """\
!word = i32
func.func @f(%value: !word) -> i32 {
  cf.br ^exit(%value : i32)
^exit(%r: i32):
  %a = arith.addi %r, %valeu : i32
  %b = arith.addi %a, %a : i8
  return %a : i32
}
"""
FLAWED_LLVM = """\
define i32 @f(i1 %c, i32 %value) {
entry:
  br i1 %c, label %left, label %join
left:
  br label %join
join:
  %same = phi i32 [ %value, %entry ], [ %value, %left ]
  %short = phi i32 [ 1, %entry ]
  %7 = add i32 %same, %valeu
  ret i32 %7
}
"""


def words(text):
    return [line.split() for line in text.lstrip("\ufeff").splitlines()]


class SavedFileTest(ServerTest):
    def answers(self, text, language, uri):
        """What the server says at each word, in terms that do not depend on the form."""
        document = self.open(text, language, uri)

        def edited(edit):
            result = apply_edits(text, edit["changes"][uri])
            self.assertLessEqual(set(re.findall(r"\r\n|\r|\n", result)), set(re.findall(r"\r\n|\r|\n", text)))
            return words(result)

        found = [
            (each["code"], each["message"], words(document.text_of(each["range"]))) for each in document.diagnostics
        ]
        for word in re.finditer(r"\w+", text):
            position = position_of(text, word.start())
            hover = document.request("hover", position=position)
            found.append(hover and hover["contents"]["value"].replace(uri, "").split())
            place = {"start": position, "end": position}
            for action in document.request("codeAction", range=place, context={"diagnostics": []}):
                found.append((action["title"], edited(action["edit"])))
            for target in document.request("definition", position=position) or []:
                span = target["range"]
                found.append((target["uri"] == uri, span["start"]["line"], document.text_of(span)))
                if word[0][0] in "bv":
                    name = "v99" if language != "cinderx-hir" or word[0][0] == "v" else "99"
                    found.append(edited(document.request("rename", position=position, newName=name)))
        document.close()
        return found

    def test_every_form_of_every_language(self):
        samples = [(plain(LOOP, language), language) for language in SYNTAX]
        for index, (text, language) in enumerate(samples + [(FLAWED, "mlir"), (FLAWED_LLVM, "llvm")]):
            extension = EXTENSIONS[language]
            clean = self.answers(text, language, f"file:///clean/{index}.{extension}")
            for number, (name, form) in enumerate(FORMS.items()):
                with self.subTest(language=language, form=name):
                    uri = f"file:///my%20caf%C3%A9/{index}-{number}.{extension.upper()}"
                    for answer, expected in zip(self.answers(form(text), language, uri), clean, strict=True):
                        self.assertEqual(answer, expected)
