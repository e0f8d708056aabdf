#include "harness/iree/Blame.h"

#include "core/Files.h"
#include "core/Meter.h"
#include "core/Wording.h"
#include "harness/blame/CrashReport.h"
#include "harness/input/DumpLog.h"
#include "oracles/refinement/Judge.h"

#include "mlir/IR/Operation.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::iree {
namespace {

using external::ProcessResult;
using stages::Dump;

/// The pass from which on tied results overwrite their operands. It may be at
/// fault by changing nothing.
constexpr StringRef copyOnWrite = "iree-stream-materialize-copy-on-write";

/// A stage that is right, and the next that the machine can run.
struct Turn {
  /// -1 for the one before them all.
  int64_t right = -1;
  int64_t wrong = 0;
};

/// The last turn from right to wrong. A kernel may be wrong for a while, as it
/// is until it gets its barriers, so the search starts from the end.
std::optional<Turn>
findLastTurn(int64_t count,
             llvm::function_ref<Comparison::Status(size_t)> run) {
  std::vector<std::optional<Comparison::Status>> seen(count);
  auto statusOf = [&](int64_t i) {
    return seen[i] ? *seen[i] : seen[i].emplace(run(i));
  };
  Turn turn = {.wrong = count - 1};
  while (turn.wrong >= 0 && statusOf(turn.wrong) == Comparison::Unknown)
    --turn.wrong;
  if (turn.wrong < 0 || statusOf(turn.wrong) != Comparison::Differs)
    return std::nullopt;
  // The stage nearest to `goal` that lies within the turn and can be run.
  auto nearest = [&](int64_t goal) -> std::optional<int64_t> {
    for (int64_t distance = 0; distance < turn.wrong - turn.right; ++distance)
      for (int64_t i : {goal + distance, goal - distance})
        if (i > turn.right && i < turn.wrong &&
            statusOf(i) != Comparison::Unknown)
          return i;
    return std::nullopt;
  };
  for (int64_t stride = 1;; stride *= 2) {
    std::optional<int64_t> next = nearest(std::max(
        turn.wrong - std::min(stride, count), (turn.right + turn.wrong) / 2));
    if (!next)
      return turn;
    (statusOf(*next) == Comparison::Differs ? turn.wrong : turn.right) = *next;
    stride = std::min(stride, count);
  }
}

/// IREE's kernels race in harmless ways: all lanes read what one of them will
/// write, and only that one uses it. So a race counts if it can do harm.
Comparison compareCall(Emulator &emulator, const whole::Source &source,
                       const whole::Call &call, StringRef label) {
  using enum machine::Order;
  auto compare = [&](machine::Order order) {
    refinement::Run run = emulator.run(call, order);
    // The source's steps say little of a grid's, so that is no endless loop.
    if (run.ending.status == machine::Ending::OutOfFuel)
      return refinement::unknown(
          {Obstacle::Limit,
           "the compiled program is too large for the machine"});
    return source.judge(call, run, label);
  };
  Comparison comparison = compare(Open);
  bool races = comparison.symptom == Symptom::Race;
  // One order also decides what atomics give.
  if (!races && comparison.obstacle.kind != Obstacle::Undecided)
    return comparison;
  for (auto [order, words] : {std::pair(Lockstep, "in lockstep"),
                              {Forward, "one after the other"},
                              {Backward, "from the last to the first"}}) {
    comparison = compare(order);
    if (comparison.status == Comparison::Agrees)
      continue;
    if (comparison.status == Comparison::Differs) {
      comparison.symptom = races ? Symptom::Race : Symptom::UndecidedValue;
      comparison.summary +=
          std::string(races ? ", when invocations that race run "
                            : ", when its invocations run ") +
          words;
    }
    break;
  }
  return comparison;
}

std::string textOf(const Build::Phase &phase) {
  return llvm::expectedToOptional(readFile(phase.file)).value_or("");
}

} // namespace

Comparison compareStage(StringRef stage, const Reading &reading,
                        const whole::Source &source,
                        ArrayRef<whole::Call> calls,
                        const whole::Call **culprit) {
  Metered meter(Cost::Compare);
  llvm::Expected<Ir> ir = readStage(stage, *source.ir->getContext());
  if (!ir)
    return refinement::unknown(toString(ir.takeError()));
  Comparison total;
  std::unique_ptr<Emulator> emulator;
  for (const whole::Call &call : calls) {
    if (!emulator || call.subject != (&call - 1)->subject)
      if (llvm::Error error = Emulator::load(ir->get(), *call.subject, reading)
                                  .moveInto(emulator))
        return refinement::unknown(Obstacle::from(std::move(error)));
    if (culprit)
      *culprit = &call;
    if (refinement::accumulate(
            total,
            compareCall(*emulator, source, call,
                        reading.binaries.empty() ? "compiled" : "spirv")))
      break;
  }
  return total;
}

