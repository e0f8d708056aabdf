#pragma once

#include "harness/store/Summary.h"

#include "llvm/Support/raw_ostream.h"

/// The formats that CI services read.
namespace phifuzz {

/// A test for each finding: failed if it is new, skipped if it is known, and
/// passed if it is fixed.
void printJunit(llvm::raw_ostream &out, const Summary &summary);

/// SARIF 2.1.0, with each finding's id as its fingerprint.
void printSarif(llvm::raw_ostream &out, const Summary &summary);

} // namespace phifuzz
