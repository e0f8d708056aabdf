#include "harness/compile/LinkedToolchain.h"

#include "core/Errors.h"
#include "core/Meter.h"
#include "harness/compile/Activity.h"
#include "harness/compile/GuardedHeap.h"
#include "harness/compile/Ir.h"
#include "harness/compile/RewriteLog.h"
#include "harness/compile/RoundTrips.h"
#include "harness/compile/Selector.h"
#include "harness/faults/Fault.h"
#include "oracles/script/Script.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"
#include "mlir/IR/Matchers.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Pass/Pass.h"
#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"
#include "mlir/Target/SPIRV/Serialization.h"
#include "mlir/Tools/Plugins/DialectPlugin.h"
#include "mlir/Tools/Plugins/PassPlugin.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/BuryPointer.h"

#include <dlfcn.h>

using namespace mlir;

namespace phifuzz {

bool usesErasedValue(Operation *module) {
  int64_t balance = 0;
  module->walk([&](Block *block) {
    for (Value argument : block->getArguments())
      balance -= argument.getNumUses();
    for (Operation &op : *block) {
      balance += llvm::count_if(op.getOperands(), [](Value operand) {
        return static_cast<bool>(operand);
      });
      for (Value result : op.getResults())
        balance -= result.getNumUses();
    }
  });
  return balance > 0;
}

bool isValidOutput(Operation *op) {
  auto check = [](Operation *each) -> WalkResult {
    if (DenseElementsAttr elements; each->getNumOperands() == 0 &&
                                    matchPattern(each, m_Constant(&elements)) &&
                                    !elements.getType().hasStaticShape())
      return each->emitError(
          "a constant has a dynamic shape, which the parser refuses");
    return WalkResult::advance();
  };
  return succeeded(verify(op)) && !op->walk(check).wasInterrupted();
}

namespace {

/// The ops that a pass may change: those in the module that it is anchored on,
/// or else the module. As in mlir-opt, the others are not verified again.
class Scope {
public:
  explicit Scope(Operation *module) : module(module) {}

  /// Must be called before the pass runs.
  void narrowTo(StringRef anchor) {
    if (current == anchor)
      return;
    current = anchor;
    ops.clear();
    if (anchor.empty())
      ops.push_back(module);
    else
      for (Operation &op : module->getRegion(0).getOps())
        if (op.getName().getStringRef() == anchor)
          ops.push_back(&op);
    hasChanged();
  }

  /// Since the last call.
  bool hasChanged() {
    size_t now = 0;
    for (Operation *op : ops)
      now += fingerprint(op);
    return std::exchange(seen, now) != now;
  }

  bool isCorrupt() const {
    // A part alone would also count a use of a value from outside it.
    return llvm::any_of(ops, usesErasedValue) && usesErasedValue(module);
  }

