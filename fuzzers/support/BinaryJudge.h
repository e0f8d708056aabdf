#pragma once

#include "fuzzers/support/Warden.h"

#include <set>

namespace phifuzz::fuzzers {

/// For cases whose program is a SPIR-V binary for MLIR's deserializer. Its
/// known bugs are the `.spv` files in the folders of known bugs.
///
/// The deserializer takes the shape of many instructions on trust, and so dies
/// on invalid binaries in more places than could be listed. These count as one
/// bug, which is known while any known binary is invalid and fatal.
class BinaryJudge : public Judge {
public:
  llvm::Error prepare(Sandbox &sandbox, const Arguments &arguments) override;
  llvm::Expected<Outcome> examine(Sandbox &sandbox, const Case &testCase,
                                  Reach &reach) override;
  std::optional<Report> weigh(const Case &testCase,
                              const Finding &finding) override;
  Exhibit exhibit(const Report &report) const override;

private:
  llvm::Error learn(Sandbox &sandbox, llvm::StringRef path);

  std::set<std::string> known;
  bool knowsInvalidIsFatal = false;
};

} // namespace phifuzz::fuzzers
