#pragma once

#include "generators/Vocabulary.h"
#include "harness/compile/Toolchain.h"

namespace phifuzz {

/// Keeps generators to the ops and passes that `toolchain` has, which must
/// outlive the vocabulary. A pass that it only borrows is left to the routes
/// that need it, and not drawn at random.
void limitTo(Toolchain &toolchain, Vocabulary &vocabulary);

} // namespace phifuzz
