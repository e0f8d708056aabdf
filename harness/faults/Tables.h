#pragma once

#include "harness/faults/Fault.h"

// Each area keeps its faults in a file of its own. `allFaults` joins them.
namespace phifuzz::faults {

llvm::ArrayRef<Fault> optimisationFaults();
llvm::ArrayRef<Fault> conversionFaults();

#define TARGET(Name) llvm::ArrayRef<Fault> faultsOf##Name();
#include "targets/Targets.def"

llvm::ArrayRef<Fault> familyFaults();

llvm::ArrayRef<Fault> accFaults();

llvm::ArrayRef<Fault> shapedFaults();

/// Second faults: each stands where a listed bug does, and is another bug.
llvm::ArrayRef<Fault> secondWrongResults();
llvm::ArrayRef<Fault> secondCrashes();

} // namespace phifuzz::faults