Finding Blame::describeFailure(bool isWanted) const {
  const ProcessResult &process = build.process;
  std::string pass = wholeCompiler.str();
  if (process.end == ProcessResult::Exited) {
    // Those that run it as part of themselves fail after it.
    std::vector<Dump> failed = stages::parseDumps(process.errors);
    return {.kind = Kind::CompileError,
            .pass = failed.empty() ? pass : failed.front().pass.name,
            .cause = generalize(build.complaint()),
            .summary = build.complaint().str(),
            .passes = {0, 1}};
  }
  // Its library has no symbols, so only a log tells where it was.
  if (isWanted)
    if (auto again = llvm::expectedToOptional(compiler.run(
            order, {"-o", "/dev/null", "--mlir-print-ir-before-all"}, timeout));
        again && again->end != ProcessResult::Exited) {
      StringRef log = again->errors;
      std::vector<Dump> last = stages::parseDumps(
          log.substr(log.take_front(log.rfind("IR Dump")).rfind("// ")));
      if (!last.empty())
        pass = last.front().pass.name;
    }
  Finding finding = process.end == ProcessResult::Died
                        ? describeCrash(process.errors, pass, false)
                        : describeHang(process.errors, pass);
  finding.passes = {0, 1};
  return finding;
}

bool Blame::findPass(const whole::Source &source, const whole::Call &call,
                     bool isOnlyOnDevice, Finding &finding) const {
  // The call is known to go wrong, so a stage that has lost its right result to
  // the freedom of floats is as good as wrong.
  auto statusOf = [&](StringRef stage, const Reading &reading) {
    Comparison comparison = compareStage(stage, reading, source, call);
    return isOnlyOnDevice && comparison.obstacle.kind == Obstacle::Undecided
               ? Comparison::Differs
               : comparison.status;
  };
  ArrayRef<Build::Phase> phases = build.phases;
  while (!phases.empty() && phases.back().name != lastRunPhase)
    phases = phases.drop_back();
  std::optional<Turn> phase = findLastTurn(phases.size(), [&](size_t i) {
    Comparison::Status status = statusOf(textOf(phases[i]), {});
    // Where the last cannot be run, its binaries speak for it.
    return status == Comparison::Unknown && i + 1 == phases.size() &&
                   !isOnlyOnDevice
               ? Comparison::Differs
               : status;
  });
  if (!phase)
    return false;

  const std::string &last = phases[phase->wrong].name;
  Order rest = order;
  std::vector<std::string> flags = {
      "-o",
      "/dev/null",
      "--compile-to=" + last,
      "--mlir-print-ir-after-all",
      "--mlir-print-ir-after-change",
      "--mlir-print-ir-module-scope",
      ("--mlir-print-ir-before=" + copyOnWrite).str()};
  if (phase->right >= 0) {
    rest.program = textOf(phases[phase->right]);
    flags.push_back("--compile-from=" + phases[phase->right].name);
  }
  std::vector<Dump> dumps = stages::parseDumps(
      llvm::expectedToOptional(compiler.run(rest, flags, timeout))
          .value_or(ProcessResult())
          .errors);
  auto copies = [](const Dump &dump) { return dump.pass.name == copyOnWrite; };
  // A pass that runs others prints what the last of them has left.
  dumps.erase(llvm::unique(dumps,
                           [&](const Dump &a, const Dump &b) {
                             return a.program == b.program && !copies(b);
                           }),
              dumps.end());
  size_t firstInPlace =
      dumps.rend() - llvm::find_if(llvm::reverse(dumps), copies) - 1;
  std::optional<Turn> turn = findLastTurn(dumps.size(), [&](size_t i) {
    return statusOf(dumps[i].program, {.changesInPlace = i >= firstInPlace});
  });
  finding.evidence.push_back({"phase", last});
  if (!turn) {
    finding.pass = wholeCompiler;
    return true;
  }
  const Dump &guilty = dumps[turn->wrong];
  finding.pass = guilty.pass.name;
  if (StringRef(guilty.symbol).contains("dispatch"))
    finding.evidence.push_back({"dispatch", "@" + guilty.symbol});
  llvm::SetVector<StringRef> suspects;
  for (int64_t i = turn->right + 1; i <= turn->wrong; ++i)
    suspects.insert(dumps[i].pass.name);
  if (suspects.size() > 1)
    finding.evidence.push_back({"suspects", llvm::join(suspects, ", ")});
  return true;
}

} // namespace phifuzz::iree
