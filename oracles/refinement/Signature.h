#pragma once

#include "oracles/machine/Machine.h"

#include "llvm/ADT/SmallVector.h"

#include <optional>

namespace mlir {
class Type;
} // namespace mlir

namespace phifuzz::reference {
class Decoder;
} // namespace phifuzz::reference

namespace phifuzz::refinement {

using machine::Dim3;
using Shape = llvm::SmallVector<int64_t, 4>;

/// How an argument or a result is passed.
struct Port {
  enum Kind {
    /// A binding that a kernel does not have, or a token.
    Absent,
    /// A scalar or a vector.
    Register,
    Tensor,
    MemRef,
    /// The bytes of a `spirv.module`'s buffer, read as its first scalar's type.
    Binding,
  };
  /// Where elements lie, and how many the memory holds.
  struct Layout {
    int64_t offset = 0;
    Shape strides;
    int64_t span = 1;

    bool operator==(const Layout &) const = default;
  };

  Kind kind = Absent;
  machine::Type scalar;
  /// The scalars in one element.
  unsigned lanes = 1;
  /// In these three, what is dynamic is negative. No strides: row-major.
  Shape shape;
  Shape strides;
  int64_t offset = 0;
  /// For a `Binding` of dynamic size, the scalars before its runtime array and
  /// in each element of it.
  int64_t header = 0, step = 1;
  /// Whether the program only ever writes to it.
  bool isOutput = false;

  /// Whether the caller sees what a run leaves in it.
  bool isBuffer() const { return kind == MemRef || kind == Binding; }
  bool inMemory() const { return isBuffer() || kind == Tensor; }
  /// The registers that hold a value of this type.
  unsigned registers() const;
  /// Where the type leaves the layout open, it is row-major.
  Layout layoutFor(const Shape &sizes) const;
};

/// Tells `decoder` if the type cannot be passed.
Port portFor(mlir::Type type, reference::Decoder &decoder);

struct Signature {
  std::vector<Port> arguments;
  std::vector<Port> results;
  bool isKernel = false;
  /// The sizes that a kernel states.
  std::optional<Dim3> grid, block;
  std::vector<machine::SpecConstant> specConstants;
};

/// The scalars of a value. Those of a buffer are in the order of its memory.
struct Array {
  machine::Type type;
  Shape shape;
  std::vector<machine::Value> values;
};

struct InputSet {
  std::vector<Array> arguments;
  Dim3 grid = {1, 1, 1};
  Dim3 block = {1, 1, 1};
  /// For the results of external functions.
  uint64_t seed = 0;
};

/// All that can be seen of one run.
struct Run {
  machine::Ending ending;
  uint64_t fuelUsed = 0;
  /// By argument, and empty for one that is no buffer.
  std::vector<Array> buffers;
  std::vector<Array> results;
  std::map<std::string, Array> globals;
  std::vector<machine::Event> events;
};

/// The value that stands for `value` once a lowering has changed its type.
machine::Value convert(machine::Value value, machine::Type from,
                       machine::Type to);

} // namespace phifuzz::refinement
