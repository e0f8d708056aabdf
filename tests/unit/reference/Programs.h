#pragma once

#include "core/CaseFormat.h"
#include "core/Errors.h"
#include "harness/compile/Ir.h"
#include "oracles/refinement/Baseline.h"

#include "mlir/IR/MLIRContext.h"
#include "mlir/IR/OperationSupport.h"
#include "mlir/IR/Verifier.h"
#include "llvm/ADT/StringExtras.h"

#include <gmock/gmock.h>

namespace phifuzz {

class ProgramTest : public testing::Test {
protected:
  /// Aborts on a program that is not valid: the test itself is wrong.
  Ir parse(llvm::StringRef text) {
    FirstError error(*context);
    Ir ir = parseUnverified(text, *context);
    if (!ir || mlir::failed(mlir::verify(ir.get())))
      llvm::reportFatalUsageError(llvm::Twine(error.message) + " in\n" + text);
    return ir;
  }

  static Case caseOf(llvm::StringRef text) {
    return llvm::cantFail(parseCase(text, "t.mlir"));
  }

  /// The lines of `phifuzz run`, or why there are none.
  std::string run(llvm::StringRef text) {
    llvm::Expected<RunListing> listing =
        listRun(caseOf(text), parse(text).get(), nullptr, {}, nullptr);
    if (!listing)
      return takeProblem(listing.takeError()).message;
    return listing->undefined + llvm::join(listing->lines, "; ");
  }

  /// Runs `body` as a function, and gives the value of `%r`, or what went
  /// wrong. The indices 0 to 4 are `%0` to `%4`.
  std::string valueOf(const std::string &type, const std::string &body) {
    std::string text = "func.func @f() -> " + type + " {\n";
    for (char digit = '0'; digit <= '4'; ++digit)
      text += std::string("%") + digit + " = index.constant " + digit + "\n";
    std::string listed = run(text + body + "\nreturn %r : " + type + "\n}");
    llvm::StringRef value = listed;
    value.consume_front("result0 = ");
    return value.str();
  }

  std::unique_ptr<mlir::MLIRContext> context = createContext();
};

} // namespace phifuzz
