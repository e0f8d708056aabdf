#include "harness/mutate/Workshop.h"

#include "harness/compile/Ir.h"
#include "harness/compile/Toolchain.h"
#include "harness/mutate/Editor.h"
#include "harness/mutate/Mutations.h"

#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace phifuzz::mutate {
namespace {

/// The places and ways in which one step is tried before it is passed over.
constexpr unsigned attemptsPerStep = 6;

std::unique_ptr<MLIRContext> createContextLike(MLIRContext &model) {
  auto context = std::make_unique<MLIRContext>(
      model.getDialectRegistry(), MLIRContext::Threading::DISABLED);
  context->printOpOnDiagnostic(false);
  context->allowUnregisteredDialects(model.allowsUnregisteredDialects());
  return context;
}

/// An external tool may have dialects that the linked MLIR lacks.
MLIRContext &contextFor(const Case &testCase, Toolchain &toolchain) {
  toolchain.context().allowUnregisteredDialects(
      testCase.allowUnregistered || !toolchain.traits.runsInProcess);
  return toolchain.context();
}

Ir parseValid(StringRef program, MLIRContext &context) {
  Ir module = parseUnverified(program, context);
  return module && succeeded(verify(module.get())) ? module : nullptr;
}

/// Text that reads back as a valid program, or else none. Generic form leaves a
/// broken printer for the round trips to find.
std::string printReadably(Operation *module) {
  for (auto print : {printCustom, printGeneric})
    if (std::string text = print(module);
        parseValid(text, *module->getContext()))
      return text;
  return "";
}

bool leavesTracesInContext(Operation *module) {
  bool leavesTraces = false;
  AttrTypeWalker walker;
  walker.addWalk([&](Type type) {
    leavesTraces |= type.hasTrait<TypeTrait::IsMutable>();
  });
  walker.addWalk([&](Attribute attribute) {
    leavesTraces |= isa<DenseResourceElementsAttr>(attribute) ||
                    attribute.hasTrait<AttributeTrait::IsMutable>();
  });
  module->walk([&](Operation *op) {
    walker.walk(op->getAttrDictionary());
    for (Type type :
         llvm::concat<Type>(op->getOperandTypes(), op->getResultTypes()))
      walker.walk(type);
  });
  return leavesTraces;
}

Reading readIn(MLIRContext &context, StringRef program) {
  FirstError error(context);
  Ir module = parseValid(program, context);
  if (!module)
    return {.problem = error.asFailure(Failure::Rejected, "").message,
            .line = error.line};
  if (sitesIn(module.get()).empty())
    return {.problem = "it has no op to mutate"};
  Reading reading{.program = printReadably(module.get()),
                  .needsOwnContext = leavesTracesInContext(module.get())};
  if (reading.program.empty())
    return {.problem = "it cannot be read back once it is printed"};
  std::set<std::string> names;
  module->walk(
      [&](Operation *op) { names.emplace(op->getName().getStringRef()); });
  reading.ops.assign(names.begin(), names.end());
  return reading;
}

Reading read(MLIRContext &shared, StringRef program) {
  Reading reading = readIn(shared, program);
  if (reading.problem.empty() && !reading.needsOwnContext)
    return reading;
  // An earlier seed may have taken the names that this one declares.
  return readIn(*createContextLike(shared), program);
}

llvm::Expected<Trace> compileWithoutPasses(Case testCase,
                                           Toolchain &toolchain) {
  testCase.pipeline = formatPipeline({});
  return toolchain.compile(testCase, {});
}

/// A copy of `module` with the step made, or null.
Ir takeStep(Operation *module, const Order::Step &step, const Guard &guard,
            ArrayRef<Operation *> stock, ArrayRef<std::string> avoided,
            std::set<std::string> &touched) {
  for (unsigned attempt = 0; attempt < attemptsPerStep; ++attempt) {
    Choices choices(mixSeed(step.seed, attempt));
    Ir copy = clone(module);
    Editor editor(copy.get(), guard, stock, choices);
    auto isTouched = [&](const std::string &op) {
      return editor.touched.contains(op);
    };
    if (!allMutations()[step.mutation].apply(editor) ||
        llvm::any_of(avoided, isTouched) || !guard.admits(copy.get()) ||
        failed(verify(copy.get())))
      continue;
    touched.merge(editor.touched);
    return copy;
  }
  return nullptr;
}

} // namespace

Reading readSeed(const Case &testCase, Toolchain &toolchain) {
  MLIRContext &context = contextFor(testCase, toolchain);
  Reading reading = read(context, testCase.program);
  if (reading.problem.empty() || toolchain.traits.runsInProcess)
    return reading;
  // The tool restates its own dialects in generic form.
  llvm::Expected<Trace> trace = compileWithoutPasses(testCase, toolchain);
  if (!trace)
    return {.problem = llvm::toString(trace.takeError())};
  if (trace->source)
    return read(context, printGeneric(trace->source.get()));
  if (trace->failure && trace->failure->type == Failure::Rejected)
    return {.problem = trace->failure->message, .line = trace->failure->line};
  return reading;
}

std::string problemWithPipeline(StringRef pipeline, Toolchain &toolchain) {
  Case empty{.program = "module {}", .pipeline = pipeline.str()};
  return llvm::toString(toolchain.compile(empty, {}).takeError());
}

Ir Workshop::programOf(size_t seed) {
  auto [entry, isNew] = programs.try_emplace(seed);
  if (isNew)
    entry->second =
        parseUnverified(seeds[seed].testCase.program, toolchain.context());
  return entry->second;
}

bool Workshop::toolRejects(const Seed &seed, const std::string &program) {
  if (!verifyWithTool || toolchain.traits.runsInProcess)
    return false;
  Case mutant = seed.testCase;
  mutant.program = program;
  auto trace =
      llvm::expectedToOptional(compileWithoutPasses(mutant, toolchain));
  return !trace || !trace->source ||
         (trace->failure && trace->failure->type == Failure::Rejected);
}

Mutant Workshop::fill(const Order &order) {
  const Seed &seed = seeds[order.base];
  MLIRContext &shared = contextFor(seed.testCase, toolchain);
  std::unique_ptr<MLIRContext> own =
      seed.needsOwnContext ? createContextLike(shared) : nullptr;
  FirstError silence(own ? *own : shared);
  Ir original = own ? parseUnverified(seed.testCase.program, *own)
                    : programOf(order.base);
  if (!original)
    return {};
  std::vector<Operation *> stock = sitesIn(original.get());
  for (size_t donor : order.donors)
    if (Ir program = programOf(donor))
      llvm::append_range(stock, sitesIn(program.get()));

  Guard guard(original.get(), seed.passes);
  std::set<std::string> touched;
  Ir current = original;
  for (const Order::Step &step : order.steps)
    if (Ir next =
            takeStep(current.get(), step, guard, stock, order.avoided, touched))
      current = std::move(next);
  if (current == original)
    return {};
  std::string program = printReadably(current.get());
  if (program.empty() || program == seed.testCase.program ||
      toolRejects(seed, program))
    return {};
  return {std::move(program), {touched.begin(), touched.end()}};
}

} // namespace phifuzz::mutate
