#pragma once

#include "harness/store/Summary.h"

#include "llvm/Support/raw_ostream.h"

namespace phifuzz {

/// Text from a case or a tool, without the characters that steer a terminal.
std::string printable(llvm::StringRef text);

/// "convert-gpu-to-spirv (ForOpConversion) miscompiles scf.for".
std::string headline(const Finding &finding);

/// A finding as a compiler diagnostic, with its evidence beneath it. `replay`
/// is the command that shows it again, or empty.
void printFinding(llvm::raw_ostream &out, const std::string &id,
                  const Entry &entry, llvm::StringRef replay);

/// "20000 cases: 19000 ok, 300 finding, ...".
std::string describeVerdicts(const Tally &tally);

/// Every finding of a campaign, and its counts.
void printCampaign(llvm::raw_ostream &out, const Summary &summary);

/// "2 of 3 passes changed it".
std::string describePasses(llvm::ArrayRef<PassRecord> passes);

} // namespace phifuzz
