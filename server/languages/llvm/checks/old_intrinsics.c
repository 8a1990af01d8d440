// The intrinsics of earlier releases, which LLVM rewrites as it reads them.

#include "languages/llvm/checks/intrinsic_call.h"

// Families with names that are gone, or with types that have changed: a prefix, and what may follow
// it. A name that the tables still have is excused only by CHANGED.
typedef struct {
  const char *prefix, *starts;
} Family;

static const Family REMOVED[] = {
    {"", "experimental.vector. flt.rounds invariant.group.barrier stackprotectorcheck dbg.addr "
         "vector.splice vp.splat experimental.vp.splat"},
    {"aarch64.", "rbit thread.pointer neon.frintn neon.rbit neon.bfcvt neon.bfm sve.bf sve.ld2 "
                 "sve.ld3 sve.ld4 sve.tuple. sve.fcvt.bf16f32 sve.fcvtnt.bf16f32 sve.rev"},
    {"amdgcn.", "alignbit atomic. ds.f global.atomic.f flat.atomic.f ldexp."},
    {"arm.", "rbit thread.pointer neon.vclz neon.vcnt neon.vqadd neon.vqsub neon.vrint neon.bfm "
             "mve.vrint"},
    {"nvvm.",
     "abs. atomic.load. bar.sync barrier bitcast. brev clz. ex2.approx fabs. h2f ldg.global. "
     "max. min. popc. ptr. rotate. swap.lo.hi.b64"},
    {"riscv.", "sm3p sm4 sha256 aes32 clmul"},
    {"wasm.", "fma. fms. laneselect. dot.i8x16.i7x16."},
    {"x86.", "addcarry avx. avx2. avx512. fma. fma4. seh.recoverfp sse. sse2. sse41. sse42. sse4a. "
             "ssse3. subborrow vcvtph2ps. xop."},
};

static const Family CHANGED[] = {
    {"", "coro.end"},
    {"aarch64.", "neon.addp neon.bfdot sve.addqv sve.ld2. sve.ld3. sve.ld4."},
    {"amdgcn.", "wmma.i32.16x16x64.iu8 swmmac.i32.16x16x128.iu8"},
    {"arm.", "cde.vcx mve.vctp64 neon.bfdot"},
    {"nvvm.", "cp.async.bulk. fma.rn. fmax. fmin. mapa.shared.cluster neg.bf16"},
    {"riscv.", "aes32 sha256 sm3p sm4"},
    {"x86.", "avx.dp.ps.256 avx10.vpdp avx2.mpsadbw avx2.vpdp avx512.mask.cmp.p avx512.vpdp "
             "avx512bf16. rdtscp sse41.dpp sse41.insertps sse41.mpsadbw sse41.ptest xop.vfrcz.s "
             "xop.vpermil2"},
};

static bool is_among(const Family *families, size_t count, Str name) {
  EACH (family, families, count) {
    if (!str_starts_with(name, family->prefix))
      continue;
    Str rest = str_from(name, strlen(family->prefix));
    for (const char *starts = family->starts; *starts;) {
      Str start = llvm_next_word(&starts);
      if (str_common_prefix(rest, start) == start.size)
        return true;
    }
  }
  return false;
}

bool llvm_was_removed(Str name) {
  return is_among(REMOVED, COUNT_OF(REMOVED), name);
}

bool llvm_has_changed(Str name) {
  return is_among(CHANGED, COUNT_OF(CHANGED), name);
}

const Intrinsic *llvm_renamed_intrinsic(Str name) {
  static const char *const RENAMED[][2] = {
      {"experimental.stepvector.", "llvm.stepvector"},
      {"experimental.vector.deinterleave2.", "llvm.vector.deinterleave2"},
      {"experimental.vector.extract.", "llvm.vector.extract"},
      {"experimental.vector.insert.", "llvm.vector.insert"},
      {"experimental.vector.interleave2.", "llvm.vector.interleave2"},
      {"experimental.vector.reverse.", "llvm.vector.reverse"},
  };
  for (size_t i = 0; i < COUNT_OF(RENAMED); i++)
    if (str_starts_with(name, RENAMED[i][0]))
      return intrinsic_named(str_of(RENAMED[i][1]));
  return NULL;
}

uint32_t llvm_dropped_argument(const Intrinsic *intrinsic, uint32_t count) {
  // Those that had a size, an alignment or an offset at an index.
  static const char *const HAD[] = {
      "llvm.lifetime.start llvm.lifetime.end",
      "llvm.masked.load llvm.masked.gather llvm.dbg.value",
      "llvm.masked.store llvm.masked.scatter",
      "llvm.memcpy llvm.memmove llvm.memset",
  };
  if (count != intrinsic_signature(intrinsic)->parameter_count + 1U)
    return UINT32_MAX;
  for (uint32_t index = 0; index < COUNT_OF(HAD); index++)
    if (llvm_word_among(str_of(intrinsic_name(intrinsic)), HAD[index]))
      return index;
  return UINT32_MAX;
}

bool llvm_lacks_new_arguments(const Intrinsic *intrinsic, uint32_t count) {
  Str name = str_of(intrinsic_name(intrinsic));
  uint32_t now = intrinsic_signature(intrinsic)->parameter_count;
  if (count + 1 == now)
    return llvm_word_among(name, "llvm.ctlz llvm.cttz llvm.objectsize llvm.ptr.annotation "
                                 "llvm.var.annotation");
  return count + 2 == now && str_is(name, "llvm.objectsize");
}
