#include "languages/llvm/keywords.h"

#include "base/os.h"
#include "languages/llvm/facts.h"

typedef struct {
  WordClass word_class;
  unsigned value;
  const char *words; // separated by one blank
} WordGroup;

static const WordGroup GROUPS[] = {
#define OPCODE_GROUP(name, spelling, ...) {WORD_OPCODE, LL_##name, spelling},
    LLVM_INSTRUCTIONS(OPCODE_GROUP)
#undef OPCODE_GROUP
        {WORD_MODIFIER, MODIFIER_WRAP, "nsw"},
    {WORD_MODIFIER, MODIFIER_NUW, "nuw"},
    {WORD_MODIFIER, MODIFIER_EXACT, "exact"},
    {WORD_MODIFIER, MODIFIER_DISJOINT, "disjoint"},
    {WORD_MODIFIER, MODIFIER_NNEG, "nneg"},
    {WORD_MODIFIER, MODIFIER_SAMESIGN, "samesign"},
    {WORD_MODIFIER, MODIFIER_BOUNDS, "inbounds nusw"},
    {WORD_MODIFIER, MODIFIER_FAST, "fast nnan ninf nsz arcp contract reassoc afn"},
    {WORD_TYPE, LT_VOID, "void"},
    {WORD_TYPE, LT_POINTER, "ptr"},
    {WORD_TYPE, LT_HALF, "half"},
    {WORD_TYPE, LT_BFLOAT, "bfloat"},
    {WORD_TYPE, LT_FLOAT, "float"},
    {WORD_TYPE, LT_DOUBLE, "double"},
    {WORD_TYPE, LT_X86_FP80, "x86_fp80"},
    {WORD_TYPE, LT_FP128, "fp128"},
    {WORD_TYPE, LT_PPC_FP128, "ppc_fp128"},
    {WORD_TYPE, LT_X86_AMX, "x86_amx"},
    {WORD_TYPE, LT_X86_MMX, "x86_mmx"},
    {WORD_TYPE, LT_LABEL, "label"},
    {WORD_TYPE, LT_METADATA, "metadata"},
    {WORD_TYPE, LT_TOKEN, "token"},
    {WORD_LINKAGE, LINKAGE_EXTERNAL, "external"},
    {WORD_LINKAGE, LINKAGE_EXTERN_WEAK, "extern_weak"},
    {WORD_LINKAGE, LINKAGE_LOCAL, "internal private"},
    {WORD_LINKAGE, LINKAGE_APPENDING, "appending"},
    {WORD_LINKAGE, LINKAGE_AVAILABLE, "available_externally"},
    {WORD_LINKAGE, LINKAGE_COMMON, "common"},
    {WORD_LINKAGE, LINKAGE_REPLACEABLE, "linkonce weak"},
    {WORD_LINKAGE, LINKAGE_ODR, "linkonce_odr weak_odr"},
    {WORD_QUALIFIER, QUALIFIER_DSO_LOCAL, "dso_local"},
    {WORD_QUALIFIER, QUALIFIER_PREEMPTABLE, "dso_preemptable"},
    {WORD_QUALIFIER, QUALIFIER_DEFAULT, "default"},
    {WORD_QUALIFIER, QUALIFIER_HIDDEN, "hidden"},
    {WORD_QUALIFIER, QUALIFIER_PROTECTED, "protected"},
    {WORD_QUALIFIER, QUALIFIER_IMPORT, "dllimport"},
    {WORD_QUALIFIER, QUALIFIER_EXPORT, "dllexport"},
    {WORD_QUALIFIER, QUALIFIER_UNNAMED_ADDRESS, "local_unnamed_addr unnamed_addr"},
    {WORD_TAIL, 0, "musttail notail tail"},
    {WORD_ENTITY, 0, "attributes declare define module source_filename target"},
};

enum {
  SHADER =
      CONVENTION_IS_FIXED | CONVENTION_IS_ENTRY | CONVENTION_HAS_NO_SRET | CONVENTION_HAS_NO_STACK,
  KERNEL = SHADER | CONVENTION_RETURNS_VOID,
};

