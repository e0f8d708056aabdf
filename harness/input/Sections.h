#pragma once

#include "llvm/ADT/StringRef.h"

#include <string>
#include <vector>

namespace phifuzz {

constexpr llvm::StringRef defaultSplitMarker = "// -----";
/// `mlir-opt` never gets through a file with a shorter marker.
constexpr size_t shortestSplitMarker = 3;

/// A part of a file that is compiled by itself.
struct Section {
  /// With empty lines for the sections before it.
  std::string padded() const {
    return std::string(firstLine - 1, '\n') + text.str();
  }
  /// The line that messages name: that of the marker only if code follows it.
  unsigned line() const;

  unsigned firstLine;
  llvm::StringRef text;
  bool followsMarker = false;
};

/// The sections of `mlir-opt --split-input-file=MARKER`; one if it is empty.
std::vector<Section> splitAsMlirOpt(llvm::StringRef text,
                                    llvm::StringRef marker);

/// For a file that does not say whether it is to be split. Only default markers
/// with no code on their line count, so a row of dashes stays a comment.
std::vector<Section> splitAtMarkerLines(llvm::StringRef text);

/// Whether there is more than comments and white space.
bool hasCode(llvm::StringRef text);

} // namespace phifuzz
