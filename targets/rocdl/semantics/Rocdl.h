#pragma once

#include "targets/llvm/semantics/Device.h"

namespace phifuzz::reference {

/// The ops of rocdl and amdgpu that move values between lanes.
void addLaneRules(Rules &rules);
void addMatrixCoreRules(Rules &rules);
/// ROCm's device libraries.
void addRocmLibraries(Rules &rules);

} // namespace phifuzz::reference
