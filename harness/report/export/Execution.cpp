#include "harness/report/export/Execution.h"

#include "harness/compile/Ir.h"

#include "mlir/Dialect/Func/IR/FuncOps.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/AttrTypeSubElements.h"
#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/TypeUtilities.h"
#include "mlir/IR/Verifier.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using llvm::formatv;

namespace phifuzz::exporting {
namespace {

/// The element that a finding's evidence names, and what it should hold.
struct Observation {
  std::string name;
  bool isResult = false;
  unsigned position = 0;
  int64_t index = 0;
  std::string expected;
};

std::optional<Observation> observationOf(const Finding &finding) {
  llvm::Regex element("^((arg|result)([0-9]+)(\\[([0-9]+)\\])?) = ([^ ]+)");
  for (const Evidence &evidence : finding.evidence) {
    SmallVector<StringRef> groups;
    if (evidence.label != "reference" || !element.match(evidence.text, &groups))
      continue;
    Observation observation{.name = groups[1].str(),
                            .isResult = groups[2] == "result",
                            .expected = groups[6].str()};
    groups[3].getAsInteger(10, observation.position);
    groups[5].getAsInteger(10, observation.index);
    return observation;
  }
  return std::nullopt;
}

unsigned widthOf(Type scalar) {
  return scalar.isIndex() ? 64 : scalar.getIntOrFloatBitWidth();
}

/// What a directive's number is in memory. Zero if it is none.
APInt bitsOf(StringRef text, Type scalar) {
  if (auto type = dyn_cast<FloatType>(scalar);
      type && !text.starts_with_insensitive("0x")) {
    APFloat number(type.getFloatSemantics());
    llvm::consumeError(
        number.convertFromString(text, APFloat::rmNearestTiesToEven)
            .takeError());
    return number.bitcastToAPInt();
  }
  bool isNegative = text.consume_front("-");
  APInt number(1, text == "true");
  text.getAsInteger(text.consume_front_insensitive("0x") ? 16 : 10, number);
  number = number.zextOrTrunc(widthOf(scalar));
  return isNegative ? -number : number;
}

/// One argument, or one binding.
struct Argument {
  Type scalar;
  /// Empty for a scalar.
  SmallVector<int64_t> shape;
  std::vector<APInt> elements;
};

std::optional<Argument> argumentOf(Type type, unsigned position,
                                   const Inputs &inputs) {
  constexpr int64_t maxElements = 1 << 16;
  Argument argument{getElementTypeOrSelf(type), {}, {}};
  if (auto shaped = dyn_cast<ShapedType>(type); shaped && shaped.hasRank())
    argument.shape = llvm::to_vector(shaped.getShape());
  auto literals = [&](const auto &directives) -> ArrayRef<std::string> {
    auto found = directives.find(position);
    if (found == directives.end())
      return {};
    return found->second.values;
  };
  ArrayRef<std::string> values = literals(inputs.args);
  if (ArrayRef<std::string> extents = literals(inputs.shapes);
      extents.size() == argument.shape.size())
    for (auto [extent, text] : llvm::zip(argument.shape, extents))
      StringRef(text).getAsInteger(10, extent);
  else if (argument.shape.size() == 1 && argument.shape[0] < 0)
    argument.shape[0] = values.size();
  if (!argument.scalar.isIntOrIndexOrFloat() ||
      ShapedType::isDynamicShape(argument.shape) ||
      ShapedType::getNumElements(argument.shape) > maxElements)
    return std::nullopt;
  for (int64_t i = 0; i < ShapedType::getNumElements(argument.shape); ++i)
    argument.elements.push_back(
        bitsOf(i < static_cast<int64_t>(values.size()) ? values[i] : "0",
               argument.scalar));
  return argument;
}

/// The named function, or else the only one that can be an entry.
FunctionOpInterface entryOf(Operation *module, StringRef name) {
  SmallVector<FunctionOpInterface> found;
  module->walk([&](FunctionOpInterface function) {
    bool isCalled = !SymbolTable::symbolKnownUseEmpty(function.getNameAttr(),
                                                      function->getParentOp());
    if (name.empty()
            ? !function.isExternal() &&
                  (!isCalled ||
                   function->getName().getDialectNamespace() == "spirv")
            : function.getName() == name)
      found.push_back(function);
  });
  return found.size() == 1 ? found.front() : nullptr;
}

/// A module in which a kernel that one invocation runs is a plain function.
/// Null if it needs more of a GPU than its own position.
Ir withoutGpu(gpu::GPUFuncOp kernel, const Inputs &inputs) {
  if ((inputs.grid && *inputs.grid != std::array<uint32_t, 3>{1, 1, 1}) ||
      kernel.getBody().getNumArguments() != kernel.getNumArguments())
    return nullptr;
  MLIRContext *context = kernel.getContext();
  context->loadDialect<func::FuncDialect, arith::ArithDialect>();
  auto module = ModuleOp::create(kernel.getLoc());
  Ir owner = adopt(module);
  auto builder = OpBuilder::atBlockEnd(module.getBody());
  for (auto helper : kernel->getBlock()->getOps<func::FuncOp>())
    builder.clone(*helper);
  auto function = func::FuncOp::create(
      builder, kernel.getLoc(), kernel.getName(), kernel.getFunctionType());
  IRMapping mapping;
  kernel.getBody().cloneInto(&function.getBody(), mapping);

  bool needsGpu = false;
  module.walk([&](Operation *op) {
    builder.setInsertionPoint(op);
    if (isa<gpu::ReturnOp>(op)) {
      func::ReturnOp::create(builder, op->getLoc());
      op->erase();
    } else if (isa<gpu::BlockIdOp, gpu::ThreadIdOp, gpu::GlobalIdOp>(op)) {
      op->replaceAllUsesWith(
          arith::ConstantIndexOp::create(builder, op->getLoc(), 0));
      op->erase();
    } else {
      needsGpu |= isa_and_nonnull<gpu::GPUDialect>(op->getDialect());
    }
  });
  AttrTypeReplacer replacer;
  replacer.addReplacement([](MemRefType type) -> Type {
    return MemRefType::Builder(type).setMemorySpace(nullptr);
  });
  replacer.recursivelyReplaceElementsIn(module, /*replaceAttrs=*/true,
                                        /*replaceLocs=*/false,
                                        /*replaceTypes=*/true);
  FirstError silence(*context);
  return needsGpu || failed(verify(module)) ? nullptr : owner;
}

std::string constantOf(const Argument &argument, Type type) {
  SmallVector<Attribute> elements;
  for (const APInt &bits : argument.elements)
    if (auto real = dyn_cast<FloatType>(argument.scalar))
      elements.push_back(
          FloatAttr::get(real, APFloat(real.getFloatSemantics(), bits)));
    else
      elements.push_back(IntegerAttr::get(argument.scalar, bits));
  if (auto shaped = dyn_cast<ShapedType>(type))
    return debugString(DenseElementsAttr::get(shaped, elements));
  return debugString(elements.front());
}

/// Writes the function that calls the entry.
class Caller {
public:
  /// Defines `%argN`.
  void define(unsigned position, Type type, const Argument &argument) {
    auto tensor = RankedTensorType::get(argument.shape, argument.scalar);
    if (isa<MemRefType>(type)) {
      auto whole = MemRefType::get(argument.shape, argument.scalar);
      globals += formatv(
          "memref.global \"private\" @input{0} : {1} = {2}\n", position, whole,
          StringRef(constantOf(argument, tensor)).rsplit(" : ").first);
      line("%whole{0} = memref.get_global @input{0} : {1}", position, whole);
      line("%arg{0} = memref.cast %whole{0} : {1} to {2}", position, whole,
           type);
    } else if (isa<TensorType>(type)) {
      line("%whole{0} = arith.constant {1}", position,
           constantOf(argument, tensor));
      line("%arg{0} = tensor.cast %whole{0} : {1} to {2}", position, tensor,
           type);
    } else {
      line("%arg{0} = arith.constant {1}", position,
           constantOf(argument, type));
    }
  }

