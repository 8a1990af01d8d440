// The format has no specification. The tests hold this reader to llvm-undname.
#include "features/demangle_microsoft.h"

#include "base/arena.h"

#include <inttypes.h>

enum { BACK_REFERENCES = 10, MOST_DEPTH = 64, MOST_ARENA_BYTES = 1024 * 1024 };

// A digit stands for one of the first names or parameter types. A template has lists of its own.
typedef struct {
  const char *names[BACK_REFERENCES], *types[BACK_REFERENCES];
  unsigned name_count, type_count;
} History;

// After a failure the text is empty, so that every loop ends.
typedef struct {
  Str rest;
  bool failed;
  unsigned depth;
  History history;
  Arena arena;
} Reader;

// A declarator goes between the two: `int (*` and `)[4]`.
typedef struct {
  const char *left, *right;
} Type;

// By the character after `?`, `?_` and `?__`: the digits, and then the capitals.
// clang-format off
static const char *const SPECIAL_NAMES[3][36] = {
    {NULL, NULL, "operator new", "operator delete", "operator=", "operator>>", "operator<<",
     "operator!", "operator==", "operator!=", "operator[]", NULL, "operator->", "operator*",
     "operator++", "operator--", "operator-", "operator+", "operator&", "operator->*", "operator/",
     "operator%", "operator<", "operator<=", "operator>", "operator>=", "operator,", "operator()",
     "operator~", "operator^", "operator|", "operator&&", "operator||", "operator*=", "operator+=",
     "operator-="},
    {"operator/=", "operator%=", "operator>>=", "operator<<=", "operator&=", "operator|=",
     "operator^=", "`vftable'", "`vbtable'", NULL, NULL, NULL, NULL, "`vbase dtor'",
     "`vector deleting dtor'", "`default ctor closure'", "`scalar deleting dtor'",
     "`vector ctor iterator'", "`vector dtor iterator'", "`vector vbase ctor iterator'",
     "`virtual displacement map'", "`eh vector ctor iterator'", "`eh vector dtor iterator'",
     "`eh vector vbase ctor iterator'", "`copy ctor closure'", NULL, NULL, NULL, "`local vftable'",
     "`local vftable ctor closure'", "operator new[]", "operator delete[]"},
    {[10 + 'L' - 'A'] = "operator co_await", [10 + 'M' - 'A'] = "operator<=>"},
};

// By a capital, and by one after `_`.
static const char *const BASIC_TYPES[2][26] = {
    {NULL, NULL, "signed char", "char", "unsigned char", "short", "unsigned short", "int",
     "unsigned int", "long", "unsigned long", NULL, "float", "double", "long double",
     ['X' - 'A'] = "void"},
    {['J' - 'A'] = "__int64", "unsigned __int64", "__int128", "unsigned __int128", "bool", NULL,
     "auto", "char8_t", NULL, "char16_t", "decltype(auto)", "char32_t", NULL, "wchar_t"},
};
// clang-format on

static const char *const QUALIFIERS[] = {"", " const", " volatile", " const volatile"};

static const char *fail(Reader *reader) {
  reader->failed = true;
  reader->rest = STR("");
  return "";
}

// Back references let a short name stand for gigabytes.
static PRINTF_LIKE(2) const char *text(Reader *reader, const char *format, ...) {
  if (reader->arena.total > MOST_ARENA_BYTES)
    return fail(reader);
  va_list arguments;
  va_start(arguments, format);
  const char *result = arena_vformat(&reader->arena, format, arguments);
  va_end(arguments);
  return result;
}

static bool accept(Reader *reader, const char *code) {
  if (!str_starts_with(reader->rest, code))
    return false;
  reader->rest = str_from(reader->rest, strlen(code));
  return true;
}

static bool at(const Reader *reader, char first, char last) {
  return reader->rest.size && *reader->rest.data >= first && *reader->rest.data <= last;
}

// Reads a character of a range, and returns its position there.
static unsigned take(Reader *reader, char first, char last) {
  if (!at(reader, first, last)) {
    fail(reader);
    return 0;
  }
  unsigned position = (unsigned)(*reader->rest.data - first);
  reader->rest = str_from(reader->rest, 1);
  return position;
}

