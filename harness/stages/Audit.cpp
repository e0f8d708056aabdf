#include "harness/stages/Audit.h"

#include "core/Errors.h"
#include "harness/compile/Ir.h"
#include "harness/meaning/Elaborator.h"
#include "harness/meaning/Folders.h"
#include "harness/stages/Assembly.h"
#include "oracles/refinement/Baseline.h"
#include "oracles/script/Script.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace phifuzz::stages {
namespace {

/// Passes with all the liberties that the compilation may have taken. A heading
/// may not show which options were set, or which script ran.
Pipeline passesOf(const Case &source, ArrayRef<Dump> dumps,
                  Operation *program) {
  Pipeline passes = llvm::expectedToOptional(parsePipeline(source.pipeline))
                        .value_or(Pipeline());
  auto add = [&](const PassStep &step) {
    if (!llvm::is_contained(passes, step) &&
        !llvm::errorToBool(parsePipeline(formatPasses(step)).takeError()))
      passes.push_back(step);
  };
  for (const Dump &dump : dumps) {
    PassStep step = dump.pass;
    const PassRow *row = dump.showsOptions ? nullptr : findPass(step.name);
    for (const PassOption &option :
         row ? row->options : std::vector<PassOption>())
      if (option.grants)
        step.options.push_back((option.name + "=true").str());
    add(step);
    if (step.name == "transform-interpreter" && !dump.showsOptions)
      program->walk([&](SymbolOpInterface script) {
        if (script->getName().getStringRef() == "transform.named_sequence")
          add({{}, step.name, {("entry-point=" + script.getName()).str()}});
      });
  }
  return passes;
}

/// Empty if it verifies.
std::string whyInvalid(Operation *program) {
  FirstError error(*program->getContext());
  return succeeded(verify(program)) ? ""
                                    : "it does not verify: " + error.message;
}

class Auditor {
public:
  Auditor(const Case &source, ArrayRef<Dump> dumps, BaselineOptions options)
      : source(source), dumps(dumps), options(std::move(options)) {}

  llvm::Expected<Audit> run(Assembly &assembly, bool hasSource);

private:
  /// An earlier stage that can be run.
  struct Anchor {
    Ir program;
    std::unique_ptr<Baseline> baseline;
  };

  llvm::Expected<std::string> anchorAt(const Ir &program);
  Comparison compare(Operation *program);
  void report(unsigned index, const Comparison &difference, const Ir &given,
              std::vector<std::string> anchors);
  void noteReplay(unsigned index, const Ir &given,
                  std::vector<std::string> nesting);
  void noteGap(unsigned index, std::string reason);

