#include "generators/cfg/ControlFlow.h"

#include "generators/cfg/Data.h"
#include "generators/cfg/Ops.h"

#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::cfg {
namespace {

/// A block, which need not have been written yet.
struct Block {
  std::string label;
  std::vector<Value> arguments;
};

/// What the statements in a block may do.
struct Place {
  unsigned depth = 0;
  /// SPIR-V lets nothing leave a continue construct but its back edge.
  bool mayReturn = true;

  Place inner() const { return {depth + 1, mayReturn}; }
};

/// A loop or a selection that has been opened.
struct Construct {
  /// The values inside that it yields, and their names outside.
  std::vector<Value> yielded;
  std::vector<Value> results;
  size_t scope;
};

/// One loop being written.
struct Loop {
  /// Its first argument counts the trips.
  Block header;
  Block next;
  Block merge;
  Value trips;
  /// Whether the continue block decides on another trip, or the header.
  bool testsLast;
};

/// Writes structured control flow. An edge can only lead to a block of its own
/// construct, so a break or a continue is a conditional branch in the loop's
/// own region.
class Flow {
public:
  Flow(Body &body, unsigned budget, std::optional<Type> result)
      : body(body), choices(body.choices), code(body.code), budget(budget),
        result(result), constructShare(choices.pick({10, 45, 75})) {}

  void function();

private:
  /// Whether to use a feature this time.
  bool sometimes(unsigned chance, StringRef feature) {
    return choices.percent(chance) && choices.take(feature);
  }

  Block newBlock(unsigned chanceOfArguments, StringRef feature);
  std::vector<Value> valuesFor(const Block &target);
  std::string edgeTo(const Block &target);
  void label(const Block &block);
  void enter(const Block &block);
  void jump(const Block &target);
  void fork(const Value &condition, StringRef onTrue, StringRef onFalse);
  Value condition();
  void mayLeaveFor(const Block &exit, unsigned chance, StringRef feature);
  void returnFromFunction();

  void statement(Place place);
  void statements(Place place);
  void construct(Place place);
  Construct open(StringRef op, ArrayRef<StringRef> controls,
                 std::vector<Value> yielded);
  void close(const Construct &construct, const Block &merge);

  Construct openSelection(const Block &merge);
  void selection(Place place, void (Flow::*write)(Place, const Block &));
  void arm(const Block &block, Place place, const Block &merge,
           const Block *next);
  void twoWay(Place place, const Block &merge);
  void multiWay(Place place, const Block &merge);
  void twoStores();

  void loop(Place place);
  void loopBody(const Loop &loop, Place place);
  void backEdge(const Loop &loop);

  Body &body;
  Choices &choices;
  Writer &code;
  unsigned budget;
  std::optional<Type> result;
  unsigned constructShare;
  /// Whether the current block holds a construct, and so ends in another block
  /// of the binary than it starts in.
  bool afterConstruct = false;
};

} // namespace

static std::string edge(const Block &target, ArrayRef<Value> values) {
  if (values.empty())
    return target.label;
  return cat(target.label, '(', namesOf(values), " : ", typesOf(values), ')');
}

Block Flow::newBlock(unsigned chanceOfArguments, StringRef feature) {
  Block block{code.block(), {}};
  if (!choices.percent(chanceOfArguments) || !choices.takeCommon(feature))
    return block;
  block.arguments.resize(choices.pick({1, 1, 2, 2, 3}));
  for (Value &argument : block.arguments)
    argument = {code.value(), sometimes(20, "block/any-type")
                                  ? body.shader.randomType()
                                  : i32};
  return block;
}

std::vector<Value> Flow::valuesFor(const Block &target) {
  std::vector<Value> values;
  values.reserve(target.arguments.size());
  for (const Value &argument : target.arguments)
    values.push_back(body.any(argument.type));
  return values;
}

std::string Flow::edgeTo(const Block &target) {
  return edge(target, valuesFor(target));
}

void Flow::label(const Block &block) {
  if (block.arguments.empty())
    code.label(block.label, ':');
  else
    code.label(block.label, '(', declarationsOf(block.arguments), "):");
  afterConstruct = false;
}

void Flow::enter(const Block &block) {
  label(block);
  body.record(block.arguments);
}

void Flow::jump(const Block &target) {
  code.line("spirv.Branch ", edgeTo(target));
}

