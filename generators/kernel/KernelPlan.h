#pragma once

#include "generators/Generator.h"
#include "generators/common/Builder.h"

namespace phifuzz::gen {
class PipelineBuilder;
} // namespace phifuzz::gen

namespace phifuzz::gen::kernel {

struct Destination;

/// What is decided about a program before its first op.
struct KernelPlan {
  enum Form {
    /// A `gpu.func` that is lowered to SPIR-V.
    LoweredKernel,
    /// The others are only optimised, or go to a `Destination`, so they may
    /// hold what SPIR-V refuses.
    Kernel,
    HostFunction,
    /// A host function whose work is in a `gpu.launch`.
    Launch,
  };
  /// A kind of statement and the passes that work on it, both then drawn more
  /// often. Left to chance, a rare shape and a rare pass would hardly meet.
  enum Focus {
    Nothing,
    Ranges,
    Algebra,
    Casts,
    Loops,
    Allocas,
    Barriers,
    Vectors,
    Subgroups
  };
  using Extents = std::array<uint32_t, 3>;

  Form form = LoweredKernel;
  /// Null for Vulkan.
  const Destination *destination = nullptr;
  /// A `LoweredKernel` meets only the conversions of some single dialects, so
  /// there is no binary.
  bool stopsEarly = false;
  Focus focus = Nothing;
  Palette palette;
  Extents grid = {1, 1, 1};
  Extents workgroup = {1, 1, 1};
  /// It divides the size of a workgroup. 0: no subgroup op may be used.
  unsigned subgroupSize = 0;

  /// The element types that buffers may have.
  std::vector<Type> stored = {i32};
  /// The `spirv.target_env` attribute.
  std::string target;
  /// What follows the element type in a buffer's type.
  std::string bufferSpace;

  /// Whether its lowering takes an op.
  bool mayUse(llvm::StringRef op) const;
  bool isLowered() const { return form == LoweredKernel; }
  bool isOnHost() const { return form == HostFunction || form == Launch; }
  unsigned workgroupSize() const {
    return workgroup[0] * workgroup[1] * workgroup[2];
  }
  unsigned invocations() const {
    return workgroupSize() * grid[0] * grid[1] * grid[2];
  }
  /// Whether `type` may pass through memory, regions and calls. A pass that
  /// splits i64 handles none of those.
  bool carries(Type type) const {
    return type.element() != i64 || !palette.emulates(i64);
  }
};

/// What a target other than Vulkan asks of a program, and does with it.
struct Destination {
  KernelPlan::Form form;
  unsigned subgroupSize = 0;
  /// For the `gpu.module`'s list of targets.
  std::string attribute = {};
  /// The ops that it has no lowering of.
  std::vector<llvm::StringRef> lacks = {};
  /// For a `LoweredKernel`, those that it has in place of `Shader`. It packs no
  /// narrow integers into words.
  std::vector<llvm::StringRef> capabilities = {};
  std::function<void(PipelineBuilder &, const KernelPlan &,
                     llvm::StringRef program)>
      lower;
};

KernelPlan drawPlan(Choices &choices, const GeneratorOptions &options,
                    const Destination *destination);

/// Gives a program that follows `plan` random passes, and its lowering.
void drawPipeline(Choices &choices, const KernelPlan &plan, Case &generated);

Case generateFor(Choices &choices, const GeneratorOptions &options,
                 const Destination &destination);

} // namespace phifuzz::gen::kernel
