#pragma once

#include "core/Pipeline.h"

namespace phifuzz::stages {

/// The IR of one op, as a pass manager printed it before or after a pass.
struct Dump {
  /// Where its heading is.
  std::string file;
  unsigned line = 1;
  /// It has no anchors, and options only where the heading shows them.
  PassStep pass;
  bool showsOptions = false;
  bool isBeforePass = false;
  bool hasPassFailed = false;
  /// Whether the heading says that the whole program follows.
  bool isWhole = false;
  /// For such a heading: the symbol of the op that the pass ran on.
  std::string symbol;
  /// In a tree: the folders of the ops that lead to it, below the top one.
  std::optional<std::vector<std::string>> folders;
  /// Without whatever else was in the log. Empty if it is missing or cut short.
  std::string program;
};

/// Reads, in order, the dumps of `--mlir-print-ir-after-all` and its like: from
/// a log, from standard input for `-`, or from the folder of
/// `--mlir-print-ir-tree-dir`. It is bad input if there is none.
llvm::Expected<std::vector<Dump>> readDumps(llvm::StringRef path);

/// Those of a log that is plain text already.
std::vector<Dump> parseDumps(llvm::StringRef log);

} // namespace phifuzz::stages
