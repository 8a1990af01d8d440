"""Mangled names are shown in their readable form."""

import random
import re
import string

from client import ServerTest
from test_compiler_output import run
from test_hover import markdown

PROGRAM = r"""
namespace outer { namespace inner {
enum class Colour { red }; union Either { int i; };
struct Base { virtual ~Base(); virtual int get() const; int field; static int count; };
struct Other { virtual void put(int) &&; };
struct Both : Base, Other { Both(); Both(const Both &, long long); ~Both(); void put(int) && override;
  operator const char *() const; Both &operator+=(Both &&); bool operator<(Colour) volatile;
  int operator()(...); static void *operator new[](decltype(sizeof 0)); template <class T> Both(T *); };
Base::~Base() {} Both::Both() {} Both::~Both() {}
void Both::put(int) && {} int Base::count = Both()();
} }
using namespace outer::inner;
template <class T, int N, class... Rest> struct Box { static void make(const T *const (&)[3], Rest...);
  static T *all; };
template <int *P, auto V> void tagged();
template <class F> auto apply(F f) { static int calls = f(1); return f(calls); }
namespace { int hidden(wchar_t, char16_t, unsigned __int64 n) { return n; } }
int global; Both object;
void takes(int (*)(char, ...), void (Base::*)() const, int Base::*, const volatile int *const *, Either, Either,
           decltype(nullptr), double (*)[2][5], void (*(*)(int))(float) noexcept);
int use(Both both, Base *base) {
  takes({}, {}, {}, {}, {}, {}, {}, {}, {});
  Box<Box<bool, -7>, 1000, Colour, void (*)(Base), const int>::make({}, {}, {}, {});
  tagged<&global, 'x'>();
  both += Both(&global); both < Colour::red; Both(both, 1); new Both[2];
  return hidden(*both, 0, 0) + apply([](int n) { return n; }) + !dynamic_cast<Other *>(base) +
         !Box<int(long), 0>::all + !Box<char[4], 3>::all;
}
"""

# llvm-undname's options leave out less, and these are all that it adds.
WORDS = "class|struct|union|enum|__cdecl|__thiscall|__restrict|public:|private:|protected:|static|virtual"
NOISE = rf'\b(?:{WORDS})(?!\w)|extern "C"|\[thunk\]:|\s'


def normal(name):
    name = re.sub(NOISE, "", name).replace("(void)", "()")
    return name.replace("`anonymousnamespace'", "(anonymousnamespace)")


def is_part_of(ours, theirs):
    """llvm-undname also prints the types of results and variables, around each declaration."""
    at = 0
    for piece in re.split(r"(?<=[`&])|(?=')", ours):
        at = theirs.find(piece, at)
        if at < 0:
            return False
        at += len(piece)
    return True


class DemanglingTest(ServerTest):
    def readable(self, names):
        document = self.open("".join(f'declare void @"{name}"()\n' for name in names), "llvm")
        return [symbol["name"] for symbol in document.request("documentSymbol")]

    def test_each_scheme(self):
        names = {
            "_ZN2ns3addEif": "ns::add(int, float)",
            "__ZN2ns3addEif.cold": "ns::add(int, float) [clone .cold]",
            "_ZN4core3ptr23drop_in_place$LT$u8$GT$17h0123456789abcdefE.llvm.12": "core::ptr::drop_in_place<u8>",
            "_RINvNtCs1234_7mycrate5inner3mapRShKj3_EB4_": "mycrate::inner::map::<&[u8], 3>",
            "_RNvC5crateu8gdel_5qa": "crate::gödel",
            "?add@ns@@YAHHM@Z": "ns::add(int, float)",
            "\\01?get@?$Box@PEBD@@QEBAAEAU1@XZ": "Box<char const*>::get() const",
            "??1Guard@@UEAA@XZ": "Guard::~Guard()",
        }
        self.assertEqual(self.readable(names), list(names.values()))
        plain = ["_Random", "_Zebra", "?what", "?f@@YAH", "?f@@YAHXZZ", "?f@@YAX0@Z"]
        self.assertEqual(self.readable(plain), [f'@"{name}"' for name in plain])

    def microsoft_names(self, target):
        options = "-xc++", "-std=c++20", "-w", "-S", "-emit-llvm", "-o-", f"--target={target}-pc-windows-msvc", "-"
        return sorted(set(re.findall(r'@"(\?[^"]*)"', run("clang-22", *options, text=PROGRAM).stdout)))

    def test_microsoft_names_read_as_llvm_reads_them(self):
        names = self.microsoft_names("x86_64") + self.microsoft_names("i686")
        self.assertGreater(len(names), 100)
        theirs = run("llvm-undname-22", text="\n".join(names) + "\n").stdout.split("\n")[1::3]
        for name, ours, expected in zip(names, self.readable(names), theirs, strict=True):
            self.assertTrue(is_part_of(normal(ours), normal(expected)), f"{name}: {ours} is not in {expected}")

    def test_damaged_and_huge_names(self):
        generator = random.Random(16)
        damaged = []
        for name in self.microsoft_names("x86_64") * 20:
            at = generator.randrange(1, len(name))
            damaged.append(name[:at] + generator.choice(["", *"?@$0PY6"]) + name[at + generator.choice([0, 1, 99]) :])
        doubling = "?f@@YAXPAH" + "".join(f"P6AX{str(n) * 9}@Z" for n in range(9)) + "@Z"
        places = reversed((string.digits + string.ascii_letters)[8:47])
        rust = "_RINvC1a1f" + "T" * 40 + "uuE" + "".join(f"B{place}_E" for place in places) + "E"
        found = self.readable([*damaged, doubling, "?f@" + "?$" * 4000, "?f@@YAX" + "PA" * 4000, rust])
        self.assertLess(max(len(name) for name in found if not name.startswith("@")), 400)
        self.assertRegex(found[-1], r"^a::f::<\(\(\(.*…$")

    def test_outline_search_and_calls(self):
        text = "define void @_ZN2ns5outerEv() {\n  call void @‸_ZN2ns5innerEi(i32 0)\n  ret void\n}\n"
        text += "declare void @_ZN2ns5innerEi(i32)"
        document = self.open(text, "llvm")
        self.assertIn("Demangled: `ns::inner(int)`", markdown(document))
        outline = [(symbol["name"], symbol["detail"]) for symbol in document.request("documentSymbol")]
        self.assertEqual(outline, [("ns::outer()", "@_ZN2ns5outerEv"), ("ns::inner(int)", "@_ZN2ns5innerEi")])
        for query, name in [("ns::inn", "ns::inner(int)"), ("_ZN2ns5inn", "@_ZN2ns5innerEi")]:
            self.assertEqual(
                [symbol["name"] for symbol in self.client.request("workspace/symbol", {"query": query})], [name]
            )
        [item] = document.request("prepareCallHierarchy")
        [call] = self.client.request("callHierarchy/incomingCalls", {"item": item})
        self.assertEqual((item["name"], call["from"]["name"]), ("ns::inner(int)", "ns::outer()"))