void Flow::fork(const Value &condition, StringRef onTrue, StringRef onFalse) {
  std::string weights;
  if (sometimes(10, "spirv.BranchConditional/weights"))
    weights = cat(" [", choices.between(1, 9), ", 2]");
  code.line("spirv.BranchConditional ", condition.name, weights, ", ", onTrue,
            ", ", onFalse);
}

Value Flow::condition() {
  if (sometimes(5, "spirv.BranchConditional/constant"))
    return body.constant(i1, body.randomLanes(i1));
  return choices.percent(20) ? body.pick(i1) : body.condition();
}

/// Perhaps ends the block with a branch to `exit` or on to a new block.
void Flow::mayLeaveFor(const Block &exit, unsigned chance, StringRef feature) {
  if (!sometimes(chance, feature))
    return;
  Block onward = newBlock(20, "spirv.BranchConditional/arguments");
  std::string edges[] = {edgeTo(exit), edgeTo(onward)};
  choices.shuffle(edges);
  fork(condition(), edges[0], edges[1]);
  enter(onward);
}

void Flow::returnFromFunction() {
  if (result)
    code.line("spirv.ReturnValue ", body.any(*result).name, " : ",
              result->str());
  else
    code.line("spirv.Return");
}

void Flow::statement(Place place) {
  Choices::Scope statementDraws(choices, Part::Statement);
  bool mayNest = place.depth == 0 ||
                 (place.depth < 3 && choices.takeCommon("construct/nested"));
  if (mayNest && choices.percent(constructShare) &&
      (!afterConstruct || choices.takeCommon("construct/in-a-row")))
    construct(place);
  else if (!body.shader.callees.empty() && choices.percent(40))
    writeCall(body);
  else if (choices.percent(40))
    writeData(body);
  else
    writeOps(body);
}

void Flow::statements(Place place) {
  Choices::Scope regionDraws(choices, Part::Region);
  for (unsigned n = choices.pick({0, 0, 1, 1, 2}); n && code.size() < budget;
       --n)
    statement(place);
  if (!sometimes(6, "spirv.Branch/onward"))
    return;
  Block onward = newBlock(80, "spirv.Branch/arguments");
  jump(onward);
  enter(onward);
}

void Flow::construct(Place place) {
  unsigned kind = choices.below(100);
  if (kind < 45 && choices.takeCommon("spirv.mlir.loop"))
    loop(place.inner());
  else if (kind < 65 && body.shader.release >= 22 &&
           choices.take("spirv.Switch"))
    selection(place.inner(), &Flow::multiWay);
  else if (kind >= 93 && choices.take("spirv.mlir.selection/two-stores"))
    twoStores();
  else if (choices.takeCommon("spirv.mlir.selection"))
    selection(place.inner(), &Flow::twoWay);
}

Construct Flow::open(StringRef op, ArrayRef<StringRef> controls,
                     std::vector<Value> yielded) {
  // Before this release a construct has no results.
  if (body.shader.release < 21)
    yielded.clear();
  if (yielded.size() > 1 && sometimes(20, "spirv.mlir.merge/reordered"))
    std::swap(yielded[0], yielded[1]);
  std::vector<Value> results = yielded;
  for (Value &value : results)
    value.name = code.value();
  std::string text = op.str();
  if (sometimes(50, cat(op, "/control")))
    text += cat(" control(", choices.pick(controls), ')');
  if (!results.empty())
    text = cat(namesOf(results), " = ", text, " -> ", typesOf(results));
  code.open(text, " {");
  afterConstruct = false;
  return {std::move(yielded), results, body.scope()};
}

void Flow::close(const Construct &construct, const Block &merge) {
  label(merge);
  if (construct.yielded.empty())
    code.line("spirv.mlir.merge");
  else
    code.line("spirv.mlir.merge ", namesOf(construct.yielded), " : ",
              typesOf(construct.yielded));
  code.close('}');
  body.leave(construct.scope);
  afterConstruct = true;
  if (!construct.results.empty())
    body.record(construct.results);
}

Construct Flow::openSelection(const Block &merge) {
  return open("spirv.mlir.selection", {"Flatten", "DontFlatten"},
              merge.arguments);
}

void Flow::selection(Place place, void (Flow::*write)(Place, const Block &)) {
  Block merge = newBlock(65, "spirv.mlir.selection/results");
  Construct opened = openSelection(merge);
  if (place.depth < 3 && sometimes(6, "spirv.mlir.selection/nested-in-header"))
    construct(place);
  (this->*write)(place, merge);
  close(opened, merge);
}

