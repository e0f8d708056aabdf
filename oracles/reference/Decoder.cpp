// Functions, regions and ops.

#include "oracles/machine/Lack.h"
#include "oracles/reference/Marks.h"
#include "oracles/reference/Shared.h"
#include "oracles/reference/Tables.h"

#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace mlir;

namespace phifuzz::reference {

struct Decoder::RegionState {
  /// Of each reachable block but the first.
  llvm::DenseMap<Block *, machine::Label> labels;
  machine::Label exit;
  std::optional<Regs> results;
};

Decoder::Decoder(machine::Program &program, std::vector<Operation *> &origins,
                 const DecodeOptions &options)
    : program(program), options(options), origins(origins),
      tables(std::make_unique<Tables>()) {
  // Origin 0 is for code that no op accounts for.
  if (origins.empty())
    origins.push_back(nullptr);
}

Decoder::~Decoder() = default;

void Decoder::unsupported(const Twine &what) {
  if (failed())
    return;
  failure = what.str();
  failedOp = currentOp;
}

void Decoder::unsupported(Operation *op) {
  unsupported("this form of " + op->getName().getStringRef());
}

machine::FunctionId Decoder::functionFor(Operation *function) {
  auto [place, isNew] = tables->functions.try_emplace(function);
  if (isNew) {
    place->second = program.addFunction();
    tables->pending.push_back(function);
  }
  return place->second;
}

void Decoder::build(machine::FunctionId id, function_ref<void()> body) {
  Builder builder(program, id);
  llvm::SaveAndRestore<Builder *> outerBuilder(current, &builder);
  body();
  builder.finish();
}

machine::FunctionId Decoder::synthesize(function_ref<void()> body) {
  machine::FunctionId id = program.addFunction();
  build(id, body);
  return id;
}

void Decoder::decodeFunction(Operation *function, machine::FunctionId id) {
  if (function->getNumRegions() == 0 || function->getRegion(0).empty())
    return unsupported("functions without a body");
  Region &body = function->getRegion(0);
  build(id, [&] {
    auto kernel = dyn_cast<gpu::GPUFuncOp>(function);
    ValueRange parameters = body.getArguments();
    if (kernel)
      parameters = parameters.take_front(kernel.getArgumentTypes().size());
    Regs arguments;
    for (machine::Type type : typesOf(parameters.getTypes()))
      arguments.push_back(builder().parameter(type));
    if (kernel)
      arguments.append(allocateAttributions(*this,
                                            kernel.getWorkgroupAttributions(),
                                            kernel.getPrivateAttributions()));
    inlineRegion(body, arguments);
  });
}

llvm::Error Decoder::finish() {
  while (!failed() && !tables->pending.empty()) {
    Operation *function = tables->pending.pop_back_val();
    decodeFunction(function, tables->functions[function]);
  }
  return failed() ? llvm::make_error<machine::Lack>(failure, failedOp)
                  : llvm::Error::success();
}

Operation *Decoder::lookUp(Operation *op, SymbolRefAttr symbol) {
  return options.symbols ? options.symbols->lookupNearestSymbolFrom(op, symbol)
                         : SymbolTable::lookupNearestSymbolFrom(op, symbol);
}

void Decoder::call(Operation *op, SymbolRefAttr callee, ValueRange arguments) {
  Operation *function = lookUp(op, callee);
  if (function && function->getNumRegions() && !function->getRegion(0).empty())
    return define(op, builder().call(functionFor(function), regs(arguments),
                                     typesOf(op->getResultTypes())));
  const auto &library = allRules().library;
  if (auto routine = library.find(callee.getLeafReference());
      routine != library.end() && routine->second(*this, op))
    return;
  define(op, callExternal(*this, function, callee.getLeafReference(), arguments,
                          op->getResultTypes()));
}

machine::GlobalId Decoder::globalFor(Operation *symbol,
                                     function_ref<machine::Global()> make) {
  if (auto found = tables->globals.find(symbol); found != tables->globals.end())
    return found->second;
  machine::GlobalId id = program.addGlobal(make());
  tables->globals[symbol] = id;
  return id;
}

void Decoder::observe(Operation *op, bool areOperands) {
  ValueRange values =
      areOperands ? ValueRange(op->getOperands()) : op->getResults();
  bool isAtTop = op->getParentOp()->hasTrait<OpTrait::IsIsolatedFromAbove>();
  for (auto [number, value] : llvm::enumerate(values)) {
    auto note = [&, number = number](ArrayRef<Reg> lanes) {
      for (auto [lane, reg] : llvm::enumerate(lanes))
        builder().observe(
            reg, std::bit_cast<uint32_t>(Observed{static_cast<uint32_t>(lane),
                                                  static_cast<uint32_t>(number),
                                                  areOperands}));
    };
    ArrayRef<Reg> lanes = regs(value);
    if (!lanes.empty() && lanes.front().type.kind != machine::Type::Pointer) {
      note(lanes);
    } else if (isa<RankedTensorType>(value.getType()) && isAtTop) {
      // Each element is a turn. In a loop that would cost too much.
      MemRef tensor = memref(value);
      forEachIndex(tensor.sizes,
                   [&](ArrayRef<Reg> at) { note(load(tensor, at)); });
    }
  }
}

static void callHostFunction(Decoder &d, Operation *op) {
  auto mark = op->getAttrOfType<OpaqueLoc>(hostFunctionMark);
  Types results = d.typesOf(op->getResultTypes());
  if (!mark || d.failed())
    return d.unsupported(op);
  d.define(op, d.builder().callHost(
                   // NOLINTNEXTLINE(performance-no-int-to-ptr)
                   *reinterpret_cast<const machine::HostFunction *>(
                       mark.getUnderlyingLocation()),
                   d.regs(op->getOperands()), results));
}

void Decoder::decode(Operation *op) {
  StringRef name = op->getName().getStringRef();
  llvm::SaveAndRestore outerOp(currentOp, name);
  bool onUnranked = llvm::any_of(op->getOperandTypes(), isUnranked) ||
                    llvm::any_of(op->getResultTypes(), isUnranked);
  bool isOwn = options.ownRules && options.ownRules->ops.contains(name);
  const auto &rules = isOwn        ? options.ownRules->ops
                      : onUnranked ? allRules().onUnranked
                                   : allRules().ops;
  auto rule = rules.find(name);
  if (rule == rules.end() && op->hasAttr(hostFunctionMark))
    return callHostFunction(*this, op);
  if (rule == rules.end())
    return unsupported(name + (onUnranked ? " without a rank" : ""));
  // A rule need never meet a type that the machine lacks.
  typesOf(op->getResultTypes());
  if (failed())
    return;

  origins.push_back(op);
  uint32_t outer = builder().setOrigin(origins.size() - 1);
  if (options.observe)
    observe(op, /*areOperands=*/true);
  rule->second(*this, op);
  if (options.observe && !failed())
    observe(op, /*areOperands=*/false);
  builder().setOrigin(outer);
}

void Decoder::inlineBody(Block &block, ArrayRef<Reg> arguments) {
  define(block.getArguments(), arguments);
  for (Operation &op : block.without_terminator())
    decode(&op);
}

Regs Decoder::inlineRegion(Region &body, ArrayRef<Reg> arguments) {
  if (body.empty())
    return {};
  RegionState state;
  llvm::SaveAndRestore<RegionState *> outerRegion(region, &state);
  // In this order every value is defined before it is used.
  SmallVector<Block *> blocks = {&body.front()};
  if (!body.hasOneBlock())
    blocks = llvm::to_vector(
        llvm::ReversePostOrderTraversal<Block *>(&body.front()));
  state.exit = builder().label();
  define(body.getArguments(), arguments);
  for (Block *block : llvm::drop_begin(blocks)) {
    state.labels[block] = builder().label();
    define(block->getArguments(), variablesFor(block->getArgumentTypes()));
  }

  for (Block *block : blocks) {
    if (!block->isEntryBlock())
      builder().place(state.labels[block]);
    for (Operation &op : *block)
      decode(&op);
  }
  builder().place(state.exit);
  if (state.results)
    return *state.results;
  // Nothing leaves the region, or decoding failed before the yield.
  if (failed() && body.hasOneBlock() && !body.front().empty())
    return variablesFor(body.front().back().getOperandTypes());
  return variablesFor(body.getParentOp()->getResultTypes());
}

void Decoder::yield(ArrayRef<Reg> values) {
  if (region->labels.empty()) {
    region->results.emplace(values);
    return;
  }
  if (!region->results) {
    region->results.emplace();
    for (Reg value : values)
      region->results->push_back(builder().variable(value.type));
  }
  builder().move(*region->results, values);
  builder().jump(region->exit);
}

void Decoder::jump(Block *target, ArrayRef<Reg> arguments) {
  builder().move(regs(target->getArguments()), arguments);
  builder().jump(region->labels.lookup(target));
}

void Decoder::jumpIf(Reg condition, Block *target, ArrayRef<Reg> arguments) {
  builder().ifThen(condition, [&] { jump(target, arguments); });
}

} // namespace phifuzz::reference
