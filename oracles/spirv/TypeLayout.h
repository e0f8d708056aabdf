#pragma once

#include "oracles/machine/Value.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/Allocator.h"

namespace phifuzz::spirv {

/// A SPIR-V type, from a binary or from the dialect, with its layout in memory.
/// A value of it is its scalars, or lanes, in order; a matrix goes by columns.
struct TypeLayout {
  enum Kind : uint8_t { Void, Scalar, Pointer, Array, RuntimeArray, Struct };
  struct Member {
    const TypeLayout *shape;
    uint64_t offset;
    /// How many lanes the earlier members have.
    uint64_t firstLane = 0;
  };

  /// The most lanes that a value may have. Memory may hold more.
  static constexpr uint64_t maxLanes = 4096;

  Kind kind = Void;
  /// Of the first lane.
  machine::Type scalar;
  /// Above `maxLanes`, it stops counting.
  uint64_t lanes = 0;
  /// Without a runtime array at the end.
  uint64_t bytes = 0;
  /// What a pointer points to, or an array holds. Vectors and matrices are
  /// arrays.
  const TypeLayout *element = nullptr;
  /// Of elements or members.
  uint64_t count = 0;
  /// Between elements. Of a struct, that of the runtime array at its end.
  uint64_t stride = 0;
  llvm::ArrayRef<Member> members;
  unsigned depth = 0;

  /// Whether registers can hold it.
  bool isValue() const { return lanes >= 1 && lanes <= maxLanes; }
  /// An element or member, below `count`.
  Member part(uint64_t index) const;
  /// Gives the type and offset of each lane of a value.
  void forEachLane(llvm::function_ref<void(machine::Type, uint64_t)> visit,
                   uint64_t offset = 0) const;
};

/// Makes and owns shapes. Each method gives null when a part is null, or when
/// the shape would be empty, larger than any buffer or nested absurdly deep.
class TypeLayouts {
public:
  const TypeLayout *none() { return own({}); }
  const TypeLayout *scalar(machine::Type type);
  const TypeLayout *pointer(const TypeLayout *pointee);
  /// With a stride of 0, elements are packed.
  const TypeLayout *array(const TypeLayout *element, uint64_t count,
                          uint64_t stride = 0);
  const TypeLayout *runtimeArray(const TypeLayout *element, uint64_t stride);
  /// Without offsets, members are packed.
  const TypeLayout *structure(llvm::ArrayRef<const TypeLayout *> members,
                              llvm::ArrayRef<uint64_t> offsets);

private:
  const TypeLayout *own(const TypeLayout &shape);

  llvm::BumpPtrAllocator allocator;
};

} // namespace phifuzz::spirv
