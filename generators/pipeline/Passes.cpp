#include "generators/pipeline/Passes.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen {

llvm::ArrayRef<PassRow> allPasses() {
  static const std::vector<PassRow> rows = [] {
    std::vector<PassRow> all;
    llvm::append_range(all, generalPasses());
    llvm::append_range(all, kernelPasses());
    llvm::append_range(all, hostPasses());
    llvm::append_range(all, loopPasses());
    return all;
  }();
  return rows;
}

const PassRow *findPass(llvm::StringRef name) {
  for (const PassRow &row : allPasses())
    if (row.name == name)
      return &row;
  return nullptr;
}

} // namespace phifuzz::gen