  /// Returns the bits of one element of `value`, counted in row-major order.
  void observe(std::string value, Type type, ArrayRef<int64_t> shape,
               int64_t index) {
    SmallVector<std::string> subscripts(shape.size());
    for (size_t i = shape.size(); i-- > 0; index /= shape[i]) {
      line("%i{0} = arith.constant {1} : index", i, index % shape[i]);
      subscripts[i] = formatv("%i{0}", i);
    }
    Type scalar = getElementTypeOrSelf(type);
    std::string element = value + "[" + llvm::join(subscripts, ", ") + "]";
    auto step = [&](const char *name, const std::string &operation) {
      line("{0} = {1}", name, operation);
      value = name;
    };
    if (isa<VectorType>(type))
      step("%element",
           formatv("vector.extract {0} : {1} from {2}", element, scalar, type));
    else if (isa<ShapedType>(type))
      step("%element",
           formatv("{0} {1} : {2}",
                   isa<TensorType>(type) ? "tensor.extract" : "memref.load",
                   element, type));
    if (!scalar.isInteger())
      step("%bits", formatv("arith.{0} {1} : {2} to i{3}",
                            scalar.isIndex() ? "index_cast" : "bitcast", value,
                            scalar, widthOf(scalar)));
    if (widthOf(scalar) < 64)
      step("%wide",
           formatv("arith.extsi {0} : i{1} to i64", value, widthOf(scalar)));
    line("return {0} : i64", value);
  }

