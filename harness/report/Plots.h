#pragma once

#include "harness/store/Summary.h"

namespace phifuzz {

/// `90 s`, `12 min` or `8.5 h`.
std::string shortTime(double seconds);

/// Findings, coverage and throughput over a campaign's time, as HTML figures.
void printPlots(llvm::raw_ostream &out, const Summary &summary);

} // namespace phifuzz
