// Stands between a program and glibc's allocator, and does nothing until
// `guardHeap` is called. Every block is glibc's own, so one from before that
// call may be freed after it.

#include "harness/compile/GuardedHeap.h"

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <malloc.h>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
void *__libc_malloc(size_t);
void *__libc_realloc(void *, size_t);
void *__libc_memalign(size_t, size_t);
void __libc_free(void *);
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

using phifuzz::heapFilling;

namespace {

constexpr size_t margin = 64;
/// Filling a larger block would make memory resident that no one may touch.
constexpr size_t largestGuarded = 1 << 18;
constexpr size_t maxHeldBytes = 64 << 20;
constexpr size_t maxHeldBlocks = 1 << 18;

bool isGuarding = false;

/// Freed blocks that are held back, the oldest first.
class Quarantine {
public:
  void add(void *block, size_t size) {
    lock();
    while (end - begin == maxHeldBlocks || bytes > maxHeldBytes) {
      void *oldest = blocks[begin++ % maxHeldBlocks];
      bytes -= malloc_usable_size(oldest);
      __libc_free(oldest);
    }
    blocks[end++ % maxHeldBlocks] = block;
    bytes += size;
    isBusy.clear();
  }

  /// Of the blocks that were added since the last call.
  bool isIntact() {
    lock();
    bool intact = true;
    for (checked = std::max(checked, begin); checked < end; ++checked) {
      auto *block =
          static_cast<unsigned char *>(blocks[checked % maxHeldBlocks]);
      intact &= block[0] == heapFilling &&
                memcmp(block, block + 1, malloc_usable_size(block) - 1) == 0;
    }
    isBusy.clear();
    return intact;
  }

private:
  void lock() {
    while (isBusy.test_and_set())
      ;
  }

  void *blocks[maxHeldBlocks] = {};
  size_t begin = 0, end = 0, checked = 0, bytes = 0;
  std::atomic_flag isBusy;
};

constinit Quarantine quarantine;

bool guards(size_t size) { return isGuarding && size <= largestGuarded; }

void *filled(void *block) {
  return block ? memset(block, heapFilling, malloc_usable_size(block)) : block;
}

} // namespace

void phifuzz::guardHeap() { isGuarding = true; }

void phifuzz::checkHeap() {
  if (quarantine.isIntact())
    return;
  fputs("corrupted memory: a block was written to after it was freed\n",
        stderr);
  abort();
}

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
extern "C" {

void *malloc(size_t size) noexcept {
  return guards(size) ? filled(__libc_malloc(size + margin))
                      : __libc_malloc(size);
}

void *aligned_alloc(size_t alignment, size_t size) noexcept {
  return guards(size) ? filled(__libc_memalign(alignment, size + margin))
                      : __libc_memalign(alignment, size);
}

void free(void *block) noexcept {
  size_t size = isGuarding && block ? malloc_usable_size(block) : 0;
  if (size == 0 || !guards(size))
    return __libc_free(block);
  quarantine.add(filled(block), size);
}

void *realloc(void *old, size_t size) noexcept {
  if (!guards(size) || size == 0)
    return __libc_realloc(old, size);
  void *block = malloc(size);
  if (block && old) {
    memcpy(block, old, std::min(size, malloc_usable_size(old)));
    free(old);
  }
  return block;
}
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name)
