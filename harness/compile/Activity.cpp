#include "harness/compile/Activity.h"

#include "harness/compile/GuardedHeap.h"
#include "harness/compile/Names.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <execinfo.h>

using namespace mlir;

namespace phifuzz {
namespace {

struct Attempt {
  const tracing::Action *action = nullptr;
  StringRef op;
};

// One of each per process, as a crash is.
Activity *current = nullptr;
Attempt attempt;
ActionObserver *observer = nullptr;
VetoTest veto;

/// Naming each pattern as it starts would slow every case, so a crash does it.
void recordCrash(void *) {
  if (attempt.action) {
    llvm::SmallString<1024> name;
    copyText(patternOf(*attempt.action, name), current->pattern);
    copyText(attempt.op, current->op);
  }
  // This comes last, since it dies itself after a wild jump.
  current->depth = backtrace(current->frames, std::size(current->frames));
}

struct sigaction traceHandler;

void noteFault(int signal, siginfo_t *info, void *context) {
  // x86-64 gives no address for one that is not canonical.
  current->followedFilling =
      info->si_code == SI_KERNEL ||
      (reinterpret_cast<uintptr_t>(info->si_addr) >> 40 & 0xff) == heapFilling;
  if (traceHandler.sa_flags & SA_SIGINFO)
    traceHandler.sa_sigaction(signal, info, context);
  else
    traceHandler.sa_handler(signal);
}

} // namespace

void recordActivityIn(Activity *record) {
  current = record;
  // This also installs LLVM's handlers, of which one is then wrapped.
  llvm::sys::AddSignalHandler(recordCrash, nullptr);
  sigaction(SIGSEGV, nullptr, &traceHandler);
  struct sigaction wrapper = traceHandler;
  wrapper.sa_sigaction = noteFault;
  wrapper.sa_flags |= SA_SIGINFO;
  sigaction(SIGSEGV, &wrapper, nullptr);
  sigaction(SIGBUS, &wrapper, nullptr);
}

static unsigned shift = 0;

void shiftPositions(unsigned passes) { shift = passes; }

void notePosition(PassRange passes) {
  if (passes.end != PassRange().end)
    passes = {passes.first + shift, passes.end + shift};
  if (current)
    current->passes = passes;
}

void vetoPatterns(VetoTest isVetoed) { veto = std::move(isVetoed); }

bool isVetoed(const tracing::Action &action) {
  if (!veto || action.getTag() != "apply-pattern")
    return false;
  llvm::SmallString<256> name;
  return veto(shortName(patternOf(action, name)),
              cast<Operation *>(action.getContextIRUnits().front()));
}

void trackPatterns(MLIRContext &context) {
  context.registerActionHandler(
      [](function_ref<void()> transform, const tracing::Action &action) {
        if (isVetoed(action))
          return;
        llvm::SaveAndRestore outer(attempt);
        if (action.getTag() == "apply-pattern") {
          auto *op = cast<Operation *>(action.getContextIRUnits().front());
          attempt = {&action, op->getName().getStringRef()};
        }
        if (observer)
          return observer->run(transform, action, current->pass);
        transform();
      });
}

void observeActions(ActionObserver *next) { observer = next; }

void InCompiler::enter(StringRef pass, bool verifying) {
  if (!current)
    return;
  copyText(pass, current->pass);
  current->verifying = verifying;
  ++current->serial;
}

} // namespace phifuzz
