#include "harness/sandbox/Sandbox.h"

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Usage.h"
#include "core/Wire.h"
#include "harness/blame/Blame.h"
#include "harness/blame/CrashReport.h"
#include "harness/blame/ScriptBlame.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/coverage/Coverage.h"
#include "harness/examine/Recording.h"
#include "harness/iree/Iree.h"
#include "harness/sandbox/SecondLook.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace std::chrono_literals;

namespace phifuzz {

struct Sandbox::Request {
  enum {
    Examine,
    Measure,
    Record,
    Run,
    Prefetch,
    PrefetchRoundTrips,
    Tidy,
    PrintResult,
    PrintStage
  } type = Examine;
  std::vector<Case> cases;
  Effort effort = {};
  std::string where{};
  std::chrono::milliseconds timeout{};

  friend void fields(auto &visit, Request &x) {
    visit(x.type, x.cases, x.effort, x.where, x.timeout);
  }
};

struct Sandbox::Reply {
  ExitStatus status = ExitDone;
  /// An error's message, a program, or a case for a bundle.
  std::string text;
  Outcome outcome;
  RunListing listing;
  Reach reach;

  friend void fields(auto &visit, Reply &x) {
    visit(x.status, x.text, x.outcome, x.listing.lines, x.listing.undefined,
          x.reach);
  }
};

namespace {

/// An MLIRContext only grows, so the fork is replaced now and then.
constexpr unsigned requestsPerChild = 3000;

std::string tidyProgram(const Case &testCase, mlir::MLIRContext &context) {
  context.allowUnregisteredDialects(testCase.allowUnregistered);
  FirstError silence(context);
  InCompiler activity("print");
  Ir module = parseUnverified(testCase.program, context);
  if (!module)
    return testCase.program;
  std::string generic = printGeneric(module.get());
  if (isBytecode(testCase.program) || mlir::failed(mlir::verify(module.get())))
    return generic;
  std::string custom = printCustom(module.get());
  return parseUnverified(custom, context) ? custom : generic;
}

const Finding *findDeath(const Outcome &outcome) {
  auto found = llvm::find_if(outcome.findings, [](const Finding &finding) {
    return !finding.inDriver && isDeath(finding);
  });
  return found == outcome.findings.end() ? nullptr : &*found;
}

bool isFlaky(const Finding &finding) {
  return finding.flaky && !finding.inDriver;
}

} // namespace

Sandbox::Sandbox(std::unique_ptr<Toolchain> compiler, Drivers devices,
                 const ToolchainOptions &options)
    : options(options), timeout(options.timeout), compiler(std::move(compiler)),
      devices(std::move(devices)), plain(hooksFor(Heap::Plain)),
      guarded(hooksFor(Heap::Guarded)) {
  if (options.isWhole())
    examiner = WholeCompiler::examineWith;
}

Sandbox::~Sandbox() = default;

Cell::Hooks Sandbox::hooksFor(Heap heap) {
  return {Coverage::beforeFork,
          [this, heap] {
            Coverage::inFork();
            if (heap == Heap::Guarded)
              compiler->moveToGuardedHeap();
          },
          [this](llvm::StringRef message) {
            return wire::encode(serve(wire::decode<Request>(message)));
          }};
}

llvm::Expected<std::unique_ptr<Sandbox>>
Sandbox::create(const ToolchainOptions &options,
                llvm::ArrayRef<std::string> driverNames) {
  // A symbolizer takes a second for each crash, and with it one crash would get
  // other frames, and so another id, on another machine.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
  auto compiler = !options.ireeCompile.empty() ? iree::createCompiler(options)
                  : options.isWhole()          ? createScriptCompiler(options)
                                               : createToolchain(options);
  if (!compiler)
    return compiler.takeError();
  static const std::string none = "none";
  // A driver compiles far more slowly than MLIR does.
  auto devices =
      findDrivers(options.compileAndRun.empty() ? driverNames : none,
                  std::max<std::chrono::milliseconds>(options.timeout, 20s));
  if (!devices)
    return devices.takeError();
  if (WholeCompiler *whole = WholeCompiler::of(**compiler))
    whole->useDrivers(*devices);
  return std::unique_ptr<Sandbox>(
      new Sandbox(std::move(*compiler), std::move(*devices), options));
}

Coverage *Sandbox::startFirings() {
  if (!coverage) {
    rest();
    coverage = std::make_unique<Coverage>();
    watchesOnlyFirings = true;
  }
  return coverage.get();
}

Coverage *Sandbox::startCoverage() {
  if (std::exchange(watchesOnlyFirings, false))
    coverage.reset();
  if (coverage)
    return coverage.get();
  rest();
  if (compiler->traits.runsInProcess) {
    coverage = std::make_unique<Coverage>(options);
  } else if (auto files = compiler->codeFiles(); !files.empty()) {
    coverage = std::make_unique<Coverage>(files);
    compiler->setBreakpoints(coverage->inTool->path);
  }
  return coverage.get();
}

void Sandbox::rest() {
  plain.rest();
  guarded.rest();
}

Sandbox::Reply Sandbox::serve(const Request &request) {
  Reply reply;
  compiler->allowTime(request.timeout);
  auto work = [&]() -> llvm::Error {
    switch (request.type) {
    case Request::Examine:
    case Request::Measure:
      return examiner(request.cases[0], request.effort, *compiler, devices)
          .moveInto(reply.outcome);
    case Request::Record: {
      llvm::Expected<Recording> recording =
          phifuzz::record(request.cases[0], *compiler);
      if (!recording)
        return recording.takeError();
      reply.outcome = std::move(recording->outcome);
      reply.text = llvm::toStringRef(job::serialize(recording->bundled));
      break;
    }
    case Request::Run:
      return runOnce(request.cases[0], request.where, request.effort.limits,
                     *compiler, devices)
          .moveInto(reply.listing);
    case Request::Prefetch:
      compiler->prefetch(request.cases);
      break;
    case Request::PrefetchRoundTrips:
      compiler->prefetchRoundTrips(request.cases);
      break;
    case Request::PrintResult:
    case Request::PrintStage: {
      llvm::Expected<Trace> trace =
          compiler->compile(request.cases[0], {.serializes = false});
      if (trace && trace->result)
        reply.text = (request.type == Request::PrintStage
                          ? printWithLocations
                          : printCustom)(trace->result.get());
      return trace.takeError();
    }
    case Request::Tidy:
      reply.text = tidyProgram(request.cases[0], compiler->context());
      break;
    }
    return llvm::Error::success();
  };
  auto answer = [&] {
    if (llvm::Error error = work()) {
      Problem problem = takeProblem(std::move(error));
      reply = {.status = problem.status, .text = problem.message};
    }
  };
  if (request.type == Request::Measure)
    reply.reach = coverage->measure(answer);
  else
    answer();
  if (coverage)
    coverage->collectFromTool();
  return reply;
}

llvm::Expected<Sandbox::Reply> Sandbox::ask(Cell &cell, Request request) {
  if (cell.requestsServed >= requestsPerChild)
    cell.rest();
  request.timeout = timeout;
  request.effort.limits = options.limits;
  const Case &first = request.cases.front();
  // Filling the general limit takes a runaway pass seconds, and small programs
  // are far from needing it.
  uint64_t memoryLimit =
      (timeout > options.timeout ? maxResidentBytes : uint64_t{1} << 30) +
      100 * first.program.size() + 32 * options.limits.memoryBytes.value_or(0);
  // A hang is tried again with more time, and then with all that memory.
  uint64_t forPass = timeout > options.timeout || request.effort.isThorough
                         ? memoryLimit
                         : (uint64_t{256} << 20) + 1000 * first.program.size();
  auto answer = cell.ask(wire::encode(request),
                         {timeout, memoryLimit, forPass, patience});
  if (!answer)
    return broken(first.file + ": " + llvm::toString(answer.takeError()));

  Reply reply;
  if (auto *death = std::get_if<Cell::Death>(&*answer)) {
    const Finding &finding = death->finding;
    if (finding.pass.empty())
      return broken(
          first.file + ": phifuzz itself " +
          (finding.kind == Kind::Hang ? "ran out of time or memory" : "died") +
          "\n" + death->output);
    if (!llvm::is_contained(
            {Request::Examine, Request::Measure, Request::Record},
            request.type))
      return broken(first.file + ": " + finding.pass + ": " + finding.summary);
    reply.outcome = {.verdict = Verdict::Finding,
                     .findings = {finding},
                     .oracles = {"verifier"}};
  } else {
    reply = wire::decode<Reply>(std::get<std::string>(*answer));
  }
  if (reply.status != ExitDone)
    return reply.status == ExitBadInput ? badInput(reply.text)
                                        : broken(reply.text);
  for (Finding &finding : reply.outcome.findings) {
    finding.onGuardedHeap = &cell == &guarded;
    if (isDeath(finding))
      blameOnlyTransform(first, compiler->context(), finding);
  }
  // An external tool corrupts only itself, and its batch is in the fork.
  if (compiler->traits.runsInProcess && findDeath(reply.outcome))
    cell.rest();
  return reply;
}

std::optional<Sandbox::Reply> Sandbox::findCrashOnGuardedHeap(Request request) {
  request.type = Request::Examine;
  request.effort = {.roundTrips = request.effort.roundTrips,
                    .onlyCompiles = true,
                    .allRoundTrips = request.effort.allRoundTrips};
  std::optional<Reply> reply = llvm::expectedToOptional(ask(guarded, request));
  const Finding *death = reply ? findDeath(reply->outcome) : nullptr;
  return death && death->kind == Kind::Crash ? reply : std::nullopt;
}

/// A bad access to memory makes a pass die in one run, spin in the next and
/// return in the third, leaving wrong IR or a heap on which phifuzz's own code
/// dies. On the guarded heap it dies each time, so that is the finding.
llvm::Expected<Sandbox::Reply> Sandbox::askEitherHeap(const Request &request) {
  Heap heap = request.effort.heap;
  if (heap == Heap::Guarded)
    return ask(guarded, request);
  unsigned deathsBefore = plain.deaths;
  llvm::Expected<Reply> reply = ask(plain, request);
  if (heap == Heap::Plain)
    return reply;
  llvm::ArrayRef<Finding> findings;
  if (reply)
    findings = reply->outcome.findings;
  bool isInDoubt = plain.deaths > deathsBefore ||
                   (reply && findDeath(reply->outcome)) ||
                   llvm::any_of(findings, isFlaky);
  if (!isInDoubt && (heap != Heap::Both || !reply))
    return reply;
  // Only a crash counts there, and that comes soon if at all.
  bool hasHung = !findings.empty() && findings.front().kind == Kind::Hang;
  llvm::SaveAndRestore shorter(timeout, hasHung || !request.effort.isThorough
                                            ? std::min(timeout, 300ms)
                                            : timeout);
  std::optional<Reply> crash = findCrashOnGuardedHeap(request);
  // What an earlier pass got wrong comes first.
  if (!crash || llvm::any_of(findings, [&](const Finding &other) {
        return !isFlaky(other) && other.passes.first < other.passes.end &&
               other.passes.end <= crash->outcome.findings[0].passes.first;
      }))
    return reply;
  llvm::consumeError(reply.takeError());
  return *crash;
}

llvm::Expected<Outcome> Sandbox::examine(const Case &testCase, Effort effort,
                                         Reach *reach) {
  auto type = reach && coverage ? Request::Measure : Request::Examine;
  llvm::Expected<Reply> reply = askEitherHeap({type, {testCase}, effort});
  if (!reply)
    return reply.takeError();
  bool looksAgain = compiler->traits.runsInProcess && effort.blames;
  // A wrong result that does not repeat may be the work of the heap that
  // earlier cases left.
  if (looksAgain && plain.requestsServed > 1 &&
      llvm::any_of(reply->outcome.findings, isFlaky)) {
    plain.rest();
    return examine(testCase, effort, reach);
  }
  llvm::erase_if(reply->reach.introduced, [&](const Firing &firing) {
    return !introduced.insert(firing.key()).second;
  });
  if (reach)
    *reach = std::move(reply->reach);
  if (looksAgain)
    return traceCrashBack(*this, testCase, std::move(reply->outcome));
  return std::move(reply->outcome);
}

llvm::Expected<Recording> Sandbox::record(const Case &testCase) {
  llvm::Expected<Reply> reply = askEitherHeap({Request::Record, {testCase}});
  if (!reply)
    return reply.takeError();
  Recording recording{.outcome = std::move(reply->outcome)};
  // A compiler that died has left no work.
  if (!job::deserialize(llvm::arrayRefFromStringRef(reply->text),
                        recording.bundled))
    recording.bundled = {};
  return recording;
}

llvm::Expected<RunListing> Sandbox::run(const Case &testCase,
                                        llvm::StringRef where) {
  llvm::Expected<Reply> reply =
      ask(plain, {Request::Run, {testCase}, {}, where.str()});
  if (!reply)
    return reply.takeError();
  return std::move(reply->listing);
}

void Sandbox::prefetch(llvm::ArrayRef<Case> cases) {
  // A fork that is replaced half-way would take the rest of the batch along.
  if (plain.requestsServed + 2 * cases.size() >= requestsPerChild)
    rest();
  // Whatever goes wrong here goes wrong again for the case that causes it.
  llvm::consumeError(ask(plain, {Request::Prefetch, cases.vec()}).takeError());
}

void Sandbox::prefetchRoundTrips(llvm::ArrayRef<Case> cases) {
  llvm::consumeError(
      ask(plain, {Request::PrefetchRoundTrips, cases.vec()}).takeError());
}

std::optional<std::string> Sandbox::stageOf(const Case &testCase,
                                            unsigned passes) {
  Case prefix = testCase;
  Pipeline steps = llvm::cantFail(parsePipeline(testCase.pipeline));
  prefix.pipeline = formatPipeline(llvm::ArrayRef(steps).take_front(passes));
  auto reply =
      llvm::expectedToOptional(ask(plain, {Request::PrintStage, {prefix}}));
  if (!reply || reply->text.empty())
    return std::nullopt;
  return reply->text;
}

std::pair<std::string, std::string>
Sandbox::printAround(const Case &testCase, const Finding &finding) {
  Pipeline steps = passesThrough(finding, testCase.pipeline);
  if (steps.empty())
    return {};
  Case before = testCase, after = testCase;
  before.pipeline = formatPipeline(llvm::ArrayRef(steps).drop_back());
  after.pipeline = formatPipeline(steps);
  return {resultOf(before), resultOf(after)};
}

std::string Sandbox::resultOf(const Case &testCase) {
  return llvm::expectedToOptional(
             ask(plain, {Request::PrintResult, {testCase}}))
      .value_or(Reply())
      .text;
}

std::string Sandbox::tidy(const Case &testCase) {
  auto reply =
      llvm::expectedToOptional(ask(plain, {Request::Tidy, {testCase}}));
  return reply ? reply->text : testCase.program;
}

} // namespace phifuzz
