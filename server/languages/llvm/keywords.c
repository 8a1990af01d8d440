#include "languages/llvm/keywords.h"

#include "languages/llvm/types.h"

#include <uv.h>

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
    {WORD_ATTRIBUTE, ATTRIBUTE_BARE,
     "allocalign allocptr alwaysinline argmemonly builtin cold convergent coro_elide_safe "
     "coro_only_destroy_when_complete dead_on_return dead_on_unwind "
     "disable_sanitizer_instrumentation fn_ret_thunk_extern hot hybrid_patchable immarg "
     "inaccessiblemem_or_argmemonly inaccessiblememonly inlinehint inreg jumptable minsize "
     "mustprogress naked nest noalias nobuiltin nocallback nocapture nocf_check "
     "nocreateundeforpoison nodivergencesource noduplicate noext nofree noimplicitfloat noinline "
     "nomerge nonlazybind nonnull noprofile norecurse noredzone noreturn nosanitize_bounds "
     "nosanitize_coverage nosync noundef nounwind null_pointer_is_valid optdebug optforfuzzing "
     "optnone optsize presplitcoroutine readnone readonly returned returns_twice safestack "
     "sanitize_address sanitize_alloc_token sanitize_hwaddress sanitize_memory sanitize_memtag "
     "sanitize_numerical_stability sanitize_realtime sanitize_realtime_blocking sanitize_thread "
     "sanitize_type shadowcallstack signext skipprofile speculatable speculative_load_hardening "
     "ssp sspreq sspstrong strictfp swiftasync swifterror swiftself willreturn writable writeonly "
     "zeroext"},
    {WORD_ATTRIBUTE, ATTRIBUTE_ALIGNMENT, "align alignstack"},
    {WORD_ATTRIBUTE, ATTRIBUTE_NUMBERS,
     "allocsize dereferenceable dereferenceable_or_null vscale_range"},
    {WORD_ATTRIBUTE, ATTRIBUTE_TYPE, "byref byval elementtype inalloca preallocated sret"},
    {WORD_ATTRIBUTE, ATTRIBUTE_RANGE, "range"},
    {WORD_ATTRIBUTE, ATTRIBUTE_RANGES, "initializes"},
    {WORD_ATTRIBUTE, ATTRIBUTE_EFFECTS, "captures memory"},
    {WORD_ATTRIBUTE, ATTRIBUTE_CLASSES, "nofpclass"},
    {WORD_ATTRIBUTE, ATTRIBUTE_OPTION, "allockind uwtable"},
    {WORD_LINKAGE, LINKAGE_EXTERNAL, "external extern_weak"},
    {WORD_LINKAGE, LINKAGE_LOCAL, "internal private"},
    {WORD_LINKAGE, LINKAGE_OTHER,
     "appending available_externally common linkonce linkonce_odr weak weak_odr"},
    {WORD_QUALIFIER, 0,
     "default dllexport dllimport dso_local dso_preemptable hidden local_unnamed_addr protected "
     "unnamed_addr"},
    {WORD_CONVENTION, 0,
     "aarch64_sme_preservemost_from_x0 aarch64_sme_preservemost_from_x1 "
     "aarch64_sme_preservemost_from_x2 aarch64_sve_vector_pcs aarch64_vector_pcs amdgpu_cs "
     "amdgpu_cs_chain amdgpu_cs_chain_preserve amdgpu_es amdgpu_gfx amdgpu_gfx_whole_wave "
     "amdgpu_gs amdgpu_hs amdgpu_kernel amdgpu_ls amdgpu_ps amdgpu_vs anyregcc arm_aapcs_vfpcc "
     "arm_aapcscc arm_apcscc avr_intrcc avr_signalcc cc ccc cfguard_checkcc "
     "cheriot_compartmentcallcc cheriot_compartmentcalleecc cheriot_librarycallcc coldcc "
     "cxx_fast_tlscc fastcc ghccc graalcc hhvm_ccc hhvmcc intel_ocl_bicc m68k_rtdcc msp430_intrcc "
     "preserve_allcc preserve_mostcc preserve_nonecc ptx_device ptx_kernel riscv_vector_cc "
     "riscv_vls_cc spir_func spir_kernel swiftcc swifttailcc tailcc webkit_jscc win64cc "
     "x86_64_sysvcc x86_fastcallcc x86_intrcc x86_regcallcc x86_stdcallcc x86_thiscallcc "
     "x86_vectorcallcc"},
    {WORD_TAIL, 0, "musttail notail tail"},
    {WORD_ENTITY, 0, "attributes declare define module source_filename target"},
    {WORD_NODE, 0,
     "DIArgList DIAssignID DIBasicType DICommonBlock DICompileUnit DICompositeType DIDerivedType "
     "DIEnumerator DIExpression DIFile DIFixedPointType DIGenericSubrange DIGlobalVariable "
     "DIGlobalVariableExpression DIImportedEntity DILabel DILexicalBlock DILexicalBlockFile "
     "DILocalVariable DILocation DIMacro DIMacroFile DIModule DINamespace DIObjCProperty "
     "DIStringType DISubprogram DISubrange DISubrangeType DISubroutineType "
     "DITemplateTypeParameter DITemplateValueParameter GenericDINode"},
};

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

static void fill_table(void) {
  EACH (group, GROUPS, COUNT_OF(GROUPS)) {
    for (const char *at = group->words; *at && keyword_count < MOST_KEYWORDS;) {
      Str word = {at, strcspn(at, " ")};
      keywords[keyword_count] = (Keyword){word, group->word_class, group->value};
      *slot_of(word) = keyword_count++;
      at += word.size + (at[word.size] == ' ');
    }
  }
}

void llvm_keywords_prepare(void) {
  static uv_once_t once = UV_ONCE_INIT;
  uv_once(&once, fill_table);
}

const Keyword *llvm_keyword(Str word) {
  return &keywords[word.size ? *slot_of(word) : 0];
}

const Keyword *llvm_keywords(size_t *count) {
  llvm_keywords_prepare();
  *count = keyword_count - 1U;
  return keywords + 1;
}
