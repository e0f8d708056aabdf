#include "harness/coverage/Coverage.h"

#include "harness/compile/Toolchain.h"
#include "harness/compile/external/Hits.h"

namespace phifuzz {
namespace {

std::vector<LoadedCode> findCode(const ToolchainOptions &options,
                                 std::vector<std::string> &problems) {
  std::vector<LoadedCode> libraries;
  auto add = [&](llvm::Expected<LoadedCode> code) {
    if (!code)
      return problems.push_back(llvm::toString(code.takeError()));
    // One file may be both kinds of plugin.
    if (llvm::none_of(libraries, [&](const LoadedCode &other) {
          return other.text.data() == code->text.data();
        }))
      libraries.push_back(std::move(*code));
  };
  add(LoadedCode::ofMlir());
  for (const std::string &plugin : llvm::concat<const std::string>(
           options.dialectPlugins, options.passPlugins))
    add(LoadedCode::ofPlugin(plugin));
  return libraries;
}

} // namespace

Coverage::Coverage(const ToolchainOptions &options)
    : blocks(findCode(options, limitations), limitations) {
  for (std::string &problem : limitations)
    problem = "no block coverage, only that of patterns, in " + problem;
}

Coverage::Coverage(llvm::ArrayRef<std::string> files)
    : inTool(std::make_unique<ToolBreakpoints>(files, limitations)),
      blocks(inTool->total, inTool->stamp) {
  for (std::string &problem : limitations)
    problem = "no coverage in " + problem;
}

void Coverage::collectFromTool() {
  for (uint32_t block : external::takeHeardHits())
    if (blocks.mark(block))
      unclaimed.insert(block);
}

void Coverage::beforeFork() {
  if (Blocks *watched = Blocks::ofProcess()) {
    watched->claimTraps();
    watched->catchUp();
  }
}

void Coverage::inFork() {
  if (Blocks *watched = Blocks::ofProcess())
    watched->claimTraps();
}

Reach Coverage::measure(llvm::function_ref<void()> compile) {
  if (inTool) {
    external::takeCreditedHits();
    compile();
    collectFromTool();
    Reach reach;
    for (uint32_t block : external::takeCreditedHits())
      if (unclaimed.erase(block))
        reach.newBlocks.push_back(block);
    return reach;
  }
  // What ran since the last case is not to this one's credit.
  blocks.takeOwn();
  observeActions(&firings);
  compile();
  observeActions(nullptr);
  Reach reach = firings.take();
  reach.newBlocks = blocks.takeOwn();
  return reach;
}

} // namespace phifuzz
