#include "harness/compile/GuardedHeap.h"

#include <malloc.h>

namespace phifuzz {

// A sanitizer's allocator must not be replaced, so `harness/heap` is linked
// only into some programs, where it takes the place of these.

[[gnu::weak]] void guardHeap() { mallopt(M_PERTURB, heapFilling); }

[[gnu::weak]] void checkHeap() {}

} // namespace phifuzz