  const Case &source;
  ArrayRef<Dump> dumps;
  BaselineOptions options;
  Audit audit;
  /// The first, and the last one that could not be held to it in full.
  std::vector<Anchor> anchors;
  /// The passes since the last whole stage that was right whose output is
  /// unchecked.
  std::vector<std::string> suspects;
};

/// Why it cannot be run, or nothing.
llvm::Expected<std::string> Auditor::anchorAt(const Ir &program) {
  if (std::string why = whyInvalid(program.get()); !why.empty())
    return why;
  Case directives = source;
  directives.pipeline = formatPipeline(passesOf(source, dumps, program.get()));
  options.narrowIndex =
      libertiesOf(passesOf(source, dumps, program.get()), program.get()) &
      NarrowsIndex;
  auto baseline = Baseline::create(directives, program.get(), options);
  if (!baseline && anchors.empty() && !source.program.empty())
    return baseline.takeError();
  if (!baseline)
    return llvm::toString(baseline.takeError());
  if (!(*baseline)->hasEntry())
    return "it has no function to run";
  if (StringRef why = (*baseline)->inconclusive(); !why.empty())
    return why.str();
  anchors.resize(std::min<size_t>(anchors.size(), 1));
  anchors.push_back({program, std::move(*baseline)});
  audit.outcome.executed.reference = true;
  return "";
}

Comparison Auditor::compare(Operation *program) {
  if (std::string why = whyInvalid(program); !why.empty())
    return {.summary = why};
  Comparison best;
  for (Anchor &anchor : anchors) {
    Comparison own = anchor.baseline->compare(program);
    if (own.status == Comparison::Differs)
      return own;
    if (best.status != Comparison::Agrees)
      best = std::move(own);
  }
  return best;
}

void Auditor::noteGap(unsigned index, std::string reason) {
  audit.gaps.push_back({index, std::move(reason)});
  if (const Dump &dump = dumps[index];
      !dump.isBeforePass && !llvm::is_contained(suspects, dump.pass.name))
    suspects.push_back(dump.pass.name);
}

void Auditor::report(unsigned index, const Comparison &difference,
                     const Ir &given, std::vector<std::string> nesting) {
  const Dump &dump = dumps[index];
  Finding finding{.pass =
                      dump.isBeforePass ? stage::unknown.str() : dump.pass.name,
                  .summary = difference.summary,
                  .evidence = difference.evidence,
                  .inputs = difference.inputs,
                  .symptom = difference.symptom,
                  .wrongOutputs = difference.wrongOutputs};
  finding.evidence.insert(finding.evidence.begin(),
                          {"entry", "@" + difference.inputs.entry});
  if (dump.isBeforePass)
    finding.evidence.push_back(
        {"suspects",
         "the passes before " + dump.pass.name + " that have no dump"});
  if (index > 0 && dump.pass == dumps.front().pass &&
      llvm::any_of(dumps.take_front(index),
                   [&](const Dump &other) { return other.pass != dump.pass; }))
    finding.evidence.push_back(
        {"note", "the log began with this pass too; if another "
                 "compilation starts here, cut the log before it"});
  llvm::erase(suspects, dump.pass.name);
  if (!suspects.empty())
    finding.evidence.push_back(
        {"suspects", "also " + llvm::join(suspects, ", ") +
                         ", whose output could not be checked"});
  audit.outcome.findings.push_back(std::move(finding));
  noteReplay(index, given, std::move(nesting));
  audit.replay.inputs = difference.inputs;
}

void Auditor::noteReplay(unsigned index, const Ir &given,
                         std::vector<std::string> nesting) {
  const Dump &dump = dumps[index];
  audit.guiltyDump = index;
  audit.replay = {.file = dump.file,
                  .program = printGeneric(given.get()),
                  .pipeline = formatPipeline(PassStep{
                      std::move(nesting), dump.pass.name, dump.pass.options}),
                  .allowUnregistered = true,
                  .inputs = source.inputs,
                  .meanings = source.meanings};
}

llvm::Expected<Audit> Auditor::run(Assembly &assembly, bool hasSource) {
  // Why the last stage is not known to be right; empty if it is.
  std::string doubt;
  if (assembly.program)
    if (llvm::Error error = anchorAt(assembly.program).moveInto(doubt))
      return error;
  // Pieces may not be all of the program.
  bool isPartial = !hasSource;
  std::string text =
      assembly.program ? printGeneric(assembly.program.get()) : "";
  for (auto [index, dump] : llvm::enumerate(dumps)) {
    Ir given = assembly.program;
    llvm::Expected<Assembly::Change> change = assembly.apply(dump);
    if (!change) {
      if (audit.gaps.empty() && given && !dump.program.empty())
        noteReplay(index, given,
                   StringRef(dump.program).starts_with("func.func ")
                       ? std::vector<std::string>{"func.func"}
                       : std::vector<std::string>());
      noteGap(index, llvm::toString(change.takeError()));
      continue;
    }
    const Ir &program = assembly.program;
    std::string now = printGeneric(program.get());
    bool isChanged = std::exchange(text, now) != now;
    bool mustAnchor = change->isWhole && std::exchange(isPartial, false);
    if (isChanged && !anchors.empty()) {
      Comparison comparison = compare(program.get());
      if (comparison.status == Comparison::Differs) {
        report(index, comparison, given, change->anchors);
        break;
      }
      doubt = comparison.status == Comparison::Agrees ? "" : comparison.summary;
    }
    bool isFirst = anchors.empty();
    std::string gap = doubt;
    if (isChanged && (mustAnchor || isFirst || !doubt.empty())) {
      std::string why;
      if (llvm::Error error = anchorAt(program).moveInto(why))
        return error;
      gap = isFirst && !why.empty() ? why
            : isFirst && given ? "what it was given could not be run: " + doubt
                               : doubt;
      doubt = why.empty() ? "" : isFirst ? why : doubt;
    }
    if (gap.empty()) {
      audit.compared += !dump.isBeforePass && given && (hasSource || index > 0);
      if (change->isWhole)
        suspects.clear();
    } else if (isChanged && (!dump.isBeforePass || index == 0)) {
      noteGap(index, gap);
      if (isFirst)
        suspects.clear();
    } else if (!dump.isBeforePass) {
      audit.gaps.push_back({static_cast<unsigned>(index), gap});
    }
  }

  Outcome &outcome = audit.outcome;
  outcome.executed.compared = audit.compared > 0 || !outcome.findings.empty();
  if (outcome.executed.compared)
    outcome.oracles = {"reference"};
  if (!outcome.findings.empty()) {
    outcome.verdict = Verdict::Finding;
  } else if (!audit.gaps.empty() || audit.compared == 0) {
    outcome.verdict = Verdict::Inconclusive;
    outcome.reason = audit.gaps.empty() ? "there is only one stage"
                                        : audit.gaps.front().reason;
  }
  return std::move(audit);
}

} // namespace

llvm::Expected<Audit> audit(const Case &source, ArrayRef<Dump> dumps,
                            Toolchain &toolchain, AskedLimits limits) {
  Ir program;
  if (!source.program.empty()) {
    if (llvm::Error error = checkSyntax(source.program, source.file, toolchain))
      return error;
    if (llvm::Error error =
            readStage(source.program, toolchain).moveInto(program))
      return Audit{.outcome = {.verdict = Verdict::Inconclusive,
                               .reason = source.file + " cannot be read: " +
                                         llvm::toString(std::move(error))}};
  }
  Case directives = source;
  directives.allowUnregistered = true;
  auto elaborator = Elaborator::create(directives, toolchain);
  if (!elaborator)
    return elaborator.takeError();
  BaselineOptions options{
      .isThorough = true,
      .fuel = limits.fuel,
      .memoryBytes = limits.memoryBytes,
      .elaborate = std::bind_front(&Elaborator::elaborate, *elaborator)};
  for (unsigned round = 1;; ++round) {
    Assembly assembly(dumps, program, toolchain);
    llvm::Expected<Audit> result =
        Auditor(directives, dumps, options).run(assembly, program != nullptr);
    if (!result || !result->outcome.findings.empty() ||
        round == maxRoundsOfFolds || !answerOpenFolds(toolchain))
      return result;
  }
}

} // namespace phifuzz::stages
