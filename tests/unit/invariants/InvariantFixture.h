#pragma once

#include "harness/compile/Ir.h"
#include "oracles/invariants/Invariant.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/Verifier.h"

#include <gmock/gmock.h>

namespace phifuzz {

/// Holds results that the test wrote itself to an invariant.
class InvariantFixture : public testing::Test {
protected:
  Ir parse(const std::string &text) { return parseUnverified(text, *context); }

  /// The summary of the violation, "holds", or "does not apply".
  std::string judge(const Invariant &invariant, llvm::StringRef pipeline,
                    const std::string &source, const std::string &result) {
    Ir before = parse(source);
    Ir after = parse(result);
    for (const Ir &ir : {before, after})
      if (!ir || mlir::failed(mlir::verify(ir.get())))
        return "the test's program is invalid";
    Pipeline passes = llvm::cantFail(parsePipeline(pipeline));
    if (!invariant.applies(before.get(), passes))
      return "does not apply";
    auto violation = invariant.check(before.get(), after.get(), passes);
    return violation ? violation->summary : "holds";
  }

private:
  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

} // namespace phifuzz
