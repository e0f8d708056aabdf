#include "passes/Passes.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringMap.h"

using llvm::StringRef;

namespace phifuzz {

#define DIALECT(Name) std::vector<PassRow> passesOf##Name();
#include "targets/Targets.def"

llvm::ArrayRef<PassRow> allPasses() {
  static const std::vector<PassRow> rows = [] {
    std::vector<PassRow> all;
    for (auto table :
         {generalPasses, kernelPasses, hostPasses, loopPasses, vectorPasses,
          structuredPasses, tosaPasses, transformOps})
      llvm::append_range(all, table());
#define DIALECT(Name) llvm::append_range(all, passesOf##Name());
#include "targets/Targets.def"
    return all;
  }();
  return rows;
}

const PassRow *findPass(StringRef name) {
  static const llvm::StringMap<const PassRow *> byName = [] {
    llvm::StringMap<const PassRow *> map;
    for (const PassRow &row : allPasses())
      map.try_emplace(row.name, &row);
    return map;
  }();
  return byName.lookup(name);
}

/// The text after `option=`. An option that stands alone is true.
static std::optional<StringRef> valueOf(const PassStep &step,
                                        StringRef option) {
  for (StringRef setting : step.options)
    if (auto [key, value] = setting.split('='); key == option)
      return setting.contains('=') ? value.trim("{}\"'") : "true";
  return std::nullopt;
}

static bool isOn(const PassStep &step, StringRef option) {
  return !llvm::is_contained({"false", "0"},
                             valueOf(step, option).value_or("false"));
}

/// An option whose only other value is `false` is turned by that.
static bool isTurned(const PassStep &step, const PassOption &option) {
  if (option.values != std::vector<StringRef>{"false"})
    return isOn(step, option.name);
  return valueOf(step, option.name) && !isOn(step, option.name);
}

Pipeline passesWithin(const PassStep &step) {
  const PassRow *row = findPass(step.name);
  StringRef text =
      row ? valueOf(step, row->runsOption).value_or(row->runs) : "";
  if (text.empty())
    return {};
  Pipeline passes =
      llvm::expectedToOptional(parsePipeline(text)).value_or(Pipeline());
  for (PassStep &pass : passes)
    pass.anchors.insert(pass.anchors.begin(), step.anchors.begin(),
                        step.anchors.end());
  return passes;
}

unsigned libertiesOf(const PassStep &step) {
  unsigned liberties = 0;
  if (const PassRow *row = findPass(step.name)) {
    liberties = row->liberties;
    for (const PassOption &option : row->options)
      if (isTurned(step, option))
        liberties = (liberties | option.grants) & ~option.withdraws;
  }
  // Conventions that the conversions of any project follow.
  if (StringRef(step.name).ends_with("-to-spirv"))
    liberties |= WidensHalvesForTarget |
                 (isOn(step, "use-64bit-index") ? 0 : NarrowsIndex);
  if (valueOf(step, "index-bitwidth") == "32")
    liberties |= NarrowsIndex;
  for (const PassStep &inner : passesWithin(step))
    liberties |= libertiesOf(inner);
  return liberties;
}

} // namespace phifuzz
