#include "generators/blocks/Blocks.h"

#include "generators/Writer.h"
#include "generators/blocks/Graph.h"
#include "generators/pipeline/PipelineBuilder.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

namespace phifuzz::gen {
namespace {

/// How one dialect spells the few ops that blocks are made of. All values are
/// i32, or i1 for conditions. Each text starts with the op's name.
struct Spelling {
  const char *function;
  const char *constant;
  const char *add;
  const char *multiply;
  const char *exclusiveOr;
  const char *bitAnd;
  const char *compare;
  const char *select;
  const char *allocate;
  const char *load;
  const char *store;
  const char *call;
  const char *branch;
  const char *conditional;
  const char *multiway;
  const char *leave;
};

constexpr Spelling cfSpelling = {"func.func",
                                 "arith.constant {0} : i32",
                                 "arith.addi",
                                 "arith.muli",
                                 "arith.xori",
                                 "arith.andi",
                                 "arith.cmpi {0}, {1}, {2} : i32",
                                 "arith.select {0}, {1}, {2} : i32",
                                 "memref.alloca() : memref<i32>",
                                 "memref.load {0}[] : memref<i32>",
                                 "memref.store {0}, {1}[] : memref<i32>",
                                 "func.call",
                                 "cf.br",
                                 "cf.cond_br",
                                 "cf.switch {0} : i32, [default: {1}, {2}]",
                                 "func.return"};

constexpr Spelling llvmSpelling = {
    "llvm.func",
    "llvm.mlir.constant({0} : i32) : i32",
    "llvm.add",
    "llvm.mul",
    "llvm.xor",
    "llvm.and",
    "llvm.icmp \"{0}\" {1}, {2} : i32",
    "llvm.select {0}, {1}, {2} : i1, i32",
    "llvm.alloca %one x i32 : (i32) -> !llvm.ptr",
    "llvm.load {0} : !llvm.ptr -> i32",
    "llvm.store {0}, {1} : i32, !llvm.ptr",
    "llvm.call",
    "llvm.br",
    "llvm.cond_br",
    "llvm.switch {0} : i32, {1} [{2}]",
    "llvm.return"};

/// The two numbers that every block may update: the fuel for edges that go
/// back, and a hash of the values seen so far, which the function returns.
enum Variable { Fuel, Hash };
constexpr const char *slots[] = {"%fuel", "%hash"};
constexpr const char *entryValues[] = {"%x",    "%y",   "%x",     "%y",
                                       "%zero", "%one", "%three", "%prime"};
constexpr const char *calleeType = " : (i32, i32) -> i32";

struct FunctionPlan {
  llvm::StringRef name;
  unsigned blocks;
  bool isLlvm;
  /// Whether the variables live in stack slots, or in block arguments.
  bool usesSlots;
  /// Whether this is `@main`, which may call `@helper`.
  bool isMain;
};

/// Writes the blocks of a graph. The ops of a block are drawn from its shape,
/// and only the values that it takes from its dominators from the case.
class FunctionWriter {
public:
  FunctionWriter(Choices &choices, Writer &out, const FunctionPlan &plan)
      : choices(choices), out(out), plan(plan),
        spelling(plan.isLlvm ? llvmSpelling : cfSpelling),
        graph(planGraph(choices, plan.blocks, plan.isLlvm && plan.isMain)),
        blocks(graph.size()) {}

  void write();

private:
  struct Block {
    std::string label;
    std::vector<std::string> lines;
    /// What the blocks that it dominates may use.
    std::vector<std::string> exported;
    std::string invokeResult;
  };

  void writeBlock(unsigned index);
  void writeEntry();
  void writeArguments();
  void writeStatement();
  void writeExit();
  std::string writeCondition();
  std::string writeCall();
  std::string target(unsigned index);
  void collectOuterValues(llvm::ArrayRef<unsigned> written, unsigned index,
                          bool isReachable);
  unsigned countExtraArguments(unsigned index) const;

  std::string pickValue();
  std::string read(Variable variable);
  void assign(Variable variable, const std::string &value);
  std::string define(const std::string &op);
  std::string apply(const char *op, llvm::StringRef lhs, llvm::StringRef rhs) {
    return define(cat(op, " ", lhs, ", ", rhs, " : i32"));
  }
  void emit(std::string line) {
    blocks[current].lines.push_back(std::move(line));
  }

