#pragma once

#include "harness/report/export/Formats.h"
#include "harness/whole/WholeCompiler.h"

/// The files for a finding of a whole compiler. They need its own tools alone.
namespace phifuzz::exporting {

/// `ID.sh`, which exits with 1 while the bug is there, and `ID.mlir`.
Files scriptOf(const Report &report, const Demonstration &shown);
Files litTestOf(const Report &report, const Demonstration &shown);
std::string draftOf(const Report &report, const Demonstration &shown,
                    llvm::StringRef compiler, bool showsBug);

} // namespace phifuzz::exporting
