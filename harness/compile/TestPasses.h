#pragma once

namespace phifuzz {

/// Registers those of MLIR's test passes that stand for patterns which no other
/// pass runs. They are MLIR's own, so a case replays on stock `mlir-opt`. It
/// does nothing where MLIR was packaged without them.
void registerTestPasses();

} // namespace phifuzz