// Four letters in a row stand for the qualifiers, from `first` on.
static const char *take_qualifiers(Reader *reader, char first) {
  return QUALIFIERS[take(reader, first, (char)(first + 3)) % COUNT_OF(QUALIFIERS)];
}

// Whether a list that ends with `@` has more items.
static bool continues(Reader *reader) {
  if (!reader->rest.size)
    fail(reader);
  return !reader->failed && !accept(reader, "@");
}

// A digit is 1 to 10. Anything else is hexadecimal, in the letters A to P.
static uint64_t read_unsigned(Reader *reader) {
  if (at(reader, '0', '9'))
    return take(reader, '0', '9') + 1;
  uint64_t number = 0;
  while (continues(reader))
    number = number << 4 | take(reader, 'A', 'P');
  return number;
}

static const char *read_number(Reader *reader) {
  const char *sign = accept(reader, "?") ? "-" : "";
  return text(reader, "%s%" PRIu64, sign, read_unsigned(reader));
}

static const char *remember_name(Reader *reader, const char *name) {
  History *history = &reader->history;
  for (unsigned i = 0; i < history->name_count; i++)
    if (strcmp(history->names[i], name) == 0)
      return name;
  if (history->name_count < BACK_REFERENCES)
    history->names[history->name_count++] = name;
  return name;
}

static const char *read_identifier(Reader *reader) {
  if (at(reader, '0', '9')) {
    unsigned index = take(reader, '0', '9');
    return index < reader->history.name_count ? reader->history.names[index] : fail(reader);
  }
  size_t size = str_find(reader->rest, STR("@"));
  if (size == STR_NOT_FOUND || size == 0 || *reader->rest.data == '?')
    return fail(reader);
  const char *name = text(reader, "%.*s", (int)size, reader->rest.data);
  reader->rest = str_from(reader->rest, reader->failed ? 0 : size + 1);
  return remember_name(reader, name);
}

static Type read_type(Reader *reader);
static const char *read_symbol(Reader *reader);

static const char *read_whole_type(Reader *reader) {
  Type type = read_type(reader);
  return text(reader, "%s%s", type.left, type.right);
}

// Empty for an empty pack.
static const char *read_template_argument(Reader *reader) {
  if (accept(reader, "$$V") || accept(reader, "$$$V") || accept(reader, "$$Z") ||
      accept(reader, "$S"))
    return "";
  // The type of an `auto` parameter comes before its value.
  bool has_type = accept(reader, "$M");
  if (has_type)
    read_type(reader);
  if (accept(reader, has_type ? "0" : "$0"))
    return read_number(reader);
  if (accept(reader, has_type ? "1" : "$1"))
    return text(reader, "&%s", read_symbol(reader));
  return accept(reader, "$E") ? read_symbol(reader) : read_whole_type(reader);
}

typedef enum { NAME_PLAIN, NAME_CONSTRUCTOR, NAME_DESTRUCTOR, NAME_CONVERSION } NameForm;

// The innermost part of a name. Of the forms that take their text from elsewhere, just the
// template arguments.
typedef struct {
  const char *text;
  NameForm form;
} OwnName;

static OwnName read_plain_or_special_name(Reader *reader) {
  if (!accept(reader, "?"))
    return (OwnName){read_identifier(reader), NAME_PLAIN};
  if (accept(reader, "0"))
    return (OwnName){"", NAME_CONSTRUCTOR};
  if (accept(reader, "1"))
    return (OwnName){"", NAME_DESTRUCTOR};
  if (accept(reader, "B"))
    return (OwnName){"", NAME_CONVERSION};
  unsigned group = accept(reader, "__") ? 2 : accept(reader, "_");
  unsigned code = at(reader, '0', '9') ? take(reader, '0', '9') : 10 + take(reader, 'A', 'Z');
  const char *name = SPECIAL_NAMES[group][code];
  return (OwnName){name ? name : fail(reader), NAME_PLAIN};
}

