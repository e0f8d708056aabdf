#include "harness/examine/Sandbox.h"

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "core/Usage.h"
#include "core/Wire.h"
#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/compile/Names.h"
#include "harness/coverage/Coverage.h"
#include "harness/examine/Blame.h"
#include "harness/examine/Child.h"
#include "harness/examine/CrashReport.h"
#include "harness/examine/Recording.h"
#include "harness/examine/SecondLook.h"

#include "mlir/IR/Verifier.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/SaveAndRestore.h"

#include <csignal>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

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
    PrintResult
  } type = Examine;
  std::vector<Case> cases;
  Effort effort;
  std::string where;

  friend void fields(auto &visit, Request &x) {
    visit(x.type, x.cases, x.effort, x.where);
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
/// Drivers and external tools have time-outs of their own. This one is only for
/// a bug of ours.
constexpr auto outsideCompilerLimit = 10min;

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

/// The end of what has been written to a file.
std::string readTail(int file) {
  constexpr off_t limit = 1 << 20;
  off_t size = lseek(file, 0, SEEK_END);
  std::string text(std::clamp<off_t>(size, 0, limit), '\0');
  text.resize(std::max<ssize_t>(
      pread(file, text.data(), text.size(), size - text.size()), 0));
  return text;
}

} // namespace

Sandbox::Sandbox(std::unique_ptr<Toolchain> compiler, Drivers devices,
                 const ToolchainOptions &options)
    : timeout(options.timeout), options(options), compiler(std::move(compiler)),
      devices(std::move(devices)) {}

Sandbox::~Sandbox() { rest(); }

llvm::Expected<std::unique_ptr<Sandbox>>
Sandbox::create(const ToolchainOptions &options,
                llvm::ArrayRef<std::string> driverNames) {
  // A symbolizer takes a second for each crash, and with it one crash would get
  // other frames, and so another id, on another machine.
  setenv("LLVM_DISABLE_SYMBOLIZATION", "1", 1);
  auto compiler = createToolchain(options);
  if (!compiler)
    return compiler.takeError();
  // A driver compiles far more slowly than MLIR does.
  auto devices = findDrivers(
      driverNames, std::max<std::chrono::milliseconds>(options.timeout, 20s));
  if (!devices)
    return devices.takeError();
  return std::unique_ptr<Sandbox>(
      new Sandbox(std::move(*compiler), std::move(*devices), options));
}

Coverage *Sandbox::startCoverage() {
  if (!coverage && compiler->isLinked()) {
    rest();
    coverage = std::make_unique<Coverage>(options);
  }
  return coverage.get();
}

void Sandbox::rest() {
  child.reset();
  sharedActivity.reset();
  if (output >= 0)
    close(std::exchange(output, -1));
  requestsServed = 0;
}

llvm::Error Sandbox::start() {
  output = memfd_create("phifuzz-output", MFD_CLOEXEC);
  if (output < 0)
    return broken("cannot share memory with a process: " +
                  llvm::sys::StrError());
  sharedActivity = std::make_unique<SharedArray<Activity>>(1);
  auto setUp = [this] {
    fcntl(output, F_SETFL, O_APPEND);
    dup2(output, STDOUT_FILENO);
    dup2(output, STDERR_FILENO);
    rlimit noCore{0, 0};
    setrlimit(RLIMIT_CORE, &noCore);
    if (heapFilling)
      distrustHeap(heapFilling);
    recordActivityIn(&(*sharedActivity)[0]);
    if (coverage)
      coverage->inFork();
  };
  if (coverage)
    coverage->beforeFork();
  return Child::start(setUp,
                      [this](llvm::StringRef message) {
                        return wire::encode(
                            serve(wire::decode<Request>(message)));
                      })
      .moveInto(child);
}

const Activity &Sandbox::activity() const { return (*sharedActivity)[0]; }

