#include "harness/meaning/Folders.h"

#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/meaning/OwnOps.h"
#include "oracles/machine/HostFunction.h"
#include "oracles/reference/Marks.h"

#include "mlir/IR/Matchers.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// The bits of each lane of some values.
using Bits = std::vector<uint64_t>;

/// Enough for every pair of bytes.
constexpr size_t maxOpenFolds = 70'000;
/// So many take a tool far less than a time-out.
constexpr size_t foldsPerCompilation = 8192;

unsigned widthOf(Type scalar) {
  return scalar.isIndex() ? IndexType::kInternalStorageBitWidth
                          : scalar.getIntOrFloatBitWidth();
}

size_t lanesOf(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  return vector ? vector.getNumElements() : 1;
}

bool fitsRegisters(Type type) {
  auto vector = dyn_cast<VectorType>(type);
  Type scalar = vector ? vector.getElementType() : type;
  return scalar.isSignlessIntOrIndexOrFloat() && widthOf(scalar) <= 64 &&
         !(vector && vector.isScalable());
}

/// Takes its lanes from the front of `bits`.
TypedAttr takeConstant(Type type, ArrayRef<uint64_t> &bits) {
  Type scalar = getElementTypeOrSelf(type);
  SmallVector<Attribute> lanes;
  for (uint64_t lane : bits.take_front(lanesOf(type))) {
    APInt value = APInt(64, lane).zextOrTrunc(widthOf(scalar));
    auto real = dyn_cast<FloatType>(scalar);
    lanes.push_back(
        real ? FloatAttr::get(real, APFloat(real.getFloatSemantics(), value))
             : Attribute(IntegerAttr::get(scalar, value)));
  }
  bits = bits.drop_front(lanes.size());
  return type == scalar ? cast<TypedAttr>(lanes.front())
                        : DenseElementsAttr::get(cast<VectorType>(type), lanes);
}

/// False if it is no constant of that type.
bool appendBits(Attribute constant, Type type, Bits &bits) {
  if (auto dense = dyn_cast_or_null<DenseElementsAttr>(constant))
    return dense.getType() == type &&
           llvm::all_of(dense.getValues<Attribute>(), [&](Attribute lane) {
             return appendBits(lane, dense.getElementType(), bits);
           });
  if (!isa_and_present<IntegerAttr, FloatAttr>(constant) ||
      cast<TypedAttr>(constant).getType() != type)
    return false;
  auto real = dyn_cast<FloatAttr>(constant);
  bits.push_back((real ? real.getValue().bitcastToAPInt()
                       : cast<IntegerAttr>(constant).getValue())
                     .getZExtValue());
  return true;
}

/// Null unless a constant op defines it, which may be of a dialect that only a
/// tool has.
Attribute constantOf(Value value) {
  Attribute constant;
  Operation *source = value.getDefiningOp();
  if (source && !matchPattern(value, m_Constant(&constant)) &&
      !source->isRegistered() && source->getNumOperands() == 0)
    return source->getAttr("value");
  return constant;
}

/// That of one op with its attributes and types.
class Folder : public machine::HostFunction {
public:
  Folder(Ir isolated, bool isInProcess)
      : isolated(std::move(isolated)),
        model(&cast<func::FuncOp>(this->isolated->getRegion(0).front().front())
                   .front()
                   .front()),
        isInProcess(isInProcess) {}

  bool call(ArrayRef<uint64_t> arguments,
            MutableArrayRef<uint64_t> results) const override {
    Bits bits = isInProcess ? foldHere(arguments) : lookUp(arguments.vec());
    if (bits.size() == results.size())
      llvm::copy(bits, results.begin());
    return bits.size() == results.size();
  }

  /// The op on constants.
  Operation *build(OpBuilder &builder, ArrayRef<uint64_t> arguments) const {
    IRMapping constants;
    for (Value operand : model->getOperands())
      constants.map(operand, arith::ConstantOp::create(
                                 builder, builder.getUnknownLoc(),
                                 takeConstant(operand.getType(), arguments)));
    return builder.clone(*model, constants);
  }

  /// Empty if it does not fold.
  Bits foldHere(ArrayRef<uint64_t> arguments) const;
  Bits lookUp(const Bits &arguments) const;
  bool foldsAtAll(Toolchain &toolchain) const;

  Ir isolated;
  Operation *model;
  bool isInProcess;
  bool works = false;
  /// The op on constants, which each call sets anew.
  mutable std::unique_ptr<Block> scratch;
  /// What a tool has said, and what it is yet to be asked.
  std::map<Bits, Bits> answers;
  mutable std::set<Bits> open;
};

/// By toolchain and text. It is never freed, since it outlives their contexts.
auto &allFolders() {
  static auto *folders =
      new std::map<std::pair<const Toolchain *, std::string>, Folder>();
  return *folders;
}