  Choices &choices;
  Writer &out;
  FunctionPlan plan;
  const Spelling &spelling;
  Graph graph;
  std::vector<Block> blocks;

  // Of the block that is being written.
  unsigned current = 0;
  Choices shape{0};
  std::vector<std::string> localValues;
  std::vector<std::string> outerValues;
  /// Those of `outerValues` that come from a twin, and so depend on which one
  /// ran.
  std::vector<std::string> twinValues;
  std::string variables[2];
};

std::string FunctionWriter::define(const std::string &op) {
  std::string name = out.value();
  emit(cat(name, " = ", op));
  return name;
}

/// Twins agree on a local or an entry value, and may differ in an outer one.
std::string FunctionWriter::pickValue() {
  if (!localValues.empty() && shape.percent(50))
    return shape.pick(localValues);
  const char *common = shape.pick(entryValues);
  if (shape.percent(30) || outerValues.empty())
    return common;
  if (!twinValues.empty() && choices.percent(50))
    return choices.pick(twinValues);
  return choices.percent(40) ? outerValues.back() : choices.pick(outerValues);
}

std::string FunctionWriter::read(Variable variable) {
  if (!plan.usesSlots)
    return variables[variable];
  return define(llvm::formatv(spelling.load, slots[variable]));
}

void FunctionWriter::assign(Variable variable, const std::string &value) {
  if (plan.usesSlots)
    emit(llvm::formatv(spelling.store, value, slots[variable]));
  else
    variables[variable] = value;
}

std::string FunctionWriter::writeCondition() {
  const char *predicate = shape.pick({"slt", "sge", "ult", "ugt", "eq", "ne"});
  std::string lhs = shape.percent(40) ? read(Hash) : pickValue();
  std::string rhs = pickValue();
  return define(llvm::formatv(spelling.compare, predicate, lhs, rhs));
}

/// The callee and its operands.
std::string FunctionWriter::writeCall() {
  std::string first = pickValue();
  std::string second = pickValue();
  return cat("@helper(", first, ", ", second, ")");
}

void FunctionWriter::writeStatement() {
  uint64_t kind = shape.below(8);
  std::string value = pickValue();
  if (kind < 4) {
    std::string scaled = apply(spelling.multiply, read(Hash), "%prime");
    return assign(Hash, apply(spelling.add, scaled, value));
  }
  if (kind == 4 && plan.isMain && choices.take("blocks/call")) {
    value = define(cat(spelling.call, " ", writeCall(), calleeType));
  } else if (kind == 5) {
    std::string condition = writeCondition();
    value =
        define(llvm::formatv(spelling.select, condition, value, pickValue()));
  } else {
    const char *op = shape.pick({spelling.add, spelling.exclusiveOr});
    value = apply(op, value, pickValue());
  }
  localValues.push_back(value);
  // A result that is used in another block keeps its block from merging.
  if (!graph[current].hasTwin || choices.percent(10))
    blocks[current].exported.push_back(value);
}

unsigned FunctionWriter::countExtraArguments(unsigned index) const {
  const Node &node = graph[index];
  return index == 0     ? 0
         : node.hasTwin ? (node.shape % 5 + 1) / 2
                        : node.shape % 3;
}

/// A successor with its operands.
std::string FunctionWriter::target(unsigned index) {
  std::vector<std::string> operands;
  if (!plan.usesSlots)
    operands = {variables[Fuel], variables[Hash]};
  for (unsigned i = countExtraArguments(index); i > 0; --i)
    operands.push_back(pickValue());
  if (operands.empty())
    return cat("^b", index);
  std::vector<llvm::StringRef> types(operands.size(), "i32");
  return cat("^b", index, "(", llvm::join(operands, ", "), " : ",
             llvm::join(types, ", "), ")");
}

void FunctionWriter::writeExit() {
  const Node &node = graph[current];
  std::string condition;
  if (node.exit == Node::Conditional) {
    condition = writeCondition();
    if (graph[node.successors[0]].rank <= node.rank) {
      std::string fuel = apply(spelling.add, read(Fuel), "%minusOne");
      assign(Fuel, fuel);
      std::string hasFuel =
          define(llvm::formatv(spelling.compare, "sgt", fuel, "%zero"));
      condition = shape.percent(50) ? hasFuel
                                    : define(cat(spelling.bitAnd, " ", hasFuel,
                                                 ", ", condition, " : i1"));
    }
  }
  std::vector<std::string> targets;
  targets.reserve(node.successors.size());
  for (unsigned successor : node.successors)
    targets.push_back(target(successor));

  switch (node.exit) {
  case Node::Return: {
    std::string hash = read(Hash);
    std::string result = apply(spelling.exclusiveOr, hash, pickValue());
    return emit(cat(spelling.leave, " ", result, " : i32"));
  }
  case Node::Branch:
    return emit(cat(spelling.branch, " ", targets[0]));
  case Node::Conditional:
    return emit(cat(spelling.conditional, " ", condition, ", ", targets[0],
                    ", ", targets[1]));
  case Node::Switch: {
    std::string selector = apply(spelling.bitAnd, pickValue(), "%three");
    for (size_t i = 1; i < targets.size(); ++i)
      targets[i] = cat(i - 1, ": ", targets[i]);
    return emit(llvm::formatv(spelling.multiway, selector, targets[0],
                              llvm::join(llvm::drop_begin(targets), ", ")));
  }
  case Node::Invoke:
    blocks[current].invokeResult =
        define(cat("llvm.invoke ", writeCall(), " to ", targets[0], " unwind ",
                   targets[1], calleeType));
    return;
  }
}

void FunctionWriter::writeEntry() {
  static constexpr std::pair<const char *, int> constants[] = {
      {"%zero", 0},  {"%one", 1},    {"%minusOne", -1},
      {"%three", 3}, {"%prime", 31}, {"%trips", 6}};
  for (auto [name, number] : constants)
    emit(cat(name, " = ", llvm::formatv(spelling.constant, number).str()));
  if (plan.usesSlots)
    for (const char *slot : slots)
      emit(cat(slot, " = ", spelling.allocate));
  assign(Fuel, "%trips");
  assign(Hash, "%x");
}

void FunctionWriter::writeArguments() {
  std::vector<std::string> declarations;
  auto declare = [&] {
    std::string name = out.value();
    declarations.push_back(name + ": i32");
    return name;
  };
  if (!plan.usesSlots)
    for (std::string &variable : variables)
      variable = declare();
  for (unsigned i = countExtraArguments(current); i > 0; --i)
    localValues.push_back(declare());
  Block &block = blocks[current];
  if (!graph[current].hasTwin || choices.take("blocks/escaping-argument"))
    block.exported = localValues;
  block.label = cat("^b", current);
  if (!declarations.empty())
    block.label += cat("(", llvm::join(declarations, ", "), ")");
}

void FunctionWriter::writeBlock(unsigned index) {
  Choices::Scope statementDraws(choices, Part::Statement);
  current = index;
  shape = Choices(graph[index].shape);
  localValues.clear();
  if (index == 0)
    writeEntry();
  else
    writeArguments();
  if (graph[index].isLandingPad)
    define("llvm.landingpad cleanup : !llvm.struct<(i32, i32)>");
  for (uint64_t count = shape.below(3); count > 0; --count)
    writeStatement();
  writeExit();
}

/// Nothing reaches an unreachable block, so every other block dominates it.
void FunctionWriter::collectOuterValues(llvm::ArrayRef<unsigned> written,
                                        unsigned index, bool isReachable) {
  outerValues.clear();
  twinValues.clear();
  for (unsigned other : written) {
    if (isReachable && !dominates(graph, other, index))
      continue;
    llvm::append_range(outerValues, blocks[other].exported);
    if (graph[other].hasTwin)
      llvm::append_range(twinValues, blocks[other].exported);
    // An invoke has a result only beyond its normal edge.
    if (!isReachable || graph[other].exit != Node::Invoke)
      continue;
    unsigned normal = graph[other].successors[0];
    if (countEdgesTo(graph, normal) == 1 && dominates(graph, normal, index))
      outerValues.push_back(blocks[other].invokeResult);
  }
}

void FunctionWriter::write() {
  Choices::Scope functionDraws(choices, Part::Function);
  std::vector<unsigned> order = reachableBlocks(graph);
  size_t reachable = order.size();
  for (unsigned index = 0; index < graph.size(); ++index)
    if (!llvm::is_contained(order, index))
      order.push_back(index);
  for (auto [position, index] : llvm::enumerate(order)) {
    collectOuterValues(
        llvm::ArrayRef(order).take_front(std::min(position, reachable)), index,
        position < reachable);
    writeBlock(index);
  }
  // Of blocks that merge, the first in the text is kept.
  if (choices.take("blocks/shuffled")) {
    llvm::MutableArrayRef<unsigned> rest =
        llvm::MutableArrayRef(order).drop_front();
    choices.shuffle(rest);
  }

  bool unwinds =
      llvm::any_of(graph, [](const Node &node) { return node.isLandingPad; });
  if (unwinds)
    out.line("llvm.func @personality(...) -> i32");
  out.open(spelling.function, plan.isMain || plan.isLlvm ? " @" : " private @",
           plan.name, "(%x: i32, %y: i32) -> i32 ",
           unwinds ? "attributes {personality = @personality} {" : "{");
  for (unsigned index : order) {
    if (index != 0)
      out.label(blocks[index].label, ":");
    for (const std::string &line : blocks[index].lines)
      out.line(line);
  }
  out.close("}");
}

/// Mostly the passes that rework the graph itself.
std::string choosePipeline(Choices &choices, unsigned release, bool isLlvm) {
  static constexpr llvm::StringLiteral graphPasses[] = {
      "canonicalize",       "cse",           "sccp",
      "remove-dead-values", "mem2reg",       "inline",
      "control-flow-sink",  "lift-cf-to-scf"};
  PipelineBuilder pipeline(choices, release, NotLowered | EntersAtMain);
  for (int64_t count = choices.between(1, 3); count > 0; --count) {
    // Since release 19 only this level merges blocks.
    if (choices.percent(35) && release >= 19 &&
        choices.takeCommon("canonicalize/region-simplify=aggressive"))
      pipeline.append("canonicalize{region-simplify=aggressive}");
    else if (release < 15 || choices.percent(isLlvm ? 90 : 75))
      pipeline.tryAdd(choices.pick(graphPasses), OnBlocks);
    else
      pipeline.addRandom(OnBlocks, 1);
  }
  if (choices.percent(30))
    pipeline.tryAdd("canonicalize", OnBlocks);
  return pipeline.finish();
}

} // namespace

Case generateBlocks(Choices &choices, const GeneratorOptions &options) {
  bool isLlvm = choices.percent(45);
  // Older releases have typed pointers, which the linked MLIR does not read.
  bool usesSlots = (!isLlvm || options.release >= 17) && choices.percent(50);
  Writer out;
  FunctionWriter(choices, out,
                 {"main", options.size / 5, isLlvm, usesSlots, true})
      .write();
  if (llvm::any_of(choices.features(), [](llvm::StringRef feature) {
        return feature == "blocks/call" || feature == "llvm.invoke";
      }))
    FunctionWriter(choices, out, {"helper", 3, isLlvm, usesSlots, false})
        .write();

  Case testCase;
  testCase.program = out.finish();
  testCase.inputs.entry = "main";
  testCase.pipeline = choosePipeline(choices, options.release, isLlvm);
  return testCase;
}

std::vector<std::string> blocksOps() {
  std::vector<std::string> names = {"llvm.invoke", "llvm.landingpad"};
  for (const Spelling &s : {cfSpelling, llvmSpelling})
    for (llvm::StringRef text :
         {s.function, s.constant, s.add, s.multiply, s.exclusiveOr, s.bitAnd,
          s.compare, s.select, s.allocate, s.load, s.store, s.call, s.branch,
          s.conditional, s.multiway, s.leave})
      names.push_back(text.take_front(text.find_first_of(" (")).str());
  return names;
}

} // namespace phifuzz::gen
