#include "harness/examine/Blame.h"

#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/compile/Names.h"
#include "harness/compile/Toolchain.h"
#include "harness/examine/RangeBlame.h"
#include "harness/examine/Wording.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/PatternMatch.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// Whether the nearest target of `op` names a capability.
bool targetHas(Operation *op, StringRef capability) {
  for (; op; op = op->getParentOp())
    if (Attribute target = op->getAttr("spirv.target_env")) {
      std::string text;
      llvm::raw_string_ostream(text) << target;
      for (const char *start : {"[", " "})
        for (const char *end : {",", "]"})
          if (StringRef(text).contains((start + capability + end).str()))
            return true;
      return false;
    }
  return false;
}

/// A conversion treats booleans and emulated types apart from all others, so a
/// bug on those is another bug. No other difference of types is.
std::string typeClassOf(Operation *op, StringRef pass) {
  if (!pass.ends_with("-to-spirv") || op->getNumRegions() > 0)
    return "";
  SmallVector<Type> types(op->getOperandTypes());
  llvm::append_range(types, op->getResultTypes());
  for (Type &type : types) {
    type = getElementTypeOrSelf(type);
    if (!type.isIntOrFloat() ||
        llvm::is_contained({1U, 32U}, type.getIntOrFloatBitWidth()))
      continue;
    std::string capability = (type.isInteger() ? "Int" : "Float") +
                             std::to_string(type.getIntOrFloatBitWidth());
    if (!targetHas(op, capability))
      return "emulated";
  }
  unsigned last = op->getNumOperands();
  return last > 0 && types[last - 1].isInteger(1) ? "bool" : "";
}

/// Such a pattern converts nothing. A pass that tries it outside the greedy
/// driver's iterations only tidies up after work of its own.
bool canonicalizes(StringRef pattern, Operation *op) {
  RewritePatternSet patterns(op->getContext());
  op->getName().getCanonicalizationPatterns(patterns, op->getContext());
  return llvm::any_of(patterns.getNativePatterns(), [&](const auto &each) {
    return shortName(each->getDebugName()) == shortName(pattern);
  });
}

/// One pass run again, on a copy whose ops each have a location of their own:
/// line N is the N-th op.
class LabelledReplay {
public:
  LabelledReplay(Toolchain &toolchain, Operation *original,
                 const PassStep &step)
      : before(clone(original)), pass(step.name),
        seesGreedyRewrites(toolchain.isLinked()) {
    original->walk([&](Operation *op) { originals.push_back(op); });
    unsigned line = 0;
    before->walk([&](Operation *op) {
      op->setLoc(FileLineColLoc::get(op->getContext(), "op", ++line, 1));
    });
    replay = toolchain.replay(before.get(), step);
  }

  /// The first rewrite that leaves a bad program, if the last one does.
  const Rewrite *firstBadRewrite(function_ref<bool(Operation *)> isBad) const {
    std::vector<const Rewrite *> changes;
    for (const Rewrite &rewrite : replay.rewrites)
      if (rewrite.after)
        changes.push_back(&rewrite);
    auto isGood = [&](const Rewrite *rewrite) {
      return !isBad(rewrite->after.get());
    };
    if (changes.empty() || isGood(changes.back()))
      return nullptr;
    return *std::partition_point(changes.begin(), changes.end() - 1, isGood);
  }

  void blameLine(unsigned line, Finding &finding) const {
    if (line == 0 || line > originals.size())
      return;
    pointAt(originals[line - 1], finding);
    finding.typeClass = typeClassOf(originals[line - 1], pass);
  }

  /// In a conversion, the last pattern that is tried on an op is the one that
  /// converts it. An op that no pattern tries was moved by that of its loop.
  void blameConversionOf(unsigned line, Finding &finding) const {
    if (line == 0 || line > originals.size())
      return;
    blameLine(line, finding);
    for (const Rewrite &rewrite : replay.rewrites)
      if (!rewrite.after && rewrite.line == line && rewrite.op == finding.op &&
          !(seesGreedyRewrites &&
            canonicalizes(rewrite.pattern, originals[line - 1])))
        finding.pattern = shortName(rewrite.pattern);
    if (!finding.pattern.empty() || pass != "convert-parallel-loops-to-gpu")
      return;
    if (auto loop = originals[line - 1]->getParentOfType<scf::ParallelOp>())
      blameConversionOf(lineOf(loop), finding);
  }