Bits Folder::foldHere(ArrayRef<uint64_t> arguments) const {
  if (!scratch) {
    scratch = std::make_unique<Block>();
    OpBuilder builder(model->getContext());
    builder.setInsertionPointToEnd(scratch.get());
    build(builder, arguments);
  }
  for (auto constant : scratch->getOps<arith::ConstantOp>())
    constant.setValueAttr(takeConstant(constant.getType(), arguments));
  Operation *op = &scratch->back();
  SmallVector<OpFoldResult> folded;
  InCompiler activity("fold");
  // It may first change itself, and is then of no use for the next call.
  std::unique_ptr<Block> changed;
  if (succeeded(op->fold(folded)) && folded.empty()) {
    changed = std::move(scratch);
    (void)op->fold(folded);
  }
  Bits bits;
  for (auto [result, type] : llvm::zip(folded, op->getResultTypes()))
    if (!appendBits(isa<Value>(result) ? constantOf(cast<Value>(result))
                                       : cast<Attribute>(result),
                    type, bits))
      return {};
  return bits;
}

Bits Folder::lookUp(const Bits &arguments) const {
  if (auto answer = answers.find(arguments); answer != answers.end())
    return answer->second;
  if (open.size() < maxOpenFolds)
    open.insert(arguments);
  return {};
}

/// One that knows only such rules as `x + 0` would leave nearly all undecided.
bool Folder::foldsAtAll(Toolchain &toolchain) const {
  std::vector<Bits> samples;
  constexpr std::array<uint64_t, 3> plain[] = {{7, 3, 2}, {3, 2, 7}, {3, 3, 3}};
  for (const auto &numbers : plain) {
    Bits &sample = samples.emplace_back();
    for (auto [number, type] : llvm::enumerate(model->getOperandTypes()))
      sample.insert(sample.end(), lanesOf(type),
                    numbers[number % numbers.size()]);
  }
  if (!isInProcess) {
    open.insert(samples.begin(), samples.end());
    answerOpenFolds(toolchain);
  }
  return llvm::any_of(samples, [&](const Bits &sample) {
    return !(isInProcess ? foldHere(sample) : lookUp(sample)).empty();
  });
}

using Question = std::pair<Folder *, Bits>;

/// Canonicalizes a function that returns the op of each question.
void askTool(Toolchain &toolchain, ArrayRef<Question> questions) {
  OpBuilder builder(&toolchain.context());
  auto function = func::FuncOp::create(builder.getUnknownLoc(), "main",
                                       builder.getFunctionType({}, {}));
  Ir module = wrapInModule(function);
  builder.setInsertionPointToEnd(function.addEntryBlock());
  SmallVector<Value> results;
  for (const auto &[folder, arguments] : questions) {
    llvm::append_range(results,
                       folder->build(builder, arguments)->getResults());
    folder->answers[arguments] = {};
  }
  func::ReturnOp::create(builder, builder.getUnknownLoc(), results);
  function.setType(builder.getFunctionType({}, ValueRange(results).getTypes()));

  Trace trace = llvm::expectedToOptional(
                    toolchain.compile({.program = printGeneric(module.get()),
                                       .pipeline = "canonicalize"},
                                      {.serializes = false}))
                    .value_or(Trace());
  ValueRange folded;
  if (trace.result)
    trace.result->walk([&](func::ReturnOp end) { folded = end.getOperands(); });
  if (folded.size() != results.size())
    return;
  for (const auto &[folder, arguments] : questions) {
    Bits bits;
    ValueRange own = folded.take_front(folder->model->getNumResults());
    folded = folded.drop_front(own.size());
    if (llvm::all_of(own, [&](Value value) {
          return appendBits(constantOf(value), value.getType(), bits);
        }))
      folder->answers[arguments] = std::move(bits);
  }
}

} // namespace

bool markWithFolder(Operation *op, Toolchain &toolchain) {
  if (op->getNumResults() == 0 ||
      !llvm::all_of(op->getOperandTypes(), fitsRegisters) ||
      !llvm::all_of(op->getResultTypes(), fitsRegisters))
    return false;
  op->getContext()->loadDialect<arith::ArithDialect>();
  Ir isolated = isolate(op, /*keepsConstants=*/false);
  if (!isolated)
    return false;
  auto [entry, isNew] =
      allFolders().try_emplace({&toolchain, printGeneric(isolated.get())},
                               isolated, toolchain.traits.runsInProcess);
  Folder &folder = entry->second;
  if (isNew)
    folder.works = folder.foldsAtAll(toolchain);
  if (folder.works)
    op->setAttr(
        reference::hostFunctionMark,
        OpaqueLoc::get(reinterpret_cast<uintptr_t>(
                           static_cast<machine::HostFunction *>(&folder)),
                       TypeID::get<void>(), UnknownLoc::get(op->getContext())));
  return folder.works;
}

bool answerOpenFolds(Toolchain &toolchain) {
  std::vector<Question> questions;
  for (auto &[key, folder] : allFolders())
    if (key.first == &toolchain)
      for (const Bits &arguments : std::exchange(folder.open, {}))
        questions.emplace_back(&folder, arguments);
  for (size_t done = 0; done < questions.size(); done += foldsPerCompilation)
    askTool(toolchain, ArrayRef(questions).drop_front(done).take_front(
                           foldsPerCompilation));
  return !questions.empty();
}

void forgetOpenFolds() {
  for (auto &[key, folder] : allFolders())
    folder.open.clear();
}

} // namespace phifuzz
