#include "harness/faults/Fault.h"

#include "harness/faults/Tables.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz {

static std::vector<Fault> joinTables() {
  const std::vector<llvm::ArrayRef<Fault>> tables = {
      faults::optimisationFaults(), faults::conversionFaults(),
#define TARGET(Name) faults::faultsOf##Name(),
#include "targets/Targets.def"

      faults::familyFaults(),

      faults::accFaults(),

      faults::shapedFaults(),

      faults::secondWrongResults(), faults::secondCrashes(),
  };
  std::vector<Fault> faults;
  for (llvm::ArrayRef<Fault> table : tables)
    llvm::append_range(faults, table);
  return faults;
}

llvm::ArrayRef<Fault> allFaults() {
  static const std::vector<Fault> faults = joinTables();
  return faults;
}

const Fault *findFault(llvm::StringRef name) {
  for (const Fault &fault : allFaults())
    if (fault.name == name)
      return &fault;
  return nullptr;
}

} // namespace phifuzz