// After `?$`.
static OwnName read_template(Reader *reader) {
  if (++reader->depth > MOST_DEPTH)
    return (OwnName){fail(reader), NAME_PLAIN};
  History outer = reader->history;
  reader->history = (History){0};
  OwnName name = read_plain_or_special_name(reader);
  const char *arguments = "";
  while (continues(reader)) {
    const char *argument = read_template_argument(reader);
    arguments = text(reader, "%s%s%s", arguments, *arguments && *argument ? ", " : "", argument);
  }
  reader->history = outer;
  reader->depth--;
  return (OwnName){text(reader, "%s<%s>", name.text, arguments), name.form};
}

// A namespace, a class, or a block of a function.
static const char *read_scope(Reader *reader) {
  if (accept(reader, "?$"))
    return remember_name(reader, read_template(reader).text);
  if (str_starts_with(reader->rest, "?A0x")) {
    accept(reader, "?");
    read_identifier(reader);
    return "(anonymous namespace)";
  }
  if (!accept(reader, "?"))
    return read_identifier(reader);
  uint64_t block = read_unsigned(reader);
  const char *function = accept(reader, "?") ? read_symbol(reader) : fail(reader);
  return text(reader, "`%s'::`%" PRIu64 "'", function, block);
}

// The scopes are written from the inside out, up to an `@`.
static const char *read_qualified(Reader *reader, const char *name) {
  while (continues(reader))
    name = text(reader, "%s::%s", read_scope(reader), name);
  return name;
}

static const char *read_type_name(Reader *reader) {
  return read_qualified(reader, read_scope(reader));
}

static const char *read_parameters(Reader *reader) {
  if (accept(reader, "X"))
    return "";
  History *history = &reader->history;
  const char *list = "";
  while (continues(reader)) {
    if (accept(reader, "Z"))
      return text(reader, "%s%s...", list, *list ? ", " : "");
    const char *type;
    size_t before = reader->rest.size;
    if (at(reader, '0', '9')) {
      unsigned index = take(reader, '0', '9');
      type = index < history->type_count ? history->types[index] : fail(reader);
    } else {
      type = read_whole_type(reader);
    }
    if (before - reader->rest.size > 1 && history->type_count < BACK_REFERENCES)
      history->types[history->type_count++] = type;
    list = text(reader, "%s%s%s", list, *list ? ", " : "", type);
  }
  return list;
}

// Of a pointer: whether it is 64 bits wide, `__restrict` or `__unaligned`.
static void skip_pointer_marks(Reader *reader) {
  accept(reader, "E");
  accept(reader, "I");
  accept(reader, "F");
}

static Type qualify(Reader *reader, Type type, const char *qualifiers) {
  // A pointer has its qualifiers twice: in its own code, and in that of what points to it.
  if (!str_ends_with(str_of(type.left), qualifiers))
    type.left = text(reader, "%s%s", type.left, qualifiers);
  return type;
}

typedef struct {
  Type result;
  const char *parameters; // in parentheses, with what follows them
} Function;

static Function read_function(Reader *reader, bool has_this) {
  const char *after = "";
  if (has_this) {
    skip_pointer_marks(reader);
    const char *reference = accept(reader, "G") ? " &" : accept(reader, "H") ? " &&" : "";
    after = text(reader, "%s%s", take_qualifiers(reader, 'A'), reference);
  }
  take(reader, 'A', 'z'); // the calling convention
  Function function = {.result = {"", ""}};
  if (!accept(reader, "@")) {
    const char *qualifiers = accept(reader, "?") ? take_qualifiers(reader, 'A') : "";
    function.result = qualify(reader, read_type(reader), qualifiers);
  }
  const char *parameters = read_parameters(reader);
  const char *exceptions = accept(reader, "_E")  ? " noexcept"
                           : accept(reader, "Z") ? ""
                                                 : fail(reader);
  function.parameters = text(reader, "(%s)%s%s", parameters, after, exceptions);
  return function;
}

static Type read_function_type(Reader *reader, bool has_this) {
  Function function = read_function(reader, has_this);
  return (Type){function.result.left,
                text(reader, "%s%s", function.parameters, function.result.right)};
}

