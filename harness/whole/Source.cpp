#include "harness/whole/Source.h"

#include "core/Errors.h"
#include "core/Meter.h"
#include "harness/blame/Blame.h"
#include "harness/blame/OpClasses.h"
#include "harness/compile/Ir.h"
#include "oracles/drivers/Prediction.h"
#include "oracles/refinement/Judge.h"

#include "mlir/Dialect/Linalg/IR/Linalg.h"
#include "mlir/IR/Verifier.h"

using llvm::Error;

namespace phifuzz::whole {

using namespace refinement;
using machine::State;

/// The numbers of `chooseInputs`. A run is dear, so the first are those whose
/// elements differ most.
constexpr unsigned inputNumbers[] = {2, 9, 0, 5, 3, 4, 6, 11};

static bool canBePassed(const Port &port) {
  return (port.kind == Port::Tensor || port.kind == Port::Register) &&
         port.lanes == 1 && !port.scalar.isSmallFloat() &&
         (port.scalar.width == 1 ||
          port.scalar.width == 8 * port.scalar.bytes()) &&
         (port.kind == Port::Register ||
          port.scalar.kind != machine::Type::Index);
}

/// Why a run says nothing of a compiler, if it does not.
static Obstacle obstacleIn(const Run &run, const RunLimits &limits) {
  if (!run.ending.finished())
    return obstacleOf(run.ending, "the source", limits);
  Obstacle obstacle = {Obstacle::Undefined, "the source defines no result"};
  for (const Array &result : run.results)
    for (const machine::Value &value : result.values) {
      if (value.state <= State::Inexact)
        return {};
      if (value.state == State::Undecided)
        obstacle = {Obstacle::Undecided, "the source leaves its results open"};
    }
  return obstacle;
}

/// The first of the ops with most loops, around which others are fused.
static mlir::Operation *mainOpOf(mlir::Operation *module) {
  mlir::Operation *main = nullptr;
  unsigned most = 0;
  module->walk([&](mlir::linalg::LinalgOp op) {
    if (unsigned loops = op.getNumLoops() + op.getNumReductionLoops();
        !mlir::isa<mlir::linalg::FillOp>(op) && (!main || loops > most))
      std::tie(main, most) = std::pair(op.getOperation(), loops);
  });
  return main ? main : mostDistinctiveOp(module);
}

Error Source::addCalls(const Case &testCase, const Subject &subject,
                       size_t wanted) {
  Obstacle first = subject.problem;
  if (subject.source &&
      !(llvm::all_of(subject.signature().arguments, canBePassed) &&
        llvm::all_of(subject.signature().results, canBePassed)))
    first = {Obstacle::Lack, "a type of the signature cannot be passed"};
  if (first.kind != Obstacle::None) {
    obstacle = first;
    return Error::success();
  }
  const Signature &signature = subject.signature();
  if (subject.given.arguments.size() == signature.arguments.size())
    wanted = 1;
  Constants constants(subject.source->origins);
  size_t before = calls.size();
  for (unsigned number : inputNumbers) {
    InputSet inputs = chooseInputs(number, signature, subject.given, constants,
                                   /*narrowIndex=*/true);
    Run run = subject.source->run(inputs, {.fuel = limits.fuel,
                                           .narrowIndex = true,
                                           .driverFloats = true,
                                           .emulatedFloatsBelow = 32,
                                           .reassociatesFloats = true,
                                           .memoryBytes = limits.memoryBytes,
                                           .approximatesMath = true,
                                           .extremaStartAtInfinity = true});
    if (number == inputNumbers[0])
      if (Error error = checkExpectations(testCase, signature, inputs, run))
        return error;
    for (Array &result : run.results)
      openSpecialFloats(result.values, result.type);
    Obstacle own = obstacleIn(run, limits);
    if (own.kind == Obstacle::None)
      calls.push_back({&subject, std::move(inputs), std::move(run)});
    else if (first.kind == Obstacle::None)
      first = own;
    if (calls.size() == before + wanted || own.kind == Obstacle::Limit)
      break;
  }
  if (calls.size() == before)
    obstacle = first;
  return Error::success();
}

llvm::Expected<std::unique_ptr<Source>>
Source::read(const Case &testCase, Effort effort, mlir::MLIRContext &context,
             llvm::function_ref<Ir()> foreign) {
  Metered meter(Cost::Reference);
  std::unique_ptr<Source> source(
      new Source(testCase, {.isThorough = effort.isThorough,
                            .fuel = effort.limits.fuel,
                            .memoryBytes = effort.limits.memoryBytes}));
  FirstError complaint(context);
  source->ir = parseUnverified(testCase.program, context);
  if (!source->ir && foreign)
    source->ir = foreign();
  if (!source->ir || mlir::failed(mlir::verify(source->ir.get())))
    return badInput(llvm::formatv("{0}:{1}:{2}: {3}", testCase.file,
                                  complaint.line, complaint.column,
                                  complaint.message));
  if (!testCase.treatment.guardedProgram.empty())
    source->guarded =
        parseUnverified(testCase.treatment.guardedProgram, context);
  if (Error error =
          findSubjects(testCase,
                       {(source->guarded ? source->guarded : source->ir).get()})
              .moveInto(source->subjects))
    return error;
  if (source->subjects.empty())
    source->obstacle = {Obstacle::Other, "there is nothing to run"};
  for (const Subject &subject : source->subjects)
    if (Error error = source->addCalls(
            testCase, subject, effort.isThorough ? std::size(inputNumbers) : 2))
      return error;
  return source;
}

Comparison Source::judge(const Call &call, const Run &actual,
                         llvm::StringRef label) const {
  return Judge{*call.subject, call.inputs, call.expected,
               limits,        "reference", label}(actual);
}

Finding Source::describe(const Comparison &difference) const {
  Finding finding{.summary = difference.summary,
                  .evidence = difference.evidence,
                  .inputs = given,
                  .symptom = difference.symptom,
                  .wrongOutputs = difference.wrongOutputs,
                  .passes = {0, 1}};
  finding.inputs->entry = difference.inputs.entry;
  if (mlir::Operation *op = mainOpOf(ir.get()))
    pointAt(op, finding);
  return finding;
}

} // namespace phifuzz::whole
