#pragma once

#include "harness/compile/Toolchain.h"

#include <map>

namespace phifuzz {

class Sandbox;

/// What one known case yields on the toolchain under test.
struct KnownBug {
  std::string file;
  std::string pass;
  std::string op;
};

/// By id.
using KnownBugs = std::map<std::string, KnownBug>;

/// The folder of the known bugs that come with phifuzz.
std::string shippedKnownBugs();
/// The same for those that show or not by what memory holds.
std::string shippedUnsteadyBugs();

/// Replays the cases in `folders`, without any planted fault. Their ids are
/// cached for each build of phifuzz and of the toolchain.
llvm::Expected<KnownBugs>
loadKnownBugs(llvm::ArrayRef<std::string> folders, ToolchainOptions options,
              llvm::ArrayRef<std::string> driverNames);

/// Differs when another build of the compiler is under test.
std::string buildStamp(const ToolchainOptions &options);

} // namespace phifuzz
