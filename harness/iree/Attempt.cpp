#include "harness/iree/Attempt.h"

#include "core/Files.h"
#include "core/Wording.h"
#include "harness/compile/Ir.h"
#include "harness/examine/Behaviour.h"
#include "harness/input/DumpLog.h"
#include "oracles/spirv/Validator.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"

using llvm::Error;
using llvm::StringRef;

namespace phifuzz::iree {
namespace {

using external::ProcessResult;

/// Each costs a device a process.
constexpr size_t callsAlone = 2;

bool isWrong(const Comparison &comparison) {
  return comparison.status != Comparison::Agrees &&
         comparison.status != Comparison::Unknown;
}

/// Whether it has failed before any pass.
bool isUnread(const Build &build) {
  return build.process.end == ProcessResult::Exited && !build.succeeded() &&
         !StringRef(build.process.errors).contains("IR Dump") &&
         build.phases.empty();
}

bool takesOnlyTensors(const whole::Call &call) {
  const refinement::Signature &signature = call.subject->signature();
  return llvm::all_of(llvm::concat<const refinement::Port>(signature.arguments,
                                                           signature.results),
                      std::mem_fn(&refinement::Port::inMemory));
}

std::string describe(const Comparison &seen) {
  if (seen.status == Comparison::Agrees)
    return "the same results as the reference";
  return seen.evidence.empty() ? seen.summary : seen.evidence.back().text;
}

} // namespace

llvm::Expected<std::unique_ptr<Attempt>>
Attempt::start(const Tools &tools, const Case &testCase,
               std::vector<std::string> flags, Effort effort,
               std::string moduleName) {
  std::unique_ptr<Attempt> self(
      new Attempt(tools, {testCase.program, std::move(flags)}));
  auto readByIree = [&]() -> Ir {
    std::vector<stages::Dump> dumps = stages::parseDumps(
        llvm::expectedToOptional(
            tools.compiler.run({testCase.program},
                               {"--compile-to=input",
                                "--mlir-print-ir-before-all",
                                "--mlir-print-ir-module-scope"},
                               tools.timeout))
            .value_or(ProcessResult())
            .errors);
    if (dumps.empty())
      return nullptr;
    return llvm::expectedToOptional(readStage(dumps[0].program, tools.context))
        .value_or(nullptr);
  };
  if (Error error =
          whole::Source::read(testCase, effort, tools.context, readByIree)
              .moveInto(self->source))
    return error;
  Outcome &outcome = self->outcome;
  outcome.oracles = {"verifier"};
  if (self->source->isUndefined())
    giveUp(outcome, Verdict::Inconclusive, self->source->obstacle.text);
  else if (self->order.flag("iree-hal-target-device").empty() &&
           self->order.flag("iree-hal-target-backends").empty())
    giveUp(outcome, Verdict::Refused, "no flag names a device");
  else if (Error error = self->compile(std::move(moduleName)))
    return error;
  // Drivers forgive much, so an invalid shader hides no wrong result.
  if (self->build && self->build->succeeded()) {
    self->validate();
    self->runOnMachine();
  }
  return self;
}

Error Attempt::compile(std::string name) {
  auto attempt = [&](std::string program) -> Error {
    order.program = std::move(program);
    auto made = tools.compiler.build(order, tools.scratch, tools.timeout);
    if (!made)
      return made.takeError();
    build.emplace(std::move(*made));
    return Error::success();
  };
  std::string program = order.program;
  if (!name.empty() && program.starts_with("func.func")) {
    moduleName = std::move(name);
    program = "module @" + moduleName + " { " + program + "}";
  }
  if (Error error = attempt(program))
    return error;
  if (!isUnread(*build))
    return Error::success();
  // Generic form changes far less from one release to the next.
  FirstError silence(tools.context);
  Ir module = parseUnverified(program, tools.context);
  return module ? attempt(printGeneric(module.get())) : Error::success();
}

void Attempt::validate() {
  if (!build->binaries.empty())
    outcome.oracles.emplace_back("validator");
  for (const Binary &binary : build->binaries)
    if (spirv::Validation validation = spirv::validate(binary.words);
        validation.status == spirv::Validation::Invalid) {
      outcome.findings.push_back({.kind = Kind::InvalidSpirv,
                                  .pass = wholeCompiler.str(),
                                  .cause = validation.rule,
                                  .summary = validation.message,
                                  .passes = {0, 1}});
      return;
    }
}

void Attempt::runOnMachine() {
  if (source->calls.empty())
    return;
  outcome.executed.reference = true;
  outcome.oracles.emplace_back("reference");
  devices = tools.runtime.devicesFor(order, *build);
  for (const Build::Phase &phase : build->phases)
    if (phase.name == lastRunPhase)
      lastStage = llvm::expectedToOptional(readFile(phase.file)).value_or("");
  onMachine = compareStage(lastStage, {build->binaries}, *source, source->calls,
                           &culprit);
  if (onMachine.status != Comparison::Differs)
    culprit = nullptr;
  if (onMachine.status == Comparison::Unknown)
    return;
  outcome.executed.compared = true;
  outcome.executed.spirv = !build->binaries.empty();
  outcome.oracles.emplace_back(outcome.executed.spirv ? "spirv" : "machine");
}

std::optional<Work> Attempt::workFor(const Device &device) const {
  // What is wrong may take the whole process along.
  if (moduleName.empty() || culprit || !llvm::is_contained(devices, &device) ||
      !llvm::all_of(source->calls, takesOnlyTensors))
    return std::nullopt;
  return Work{*build, *source, moduleName};
}

void Attempt::judgeFailure(Effort effort) {
  auto refuse = [&](StringRef who) {
    outcome.pass = wholeCompiler;
    giveUp(outcome, Verdict::Refused,
           (who + generalize(build->complaint())).str());
  };
  bool hasDeclined = build->process.end == ProcessResult::Exited;
  if (hasDeclined && build->phases.empty())
    return refuse("the input phase: ");
  // Few sets of flags are left without those that only tune.
  std::vector<std::string> ofDevice = order.flags;
  llvm::erase_if(ofDevice, [](StringRef flag) {
    return flag.starts_with("--iree-opt-") ||
           flag.starts_with("--iree-dispatch-creation-");
  });
  if (hasDeclined && !tools.compiler.takes(ofDevice, tools.timeout))
    return refuse("no program compiles with its flags: ");
  outcome.findings.push_back(blame().describeFailure(effort.blames));
}

Error Attempt::runOnDevices() {
  for (const Device *device : devices) {
    Comparison total = {Comparison::Agrees};
    size_t made = 0;
    for (const whole::Call &call : source->calls) {
      if (&call != &source->calls.front() &&
          call.subject != (&call - 1)->subject)
        made = 0;
      if (llvm::is_contained(cleared, device) ||
          (culprit ? &call != culprit : ++made > callsAlone))
        continue;
      if (Error error = tools.runtime.compare(*build, *source, call, *device)
                            .moveInto(total))
        return error;
      if (isWrong(total))
        culprit = &call;
      if (total.status != Comparison::Agrees)
        break;
    }
    if (total.status == Comparison::Unknown) {
      onMachine.summary += "; " + device->name + " says " + total.summary;
      continue;
    }
    outcome.executed.compared = true;
    outcome.executed.drivers.push_back(device->name);
    outcome.oracles.push_back(device->name);
    onDevices.emplace_back(device, std::move(total));
  }
  return Error::success();
}

/// The machine finds the kernels and their dispatches right.
void Attempt::blameAfterMachine(Finding &finding, const Device &wrong) const {
  finding.pass = stage::runtime;
  // Vulkan leaves an access beyond a descriptor's range undefined.
  if (wrong.driver &&
      compareStage(lastStage,
                   {.binaries = build->binaries, .bindsExactly = true}, *source,
                   *culprit)
              .status == Comparison::Differs) {
    finding.cause = "it binds only part of a word that the shader accesses";
    finding.evidence.push_back({"cause", finding.cause});
    return;
  }
  // A driver owes an invalid shader nothing.
  if (!outcome.findings.empty()) {
    finding.pass.clear();
    return;
  }
  if (llvm::any_of(onDevices, [](const auto &seen) {
        return seen.second.status == Comparison::Agrees;
      })) {
    finding.inDriver = true;
    finding.pass = wrong.name;
    return;
  }
  finding.evidence.push_back(
      {"suspects", std::string("the phases hal and vm, the runtime") +
                       (!wrong.driver           ? ", LLVM's back end"
                        : onDevices.size() == 1 ? ", the driver"
                                                : "")});
}

void Attempt::judgeRuns(Effort effort) {
  auto wrong = llvm::find_if(
      onDevices, [](const auto &seen) { return isWrong(seen.second); });
  bool machineSees = onMachine.status == Comparison::Differs;
  if (effort.needsDevice && wrong == onDevices.end())
    return;
  // A wrong number is no matter of luck, so then the machine is what is wrong.
  if (machineSees && onMachine.symptom == Symptom::WrongNumber &&
      !onDevices.empty() && wrong == onDevices.end())
    return giveUp(outcome, Verdict::Inconclusive,
                  "the machine and the devices disagree");
  const Comparison &first = machineSees ? onMachine : wrong->second;
  Finding finding = source->describe(first);
  finding.inputs->entry = culprit->function();
  if (first.status != Comparison::Differs) {
    finding.kind = first.status == Comparison::Hung ? Kind::Hang : Kind::Crash;
    finding.cause = generalize(first.summary);
    finding.op.clear();
  }
  for (const auto &[device, seen] : onDevices)
    if (&seen != &first)
      finding.evidence.push_back({device->name, describe(seen)});
  finding.pass = wholeCompiler;
  // It may have agreed on other calls only.
  if (onMachine.status == Comparison::Agrees)
    onMachine = compareStage(lastStage, {build->binaries}, *source, *culprit);
  if (onMachine.status == Comparison::Agrees) {
    blameAfterMachine(finding, *wrong->first);
  } else if (effort.blames &&
             !blame().findPass(*source, *culprit, !machineSees, finding)) {
    if (machineSees)
      finding.pass = stage::serialize;
    else
      finding.evidence.push_back({"machine", onMachine.summary});
  }
  if (!finding.pass.empty())
    outcome.findings.insert(outcome.findings.begin(), std::move(finding));
}

llvm::Expected<Outcome> Attempt::finish(Effort effort) {
  if (build && !build->succeeded())
    judgeFailure(effort);
  if (effort.drivers || onMachine.status == Comparison::Unknown ||
      (effort.needsDevice && culprit))
    if (Error error = runOnDevices())
      return error;
  if (culprit)
    judgeRuns(effort);
  if (!outcome.findings.empty())
    outcome.verdict = Verdict::Finding;
  else if (source->obstacle.kind != Obstacle::None)
    giveUp(outcome, Verdict::Inconclusive, source->obstacle.text);
  else if (!outcome.executed.compared)
    giveUp(outcome, Verdict::Inconclusive, onMachine.summary);
  return outcome;
}

Demonstration Attempt::demonstrate(Kind kind) const {
  std::string compile = "iree-compile \"$source\" -o \"$module\"";
  for (const std::string &flag : order.flags)
    compile += ' ' + quoteForShell(flag);
  Demonstration shown = {order.program, {compile}};
  for (StringRef tool : {tools.compiler.program, tools.runtime.program})
    shown.folders.push_back(llvm::sys::path::parent_path(tool).str());
  if (kind == Kind::InvalidSpirv)
    shown.commands = {
        compile + " --iree-hal-dump-executable-binaries-to=\"$module.d\"",
        "sh -c 'for each; do spirv-val --target-env vulkan1.3 \"$each\" || "
        "exit; done' sh \"$module.d\"/*.spv"};
  if (!culprit || kind == Kind::InvalidSpirv)
    return shown;
  // With no device that shows it, this is what a GPU would be asked.
  Device device = {.uri = order.flag("iree-hal-target-device").str()};
  if (!devices.empty())
    device = *devices.front();
  for (const auto &[each, seen] : llvm::reverse(onDevices))
    if (isWrong(seen))
      device = *each;
  shown.commands.push_back(Runtime::commandFor(*culprit, device));
  shown.canBeTried = !devices.empty();
  return shown;
}

} // namespace phifuzz::iree