  bool isValid() const {
    Metered meter(Cost::Verify);
    return llvm::all_of(ops, isValidOutput) &&
           (current->empty() ||
            succeeded(verify(module, /*verifyRecursively=*/false)));
  }

private:
  Operation *module;
  std::optional<StringRef> current;
  SmallVector<Operation *> ops;
  size_t seen = 0;
};

/// The serializer rewires the results of loops and selections in its input.
bool isChangedBySerializer(Operation *module) {
  return module
      ->walk([](Operation *op) {
        return isa<spirv::LoopOp, spirv::SelectionOp>(op) &&
                       op->getNumResults() > 0
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

bool hasLoadedPlugins = false;

const void *libraryOf(const void *address) {
  Dl_info info{};
  dladdr(address, &info);
  return info.dli_fbase;
}

/// Also as a part of a named pipeline, or in another pass's options.
bool runsPassOfPlugin(const OpPassManager &manager) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  manager.printAsTextualPipeline(stream);
  SmallVector<StringRef> words;
  llvm::SplitString(text, words, "(){},= \"'");
  return llvm::any_of(words, [](StringRef word) {
    const PassInfo *info = PassInfo::lookup(word);
    OpPassManager alone;
    if (!info || failed(info->addToPipeline(
                     alone, "", [](const Twine &) { return failure(); })))
      return false;
    return !llvm::is_contained(
        {libraryOf(reinterpret_cast<void *>(&registerPass)),
         libraryOf(&hasLoadedPlugins)},
        libraryOf(alone.begin()->getArgument().data()));
  });
}

/// Applies a case's vetoes, up to the next case. Blame replays its passes.
llvm::Error obey(ArrayRef<Veto> vetoes) {
  std::vector<std::pair<Wildcards, Selector>> tests;
  for (const Veto &veto : vetoes) {
    llvm::Expected<Selector> selector = Selector::parse(veto.selector);
    if (!selector)
      return selector.takeError();
    tests.emplace_back(Wildcards(veto.pattern), std::move(*selector));
  }
  auto isVetoed = [tests](StringRef pattern, Operation *op) {
    return llvm::any_of(tests, [&](const auto &test) {
      return test.first.match(pattern) && test.second.matches(op);
    });
  };
  vetoPatterns(tests.empty() ? VetoTest() : isVetoed);
  return llvm::Error::success();
}

class LinkedToolchain : public Toolchain {
public:
  LinkedToolchain(std::unique_ptr<MLIRContext> context, const Fault *fault,
                  bool hasPlugins)
      : Toolchain({.runsInProcess = true,
                   .givesSnapshots = true,
                   .batch = 16,
                   .roundTripShare = 0.1,
                   .attemptsPerReduction = 5000}),
        owner(std::move(context)), fault(fault), hasPlugins(hasPlugins) {}

  std::string name() const override { return "MLIR " LLVM_VERSION_STRING; }
  unsigned release() const override { return LLVM_VERSION_MAJOR; }
  MLIRContext &context() override { return *owner; }
  Provider providerOf(const PassStep &step) const override;

  llvm::Expected<Trace> compile(const Case &testCase,
                                const CompileOptions &options) override;
  Replay replay(Operation *before, const PassStep &step) override;

private:
  llvm::Expected<std::shared_ptr<PassManager>> managerFor(const PassStep &step);
  void readSource(const Case &testCase, Trace &trace);
  LogicalResult runPass(PassManager &manager, const PassStep &step,
                        Operation *module);
  void runPasses(ArrayRef<std::shared_ptr<PassManager>> managers,
                 const CompileOptions &options, Trace &trace);
  void serialize(Trace &trace);

  std::unique_ptr<MLIRContext> owner;
  const Fault *fault;
  bool hasPlugins;
  llvm::StringMap<std::shared_ptr<PassManager>> canonicalizers;
};

Provider LinkedToolchain::providerOf(const PassStep &step) const {
  if (step.name == stage::serialize)
    return Provider::Tested;
  if (!PassInfo::lookup(step.name) && !PassPipelineInfo::lookup(step.name))
    return Provider::Nobody;
  // Another toolchain of this process may have loaded it.
  OpPassManager alone;
  return hasLoadedPlugins && !hasPlugins &&
                 succeeded(
                     parsePassPipeline(step.name, alone, llvm::nulls())) &&
                 runsPassOfPlugin(alone)
             ? Provider::Nobody
             : Provider::Tested;
}

llvm::Expected<std::shared_ptr<PassManager>>
LinkedToolchain::managerFor(const PassStep &step) {
  if (!PassInfo::lookup(step.name) && !PassPipelineInfo::lookup(step.name))
    return badInput("unknown pass '" + step.name + "' in the pipeline");
  std::string text = formatPasses(step);
  if (auto manager = canonicalizers.lookup(text))
    return manager;

  auto manager = std::make_shared<PassManager>(&context(), "builtin.module");
  manager->enableVerifier(false);
  std::string message;
  llvm::raw_string_ostream stream(message);
  if (failed(parsePassPipeline(text, *manager, stream)))
    return badInput("bad pass '" + text + "' in the pipeline: " +
                    StringRef(message).trim().split('\n').first);
  // The registry of passes is the process's, so it also has those that another
  // toolchain has loaded.
  if (hasLoadedPlugins && !hasPlugins && runsPassOfPlugin(*manager))
    return badInput("unknown pass '" + step.name + "' in the pipeline");
  // Collecting its patterns costs more than running it. Other passes are made
  // anew, since some keep state from one run to the next.
  if (step.name == "canonicalize")
    canonicalizers[text] = manager;
  return manager;
}

void LinkedToolchain::readSource(const Case &testCase, Trace &trace) {
  context().allowUnregisteredDialects(testCase.allowUnregistered);
  FirstError error(context());
  InCompiler activity("parse");
  Metered meter(Cost::Parse);
  Ir source = parseUnverified(testCase.program, context());
  activity.enter("verify");
  Metered verifier(Cost::Verify);
  if (source && succeeded(verify(source.get())))
    trace.source = source;
  else
    trace.failure =
        error.asFailure(Failure::Rejected, source ? "verify" : "parse");
}

LogicalResult LinkedToolchain::runPass(PassManager &manager,
                                       const PassStep &step,
                                       Operation *module) {
  InCompiler activity(step.name);
  Metered meter(Cost::Passes);
  bool isFaulty =
      fault && fault->pass == step.name &&
      (fault->transform.empty() || fault->transform == actorOf(module, step));
  if (isFaulty && fault->before)
    fault->before(module);
  if (failed(manager.run(module)))
    return failure();
  if (isFaulty && fault->after)
    fault->after(module);
  return success();
}

void LinkedToolchain::runPasses(ArrayRef<std::shared_ptr<PassManager>> managers,
                                const CompileOptions &options, Trace &trace) {
  Ir module = clone(trace.source.get());
  Scope scope(module.get());
  int64_t mostOps = 5000 + 50 * int64_t{countOps(module.get())};
  for (auto [step, manager] : llvm::zip(trace.pipeline, managers)) {
    FirstError error(context());
    PassRange position{unsigned(trace.effects->size()),
                       unsigned(trace.effects->size() + 1)};
    notePosition(position);
    bool hasAnchor = hasAnchorFor(module.get(), step);
    // Until the IR is known to be whole, touching it is part of the pass.
    auto stop = [&](Failure::Type type) {
      trace.failure = error.asFailure(type, step.name);
      trace.failure->passes = position;
      InCompiler activity(step.name, /*verifying=*/true);
      module.reset();
    };
    // A planted fault does not keep to its pass's anchor.
    bool isNested = !step.anchors.empty() && step.anchors.front() != "any" &&
                    !(fault && fault->pass == step.name);
    scope.narrowTo(isNested ? StringRef(step.anchors.front()) : "");
    if (failed(runPass(*manager, step, module.get())))
      return stop(Failure::Refused);

    InCompiler activity(step.name, /*verifying=*/true);
    checkHeap();
    error.message.clear();
    bool changed = scope.hasChanged();
    if (changed && scope.isCorrupt()) {
      // As in mlir-opt, this may well crash, and show where.
      (void)verify(module.get());
      // A build with assertions would have said this.
      trace.failure = {Failure::Crashed, step.name,
                       ("LLVM ERROR: " + erasedWhileUsed).str()};
      trace.failure->passes = position;
      // Erasing it, even at exit, would write to the freed memory.
      llvm::BuryPointer(std::make_unique<Ir>(module));
      return;
    }
    if (changed && !scope.isValid())
      return stop(Failure::InvalidOutput);
    if (changed && options.boundsGrowth && countOps(module.get()) > mostOps) {
      error.message = "the program has grown too large for a campaign";
      return stop(Failure::Refused);
    }
    trace.effects->push_back(changed     ? PassEffect::Changed
                             : hasAnchor ? PassEffect::Unchanged
                                         : PassEffect::NotRun);
    if (!options.keepStages)
      continue;
    Ir previous = trace.stages.empty() ? trace.source : trace.stages.back();
    trace.stages.push_back(changed ? clone(module.get()) : previous);
  }
  trace.result = module;
}

void LinkedToolchain::serialize(Trace &trace) {
  FirstError error(context());
  InCompiler activity("serialize");
  bool isFaulty = fault && fault->pass == "serialize";
  Ir input = isFaulty || isChangedBySerializer(trace.result.get())
                 ? clone(trace.result.get())
                 : trace.result;
  if (isFaulty && fault->before)
    fault->before(input.get());
  input->walk<WalkOrder::PreOrder>([&](spirv::ModuleOp module) {
    Metered meter(Cost::Serialize);
    SmallVector<uint32_t, 0> words;
    if (failed(spirv::serialize(module, words))) {
      trace.failure = error.asFailure(Failure::Refused, "serialize");
      trace.binaries.clear();
      return WalkResult::interrupt();
    }
    trace.binaries.push_back(
        {module.getName().value_or("").str(), {words.begin(), words.end()}});
    if (fault && fault->serialized)
      fault->serialized(module, trace.binaries.back().words);
    return WalkResult::skip();
  });
}

llvm::Expected<Trace> LinkedToolchain::compile(const Case &testCase,
                                               const CompileOptions &options) {
  Trace trace;
  if (llvm::Error error =
          parsePipeline(testCase.pipeline).moveInto(trace.pipeline))
    return error;
  std::vector<std::shared_ptr<PassManager>> managers;
  for (Metered meter(Cost::Passes); const PassStep &step : trace.pipeline)
    if (llvm::Error error = managerFor(step).moveInto(managers.emplace_back()))
      return error;

  if (llvm::Error error = obey(testCase.treatment.vetoes))
    return error;
  unsigned count = trace.pipeline.size();
  trace.effects.emplace();
  notePosition({0, 0});
  readSource(testCase, trace);
  if (!trace.failure)
    runPasses(managers, options, trace);
  if (trace.failure || !options.serializes)
    return trace;
  notePosition({count, count});
  serialize(trace);
  notePosition({});
  if (trace.failure || !options.roundTrips)
    return trace;

  InCompiler activity("print");
  Metered meter(Cost::RoundTrips);
  auto entering = [&](StringRef pass) { activity.enter(pass); };
  notePosition({0, 0});
  if (!trace.pipeline.empty())
    trace.roundTrips = runRoundTrips(trace.source.get(), {}, entering);
  for (RoundTrip &trip : trace.roundTrips)
    trip.isOfSource = true;
  notePosition({count, count});
  llvm::append_range(trace.roundTrips, runRoundTrips(trace.result.get(),
                                                     trace.binaries, entering));
  // A pass may yet die as blame runs it again.
  notePosition({});
  return trace;
}

Replay LinkedToolchain::replay(Operation *before, const PassStep &step) {
  auto manager = managerFor(step);
  if (!manager) {
    llvm::consumeError(manager.takeError());
    return {};
  }
  FirstError silence(context());
  Ir module = clone(before);
  Replay replay;
  replay.rewrites = logRewrites(module.get(), [&] {
    if (succeeded(runPass(**manager, step, module.get())))
      replay.result = module;
  });
  return replay;
}

llvm::Error loadPlugins(const ToolchainOptions &options, MLIRContext &context) {
  DialectRegistry registry;
  for (const std::string &path : options.dialectPlugins) {
    auto plugin = DialectPlugin::load(path);
    if (!plugin)
      return badInput(llvm::toString(plugin.takeError()));
    plugin->registerDialectRegistryCallbacks(registry);
  }
  context.appendDialectRegistry(registry);
  for (const std::string &path : options.passPlugins) {
    auto plugin = PassPlugin::load(path);
    if (!plugin)
      return badInput(llvm::toString(plugin.takeError()));
    plugin->registerPassRegistryCallbacks();
  }
  hasLoadedPlugins |=
      !options.passPlugins.empty() || !options.dialectPlugins.empty();
  return llvm::Error::success();
}

} // namespace

llvm::Expected<std::unique_ptr<Toolchain>>
createLinkedToolchain(const ToolchainOptions &options) {
  const Fault *fault = findFault(options.plant);
  if (!fault && !options.plant.empty())
    return badInput("there is no fault '" + options.plant +
                    "'; 'phifuzz list faults' names them");
  std::unique_ptr<MLIRContext> context = createContext();
  if (llvm::Error error = loadPlugins(options, *context))
    return error;
  // Loaded once here, these cost a forked process nothing.
  for (StringRef dialect : {"affine", "arith", "cf", "func", "gpu", "index",
                            "math", "memref", "scf", "spirv", "ub", "vector"})
    context->getOrLoadDialect(dialect);
  trackPatterns(*context);
  return std::make_unique<LinkedToolchain>(std::move(context), fault,
                                           !options.passPlugins.empty() ||
                                               !options.dialectPlugins.empty());
}

} // namespace phifuzz
