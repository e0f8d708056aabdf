#include "harness/blame/ScriptBlame.h"

#include "harness/compile/Ir.h"
#include "harness/definitions/Definitions.h"
#include "oracles/script/Script.h"

#include "llvm/ADT/Sequence.h"

using namespace mlir;

namespace phifuzz {

/// Erases `op` with all that uses it, unless that takes a terminator.
static bool eraseWithUsers(Operation *op, DenseSet<Operation *> &erased) {
  while (!op->use_empty())
    if (Operation *user = *op->user_begin();
        user->hasTrait<OpTrait::IsTerminator>() ||
        !eraseWithUsers(user, erased))
      return false;
  op->walk([&](Operation *inner) { erased.insert(inner); });
  op->erase();
  return true;
}

/// A copy whose script does nothing after its op number `last`.
static Ir cutAfter(size_t last, Operation *module, const PassStep &step) {
  Ir copy = clone(module);
  std::vector<Operation *> ops = scriptOf(copy.get(), step);
  DenseSet<Operation *> erased;
  for (Operation *op : llvm::reverse(llvm::drop_begin(ops, last + 1)))
    if (!erased.contains(op))
      eraseWithUsers(op, erased);
  return copy;
}

GuiltyTransform findGuiltyTransform(Toolchain &toolchain, Operation *before,
                                    const PassStep &step, Judge isBad) {
  std::vector<Operation *> ops = scriptOf(before, step);
  if (StringRef actor = actorOf(before, step);
      ops.empty() || actor != step.name)
    return {ops.empty() ? "" : actor.str(), clone(before)};
  auto isGoodAfter = [&](size_t last) {
    Ir result =
        toolchain.replay(cutAfter(last, before, step).get(), step).result;
    return !result || !isBad(result.get());
  };
  auto earlier = llvm::to_vector(llvm::seq(ops.size() - 1));
  size_t guilty = llvm::partition_point(earlier, isGoodAfter) - earlier.begin();
  return {ops[guilty]->getName().getStringRef().str(),
          cutAfter(guilty, before, step)};
}

constexpr StringLiteral label = "transform";

void blameTransform(StringRef name, Finding &finding) {
  if (name.empty())
    return;
  llvm::erase_if(finding.evidence,
                 [](const Evidence &line) { return line.label == label; });
  finding.evidence.push_back({label.str(), name.str()});
  if (finding.pattern.empty() || isBlamedOnTransform(finding))
    finding.pattern = name;
}

StringRef transformOf(const Finding &finding) {
  for (const Evidence &line : finding.evidence)
    if (line.label == label)
      return line.text;
  return {};
}

void blameOnlyTransform(const Case &testCase, MLIRContext &context,
                        Finding &finding) {
  Pipeline passes = llvm::expectedToOptional(parsePipeline(testCase.pipeline))
                        .value_or(Pipeline());
  if (finding.passes.first >= passes.size() ||
      !StringRef(finding.pass).starts_with(label))
    return;
  FirstError silence(context);
  const PassStep &step = passes[finding.passes.first];
  if (Ir module = parseUnverified(testCase.program, context))
    if (StringRef actor = actorOf(module.get(), step); actor != step.name)
      blameTransform(actor, finding);
}

bool isBlamedOnTransform(const Finding &finding) {
  return StringRef(finding.pattern).starts_with("transform.");
}

StringRef transformWithMethod(StringRef qualified) {
  StringRef owner =
      qualified.split("transform::").second.take_while(llvm::isAlnum);
  if (owner.ends_with("Op"))
    for (const auto &[name, className] : definitions::all().transforms)
      if (className == owner)
        return name;
  return {};
}

} // namespace phifuzz
