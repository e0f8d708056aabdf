#include "oracles/invariants/Invariant.h"

#include "oracles/invariants/Async.h"
#include "oracles/invariants/Mapping.h"

// openacc

namespace phifuzz {

llvm::ArrayRef<Invariant> allInvariants() {
  static const std::vector<Invariant> invariants = {
      asyncInvariant(),
      mappingInvariant(),

      // openacc
  };
  return invariants;
}

} // namespace phifuzz