  template <typename... Values>
  void line(const char *format, const Values &...values) {
    body += "  " + formatv(format, values...).str() + '\n';
  }

  /// No line is a lone brace, which the commands strip from the module.
  std::string text() const {
    return globals + "func.func @observe() -> i64 {\n" + body +
           "} // observe\n";
  }

private:
  std::string globals;
  std::string body;
};

/// The types of a `spirv.module`'s bindings, as memrefs.
SmallVector<Type> bindingsOf(Operation *module) {
  llvm::Regex array("array<(([0-9]+) x )?([if])([0-9]+)");
  Builder builder(module->getContext());
  SmallVector<Type> types;
  module->walk([&](Operation *op) {
    auto binding = op->getAttrOfType<IntegerAttr>("binding");
    std::string type = binding ? debugString(op->getAttr("type")) : "";
    SmallVector<StringRef> groups;
    unsigned width = 0;
    if (!array.match(type, &groups) || groups[4].getAsInteger(10, width) ||
        binding.getInt() < 0 || binding.getInt() > 64)
      return;
    int64_t length = ShapedType::kDynamic;
    groups[2].getAsInteger(10, length);
    types.resize(std::max<size_t>(types.size(), binding.getInt() + 1),
                 builder.getI32Type());
    types[binding.getInt()] =
        MemRefType::get(length, groups[3] == "f" && width == 32
                                    ? Type(builder.getF32Type())
                                    : builder.getIntegerType(width));
  });
  return types;
}

} // namespace

std::optional<CpuExecution> planCpuExecution(const Report &report,
                                             Operation *source) {
  const Inputs &inputs = report.testCase.inputs;
  std::optional<Observation> observation = observationOf(report.finding);
  FunctionOpInterface entry = entryOf(source, inputs.entry);
  if (!entry || StringRef(report.testCase.pipeline).contains("spirv"))
    return std::nullopt;
  CpuExecution execution{report.testCase, "", "", 0};
  Ir plain;
  if (auto kernel = dyn_cast<gpu::GPUFuncOp>(*entry)) {
    plain = withoutGpu(kernel, inputs);
    if (!plain)
      return std::nullopt;
    entry = entryOf(plain.get(), kernel.getName());
    Pipeline passes = llvm::cantFail(parsePipeline(report.testCase.pipeline));
    for (PassStep &pass : passes) {
      llvm::erase(pass.anchors, "gpu.module");
      llvm::replace(pass.anchors, std::string("gpu.func"),
                    std::string("func.func"));
    }
    execution.testCase.program = printCustom(plain.get());
    execution.testCase.pipeline = formatPipeline(passes);
  }

  Caller caller;
  SmallVector<std::string> operands;
  SmallVector<int64_t> shape;
  for (auto [position, type] : llvm::enumerate(entry.getArgumentTypes())) {
    std::optional<Argument> argument = argumentOf(type, position, inputs);
    if (!argument)
      return std::nullopt;
    caller.define(position, type, *argument);
    operands.push_back(formatv("%arg{0}", position));
    if (observation && position == observation->position)
      shape = argument->shape;
  }
  ArrayRef<Type> results = entry.getResultTypes();
  caller.line(
      "{0}{1}.call {2}({3}) : {4}",
      results.empty() ? "" : formatv("%result:{0} = ", results.size()).str(),
      entry->getName().getDialectNamespace(),
      FlatSymbolRefAttr::get(entry.getNameAttr()), llvm::join(operands, ", "),
      FunctionType::get(entry.getContext(), entry.getArgumentTypes(), results));
  if (!observation) {
    caller.line("%nothing = arith.constant 0 : i64");
    caller.line("return %nothing : i64");
    execution.main = caller.text();
    return execution;
  }

  ArrayRef<Type> types =
      observation->isResult ? results : entry.getArgumentTypes();
  if (observation->position >= types.size())
    return std::nullopt;
  Type type = types[observation->position];
  if (observation->isResult) {
    std::optional<Argument> result = argumentOf(type, 0, Inputs());
    if (!result)
      return std::nullopt;
    shape = result->shape;
  }
  if (llvm::is_contained(shape, 0))
    return std::nullopt;
  execution.observed = observation->name;
  caller.observe(formatv("{0}{1}", observation->isResult ? "%result#" : "%arg",
                         observation->position),
                 type, shape, observation->index);
  execution.main = caller.text();
  execution.expected = bitsOf(observation->expected, getElementTypeOrSelf(type))
                           .sextOrTrunc(64)
                           .getSExtValue();
  return execution;
}

std::optional<std::string> planVulkanExecution(const Report &report,
                                               Operation *source) {
  const Inputs &inputs = report.testCase.inputs;
  FunctionOpInterface entry = entryOf(source, inputs.entry);
  bool isSpirv = entry && entry->getName().getDialectNamespace() == "spirv";
  if (!entry || !inputs.specs.empty() ||
      !(isSpirv || isa<gpu::GPUFuncOp>(*entry)))
    return std::nullopt;
  SmallVector<Type> types = isSpirv && entry.getNumArguments() == 0
                                ? bindingsOf(source)
                                : SmallVector<Type>(entry.getArgumentTypes());

  std::string header = "#include <stdint.h>\n";
  std::string buffers;
  std::optional<Observation> observation = observationOf(report.finding);
  std::string verdict = "#define OBSERVED 0\n#define EXPECTED 0\n";
  if (report.finding.kind == Kind::WrongResult &&
      (!observation || observation->position >= types.size()))
    return std::nullopt;
  for (auto [position, type] : llvm::enumerate(types)) {
    std::optional<Argument> argument = argumentOf(type, position, inputs);
    if (!argument || widthOf(argument->scalar) > 64)
      return std::nullopt;
    unsigned width =
        argument->scalar.isIndex()
            ? 32
            : llvm::bit_ceil(std::max(widthOf(argument->scalar), 8U));
    auto spell = [width](const APInt &bits) {
      return "0x" +
             llvm::utohexstr(bits.zextOrTrunc(width).getZExtValue(), true);
    };
    header +=
        formatv("static uint{0}_t arg{1}[] = {{{2}};\n", width, position,
                llvm::join(llvm::map_range(argument->elements, spell), ", "));
    buffers += formatv("{{arg{0}, sizeof arg{0}}, ", position);
    if (!observation || observation->position != position)
      continue;
    // The program knows how far a driver may stray for f32 alone.
    if (isa<FloatType>(argument->scalar) && !argument->scalar.isF32())
      return std::nullopt;
    verdict = formatv("#define OBSERVED arg{0}[{1}]\n#define EXPECTED {2}\n{3}",
                      position, observation->index,
                      spell(bitsOf(observation->expected, argument->scalar)),
                      argument->scalar.isF32() ? "#define IS_FLOAT\n" : "");
  }
  std::string name;
  for (unsigned char c : entry.getName())
    name += llvm::isAlnum(c) || c == '_' ? std::string(1, c)
                                         : "\\x" + llvm::utohexstr(c) + "\"\"";
  auto grid = inputs.grid.value_or(std::array<uint32_t, 3>{1, 1, 1});
  return header + verdict +
         formatv("#define BUFFERS {0}\n#define ENTRY \"{1}\"\n"
                 "#define GRID {2}, {3}, {4}\n",
                 buffers, name, grid[0], grid[1], grid[2])
             .str();
}

#pragma clang diagnostic ignored "-Wc23-extensions"

StringRef vulkanProgram() {
  static constexpr char text[] = {
#embed "run-vulkan.c"
  };
  return {text, sizeof(text)};
}

} // namespace phifuzz::exporting
