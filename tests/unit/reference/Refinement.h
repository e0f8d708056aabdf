#pragma once

#include "tests/unit/reference/Programs.h"

#include "mlir/IR/Operation.h"

namespace phifuzz {

class Refinement : public ProgramTest {
protected:
  /// "agrees", what differs, or "unknown: " and why.
  std::string compare(const std::string &source, const std::string &compiled,
                      const BaselineOptions &options = {}) {
    before = parse(source);
    after = parse(compiled);
    last =
        llvm::cantFail(Baseline::create(caseOf(source), before.get(), options))
            ->compare(after.get());
    return describe(last);
  }

  static std::string describe(const Comparison &comparison) {
    if (comparison.status == Comparison::Agrees)
      return "agrees";
    return (comparison.status == Comparison::Unknown ? "unknown: " : "") +
           comparison.summary;
  }

  /// Compares two bodies that make `%r` of `%a` and `%b`.
  std::string compareBodies(const std::string &type, const std::string &source,
                            const std::string &compiled,
                            const BaselineOptions &options = {}) {
    auto wrap = [&](const std::string &body) {
      return "!t = " + type + "\nfunc.func @f(%a: !t, %b: !t) -> !t {\n" +
             body + "\nreturn %r : !t\n}";
    };
    return compare(wrap(source), wrap(compiled), options);
  }

  std::string errorOf(const std::string &text) {
    Ir ir = parse(text);
    llvm::Expected<std::unique_ptr<Baseline>> baseline =
        Baseline::create(caseOf(text), ir.get(), {});
    if (baseline)
      return "";
    Problem problem = takeProblem(baseline.takeError());
    return std::to_string(problem.status) + " " + problem.message;
  }

  /// The op to blame for the last difference.
  std::string culprit() {
    mlir::Operation *op =
        findDivergence(before.get(), after.get(), last.inputs, {});
    return op ? op->getName().getStringRef().str() : "none";
  }

  Ir before, after;
  Comparison last;
};

} // namespace phifuzz
