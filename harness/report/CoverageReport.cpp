#include "harness/report/CoverageReport.h"

#include "harness/coverage/SpirvPatterns.h"
#include "harness/report/Text.h"
#include "harness/search/Explored.h"

using llvm::formatv;

namespace phifuzz {
namespace {

/// The firings of one pattern in one pass.
struct Use {
  uint64_t count = 0;
  unsigned variants = 0;
  std::set<std::string> ops;
};

std::string describeOps(const std::set<std::string> &ops) {
  constexpr size_t opsShown = 3;
  return ops.size() <= opsShown ? llvm::join(ops, ", ")
                                : std::to_string(ops.size()) + " ops";
}

void printPasses(llvm::raw_ostream &out, const Explored &explored) {
  std::map<std::string, std::map<std::string, Use>> passes;
  for (const auto &[firing, count] : explored.firings) {
    Use &use = passes[firing.pass][firing.pattern];
    use.count += count;
    ++use.variants;
    use.ops.insert(firing.op);
  }
  out << formatv("{0} passes ran. Under each: how often a pattern fired, on "
                 "how many kinds of op and type, and its name.\n",
                 passes.size());
  for (auto &[pass, patterns] : passes) {
    patterns.erase("");
    out << formatv("\n{0}: {1} patterns\n", printable(pass), patterns.size());
    for (const auto &[pattern, use] : patterns)
      out << formatv("{0,10} {1,4}  {2} on {3}\n", use.count, use.variants,
                     printable(pattern), printable(describeOps(use.ops)));
  }
}

void printSpirvPatterns(llvm::raw_ostream &out, const Explored &explored) {
  std::set<std::pair<llvm::StringRef, llvm::StringRef>> fired;
  for (const auto &[firing, count] : explored.firings)
    fired.emplace(firing.pattern, firing.op);
  std::vector<SpirvPattern> patterns = listSpirvPatterns();
  std::vector<const SpirvPattern *> missed;
  std::vector<const SpirvPattern *> openCl;
  for (const SpirvPattern &pattern : patterns)
    if (pattern.isOpenCl)
      openCl.push_back(&pattern);
    else if (!fired.contains({pattern.name, pattern.op}))
      missed.push_back(&pattern);

  auto list = [&](const char *title,
                  llvm::ArrayRef<const SpirvPattern *> some) {
    out << formatv("\n{0}: {1}\n", title, some.size());
    for (const SpirvPattern *pattern : some)
      out << formatv("  {0,-34} {1}\n", pattern->op, pattern->name);
  };
  list("Conversion patterns for OpenCL only, which are not counted", openCl);
  list("Conversion patterns to SPIR-V that were never reached", missed);
  size_t total = patterns.size() - openCl.size();
  size_t reached = total - missed.size();
  out << formatv("\n{0} of {1} conversion patterns to SPIR-V for Vulkan fired "
                 "({2:f1}%)\n",
                 reached, total, 100.0 * reached / total);
}

} // namespace

void printCoverage(llvm::raw_ostream &out, const Explored &explored) {
  if (explored.firings.empty()) {
    out << "The campaign has no coverage. Only runs on the linked MLIR measure "
           "it.\n";
    return;
  }
  printPasses(out, explored);
  printSpirvPatterns(out, explored);
  out << formatv("{0} patterns fired in all, and {1} of {2} blocks ran\n",
                 explored.countPatterns(), explored.blocks.count(),
                 explored.blocks.size());
}

} // namespace phifuzz
