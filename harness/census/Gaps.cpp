#include "harness/census/Census.h"

namespace phifuzz::census {

llvm::ArrayRef<Gap> statedGaps() {
  static constexpr Gap gaps[] = {
      {"x", "", ""},
  };
  return gaps;
}

} // namespace phifuzz::census
