#pragma once

#include "llvm/Support/ErrorHandling.h"

#include <sys/mman.h>

namespace phifuzz {

/// Zeroed memory that this process shares with its later forks. No constructor
/// of `T` runs, and a page costs nothing until it is used.
template <typename T>
class SharedArray {
public:
  explicit SharedArray(size_t count) : bytes(sizeof(T) * (count ? count : 1)) {
    void *memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                        MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED)
      llvm::report_bad_alloc_error("no memory to share with other processes");
    elements = static_cast<T *>(memory);
  }
  ~SharedArray() { munmap(elements, bytes); }
  SharedArray(const SharedArray &) = delete;
  SharedArray &operator=(const SharedArray &) = delete;

  T &operator[](size_t index) const { return elements[index]; }

private:
  size_t bytes;
  T *elements;
};

} // namespace phifuzz