/// Writes a way through a selection, on to `next` or out of the function.
void Flow::arm(const Block &block, Place place, const Block &merge,
               const Block *next) {
  size_t scope = body.scope();
  enter(block);
  statements(place);
  mayLeaveFor(merge, 10, "spirv.mlir.selection/early-exit");
  if (next)
    jump(*next);
  else
    returnFromFunction();
  body.leave(scope);
}

void Flow::twoWay(Place place, const Block &merge) {
  Block then = newBlock(30, "spirv.BranchConditional/arguments");
  if (sometimes(5, "spirv.BranchConditional/one-target")) {
    bool straight = choices.percent(50);
    const Block &target = straight ? merge : then;
    std::string onTrue = edgeTo(target);
    std::string onFalse = choices.percent(70) ? edgeTo(target) : onTrue;
    fork(condition(), onTrue, onFalse);
    if (!straight)
      arm(then, place, merge, &merge);
    return;
  }
  if (place.mayReturn && sometimes(5, "spirv.Unreachable/never-taken")) {
    Value value = body.pick(i32);
    Value never = body.compare("ULessThan", {value, body.number(0)});
    std::string edges[] = {edgeTo(then), edgeTo(merge)};
    fork(never, edges[0], edges[1]);
    label(then);
    code.line("spirv.Unreachable");
    return;
  }

  bool hasElse = !sometimes(40, "spirv.mlir.selection/one-arm");
  Block otherwise =
      hasElse ? newBlock(30, "spirv.BranchConditional/arguments") : merge;
  std::string edges[] = {edgeTo(then), edgeTo(otherwise)};
  choices.shuffle(edges);
  fork(condition(), edges[0], edges[1]);

  bool returns = place.mayReturn && sometimes(15, "spirv.Return/early");
  arm(then, place, merge, returns ? nullptr : &merge);
  if (!hasElse)
    return;
  returns = returns && merge.arguments.empty() &&
            sometimes(40, "spirv.mlir.selection/merge-unreachable");
  arm(otherwise, place, merge, returns ? nullptr : &merge);
}

void Flow::multiWay(Place place, const Block &merge) {
  int64_t literal = sometimes(20, "spirv.Switch/negative") ? -2 : 0;
  Value selector = body.masked(3);
  if (literal)
    selector = body.apply("IAdd", {selector, body.number(literal)});
  if (Type type = choices.pick({i8, i16, i64});
      sometimes(25, cat("spirv.Switch/", type.str())) &&
      body.shader.allows(type))
    selector = body.convert("SConvert", selector, type);

  // The default comes first.
  std::vector<Block> targets;
  bool mergeIsTarget = false;
  for (int64_t n = choices.between(1, 3); n >= 0; --n) {
    if (!mergeIsTarget && sometimes(25, "spirv.Switch/to-merge")) {
      mergeIsTarget = true;
      targets.push_back(merge);
    } else if (!targets.empty() && sometimes(10, "spirv.Switch/one-target")) {
      targets.push_back(targets.back());
    } else {
      targets.push_back(newBlock(30, "spirv.Switch/arguments"));
    }
  }
  std::vector<std::string> edges;
  edges.reserve(targets.size());
  for (const Block &target : targets)
    edges.push_back(edgeTo(target));
  code.open("spirv.Switch ", selector.name, " : ", selector.type.str(), ", [");
  for (auto [i, text] : llvm::enumerate(edges))
    code.line(i ? cat(literal++) : "default", ": ", text,
              i + 1 < edges.size() ? "," : "");
  code.close(']');

  for (auto [i, block] : llvm::enumerate(targets)) {
    const Block &following = i + 1 < targets.size() ? targets[i + 1] : merge;
    if (block.label == merge.label || block.label == following.label)
      continue;
    // SPIR-V lets a case fall only into the one that is listed next.
    bool falls = block.label != targets[0].label &&
                 sometimes(40, "spirv.Switch/fall-through");
    arm(block, place, merge, falls ? &following : &merge);
  }
}

/// A selection whose arms do nothing but store, which can become a select.
void Flow::twoStores() {
  Block merge{code.block(), {}};
  std::string labels[] = {code.block(), code.block()};
  Value values[] = {body.any(i32), body.any(i32)};
  std::string pointer = body.freshElement();
  Value test = condition();
  Construct opened = openSelection(merge);
  fork(test, labels[0], labels[1]);
  for (auto [name, value] : llvm::zip(labels, values)) {
    label({name, {}});
    body.store(pointer, "StorageBuffer", value);
    jump(merge);
    if (choices.percent(20))
      pointer = body.freshElement();
  }
  close(opened, merge);
}

