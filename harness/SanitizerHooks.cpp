// Code that is built with sanitizer coverage does not load without these.
// phifuzz reads its counters where they lie, so they need do nothing. A
// sanitizer's runtime may replace them.

#include <cstdint>

#define HOOK(name)                                                             \
  [[gnu::weak]] void name() asm("__sanitizer_cov_" #name);                     \
  void name() {}

// NOLINTBEGIN(readability-identifier-naming): the names are LLVM's.
HOOK(bool_flag_init)
HOOK(pcs_init)
HOOK(trace_cmp1)
HOOK(trace_cmp2)
HOOK(trace_cmp4)
HOOK(trace_cmp8)
HOOK(trace_const_cmp1)
HOOK(trace_const_cmp2)
HOOK(trace_const_cmp4)
HOOK(trace_const_cmp8)
HOOK(trace_switch)
HOOK(trace_pc_indir)
// NOLINTEND(readability-identifier-naming)

[[gnu::weak]] void initCounters() asm("__sanitizer_cov_8bit_counters_init");
void initCounters() {}

[[gnu::weak]] thread_local uintptr_t lowestStack asm("__sancov_lowest_stack");
