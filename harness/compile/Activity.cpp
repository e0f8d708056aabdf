#include "harness/compile/Activity.h"

#include "harness/compile/Names.h"

#include "mlir/IR/Action.h"
#include "mlir/IR/Operation.h"
#include "llvm/Support/SaveAndRestore.h"
#include "llvm/Support/Signals.h"

#include <csignal>
#include <execinfo.h>
#include <malloc.h>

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
bool checksHeap = false;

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

void noteFaultAddress(int signal, siginfo_t *info, void *context) {
  current->faultAddress = reinterpret_cast<uintptr_t>(info->si_addr);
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
  wrapper.sa_sigaction = noteFaultAddress;
  wrapper.sa_flags |= SA_SIGINFO;
  sigaction(SIGSEGV, &wrapper, nullptr);
}

void distrustHeap(uint8_t filling) {
  mallopt(M_PERTURB, filling);
  checksHeap = true;
}

void checkHeap() {
  if (!checksHeap)
    return;
  // A thread's cache has seven blocks of each small size, and only an
  // allocation looks at them.
  constexpr size_t largestCached = 1032, sizeStep = 16;
  for (size_t size = largestCached; size > sizeStep; size -= sizeStep) {
    std::array<void *volatile, 8> blocks;
    for (void *volatile &block : blocks)
      block = std::malloc(size);
    for (void *block : blocks)
      std::free(block);
  }
  malloc_trim(0);
}

void trackPatterns(MLIRContext &context) {
  context.registerActionHandler(
      [](function_ref<void()> transform, const tracing::Action &action) {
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
