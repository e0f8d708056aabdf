#include "generators/nearmiss/Verifiers.h"

#include "llvm/ADT/STLExtras.h"

#include <set>

namespace phifuzz::nearmiss {

llvm::ArrayRef<Rule> verifierRules() {
  static const std::vector<Rule> rules = [] {
    std::vector<Rule> all = gpuRules();
    llvm::append_range(all, spirvRules());
    return all;
  }();
  return rules;
}

Case generateForVerifiers(Choices &choices, const GeneratorOptions &) {
  return generate(choices, verifierRules());
}

std::vector<std::string> verifierOps() {
  std::set<llvm::StringRef> names = {
      "arith.constant",  "func.func",      "func.return",      "gpu.module",
      "gpu.terminator",  "gpu.yield",      "llvm.unreachable", "memref.global",
      "spirv.Branch",    "spirv.Constant", "spirv.IAdd",       "spirv.func",
      "spirv.mlir.merge"};
  for (const Rule &rule : verifierRules())
    names.insert(rule.ops.begin(), rule.ops.end());
  return {names.begin(), names.end()};
}

} // namespace phifuzz::nearmiss
