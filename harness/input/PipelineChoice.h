#pragma once

#include "core/Case.h"
#include "core/Pipeline.h"

namespace phifuzz {

/// The passes of the standard lowering from the kernel's conversion on.
constexpr llvm::StringRef endOfLowering =
    "convert-gpu-to-spirv,reconcile-unrealized-casts,"
    "spirv.module(spirv-lower-abi-attrs,spirv-update-vce)";

/// What the command line says about pipelines.
struct PipelineChoice {
  /// `--pipeline`.
  std::optional<Pipeline> replacement;
  Pipeline beforeLowering;
  Pipeline afterLowering;
  /// Each part that is given takes the place of the case's.
  Meanings meanings;

  /// Spells out the pipeline that `testCase` is to go through, the default one
  /// if need be. Its program is text.
  llvm::Error applyTo(Case &testCase) const;

  /// The passes that the user named.
  Pipeline userPasses() const;
};

} // namespace phifuzz
