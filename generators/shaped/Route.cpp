#include "generators/shaped/Route.h"

#include "llvm/ADT/STLExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::shaped {

Route::Route(Choices &choices, const GeneratorOptions &options,
             const Case &generated)
    : choices(choices), passes(choices, options.release,
                               NotLowered | EntersAtMain | HasFloats |
                                   HasVectors | ShallowLoops) {
  passes.expect(generated.program);
  if (!passes.expects("tensor<") && !passes.expects("scf.forall"))
    passes.promise(OnlySequentialBuffers);
}

void Route::addSome(unsigned least, unsigned most) {
  for (int64_t count = choices.between(least, most); count; --count)
    passes.addRandom(OnShaped, 1);
}

bool Route::lowerTosa() {
  passes.addRandom(OnTosa, choices.pick({0, 0, 1, 1, 2, 3}));
  if (choices.percent(15))
    return false;
  if (passes.expects("transpose_conv2d"))
    passes.tryAdd("tosa-optional-decompositions", OnTosa);
  if (passes.expects("tosa.yield"))
    passes.tryAdd("tosa-to-scf", OnTosa);
  for (StringRef name : {"tosa-to-linalg-named", "tosa-to-linalg",
                         "tosa-to-arith", "tosa-to-tensor"})
    if (!passes.tryAdd(name, OnTosa))
      return false;
  return true;
}

bool Route::bufferize() {
  if (!passes.expects("tensor<"))
    return true;
  // No bufferization takes these.
  if (llvm::any_of(std::array{"pack", "tensor.gather", "tensor.scatter",
                              "scf.execute_region"},
                   [&](StringRef op) { return passes.expects(op); }))
    return false;
  passes.append("convert-elementwise-to-linalg");
  if (choices.percent(25))
    passes.tryAdd("eliminate-empty-tensors", OnShaped);
  if (!passes.tryAdd("one-shot-bufferize", OnShaped))
    return false;
  passes.forget("tensor");
  passes.expect("memref< memref.alloc memref.subview");
  if (!passes.expects("forall"))
    passes.promise(OnlySequentialBuffers);
  return true;
}

void Route::wander() {
  if (passes.expects("tosa.") && !lowerTosa())
    return;
  addSome(passes.expects("tosa.") ? 0 : 1, 4);
  if (passes.expects("tensor<") && choices.percent(35) && bufferize()) {
    addSome(0, 2);
    if (passes.expects("linalg.") && choices.percent(50) &&
        passes.tryAdd("convert-linalg-to-loops", OnShaped)) {
      passes.forget("linalg.");
      passes.revoke(ShallowLoops);
      passes.expect("scf.for");
      addSome(0, 2);
    }
  }
  // A pass after these may drop their casts.
  if (passes.expects("f16") || passes.expects("f8") || passes.expects("f6E") ||
      passes.expects("f4E"))
    if (choices.percent(30))
      passes.tryAdd(passes.expects("math.") && choices.percent(50)
                        ? "math-extend-to-supported-types"
                        : "arith-emulate-unsupported-floats",
                    OnShaped);
}

void addRoute(Choices &choices, const GeneratorOptions &options,
              Case &generated) {
  Route route(choices, options, generated);
  route.wander();
  route.passes.finish(generated);
}

} // namespace phifuzz::gen::shaped
