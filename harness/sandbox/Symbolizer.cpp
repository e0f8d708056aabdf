#include "harness/sandbox/Symbolizer.h"

#include "llvm/Demangle/Demangle.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

#include <dlfcn.h>

namespace phifuzz {

static std::string lookUp(void *address) {
  Dl_info info{};
  dladdr(address, &info);
  std::string name = llvm::formatv(
      "{0} {1}",
      llvm::sys::path::filename(info.dli_fname ? info.dli_fname : "?"),
      address);
  if (info.dli_sname)
    name += llvm::formatv(" {0} + {1}", llvm::demangle(info.dli_sname),
                          static_cast<char *>(address) -
                              static_cast<char *>(info.dli_saddr));
  return name;
}

std::string Symbolizer::describe(llvm::ArrayRef<void *> frames) {
  std::string trace;
  for (auto [index, address] : llvm::enumerate(frames)) {
    std::string &name = names[address];
    if (name.empty())
      name = lookUp(address);
    trace += llvm::formatv("{0} {1}\n", index, name);
  }
  return trace;
}

} // namespace phifuzz
