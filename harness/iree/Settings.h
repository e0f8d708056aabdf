#pragma once

#include "harness/iree/Compiler.h"

namespace phifuzz::iree {

/// The devices and optimizations that a campaign tries.
class Settings {
public:
  /// If the user's own `flags` name a device, no other is drawn.
  Settings(const Compiler &compiler, llvm::ArrayRef<std::string> flags);

  llvm::Error keepTargets(llvm::ArrayRef<std::string> names);
  Setting draw(Choices &choices) const;
  /// One device of each target.
  Pipeline usual() const;

  struct Device;

private:
  const Compiler &compiler;
  std::vector<const Device *> devices;
};

} // namespace phifuzz::iree
