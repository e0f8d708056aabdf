#pragma once

#include "harness/triage/known/Antidote.h"

namespace phifuzz {

/// One listed case file.
struct KnownBug {
  std::string file;
  /// The file's, or that of its folder for a campaign's `case.mlir`.
  std::string name;
  std::string id;
  std::vector<Antidote> antidotes;
  /// With their pipelines spelled out.
  std::vector<Case> cases;
  /// Whether it is a bug of stock MLIR, and so vouches only for what that gets
  /// wrong too.
  bool isOfStock = false;
  /// Whether it shows or not by what the stack or the heap holds.
  bool isUnsteady = false;
};

using KnownBugs = std::vector<KnownBug>;

/// The folders of the known bugs that come with phifuzz: the steady ones, and
/// those that stock tools show or not by what memory holds.
std::vector<std::string> shippedKnownFolders();

/// Reads the files in `folders`, and runs none of them.
llvm::Expected<KnownBugs> readKnownBugs(llvm::ArrayRef<std::string> folders);

} // namespace phifuzz
