#include "generators/Target.h"

namespace phifuzz {

llvm::ArrayRef<Target> allTargets() {
  static const std::vector<Target> targets = {
#define TARGET(Name) describe##Name(),
#include "targets/Targets.def"
  };
  return targets;
}

} // namespace phifuzz
