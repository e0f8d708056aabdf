#include "oracles/invariants/Invariant.h"

// async mapping

// openacc

namespace phifuzz {

llvm::ArrayRef<Invariant> allInvariants() {
  static const std::vector<Invariant> invariants = {
      // async mapping

      // openacc
  };
  return invariants;
}

} // namespace phifuzz
