#pragma once

#include "harness/timing/Statistics.h"

#include "llvm/ADT/StringRef.h"
#include "llvm/Support/Error.h"

namespace phifuzz::timing {

/// Google Benchmark's JSON, with what is phifuzz's own under further keys.
std::string formatJson(const Timings &timings,
                       const std::optional<Comparison> &comparison);

/// Reads that back. Errors are bad input, and name `path`.
llvm::Expected<Timings> parseJson(llvm::StringRef text, llvm::StringRef path);

} // namespace phifuzz::timing