// `mark` is the `*` or `&`.
static Type read_pointer(Reader *reader, const char *mark, unsigned own_qualifiers) {
  Type target;
  const char *class = NULL;
  if (accept(reader, "6")) {
    target = read_function_type(reader, false);
  } else if (accept(reader, "8")) {
    class = read_type_name(reader);
    target = read_function_type(reader, true);
  } else {
    skip_pointer_marks(reader);
    bool is_member = at(reader, 'Q', 'T');
    const char *qualifiers = take_qualifiers(reader, is_member ? 'Q' : 'A');
    class = is_member ? read_type_name(reader) : NULL;
    target = qualify(reader, read_type(reader), qualifiers);
  }
  bool needs_parentheses = *target.right == '(' || *target.right == '[';
  const char *opener = needs_parentheses ? " (" : class ? " " : "";
  return (Type){text(reader, "%s%s%s%s%s%s", target.left, opener, class ? class : "",
                     class ? "::" : "", mark, QUALIFIERS[own_qualifiers]),
                text(reader, "%s%s", needs_parentheses ? ")" : "", target.right)};
}

static Type read_array(Reader *reader) {
  const char *lengths = "";
  for (uint64_t count = read_unsigned(reader); count && !reader->failed; count--) {
    uint64_t length = read_unsigned(reader);
    lengths =
        length ? text(reader, "%s[%" PRIu64 "]", lengths, length) : text(reader, "%s[]", lengths);
  }
  Type element = read_type(reader);
  return (Type){element.left, text(reader, "%s%s", lengths, element.right)};
}

static const char *read_named_type(Reader *reader) {
  if (accept(reader, "T") || accept(reader, "U") || accept(reader, "V") || accept(reader, "W4") ||
      accept(reader, "$$Y"))
    return read_type_name(reader);
  if (accept(reader, "$$T"))
    return "std::nullptr_t";
  // A result that is deduced: `?<auto>@@`.
  if (accept(reader, "?"))
    return read_qualified(reader, read_identifier(reader));
  const char *const *table = BASIC_TYPES[accept(reader, "_")];
  const char *name = table[take(reader, 'A', 'Z')];
  return name ? name : fail(reader);
}

static Type read_nested_type(Reader *reader) {
  if (at(reader, 'P', 'S'))
    return read_pointer(reader, "*", take(reader, 'P', 'S'));
  if (accept(reader, "A"))
    return read_pointer(reader, "&", 0);
  if (accept(reader, "$$Q"))
    return read_pointer(reader, "&&", 0);
  if (accept(reader, "Y") || accept(reader, "$$BY"))
    return read_array(reader);
  if (accept(reader, "$$A6"))
    return read_function_type(reader, false);
  if (accept(reader, "$$A8@@"))
    return read_function_type(reader, true);
  if (accept(reader, "$$C")) {
    const char *qualifiers = take_qualifiers(reader, 'A');
    return qualify(reader, read_type(reader), qualifiers);
  }
  return (Type){read_named_type(reader), ""};
}

static Type read_type(Reader *reader) {
  if (reader->failed || ++reader->depth > MOST_DEPTH)
    return (Type){fail(reader), ""};
  Type type = read_nested_type(reader);
  reader->depth--;
  return type;
}

// Its type is not shown.
static void skip_variable(Reader *reader) {
  take(reader, '0', '4');
  read_type(reader);
  skip_pointer_marks(reader);
  if (at(reader, 'Q', 'T')) {
    take(reader, 'Q', 'T');
    read_type_name(reader);
  } else {
    take(reader, 'A', 'D');
  }
}

// The base classes that a table is for.
static const char *read_table(Reader *reader) {
  take(reader, '6', '7');
  take(reader, 'A', 'D');
  const char *bases = "";
  while (continues(reader))
    bases = text(reader, "%s%s`%s'", bases, *bases ? "s " : "", read_type_name(reader));
  return *bases ? text(reader, "{for %s}", bases) : "";
}

