#pragma once

#include "oracles/machine/Program.h"

#include <array>
#include <map>

namespace phifuzz::machine {

using Dim3 = std::array<uint32_t, 3>;

/// The number of the binding that stands for a kernel's push constants.
constexpr uint32_t pushConstants = UINT32_MAX;

/// A storage or uniform buffer of a kernel.
struct Binding {
  uint32_t set = 0;
  /// Also the position of the argument that it stands for.
  uint32_t binding = 0;
  /// A `Space::Device` global of no size. Its address is that of the buffer.
  GlobalId global = 0;
  /// The type of the buffer's first scalar.
  Type element;
  /// The size of its type, without any runtime array at the end.
  uint64_t bytes = 0;
  /// The stride of that runtime array, or 0.
  uint64_t runtimeStride = 0;
  /// Whether it is a uniform buffer rather than a storage buffer.
  bool isUniform = false;
};

struct SpecConstant {
  uint32_t id = 0;
  Type type;
};

/// The bits of specialization constants, by id. Decoders take these and build
/// them in; a constant that is absent keeps its default.
using Specializations = std::map<uint32_t, uint64_t>;

/// One entry point of a SPIR-V module, decoded from a binary or the dialect.
struct Kernel {
  std::string name;
  Program program;
  /// What each invocation runs. It has no parameters: it finds its buffers by
  /// `addressOf`, and its ids by `builtin`. Where a `spirv.func` still has
  /// arguments, each is a binding, a scalar one being loaded from offset 0.
  FunctionId entry = 0;
  Dim3 workgroupSize = {1, 1, 1};
  /// Those that the entry point can reach, and perhaps others of the module.
  std::vector<Binding> bindings;
  std::vector<SpecConstant> specConstants;
};

} // namespace phifuzz::machine