Sandbox::Reply Sandbox::serve(const Request &request) {
  Reply reply;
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
      return runOnce(request.cases[0], request.where, *compiler, devices)
          .moveInto(reply.listing);
    case Request::Prefetch:
      compiler->prefetch(request.cases);
      break;
    case Request::PrefetchRoundTrips:
      compiler->prefetchRoundTrips(request.cases);
      break;
    case Request::PrintResult: {
      llvm::Expected<Trace> trace = compiler->compile(request.cases[0], {});
      if (trace && trace->result)
        reply.text = printCustom(trace->result.get());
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
  return reply;
}

/// False if the child has to be stopped. The limit is on CPU time, so that a
/// busy machine makes no hang.
bool Sandbox::waitForReply(const Request &request) {
  // Filling the general limit takes a runaway pass seconds, and small programs
  // are far from needing it.
  uint64_t memoryLimit =
      (uint64_t{1} << 30) + 100 * request.cases.front().program.size();
  using Clock = std::chrono::steady_clock;
  std::optional<uint64_t> serial;
  Clock::time_point since;
  std::chrono::milliseconds cpuSince{};
  while (!child->waitForReply(25ms)) {
    if (uint64_t now = activity().serial; std::exchange(serial, now) != now) {
      since = Clock::now();
      cpuSince = child->cpuTime();
    }
    auto waited = Clock::now() - since;
    bool tooLong = activity().pass[0]
                       ? overstays(child->cpuTime() - cpuSince, waited, timeout)
                       : waited > outsideCompilerLimit;
    if (tooLong || child->residentBytes() > memoryLimit)
      return false;
  }
  return true;
}

/// A pass that writes to freed memory may return, and leave it to phifuzz's own
/// code to die. It is blamed only if it dies itself on another heap, or the
/// heap is damaged as it returns.
std::optional<Sandbox::Reply>
Sandbox::findCrashOnOtherHeaps(const Request &request) {
  for (uint8_t filling : heapFillings) {
    llvm::SaveAndRestore other(heapFilling, filling);
    std::optional<Reply> reply = llvm::expectedToOptional(ask(request));
    rest();
    if (reply && llvm::any_of(reply->outcome.findings, [](const Finding &some) {
          return some.kind == Kind::Crash && !some.inDriver;
        }))
      return reply;
  }
  return std::nullopt;
}

llvm::Expected<Sandbox::Reply> Sandbox::explainDeath(bool timedOut,
                                                     const Request &request) {
  if (timedOut) {
    // It notes where it is on the way out.
    child->signal(SIGABRT);
    child->waitForReply(2s);
  }
  int status = child->stop();
  if (!timedOut && endedFromOutside(status)) {
    rest();
    llvm::SaveAndRestore another(timesKilled, timesKilled + 1);
    if (timesKilled < startsAgainstKills)
      return ask(request);
    return broken(request.cases[0].file +
                  ": the compiler keeps being killed from outside");
  }
  std::string said = readTail(output) + "\n" +
                     symbolizer.describe({activity().frames, activity().depth});
  llvm::StringRef pass = activity().pass;
  Finding finding = timedOut ? describeHang(said, pass)
                             : describeCrash(said, pass, activity().verifying,
                                             activity().faultAddress);
  if (!timedOut) {
    finding.pattern = shortName(activity().pattern);
    finding.op = activity().op;
    if (WIFSIGNALED(status))
      finding.summary += std::string(" (") + strsignal(WTERMSIG(status)) + ")";
  }
  rest();
  bool wantsVerdict = llvm::is_contained(
      {Request::Examine, Request::Measure, Request::Record}, request.type);
  if (wantsVerdict && !finding.pass.empty())
    return Reply{.outcome = {.verdict = Verdict::Finding,
                             .findings = {finding},
                             .oracles = {"verifier"}}};
  if (!finding.pass.empty())
    return broken(request.cases[0].file + ": " + finding.pass + ": " +
                  finding.summary);
  if (wantsVerdict && !timedOut && !heapFilling && compiler->isLinked())
    if (std::optional<Reply> reply = findCrashOnOtherHeaps(request))
      return *reply;
  return broken(request.cases[0].file + ": phifuzz itself " +
                (timedOut ? "ran out of time or memory" : "died") + "\n" +
                said);
}

llvm::Expected<Sandbox::Reply> Sandbox::ask(const Request &request) {
  bool isFresh = !child;
  if (isFresh)
    if (llvm::Error error = start())
      return error;
  ++requestsServed;
  if (ftruncate(output, 0) != 0)
    return broken("cannot clear a file in memory: " + llvm::sys::StrError());
  child->send(wire::encode(request));
  bool timedOut = !waitForReply(request);
  std::optional<std::string> message =
      timedOut ? std::nullopt : child->receive();
  if (!message && !timedOut && !isFresh) {
    // An earlier case may have done the damage, or someone may have killed it.
    rest();
    return ask(request);
  }
  if (!message)
    return explainDeath(timedOut, request);

  auto reply = wire::decode<Reply>(*message);
  if (reply.status == ExitDone)
    return reply;
  return reply.status == ExitBadInput ? badInput(reply.text)
                                      : broken(reply.text);
}

llvm::Expected<Outcome> Sandbox::examine(const Case &testCase, Effort effort,
                                         Reach *reach) {
  auto type = reach && coverage ? Request::Measure : Request::Examine;
  llvm::Expected<Reply> reply = ask({type, {testCase}, effort, ""});
  bool looksAgain = compiler->isLinked() && effort.blames;
  if (looksAgain && reply && requestsServed > 1 &&
      needsFreshFork(reply->outcome)) {
    rest();
    return examine(testCase, effort, reach);
  }
  auto isCorrupt = [](const Finding &finding) {
    return finding.cause == corruptionCause;
  };
  // An external tool corrupts only itself, and its batch is in the fork.
  if (requestsServed >= requestsPerChild ||
      (compiler->isLinked() && reply &&
       llvm::any_of(reply->outcome.findings, isCorrupt)))
    rest();
  if (!reply)
    return reply.takeError();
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
  llvm::Expected<Reply> reply = ask({Request::Record, {testCase}, {}, ""});
  if (requestsServed >= requestsPerChild)
    rest();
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
      ask({Request::Run, {testCase}, {}, where.str()});
  if (!reply)
    return reply.takeError();
  return std::move(reply->listing);
}

void Sandbox::prefetch(llvm::ArrayRef<Case> cases) {
  // A fork that is replaced half-way would take the rest of the batch along.
  if (requestsServed + 2 * cases.size() >= requestsPerChild)
    rest();
  // Whatever goes wrong here goes wrong again for the case that causes it.
  llvm::consumeError(ask({Request::Prefetch, cases.vec(), {}, ""}).takeError());
}

void Sandbox::prefetchRoundTrips(llvm::ArrayRef<Case> cases) {
  llvm::consumeError(
      ask({Request::PrefetchRoundTrips, cases.vec(), {}, ""}).takeError());
}

std::pair<std::string, std::string> Sandbox::printAround(const Case &testCase,
                                                         llvm::StringRef pass) {
  Pipeline steps = passesThrough(pass, testCase.pipeline);
  if (steps.empty())
    return {};
  auto resultOf = [&](llvm::ArrayRef<PassStep> passes) {
    Case prefix = testCase;
    prefix.pipeline = formatPipeline(passes);
    return llvm::expectedToOptional(
               ask({Request::PrintResult, {prefix}, {}, ""}))
        .value_or(Reply())
        .text;
  };
  return {resultOf(llvm::ArrayRef(steps).drop_back()), resultOf(steps)};
}

std::string Sandbox::tidy(const Case &testCase) {
  auto reply =
      llvm::expectedToOptional(ask({Request::Tidy, {testCase}, {}, ""}));
  return reply ? reply->text : testCase.program;
}

} // namespace phifuzz