// The letter that starts it gives the access, and whether it is static, virtual or a thunk.
static Function read_function_symbol(Reader *reader) {
  enum { CODES_OF_AN_ACCESS = 8, MEMBER_CODES = 24, STATIC = 1, THUNK = 3 };
  accept(reader, "$$J0");
  unsigned code = take(reader, 'A', 'Z');
  unsigned kind = code < MEMBER_CODES ? code % CODES_OF_AN_ACCESS / 2 : STATIC;
  const char *adjustment = kind == THUNK ? text(reader, "`adjustor{%s}'", read_number(reader)) : "";
  Function function = read_function(reader, kind != STATIC);
  function.parameters = text(reader, "%s%s", adjustment, function.parameters);
  return function;
}

static const char *read_declaration(Reader *reader) {
  OwnName own = accept(reader, "?$") ? read_template(reader) : read_plain_or_special_name(reader);
  const char *class = continues(reader) ? read_scope(reader) : NULL;
  const char *scope = class ? text(reader, "%s::", read_qualified(reader, class)) : "";
  if (own.form == NAME_CONSTRUCTOR || own.form == NAME_DESTRUCTOR)
    own.text = text(reader, "%s%s%s", own.form == NAME_DESTRUCTOR ? "~" : "",
                    class ? class : fail(reader), own.text);
  const char *after = "";
  if (at(reader, '0', '4')) {
    skip_variable(reader);
  } else if (at(reader, '6', '7')) {
    after = read_table(reader);
  } else if (!accept(reader, "9")) { // a function of C, as the scope of a variable
    Function function = read_function_symbol(reader);
    after = function.parameters;
    if (own.form == NAME_CONVERSION)
      own.text =
          text(reader, "operator%s %s%s", own.text, function.result.left, function.result.right);
  }
  return text(reader, "%s%s%s", scope, own.text, after);
}

// After `?_R`.
static const char *read_type_information(Reader *reader) {
  if (accept(reader, "0")) {
    const char *qualifiers = accept(reader, "?") ? take_qualifiers(reader, 'A') : "";
    Type type = qualify(reader, read_type(reader), qualifiers);
    return accept(reader, "@8") ? text(reader, "%s%s `RTTI Type Descriptor'", type.left, type.right)
                                : fail(reader);
  }
  if (accept(reader, "4")) {
    const char *name = read_qualified(reader, "`RTTI Complete Object Locator'");
    return text(reader, "%s%s", name, read_table(reader));
  }
  const char *name = "`RTTI Class Hierarchy Descriptor'";
  if (accept(reader, "1")) {
    const char *place = read_number(reader);
    for (int i = 0; i < 3; i++)
      place = text(reader, "%s, %s", place, read_number(reader));
    name = text(reader, "`RTTI Base Class Descriptor at (%s)'", place);
  } else if (accept(reader, "2")) {
    name = "`RTTI Base Class Array'";
  } else {
    take(reader, '3', '3');
  }
  name = read_qualified(reader, name);
  return accept(reader, "8") ? name : fail(reader);
}

// After `?__E` or `?__F`: the function that constructs or destroys a global.
static const char *read_initialiser(Reader *reader, const char *kind) {
  bool is_member = str_starts_with(reader->rest, "?");
  const char *variable = is_member ? read_symbol(reader) : read_type_name(reader);
  if (is_member && !accept(reader, "@@"))
    return fail(reader);
  return text(reader, "`dynamic %s for %c%s''%s", kind, is_member ? '`' : '\'', variable,
              read_function_symbol(reader).parameters);
}

static const char *read_symbol(Reader *reader) {
  if (!accept(reader, "?") || ++reader->depth > MOST_DEPTH)
    return fail(reader);
  const char *symbol;
  if (accept(reader, "?_R"))
    symbol = read_type_information(reader);
  else if (accept(reader, "?__E"))
    symbol = read_initialiser(reader, "initializer");
  else if (accept(reader, "?__F"))
    symbol = read_initialiser(reader, "atexit destructor");
  else
    symbol = read_declaration(reader);
  reader->depth--;
  return symbol;
}

bool demangle_microsoft(Str mangled, Buffer *out) {
  Reader reader = {.rest = mangled};
  const char *readable = read_symbol(&reader);
  bool known = !reader.failed && !reader.rest.size;
  if (known)
    buffer_add_string(out, readable);
  arena_free(&reader.arena);
  return known;
}
