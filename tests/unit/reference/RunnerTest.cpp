// Whole generated programs, on the reference and compiled by LLVM.

#include "tests/unit/reference/Programs.h"

#include "core/Files.h"
#include "generators/Generator.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/IR/BuiltinOps.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FileUtilities.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Program.h"

using llvm::formatv;

namespace phifuzz {
namespace {

constexpr llvm::StringLiteral toLlvm =
    "--pass-pipeline=builtin.module("
    "one-shot-bufferize{bufferize-function-boundaries},convert-linalg-to-loops,"
    "scf-forall-to-for,func.func(lower-vector-multi-reduction),"
    "convert-vector-to-scf,expand-strided-metadata,lower-affine,"
    "convert-math-to-funcs,convert-scf-to-cf,arith-expand,"
    "convert-vector-to-llvm,convert-to-llvm,reconcile-unrealized-casts)";

std::string literalFor(mlir::Type type, Choices &choices) {
  static constexpr int64_t numbers[] = {0,  1,  2,   3,         7,
                                        -1, -5, 100, INT32_MIN, INT32_MAX};
  if (!type.isInteger())
    return formatv("{0:f}", choices.between(-20, 20) / 4.0);
  return std::to_string(llvm::APInt(64, choices.pick(numbers))
                            .trunc(type.getIntOrFloatBitWidth())
                            .getZExtValue());
}

/// The text of a function that calls another on fixed arguments, and prints the
/// bits of its buffers.
struct Caller {
  /// False for a type that it cannot pass.
  bool addArgument(mlir::Type argument, Choices &choices);

