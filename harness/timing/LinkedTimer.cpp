#include "harness/timing/Timer.h"

#include "core/Errors.h"
#include "core/Wire.h"
#include "harness/compile/Ir.h"
#include "harness/sandbox/QuietChild.h"

#include "mlir/Pass/PassManager.h"
#include "mlir/Pass/PassRegistry.h"

#include <ctime>

using namespace mlir;

namespace phifuzz::timing {
namespace {

struct Request {
  /// The address of a workload, which is older than the fork.
  uintptr_t workload;
  std::string before;
  std::string pass;
  std::vector<Load> loads;

  friend void fields(auto &visit, Request &x) {
    visit(x.workload, x.before, x.pass, x.loads);
  }
};

struct Reply {
  ExitStatus status = ExitDone;
  std::string message;
  std::vector<Sample> samples;

  friend void fields(auto &visit, Reply &x) {
    visit(x.status, x.message, x.samples);
  }
};

bool hasOp(Operation *module, StringRef name) {
  return module
      ->walk([&](Operation *op) {
        return op->getName().getStringRef() == name ? WalkResult::interrupt()
                                                    : WalkResult::advance();
      })
      .wasInterrupted();
}

/// A pass may crash or hang, so it runs in a fork.
class LinkedTimer : public Timer {
public:
  LinkedTimer(std::unique_ptr<Toolchain> linked,
              std::chrono::milliseconds timeout)
      : toolchain(std::move(linked)), context(toolchain->context()),
        child([this](StringRef request) { return serve(request); }, timeout) {
    // Following patterns, for blame, slows them.
    context.registerActionHandler(nullptr);
    context.allowUnregisteredDialects();
  }

  Timings describe() const override { return {.toolchain = toolchain->name()}; }
  llvm::Expected<std::vector<Sample>> time(const Benchmark &benchmark,
                                           ArrayRef<Load> loads) override;

private:
  std::string serve(StringRef message);
  llvm::Error addPasses(StringRef passes, PassManager &manager);
  llvm::Expected<Ir> prepare(const Request &request, unsigned size);
  llvm::Expected<Sample> timeLoad(const Request &request, Load load);

  std::unique_ptr<Toolchain> toolchain;
  MLIRContext &context;
  /// In the fork: programs by their shape, size and the passes run so far.
  std::map<std::tuple<const RepeatedPiece *, unsigned, std::string>, Ir>
      prepared;
  QuietChild child;
};

llvm::Error LinkedTimer::addPasses(StringRef passes, PassManager &manager) {
  std::string message;
  llvm::raw_string_ostream stream(message);
  if (succeeded(parsePassPipeline(passes, manager, stream)))
    return llvm::Error::success();
  return badInput("bad pass in '" + passes +
                  "': " + StringRef(message).trim().split('\n').first);
}

llvm::Expected<Ir> LinkedTimer::prepare(const Request &request, unsigned size) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto &workload = *reinterpret_cast<const Workload *>(request.workload);
  Ir &known = prepared[{workload.shape, size, request.before}];
  if (known)
    return known;
  FirstError error(context);
  PassManager manager(&context, "builtin.module");
  if (llvm::Error problem = addPasses(request.before, manager))
    return problem;
  Ir module = parseUnverified(workload.write(size), context);
  if (!module || failed(manager.run(module.get())))
    return broken("a pass before it fails: " + error.message);
  return known = module;
}

llvm::Expected<Sample> LinkedTimer::timeLoad(const Request &request,
                                             Load load) {
  FirstError error(context);
  // The pass is nested in each copy. It is made anew, since some keep state.
  PassManager manager(&context, "builtin.module");
  manager.enableVerifier(false);
  if (llvm::Error problem = addPasses(request.pass, manager))
    return problem;
  Ir program;
  if (llvm::Error problem = prepare(request, load.size).moveInto(program))
    return problem;
  Pipeline pass = llvm::cantFail(parsePipeline(request.pass));
  for (const std::string &anchor : pass.front().anchors)
    if (!hasOp(program.get(), anchor))
      return broken("the workload has no " + anchor);

  // A run on no copy loads dialects and collects patterns.
  OwningOpRef<ModuleOp> copies = ModuleOp::create(UnknownLoc::get(&context));
  LogicalResult result = manager.run(*copies);
  for (unsigned i = 0; i < load.copies; ++i)
    copies->push_back(program->clone());
  Sample sample = timeOf([&] { result = manager.run(*copies); });
  if (failed(result))
    return broken("it fails: " + error.asFailure(Failure::Refused, "").message);
  return sample;
}

std::string LinkedTimer::serve(StringRef message) {
  auto request = wire::decode<Request>(message);
  Reply reply;
  for (Load load : request.loads)
    if (llvm::Error error =
            timeLoad(request, load).moveInto(reply.samples.emplace_back())) {
      Problem problem = takeProblem(std::move(error));
      return wire::encode(Reply{problem.status, problem.message, {}});
    }
  return wire::encode(reply);
}

llvm::Expected<std::vector<Sample>>
LinkedTimer::time(const Benchmark &benchmark, ArrayRef<Load> loads) {
  llvm::Expected<std::string> message = child.ask(
      wire::encode(Request{reinterpret_cast<uintptr_t>(benchmark.workload),
                           formatPasses(benchmark.before),
                           formatPipeline(benchmark.pass), loads.vec()}));
  if (!message)
    return broken("it " + llvm::toString(message.takeError()));
  auto reply = wire::decode<Reply>(*message);
  if (reply.status == ExitDone)
    return reply.samples;
  return reply.status == ExitBadInput ? badInput(reply.message)
                                      : broken(reply.message);
}

double readClock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now.tv_sec * 1e9 + now.tv_nsec;
}

} // namespace

Sample timeOf(llvm::function_ref<void()> work) {
  Sample start{readClock(CLOCK_MONOTONIC), readClock(CLOCK_THREAD_CPUTIME_ID)};
  work();
  double cpu = readClock(CLOCK_THREAD_CPUTIME_ID) - start.cpu;
  return {readClock(CLOCK_MONOTONIC) - start.real, cpu};
}

llvm::Expected<std::unique_ptr<Timer>>
createLinkedTimer(const ToolchainOptions &options) {
  llvm::Expected<std::unique_ptr<Toolchain>> linked = createToolchain(options);
  if (!linked)
    return linked.takeError();
  return std::make_unique<LinkedTimer>(std::move(*linked), options.timeout);
}

} // namespace phifuzz::timing
