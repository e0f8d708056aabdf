#pragma once

namespace phifuzz {

/// Registers `test-vector-gather-lowering`, which `mlir-opt` has and libMLIR
/// lacks. The patterns that it runs are libMLIR's own.
void registerGatherLoweringPass();

} // namespace phifuzz