// By their numbers.
static const struct {
  const char *words;
  uint8_t rules;
} CONVENTIONS[] = {
    [CONVENTION_C] = {"ccc cc", 0},
    [8] = {"fastcc", CONVENTION_IS_FIXED},
    [9] = {"coldcc", CONVENTION_IS_FIXED},
    [10] = {"ghccc", 0},
    [12] = {"webkit_jscc", 0},
    [13] = {"anyregcc", 0},
    [14] = {"preserve_mostcc", 0},
    [15] = {"preserve_allcc", 0},
    [16] = {"swiftcc", 0},
    [17] = {"cxx_fast_tlscc", 0},
    [CONVENTION_TAIL] = {"tailcc", 0},
    [19] = {"cfguard_checkcc", 0},
    [CONVENTION_SWIFT_TAIL] = {"swifttailcc", 0},
    [21] = {"preserve_nonecc", 0},
    [64] = {"x86_stdcallcc", 0},
    [65] = {"x86_fastcallcc", 0},
    [66] = {"arm_apcscc", 0},
    [67] = {"arm_aapcscc", 0},
    [68] = {"arm_aapcs_vfpcc", 0},
    [69] = {"msp430_intrcc", 0},
    [70] = {"x86_thiscallcc", 0},
    [71] = {"ptx_kernel", CONVENTION_IS_FIXED},
    [72] = {"ptx_device", CONVENTION_IS_FIXED},
    [75] = {"spir_func", 0},
    [76] = {"spir_kernel", KERNEL & ~CONVENTION_HAS_NO_STACK},
    [77] = {"intel_ocl_bicc", CONVENTION_IS_FIXED},
    [78] = {"x86_64_sysvcc", 0},
    [79] = {"win64cc", 0},
    [80] = {"x86_vectorcallcc", 0},
    [81] = {"hhvmcc", 0},
    [82] = {"hhvm_ccc", 0},
    [CONVENTION_X86_INTERRUPT] = {"x86_intrcc", 0},
    [84] = {"avr_intrcc", 0},
    [85] = {"avr_signalcc", 0},
    [87] = {"amdgpu_vs", SHADER},
    [88] = {"amdgpu_gs", SHADER},
    [89] = {"amdgpu_ps", SHADER},
    [90] = {"amdgpu_cs", SHADER},
    [91] = {"amdgpu_kernel", KERNEL},
    [92] = {"x86_regcallcc", 0},
    [93] = {"amdgpu_hs", SHADER},
    [95] = {"amdgpu_ls", CONVENTION_IS_ENTRY},
    [96] = {"amdgpu_es", CONVENTION_IS_ENTRY},
    [97] = {"aarch64_vector_pcs", 0},
    [98] = {"aarch64_sve_vector_pcs", 0},
    [100] = {"amdgpu_gfx", 0},
    [102] = {"aarch64_sme_preservemost_from_x0", 0},
    [103] = {"aarch64_sme_preservemost_from_x2", 0},
    [104] = {"amdgpu_cs_chain", KERNEL},
    [105] = {"amdgpu_cs_chain_preserve", KERNEL},
    [106] = {"m68k_rtdcc", 0},
    [107] = {"graalcc", 0},
    [110] = {"riscv_vector_cc", 0},
    [111] = {"aarch64_sme_preservemost_from_x1", 0},
    [CONVENTION_RISCV_VLS] = {"riscv_vls_cc", 0},
    [124] = {"amdgpu_gfx_whole_wave", 0},
    [125] = {"cheriot_compartmentcallcc", 0},
    [126] = {"cheriot_compartmentcalleecc", 0},
    [127] = {"cheriot_librarycallcc", 0},
};

unsigned llvm_convention_rules(unsigned convention) {
  return convention < COUNT_OF(CONVENTIONS) ? CONVENTIONS[convention].rules : 0;
}

// Several times the number of keywords, so that most probes end at once.
enum { SLOT_COUNT = 2048, MOST_KEYWORDS = 512 };

// Entry 0 stands for all other words.
static Keyword keywords[MOST_KEYWORDS];
static uint16_t keyword_count = 1;
static uint16_t slots[SLOT_COUNT];

static uint16_t *slot_of(Str word) {
  const unsigned char *text = (const unsigned char *)word.data;
  size_t at = word.size * 173 + text[0] * 61 + text[word.size / 2] * 19 + text[word.size - 1] * 7;
  while (slots[at %= SLOT_COUNT] && !str_equal(keywords[slots[at]].text, word))
    at++;
  return &slots[at];
}

static void add_words(WordClass word_class, unsigned value, const char *words) {
  while (words && *words && keyword_count < MOST_KEYWORDS) {
    Str word = llvm_next_word(&words);
    keywords[keyword_count] = (Keyword){word, word_class, value};
    *slot_of(word) = keyword_count++;
  }
}

static void fill_table(void) {
  EACH (group, GROUPS, COUNT_OF(GROUPS))
    add_words(group->word_class, group->value, group->words);
  for (Attribute attribute = 0; attribute < ATTRIBUTE_COUNT; attribute++)
    add_words(WORD_ATTRIBUTE, attribute, attribute_name(attribute));
  for (unsigned convention = 0; convention < COUNT_OF(CONVENTIONS); convention++)
    add_words(WORD_CONVENTION, convention, CONVENTIONS[convention].words);
  for (NodeKind kind = NODE_TUPLE + 1; kind < NODE_KIND_COUNT; kind++)
    add_words(WORD_NODE, kind, LLVM_NODE_INFO[kind].name);
}

void llvm_keywords_prepare(void) {
  static OsOnce once;
  os_once(&once, fill_table);
}

const Keyword *llvm_keyword(Str word) {
  return &keywords[word.size ? *slot_of(word) : 0];
}

const Keyword *llvm_keywords(size_t *count) {
  llvm_keywords_prepare();
  *count = keyword_count - 1U;
  return keywords + 1;
}
