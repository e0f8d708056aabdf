#include "harness/blame/Blame.h"

#include "core/Wording.h"
#include "harness/blame/LoneRewrites.h"
#include "harness/blame/OwnOpBlame.h"
#include "harness/blame/Preconditions.h"
#include "harness/blame/RangeBlame.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/compile/LinkedToolchain.h"
#include "harness/compile/Names.h"
#include "harness/compile/Toolchain.h"
#include "oracles/script/Script.h"

#include "mlir/Dialect/Vector/Interfaces/MaskingOpInterface.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/Interfaces/ControlFlowInterfaces.h"
#include "mlir/Interfaces/SideEffectInterfaces.h"
#include "llvm/Config/llvm-config.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// A race does not count: later passes cannot tell it from a sound program.
bool isUndefinedBehaviour(Symptom symptom) {
  return symptom == Symptom::UndefinedBehaviour ||
         symptom == Symptom::DivisionByZero;
}

bool anyOpOn(unsigned line, Operation *module, Judge matches) {
  return module
      ->walk([&](Operation *op) {
        return positionOf(op).first == line && matches(op)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// One pass run again, on a copy whose ops each have a location of their own:
/// line N is the N-th op.
class LabelledReplay {
public:
  LabelledReplay(Toolchain &toolchain, Operation *original,
                 const PassStep &step)
      : before(clone(original)), pass(step.name),
        seesGreedyRewrites(toolchain.traits.givesSnapshots) {
    original->walk([&](Operation *op) { originals.push_back(op); });
    unsigned line = 0;
    before->walk([&](Operation *op) {
      op->setLoc(FileLineColLoc::get(op->getContext(), "op", ++line, 1));
    });
    replay = toolchain.replay(before.get(), step);
  }

  /// The first rewrite that leaves a bad program, if the last one does.
  const Rewrite *firstBadRewrite(Judge isBad) const {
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

  /// The program that `rewrite` met, or without one the pass.
  Operation *inputOf(const Rewrite *rewrite) const {
    for (; rewrite && rewrite != replay.rewrites.data(); --rewrite)
      if (rewrite[-1].after)
        return rewrite[-1].after.get();
    return before.get();
  }

  /// Looks for one fold that goes wrong alone, among those that `rewrite`
  /// stands for, or without one among those of the whole pass.
  bool blameFold(const Rewrite *rewrite, Judge isBad, Finding &finding) const {
    if (!seesGreedyRewrites || (rewrite && !rewrite->op.empty()))
      return false;
    InCompiler activity(pass);
    std::optional<Rewrite> fold = findBadFold(
        inputOf(rewrite), (rewrite ? rewrite->after : replay.result).get(),
        [&](Operation *ir) {
          // The time of a run is not the compiler's.
          activity.enter("");
          bool result = isBad(ir);
          activity.enter(pass);
          return result;
        });
    if (fold)
      blameRewrite(*fold, fold->line, finding);
    return fold.has_value();
  }

  /// A pass that tries a canonicalization outside the greedy driver's
  /// iterations mostly tidies up after work of its own. The pattern is blamed
  /// only if it goes wrong without that work too.
  void blameCanonicalizationOf(unsigned line, Judge isBad,
                               Finding &finding) const {
    for (const Rewrite &attempt : replay.rewrites)
      if (seesGreedyRewrites && !attempt.after && attempt.line == line &&
          isBadCanonicalization(before.get(), attempt, isBad))
        return blameRewrite(attempt, line, finding);
  }

  void blameLine(unsigned line, Finding &finding) const {
    if (line == 0 || line > originals.size())
      return;
    pointAt(originals[line - 1], finding);
  }

  /// In a conversion, the last pattern that is tried on an op is the one that
  /// converts it. An op that no pattern tries was moved by that of the
  /// construct around it.
  void blameConversionOf(unsigned line, Finding &finding) const {
    if (line == 0 || line > originals.size())
      return;
    blameLine(line, finding);
    for (const Rewrite &rewrite : replay.rewrites)
      if (!rewrite.after && rewrite.line == line && rewrite.op == finding.op &&
          !(seesGreedyRewrites &&
            canonicalizes(rewrite.pattern, originals[line - 1])))
        finding.pattern = shortName(rewrite.pattern);
    Operation *around = originals[line - 1]->getParentOp();
    // A masked op is converted along with its mask.
    bool isMoved =
        isa_and_present<vector::MaskingOpInterface>(around) ||
        (isa_and_present<RegionBranchOpInterface>(around) && !wasTried(line));
    if (!finding.pattern.empty() || !isMoved)
      return;
    Finding outer = finding;
    blameConversionOf(lineOf(around), outer);
    if (!outer.pattern.empty())
      finding = std::move(outer);
  }

  /// `line` is that of the op that went wrong, for a rewrite with no op.
  void blameRewrite(const Rewrite &rewrite, unsigned line,
                    Finding &finding) const {
    blameLine(rewrite.op.empty() ? foldedInto(line, *rewrite.after)
                                 : rewrite.line,
              finding);
    finding.pattern = shortName(rewrite.pattern);
    if (rewrite.op.empty())
      return;
    finding.op = rewrite.op;
    // A function that serves as a pattern has no name, but its op has.
    if (rewrite.pattern.empty())
      finding.cause = rewrite.op;
  }

  Ir before;
  Replay replay;

private:
  bool wasTried(unsigned line) const {
    return llvm::any_of(replay.rewrites, [&](const Rewrite &rewrite) {
      return rewrite.line == line;
    });
  }

  unsigned lineOf(Operation *original) const {
    return llvm::find(originals, original) - originals.begin() + 1;
  }

  /// An op that writes memory is not folded itself. It shows the fold of an
  /// operand that is gone.
  unsigned foldedInto(unsigned line, Operation &after) const {
    if (line == 0 || line > originals.size() ||
        isMemoryEffectFree(originals[line - 1]))
      return line;
    for (Value operand : originals[line - 1]->getOperands())
      if (Operation *source = operand.getDefiningOp();
          source && !source->hasTrait<OpTrait::ConstantLike>() &&
          !anyOpOn(lineOf(source), &after, [](Operation *op) {
            return !op->hasTrait<OpTrait::ConstantLike>();
          }))
        return lineOf(source);
    return line;
  }

  std::string pass;
  /// An external tool gives no snapshots, so there a canonicalization looks
  /// like any other attempt.
  bool seesGreedyRewrites;
  std::vector<Operation *> originals;
};

} // namespace

void pointAt(Operation *op, Finding &finding) {
  finding.op = op->getName().getStringRef().str();
  std::tie(finding.line, finding.column) = positionOf(op);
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

Pipeline passesThrough(const Finding &finding, StringRef pipeline) {
  Pipeline passes =
      llvm::expectedToOptional(parsePipeline(pipeline)).value_or(Pipeline());
  if (unsigned end = finding.passes.end;
      end > 0 && end < passes.size() && passes[end - 1].name == finding.pass)
    passes.resize(end);
  while (!passes.empty() && passes.back().name != finding.pass)
    passes.pop_back();
  return passes;
}

bool leavesProgramUndefined(const Finding &finding) {
  return finding.kind == Kind::WrongResult && !finding.flaky &&
         isUndefinedBehaviour(finding.symptom);
}

/// Gives the finding to the first pass within `step` that goes wrong alone.
/// Returns that pass, and the program on which it does.
static std::optional<std::pair<PassStep, Ir>>
handOn(Toolchain &toolchain, Operation *before, const PassStep &step,
       Judge isBad, Finding &finding) {
  SmallVector<Ir> programs = {clone(before)};
  // The inliner's passes also meet what it has inlined.
  if (step.name == "inline")
    if (Ir inlined =
            toolchain
                .replay(before,
                        {step.anchors, step.name, {"default-pipeline="}})
                .result;
        inlined && !isBad(inlined.get()))
      programs.push_back(inlined);
  for (const Ir &program : programs)
    for (PassStep &inner : passesWithin(step))
      if (Ir result = toolchain.replay(program.get(), inner).result;
          result && isBad(result.get())) {
        finding.pass = inner.name;
        return {{inner, program}};
      }
  return std::nullopt;
}

static void blameWrongRewrite(Toolchain &toolchain, Operation *before,
                              const PassStep &step,
                              const BaselineOptions &options, Baseline &source,
                              Finding &finding) {
  LabelledReplay labelled(toolchain, before, step);
  if (!labelled.replay.result)
    return;
  auto divergentLine = [&](const Ir &after) {
    Operation *op = findDivergence(labelled.before.get(), after.get(),
                                   *finding.inputs, options, source.program());
    return op ? positionOf(op).first : 0;
  };
  auto baseline = llvm::expectedToOptional(Baseline::create(
      {.pipeline = formatPipeline(step), .inputs = *finding.inputs},
      labelled.before.get(), options));
  Baseline &judge =
      baseline && (*baseline)->inconclusive().empty() ? **baseline : source;
  // A pattern may leave invalid IR that a later one makes valid and wrong. The
  // machine cannot be given that.
  auto isInvalid = [&](Operation *ir) {
    FirstError silence(toolchain.context());
    InCompiler activity(step.name, /*verifying=*/true);
    return !isValidOutput(ir);
  };
  auto isWrong = [&](Operation *ir) {
    return isInvalid(ir) || judge.compare(ir).status == Comparison::Differs;
  };
  // The analysis is the linked MLIR's, so it says nothing of another release.
  bool checksRanges = (libertiesOf(step) & UsesRanges) &&
                      passesWithin(step).empty() &&
                      toolchain.release() == LLVM_VERSION_MAJOR;
  // A guard that meets poison is undefined too, but poison lies in any range.
  auto leavesRange = [&](Operation *guarded) {
    return judge.compare(guarded).symptom == Symptom::DivisionByZero;
  };
  if (checksRanges)
    if (unsigned line = findWrongRange(labelled.before.get(), leavesRange)) {
      labelled.blameLine(line, finding);
      finding.pattern = finding.op + "::inferResultRanges";
      return;
    }
  const Rewrite *rewrite = labelled.firstBadRewrite(isWrong);
  if (!rewrite || rewrite->pattern.empty())
    if (auto inner = handOn(toolchain, before, step, isWrong, finding))
      return blameWrongRewrite(toolchain, inner->second.get(), inner->first,
                               options, source, finding);
  // This pattern only copies a range. All were right, so the pass has looked up
  // that of another value, which a replay need not repeat.
  if (checksRanges && rewrite &&
      shortName(rewrite->pattern) == "MaterializeKnownConstantValues")
    return;
  if (labelled.blameFold(rewrite, isWrong, finding))
    return;
  unsigned line = divergentLine(rewrite && !isInvalid(rewrite->after.get())
                                    ? rewrite->after
                                    : labelled.replay.result);
  Operation *own = line == 0 && !(rewrite && !rewrite->op.empty())
                       ? findWrongOwnOp(toolchain, labelled.before.get(), step,
                                        options, isWrong)
                       : nullptr;
  if (own) {
    labelled.blameConversionOf(positionOf(own).first, finding);
    // Each op has a lowering of its own, even in a pass without patterns.
    if (finding.pattern.empty())
      finding.cause = finding.op;
    return;
  }
  if (rewrite)
    labelled.blameRewrite(*rewrite, line, finding);
  else
    labelled.blameConversionOf(line, finding);
  if (!rewrite && finding.pattern.empty())
    labelled.blameCanonicalizationOf(line, isWrong, finding);
}

std::string blameWrongResult(Toolchain &toolchain, Operation *before,
                             const PassStep &step,
                             const BaselineOptions &options, Baseline &source,
                             Finding &finding) {
  if (scriptOf(before, step).empty()) {
    blameWrongRewrite(toolchain, before, step, options, source, finding);
    return "";
  }
  GuiltyTransform guilty =
      findGuiltyTransform(toolchain, before, step, [&](Operation *ir) {
        return source.compare(ir).status == Comparison::Differs;
      });
  std::string excuse =
      findBrokenPrecondition(toolchain, guilty, step, [&](Operation *ir) {
        return source.compare(ir).symptom == Symptom::DivisionByZero;
      });
  if (excuse.empty())
    blameWrongRewrite(toolchain, guilty.program.get(), step, options, source,
                      finding);
  blameTransform(guilty.name, finding);
  return excuse;
}

/// Blames the output of a replay, whose first error is on `line`.
static void blameInvalidOutput(const LabelledReplay &labelled,
                               const Rewrite *rewrite, unsigned line,
                               Finding &finding) {
  if (rewrite)
    labelled.blameRewrite(*rewrite, line, finding);
  else
    labelled.blameConversionOf(line, finding);
  // No pattern is guilty of an op that a conversion left behind.
  if (!rewrite && quotedOp(finding.summary) == finding.op)
    finding.pattern.clear();
}

static void blameInvalidRewrite(Toolchain &toolchain, Operation *before,
                                const PassStep &step, Baseline *source,
                                Finding &finding) {
  LabelledReplay labelled(toolchain, before, step);
  if (!labelled.replay.result)
    return;
  FirstError error(toolchain.context());
  auto isInvalid = [&](Operation *ir) {
    InCompiler activity(step.name, /*verifying=*/true);
    return !isValidOutput(ir);
  };
  auto isBroken = [&](Operation *ir) {
    return isInvalid(ir) ||
           (source && isUndefinedBehaviour(source->compare(ir).symptom));
  };
  if (isInvalid(labelled.replay.result.get())) {
    const Rewrite *rewrite = labelled.firstBadRewrite(isInvalid);
    if (rewrite && !isInvalid(labelled.inputOf(rewrite)) &&
        isBroken(labelled.inputOf(rewrite))) {
      rewrite = labelled.firstBadRewrite(isBroken);
      finding.symptom = Symptom::AfterUndefinedProgram;
    }
    std::optional<std::pair<PassStep, Ir>> inner;
    if (!rewrite || rewrite->pattern.empty())
      inner = handOn(toolchain, before, step, isInvalid, finding);
    if (inner)
      blameInvalidRewrite(toolchain, inner->second.get(), inner->first, source,
                          finding);
    else if (!rewrite || !labelled.blameFold(rewrite, isInvalid, finding))
      blameInvalidOutput(labelled, rewrite, error.line, finding);
  }
  InCompiler activity(step.name, /*verifying=*/true);
  labelled.replay = {};
}

void blameInvalidIr(Toolchain &toolchain, Operation *before,
                    const PassStep &step, Baseline *source, Finding &finding) {
  GuiltyTransform guilty =
      findGuiltyTransform(toolchain, before, step, [&](Operation *ir) {
        FirstError silence(toolchain.context());
        InCompiler activity(step.name, /*verifying=*/true);
        return !isValidOutput(ir);
      });
  blameInvalidRewrite(toolchain, guilty.program.get(), step, source, finding);
  blameTransform(guilty.name, finding);
}

bool isUnreadable(Operation *ir) {
  FirstError silence(*ir->getContext());
  return !parseUnverified(printGeneric(ir), *ir->getContext());
}

void blameUnreadableIr(Toolchain &toolchain, Operation *before,
                       const PassStep &step, Finding &finding) {
  GuiltyTransform guilty =
      findGuiltyTransform(toolchain, before, step, isUnreadable);
  LabelledReplay labelled(toolchain, guilty.program.get(), step);
  if (labelled.replay.result) {
    const Rewrite *rewrite = labelled.firstBadRewrite(isUnreadable);
    if (!labelled.blameFold(rewrite, isUnreadable, finding) && rewrite)
      labelled.blameRewrite(*rewrite, 0, finding);
  }
  blameTransform(guilty.name, finding);
}

} // namespace phifuzz
