#include "harness/blame/BinaryBlame.h"

#include "harness/blame/Blame.h"
#include "harness/blame/OpClasses.h"
#include "harness/compile/Ir.h"
#include "harness/compile/Names.h"
#include "harness/compile/Toolchain.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVOps.h"

using llvm::StringRef;

namespace phifuzz {
namespace {

bool mentions(StringRef message, std::initializer_list<StringRef> phrases) {
  return llvm::any_of(
      phrases, [&](StringRef p) { return message.contains_insensitive(p); });
}

/// Rules on how a program is written down. IR that verifies cannot break them,
/// so the serializer has.
bool isAboutEncoding(StringRef message) {
  return !message.contains("capabilit") &&
         mentions(message, {"OpPhi",
                            "has not been defined",
                            "have not been defined",
                            "already been defined",
                            "defined more than once",
                            "does not dominate its use",
                            "before its dominator",
                            "Duplicate non-aggregate",
                            "layout section",
                            "must appear in a block",
                            "must end with a branch",
                            "must immediately precede",
                            "End of input",
                            "Invalid instruction",
                            "Invalid opcode",
                            "Invalid operand",
                            "word count",
                            "is not a type",
                            "cannot be a type",
                            "Id is 0",
                            "high-order bits",
                            "is already a merge block"});
}

/// The pass whose job it is to meet a rule, for a module that was never valid.
StringRef passResponsibleFor(StringRef message) {
  if (mentions(message, {"capabilit", "extension", "SPIR-V version"}))
    return "spirv-update-vce";
  if (mentions(message, {"interface", "decorat", "entry point", "EntryPoint"}))
    return "spirv-lower-abi-attrs";
  return {};
}

bool hasSpirvModule(const Ir &ir) {
  return ir
      ->walk([](mlir::Operation *op) {
        return op->getName().getStringRef() == "spirv.module"
                   ? mlir::WalkResult::interrupt()
                   : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

/// The dialect lets a selection's header end in any terminator. SPIR-V does
/// not.
bool hasSelectionWithoutChoice(const Ir &ir) {
  return ir
      ->walk([](mlir::Operation *op) {
        bool lacksChoice =
            op->getName().getStringRef() == "spirv.mlir.selection" &&
            !op->getRegion(0).empty() &&
            !llvm::is_contained(
                {"spirv.BranchConditional", "spirv.Switch"},
                op->getRegion(0).front().back().getName().getStringRef());
        return lacksChoice ? mlir::WalkResult::interrupt()
                           : mlir::WalkResult::advance();
      })
      .wasInterrupted();
}

bool serializesValidly(Toolchain &toolchain, Case testCase,
                       llvm::ArrayRef<PassStep> passes) {
  testCase.pipeline = formatPipeline(passes);
  auto trace = llvm::expectedToOptional(toolchain.compile(testCase, {}));
  return trace && !trace->binaries.empty() &&
         llvm::all_of(trace->binaries, [](const Binary &binary) {
           return spirv::validate(binary.words).status ==
                  spirv::Validation::Valid;
         });
}

/// The first rewrite of `step` that leaves a module with an invalid binary.
std::string firstInvalidRewrite(Toolchain &toolchain, const Ir &before,
                                const PassStep &step) {
  std::vector<Rewrite> changes = toolchain.replay(before.get(), step).rewrites;
  llvm::erase_if(changes, [](const Rewrite &change) { return !change.after; });
  auto first = llvm::partition_point(changes, [&](const Rewrite &change) {
    return serializesValidly(toolchain,
                             {.program = printGeneric(change.after.get())}, {});
  });
  return first == changes.end() ? "" : shortName(first->pattern);
}

} // namespace

std::optional<Finding> blameInvalidBinary(Toolchain &toolchain,
                                          const Case &testCase,
                                          const Trace &trace,
                                          llvm::ArrayRef<Ir> stages,
                                          const spirv::Validation &validation) {
  StringRef message = StringRef(validation.message).split('\n').first;
  if (hasSelectionWithoutChoice(trace.source))
    return std::nullopt;
  llvm::ArrayRef<PassStep> passes = trace.pipeline;
  // The passes after the guilty one are needed to get a binary.
  auto blame = [&](size_t step, std::string pattern = "") {
    return Finding{.kind = Kind::InvalidSpirv,
                   .pass = step < passes.size() ? passes[step].name
                                                : stage::serialize.str(),
                   .pattern = std::move(pattern),
                   .cause = validation.rule,
                   .summary = message.str(),
                   .passes = {unsigned(step)}};
  };
  if (isAboutEncoding(message))
    return blame(passes.size());

  bool isHandWritten = hasSpirvModule(trace.source);
  size_t converted = isHandWritten ? 0
                                   : llvm::find_if(stages, hasSpirvModule) -
                                         stages.begin() + 1;
  for (size_t count = passes.size(); count-- > converted;)
    if (serializesValidly(toolchain, testCase, passes.take_front(count)))
      return blame(count,
                   firstInvalidRewrite(toolchain,
                                       count ? stages[count - 1] : trace.source,
                                       passes[count]));

  StringRef responsible = passResponsibleFor(message);
  if (const auto *step =
          std::ranges::find(passes, responsible, &PassStep::name);
      step != passes.end())
    return blame(step - passes.begin());
  // Without that pass, the pipeline has simply not finished its work.
  if (isHandWritten || !responsible.empty() || converted > passes.size())
    return std::nullopt;
  return blame(converted - 1);
}

std::string driverFaultIn(mlir::Operation *compiled) {
  mlir::Operation *module = compiled;
  compiled->walk([&](mlir::spirv::ModuleOp op) { module = op; });
  mlir::Operation *op = mostDistinctiveOp(module);
  return op ? op->getName().getStringRef().str() : "";
}

} // namespace phifuzz
