#pragma once

namespace phifuzz {

/// Registers `test-spirv-entry-point-abi`, which `mlir-opt` has and libMLIR
/// lacks, so that a saved pipeline runs on both. It gives each kernel without a
/// `spirv.entry_point_abi` one.
void registerEntryPointAbiPass();

} // namespace phifuzz
