#pragma once

#include "oracles/machine/Program.h"

#include "llvm/ADT/ArrayRef.h"

namespace phifuzz::machine {

/// Checked, byte-addressed memory that remembers what is poison, undefined or
/// inexact. A pointer names its allocation, so it never strays into another.
class Memory {
public:
  struct Allocation {
    uint32_t start = 0;
    uint32_t size = 0;
    Space space = Space::Device;
    bool live = false;
    bool readOnly = false;
    /// Whether the program may free it.
    bool onHeap = false;
  };

  /// How much one run may allocate in all, unless it asks for more, and then.
  static constexpr uint64_t usualCapacity = 8 << 20;
  static constexpr uint64_t maxCapacity = 1 << 30;

  Memory() { clear(); }
  /// Forgets every allocation, and keeps the storage for the next run.
  void clear(uint64_t newCapacity = usualCapacity);

  /// A pointer to uninitialised bytes, or 0 when there is no room.
  uint64_t allocate(uint64_t size, Space space = Space::Device);
  /// For a wild pointer, an allocation that is not live.
  Allocation &allocationOf(uint64_t pointer) {
    uint64_t id = pointer >> offsetBits;
    return allocations[id < allocations.size() ? id : 0];
  }
  /// Signed, from the start of the pointer's allocation.
  static int64_t offsetOf(uint64_t pointer) {
    return static_cast<int64_t>(pointer & ((bias << 1) - 1)) - bias;
  }
  /// How far from its allocation a pointer may go.
  static constexpr int64_t reach = int64_t(1) << 38;

  /// Whether `size` bytes at `pointer` lie within a live allocation. The
  /// methods below rely on it.
  bool contains(uint64_t pointer, uint64_t size) {
    const Allocation &allocation = allocationOf(pointer);
    auto offset = static_cast<uint64_t>(offsetOf(pointer));
    return allocation.live && offset <= allocation.size &&
           size <= allocation.size - offset;
  }
  /// A number for the byte that no other byte of this run has.
  uint32_t addressOf(uint64_t pointer) {
    return allocationOf(pointer).start + offsetOf(pointer);
  }
  uint32_t bytesInUse() const { return used; }

  Value load(uint64_t pointer, Type type);
  void store(uint64_t pointer, Type type, const Value &value);
  /// These two do the same for consecutive scalars.
  void loadAll(uint64_t pointer, Type type,
               llvm::MutableArrayRef<Value> values);
  void storeAll(uint64_t pointer, Type type, llvm::ArrayRef<Value> values);
  void copy(uint64_t to, uint64_t from, uint64_t size) {
    copy(to, *this, from, size);
  }
  void copy(uint64_t to, Memory &other, uint64_t from, uint64_t size);

private:
  static constexpr unsigned offsetBits = 40;
  static constexpr int64_t bias = int64_t(1) << (offsetBits - 1);

  Value loadUnknown(uint32_t address, Type type) const;

  std::vector<Allocation> allocations;
  uint64_t capacity = 0;
  uint32_t used = 0;
  /// For each byte: its bits, its unknown bits, and its state with its cause.
  std::vector<uint8_t> bits, unknown, tags;
  /// For the first byte of each inexact float.
  std::vector<double> errors;
};

} // namespace phifuzz::machine
