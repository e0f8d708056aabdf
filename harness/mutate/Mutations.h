#pragma once

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/StringRef.h"

namespace phifuzz::mutate {

class Editor;

/// One way to change a program. It keeps types and dominance, and leaves the
/// other rules to the verifier and the `Guard`.
struct Mutation {
  /// It is the feature `mutation/name`.
  llvm::StringRef name;
  /// How often it is drawn, against the others.
  unsigned weight;
  /// False if it found no place.
  bool (*apply)(Editor &);
};

llvm::ArrayRef<Mutation> allMutations();

} // namespace phifuzz::mutate
