#include "oracles/invariants/Invariant.h"

#include "oracles/invariants/Async.h"
#include "oracles/invariants/Mapping.h"

#include "oracles/invariants/Acc.h"

namespace phifuzz {

llvm::ArrayRef<Invariant> allInvariants() {
  static const std::vector<Invariant> invariants = {
      asyncInvariant(),
      mappingInvariant(),

      accActionsInvariant(),
  };
  return invariants;
}

} // namespace phifuzz