  std::string globals, setUp, print;
  std::vector<std::string> arguments;
};

bool Caller::addArgument(mlir::Type argument, Choices &choices) {
  size_t i = arguments.size();
  arguments.push_back(formatv("%a{0}", i));
  if (argument.isIntOrFloat()) {
    setUp += formatv("%a{0} = arith.constant {1} : {2}\n", i,
                     literalFor(argument, choices), argument);
    return true;
  }
  auto type = llvm::dyn_cast<mlir::MemRefType>(argument);
  if (!type || !type.getLayout().isIdentity() || type.getMemorySpace() ||
      !type.getElementType().isIntOrFloat() ||
      llvm::is_contained(type.getShape(), 0))
    return false;
  llvm::SmallVector<int64_t> shape(type.getShape());
  llvm::replace(shape, mlir::ShapedType::kDynamic, int64_t(8));
  mlir::Type element = type.getElementType();
  auto fixed = mlir::MemRefType::get(shape, element);
  auto flat = mlir::MemRefType::get(fixed.getNumElements(), element);
  std::vector<std::string> values(fixed.getNumElements());
  for (std::string &value : values)
    value = literalFor(element, choices);

  llvm::SmallVector<int64_t> strides = fixed.getStridesAndOffset().first;
  globals +=
      formatv("memref.global \"private\" @input{0} : {1} = dense<[{2}]>\n", i,
              flat, llvm::join(values, ", "));
  setUp += formatv(R"(
      %flat{0} = memref.get_global @input{0} : {1}
      %fixed{0} = memref.reinterpret_cast %flat{0} to offset: [0],
          sizes: [{2}], strides: [{3}] : {1} to {4}
      %a{0} = memref.cast %fixed{0} : {4} to {5}
      )",
                   i, flat, llvm::iterator_range(shape),
                   llvm::iterator_range(strides), fixed, type);
  print +=
      formatv(R"(
      affine.for %i = 0 to {0} {{
        %v = memref.load %flat{1}[%i] : {2}
        %bits = arith.bitcast %v : {3} to i{4}
        vector.print %bits : i{4}
      })",
              values.size(), i, flat, element, element.getIntOrFloatBitWidth());
  return true;
}

std::string callerOf(mlir::func::FuncOp entry, Choices &choices) {
  Caller caller;
  for (mlir::Type type : entry.getArgumentTypes())
    if (!caller.addArgument(type, choices))
      return "";
  return formatv(
      "{0}func.func @caller() {{\n{1}call @{2}({3}) : {4}{5}\nreturn\n}\n",
      caller.globals, caller.setUp, entry.getName(),
      llvm::join(caller.arguments, ", "), entry.getFunctionType(),
      caller.print);
}

/// The lines that `program` prints under `mlir-runner`; none if it does not
/// compile.
std::optional<std::string> runWithLlvm(const std::string &program) {
  llvm::SmallString<128> source, lowered, output;
  for (llvm::SmallString<128> *path : {&source, &lowered, &output})
    if (llvm::sys::fs::createTemporaryFile("phifuzz-runner", "mlir", *path))
      return std::nullopt;
  llvm::FileRemover removers[] = {llvm::FileRemover(source),
                                  llvm::FileRemover(lowered),
                                  llvm::FileRemover(output)};
  llvm::cantFail(writeFile(source, program));
  std::string root = LLVM_ROOT;
  auto execute = [&](llvm::ArrayRef<llvm::StringRef> command) {
    return llvm::sys::ExecuteAndWait(command.front(), command, std::nullopt,
                                     {"", output.str(), ""}) == 0;
  };
  if (!execute({root + "/bin/mlir-opt", toLlvm, source, "-o", lowered}) ||
      !execute({root + "/bin/mlir-runner", "-O0", "-e=caller",
                "--entry-point-result=void",
                "--shared-libs=" + root + "/lib/libmlir_c_runner_utils.so",
                lowered}))
    return std::nullopt;
  return llvm::cantFail(readFile(output));
}

class AgainstMlirRunner : public ProgramTest,
                          public testing::WithParamInterface<const char *> {
protected:
  /// The generated program with a caller, or nothing if it takes no such
  /// caller.
  std::string generate(uint64_t seed) {
    Choices choices(seed);
    Case testCase = findGenerator(GetParam())->generate(choices, {});
    if (llvm::StringRef(testCase.program).contains("gpu."))
      return "";
    Ir ir = parse(testCase.program);
    auto module = llvm::cast<mlir::ModuleOp>(ir.get());
    auto entry = module.lookupSymbol<mlir::func::FuncOp>("main");
    std::string text = entry ? callerOf(entry, choices) : "";
    for (mlir::Operation &op : *module.getBody())
      if (!text.empty())
        text += printCustom(&op) + "\n";
    return text;
  }
};

TEST_P(AgainstMlirRunner, PrintsTheSameBits) {
  constexpr unsigned wanted = 20;
  unsigned programs = 0, values = 0;
  for (uint64_t seed = 0; seed < 400 && programs < wanted; ++seed) {
    std::string text = generate(seed);
    if (text.empty())
      continue;
    RunListing listing =
        llvm::cantFail(listRun({.inputs = {.entry = "caller"}},
                               parse(text).get(), nullptr, {}, nullptr));
    std::optional<std::string> printed =
        listing.undefined.empty() ? runWithLlvm(text) : std::nullopt;
    if (!printed)
      continue;
    ++programs;
    llvm::StringRef rest = *printed;
    for (llvm::StringRef line : listing.lines) {
      llvm::StringRef theirs, ours = line.rsplit('(').second.drop_back();
      std::tie(theirs, rest) = rest.split('\n');
      if (llvm::isAlpha(ours.front()))
        continue;
      ++values;
      ASSERT_EQ(ours.str(), theirs.str())
          << "seed " << seed << ", " << line.str() << "\n"
          << text;
    }
  }
  EXPECT_EQ(programs, wanted);
  EXPECT_GT(values, 10 * wanted);
}

INSTANTIATE_TEST_SUITE_P(Generators, AgainstMlirRunner,
                         testing::Values("kernel", "loops"));

} // namespace
} // namespace phifuzz
