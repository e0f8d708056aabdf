#include "harness/coverage/MatchFlag.h"

#include "mlir/IR/PatternMatch.h"
#include "mlir/Rewrite/PatternApplicator.h"

#include <bit>

using namespace mlir;

namespace phifuzz {
namespace {

constexpr unsigned capturesSearched = 12;

const uint8_t *const *capturesOf(function_ref<void()> closure) {
  struct Layout {
    void (*call)(intptr_t);
    const uint8_t *const *captures;
  };
  return std::bit_cast<Layout>(closure).captures;
}

struct Decided : OpRewritePattern<ModuleOp> {
  Decided(MLIRContext *context, bool matches)
      : OpRewritePattern(context), matches(matches) {}
  LogicalResult matchAndRewrite(ModuleOp, PatternRewriter &) const override {
    return success(matches);
  }
  bool matches;
};

/// A bit for each capture that points at a byte of `value`. Only the stack
/// between here and `outerFrame` is read.
[[gnu::noinline, clang::no_sanitize("address")]] unsigned
capturesHolding(uint8_t value, function_ref<void()> closure,
                const void *outerFrame) {
  auto isOnStack = [=, frame = __builtin_frame_address(0)](const void *place) {
    return std::less()(static_cast<const void *>(frame), place) &&
           std::less()(place, outerFrame);
  };
  const uint8_t *const *captures = capturesOf(closure);
  unsigned bits = 0;
  for (unsigned i = 0; i < capturesSearched; ++i)
    if (isOnStack(static_cast<const void *>(captures + i)) &&
        isOnStack(captures[i]) && *captures[i] == value)
      bits |= 1U << i;
  return bits;
}

/// The captures that are 0 before an attempt, and `matches` after it.
[[gnu::noinline]] unsigned capturesThatFollow(bool matches) {
  MLIRContext context(MLIRContext::Threading::DISABLED);
  unsigned bits = 0;
  const void *frame = __builtin_frame_address(0);
  context.registerActionHandler(
      [&](function_ref<void()> attempt, const tracing::Action &) {
        bits = capturesHolding(0, attempt, frame);
        attempt();
        bits &= capturesHolding(matches, attempt, frame);
      });
  RewritePatternSet patterns(&context);
  patterns.add<Decided>(&context, matches);
  FrozenRewritePatternSet frozen(std::move(patterns));
  PatternApplicator applicator(frozen);
  applicator.applyDefaultCostModel();
  OwningOpRef<ModuleOp> module = ModuleOp::create(UnknownLoc::get(&context));
  PatternRewriter rewriter(&context);
  (void)applicator.matchAndRewrite(*module, rewriter);
  return bits;
}

} // namespace

std::optional<MatchFlag> MatchFlag::find() {
  unsigned bits = capturesThatFollow(true) & capturesThatFollow(false);
  if (bits == 0)
    return std::nullopt;
  return MatchFlag(std::countr_zero(bits));
}

bool MatchFlag::isSetAfter(function_ref<void()> attempt) const {
  return *capturesOf(attempt)[capture] != 0;
}

} // namespace phifuzz