  /// `line` is that of the op that went wrong, for a rewrite with no op.
  void blameRewrite(const Rewrite &rewrite, unsigned line,
                    Finding &finding) const {
    blameLine(rewrite.op.empty() ? foldedInto(line, *rewrite.after)
                                 : rewrite.line,
              finding);
    finding.pattern = shortName(rewrite.pattern);
    if (!rewrite.op.empty())
      finding.op = rewrite.op;
  }

  /// Whether the pass replaced the computation on `line`. If it did not, the op
  /// is only where damage to a loop, an index or an access came to light, and
  /// another case of the same bug would name another op.
  bool wasRewritten(unsigned line) const {
    if (line == 0 || line > originals.size())
      return false;
    Operation *original = originals[line - 1];
    if (original->getNumRegions() > 0 || !isMemoryEffectFree(original) ||
        llvm::any_of(original->getResultTypes(),
                     llvm::IsaPred<TensorType, MemRefType>))
      return false;
    bool isReplaced = false;
    bool isKept = false;
    replay.result->walk([&](Operation *op) {
      if (positionOf(op).first != line)
        return;
      (op->getName() == original->getName() ? isKept : isReplaced) = true;
    });
    return isReplaced && !isKept;
  }

  Ir before;
  Replay replay;

private:
  unsigned lineOf(Operation *original) const {
    return llvm::find(originals, original) - originals.begin() + 1;
  }

  /// An op that writes memory is not folded itself. It shows the fold of an
  /// operand that is gone. No run tells which of a chain of tensors went wrong
  /// first, so the search goes on through those.
  unsigned foldedInto(unsigned line, Operation &after) const {
    if (line == 0 || line > originals.size())
      return line;
    DenseSet<unsigned> left;
    after.walk([&](Operation *op) {
      if (!op->hasTrait<OpTrait::ConstantLike>())
        left.insert(positionOf(op).first);
    });
    Operation *shown = originals[line - 1];
    bool isPure = isMemoryEffectFree(shown);
    if (isPure && !left.contains(line))
      return line;
    llvm::SetVector<Operation *> users;
    users.insert(shown);
    for (size_t next = 0; next < users.size(); ++next)
      for (Value operand : users[next]->getOperands()) {
        Operation *source = operand.getDefiningOp();
        bool isTensor = isa<TensorType>(operand.getType());
        if (!source || source->hasTrait<OpTrait::ConstantLike>() ||
            (!isTensor && (isPure || next > 0)))
          continue;
        if (!left.contains(lineOf(source)))
          return lineOf(source);
        if (isTensor)
          users.insert(source);
      }
    return line;
  }

  std::string pass;
  /// An external tool gives no snapshots, so there a canonicalization looks
  /// like any other attempt.
  bool seesGreedyRewrites;
  std::vector<Operation *> originals;
};

/// Lower for ops that are more often mere plumbing.
unsigned distinctiveness(Operation *op) {
  if (op->hasTrait<OpTrait::ConstantLike>() ||
      op->hasTrait<OpTrait::IsTerminator>() ||
      op->hasTrait<OpTrait::IsIsolatedFromAbove>() ||
      op->getBlock()->getParentOp()->hasTrait<OpTrait::SymbolTable>())
    return 0;
  std::string name = op->getName().stripDialect().lower();
  auto isOneOf = [&](std::initializer_list<StringRef> parts) {
    return llvm::any_of(
        parts, [&](StringRef part) { return StringRef(name).contains(part); });
  };
  if (isOneOf({"load", "store", "accesschain", "addressof", "_id", "alloc",
               "variable"}))
    return 1;
  if (isOneOf({"cast", "convert", "ext", "trunc", "broadcast", "from_elements",
               "insert", "construct"}))
    return 2;
  if (isOneOf(
          {"cmp", "equal", "than", "select", "min", "max", "and", "or", "add"}))
    return 3;
  return 4;
}

} // namespace

void pointAt(Operation *op, Finding &finding) {
  finding.op = op->getName().getStringRef().str();
  std::tie(finding.line, finding.column) = positionOf(op);
}

Operation *mostDistinctiveOp(Operation *module) {
  Operation *best = nullptr;
  unsigned bestRank = 0;
  module->walk([&](Operation *op) {
    if (unsigned rank = op == module ? 0 : distinctiveness(op); rank > bestRank)
      std::tie(best, bestRank) = {op, rank};
  });
  return best;
}

Finding describeViolation(Kind kind, StringRef pass,
                          const Violation &violation) {
  Finding finding{.kind = kind,
                  .pass = pass.str(),
                  .cause = violation.rule,
                  .summary = violation.summary};
  if (violation.op)
    pointAt(violation.op, finding);
  return finding;
}

