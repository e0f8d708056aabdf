#include "harness/compile/Names.h"

#include "mlir/IR/Action.h"

using llvm::StringRef;

namespace phifuzz {

std::string shortName(StringRef qualified) {
  std::string name = qualified.str();
  for (StringRef noise : {"(anonymous namespace)::", "{anonymous}::", "mlir::"})
    name = llvm::join(llvm::split(StringRef(name), noise), "");
  return name;
}

StringRef patternOf(const mlir::tracing::Action &action,
                    llvm::SmallVectorImpl<char> &storage) {
  llvm::raw_svector_ostream stream(storage);
  action.print(stream);
  return stream.str().split("pattern: ").second;
}

} // namespace phifuzz
