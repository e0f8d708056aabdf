#pragma once

#include "harness/sandbox/Sandbox.h"
#include "harness/triage/known/KnownBugs.h"

namespace phifuzz {

/// The compiler that the one under test is a change of.
struct BaselineCompiler {
  /// A program, or `linked`. Empty: the one under test, if there are `plugins`.
  std::string mlirOpt;
  std::vector<std::string> plugins;
  /// In place of those, for a whole compiler.
  std::string ireeCompile;

  bool isGiven() const {
    return !mlirOpt.empty() || !plugins.empty() || !ireeCompile.empty();
  }
};

/// All that can say that a finding is not new: the listed bugs, stock MLIR and
/// the baseline. It can be carried through `fork` while it is at rest.
class Precedents {
public:
  /// Fails if the baseline does not work. `tested` must outlive the result.
  static llvm::Expected<std::shared_ptr<Precedents>>
  create(Sandbox &tested, std::vector<std::string> knownFolders,
         const BaselineCompiler &baseline);

  /// Reads the listed bugs, at the first call.
  llvm::Error loadBugs();
  const KnownBug *findBug(llvm::StringRef id) const;
  /// The linked MLIR with nothing added, and with no driver unless it is the
  /// sandbox under test.
  Sandbox &stock();
  /// The same MLIR as its own `mlir-opt`, where the stack holds other garbage.
  /// Null if that is not installed.
  Sandbox *stockTool();
  void rest();

  KnownBugs bugs;
  /// A bug is old if any of these has it.
  std::vector<Sandbox *> baselines;

private:
  Precedents(Sandbox &tested, std::vector<std::string> knownFolders)
      : tested(tested), unread(std::move(knownFolders)) {}

  void study(KnownBug &bug);

  Sandbox &tested;
  std::vector<std::string> unread;
  std::unique_ptr<Sandbox> ownStock;
  std::optional<std::unique_ptr<Sandbox>> ownStockTool;
  std::unique_ptr<Sandbox> baselineTool;
};

} // namespace phifuzz