void Flow::loop(Place place) {
  Loop loop{newBlock(75, "spirv.mlir.loop/carried"),
            newBlock(35, "spirv.mlir.loop/continue-arguments"),
            newBlock(12, "spirv.mlir.loop/merge-arguments"), body.masked(3),
            sometimes(25, "spirv.mlir.loop/tests-last")};
  std::vector<Value> initial = valuesFor(loop.header);
  initial.insert(initial.begin(), body.number(0));
  loop.header.arguments.insert(loop.header.arguments.begin(),
                               {code.value(), i32});

  std::vector<Value> yielded = loop.merge.arguments;
  // The header dominates the merge block, so its values need no edge.
  if (yielded.empty() && sometimes(70, "spirv.mlir.loop/yields-header"))
    yielded = {loop.header.arguments.back()};
  Construct opened = open("spirv.mlir.loop", {"Unroll", "DontUnroll"}, yielded);
  code.line("spirv.Branch ", edge(loop.header, initial));
  enter(loop.header);
  if (place.depth < 3 && sometimes(10, "spirv.mlir.loop/nested-in-header"))
    construct(place);
  loopBody(loop, place);

  if (loop.next.arguments.empty())
    label(loop.next);
  else
    enter(loop.next);
  if (place.depth < 3 && sometimes(10, "spirv.mlir.loop/nested-in-continue"))
    construct({place.depth, /*mayReturn=*/false});
  backEdge(loop);
  close(opened, loop.merge);
}

/// Ends the header, and writes all between it and the continue block.
void Flow::loopBody(const Loop &loop, Place place) {
  bool isEmpty = sometimes(15, "spirv.mlir.loop/no-body");
  Block first =
      isEmpty ? loop.next : newBlock(20, "spirv.mlir.loop/body-arguments");
  if (loop.testsLast) {
    jump(first);
  } else {
    std::string stay = edgeTo(first);
    std::string leave = edgeTo(loop.merge);
    bool negated = sometimes(25, "spirv.mlir.loop/leaves-on-true");
    fork(body.compare(negated ? "SGreaterThanEqual" : "SLessThan",
                      {loop.header.arguments[0], loop.trips}),
         negated ? leave : stay, negated ? stay : leave);
  }
  if (isEmpty)
    return;

  size_t scope = body.scope();
  if (first.arguments.empty())
    label(first);
  else
    enter(first);
  statements(place);
  mayLeaveFor(loop.merge, 30, "spirv.mlir.loop/break");
  mayLeaveFor(loop.next, 30, "spirv.mlir.loop/continue");
  if (choices.percent(30))
    statements(place);
  jump(sometimes(4, "spirv.mlir.loop/continue-unreachable") ? loop.merge
                                                            : loop.next);
  body.leave(scope);
}

void Flow::backEdge(const Loop &loop) {
  std::vector<Value> values = loop.header.arguments;
  bool swaps = values.size() > 2 && values[1].type == values[2].type &&
               sometimes(40, "spirv.mlir.loop/swap");
  if (swaps)
    std::swap(values[1], values[2]);
  values[0] = body.apply("IAdd", {values[0], body.number(1)});
  for (Value &value : llvm::drop_begin(values, swaps ? 3 : 1))
    value = value.type == i32 && choices.percent(60)
                ? body.apply("IAdd", {value, body.any(i32)})
                : body.any(value.type);
  std::string again = edge(loop.header, values);
  if (!loop.testsLast) {
    code.line("spirv.Branch ", again);
    return;
  }
  std::string leave = edgeTo(loop.merge);
  fork(body.compare("SLessThan", {values[0], loop.trips}), again, leave);
}

void Flow::function() {
  Choices::Scope functionDraws(choices, Part::Function);
  // Steering may have denied all that a statement could be.
  for (unsigned tries = 0; code.size() < budget && tries < budget; ++tries) {
    statement({});
    if (choices.percent(10))
      statements({});
  }
  returnFromFunction();
}

void writeStatements(Body &body, unsigned size, std::optional<Type> result) {
  Flow(body, size, result).function();
}

} // namespace phifuzz::gen::cfg