Pipeline passesWithin(const PassStep &step) {
  StringRef text = step.name == "remove-dead-values" ? "canonicalize" : "";
  for (StringRef option : step.options)
    if ((step.name == "inline" && option.consume_front("default-pipeline=")) ||
        (step.name == "composite-fixed-point-pass" &&
         option.consume_front("pipeline=")))
      text = option.trim("{}\"'");
  if (text.empty())
    return {};
  Pipeline passes =
      llvm::expectedToOptional(parsePipeline(text)).value_or(Pipeline());
  for (PassStep &pass : passes)
    pass.anchors.insert(pass.anchors.begin(), step.anchors.begin(),
                        step.anchors.end());
  return passes;
}

/// Gives the finding to the first pass within `step` that goes wrong alone.
static std::optional<PassStep> handOn(Toolchain &toolchain, Operation *before,
                                      const PassStep &step,
                                      function_ref<bool(Operation *)> isBad,
                                      Finding &finding) {
  for (PassStep &inner : passesWithin(step))
    if (LabelledReplay alone(toolchain, before, inner);
        alone.replay.result && isBad(alone.replay.result.get())) {
      finding.pass = inner.name;
      return inner;
    }
  return std::nullopt;
}

void blameWrongResult(Toolchain &toolchain, Operation *before,
                      const PassStep &step, const BaselineOptions &options,
                      Finding &finding) {
  LabelledReplay labelled(toolchain, before, step);
  if (!labelled.replay.result)
    return;
  auto divergentLine = [&](const Ir &after) {
    Operation *op = findDivergence(labelled.before.get(), after.get(),
                                   *finding.inputs, options);
    return op ? positionOf(op).first : 0;
  };
  auto baseline = llvm::expectedToOptional(Baseline::create(
      {.pipeline = formatPipeline(step), .inputs = *finding.inputs},
      labelled.before.get(), options));
  auto isWrong = [&](Operation *ir) {
    return baseline && (*baseline)->compare(ir).status == Comparison::Differs;
  };
  // The analysis is the linked MLIR's, so it says nothing of another release.
  bool checksRanges =
      usesRangeAnalysis(step.name) && toolchain.release() == LLVM_VERSION_MAJOR;
  if (checksRanges)
    if (unsigned line = findWrongRange(labelled.before.get(), isWrong)) {
      labelled.blameLine(line, finding);
      finding.pattern = finding.op + "::inferResultRanges";
      return;
    }
  const Rewrite *rewrite = labelled.firstBadRewrite(isWrong);
  if (!rewrite || rewrite->pattern.empty())
    if (auto inner = handOn(toolchain, before, step, isWrong, finding))
      return blameWrongResult(toolchain, before, *inner, options, finding);
  // This pattern only copies a range. All were right, so the pass has looked up
  // that of another value, which a replay need not repeat.
  if (checksRanges && rewrite &&
      shortName(rewrite->pattern) == "MaterializeKnownConstantValues")
    return;
  unsigned line =
      divergentLine(rewrite ? rewrite->after : labelled.replay.result);
  if (rewrite)
    labelled.blameRewrite(*rewrite, line, finding);
  else
    labelled.blameConversionOf(line, finding);
  if (finding.pattern.empty() &&
      ((rewrite && !rewrite->op.empty()) || labelled.wasRewritten(line)))
    finding.cause = finding.op;
}

void blameInvalidIr(Toolchain &toolchain, Operation *before,
                    const PassStep &step, Finding &finding) {
  LabelledReplay labelled(toolchain, before, step);
  if (!labelled.replay.result)
    return;
  InCompiler activity(step.name, /*verifying=*/true);
  FirstError error(toolchain.context());
  auto isInvalid = [](Operation *ir) { return failed(verify(ir)); };
  if (isInvalid(labelled.replay.result.get())) {
    const Rewrite *rewrite = labelled.firstBadRewrite(isInvalid);
    std::optional<PassStep> inner;
    if (!rewrite || rewrite->pattern.empty())
      inner = handOn(toolchain, before, step, isInvalid, finding);
    if (inner)
      blameInvalidIr(toolchain, before, *inner, finding);
    else if (rewrite)
      labelled.blameRewrite(*rewrite, error.line, finding);
    else
      labelled.blameConversionOf(error.line, finding);
  }
  labelled.replay = {};
}

} // namespace phifuzz
