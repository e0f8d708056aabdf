#include "generators/openacc/Program.h"

#include "generators/openacc/Clauses.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;

namespace {

/// Where a statement is about to stand.
struct Place {
  /// The op whose region it is in.
  StringRef parent;
  unsigned depth = 0;
  /// Whether it is within a compute construct or an `acc.loop`.
  bool onDevice = false;

  Place inside(StringRef op) const { return {op, depth + 1, onDevice}; }
  Place insideCompute(StringRef op) const { return {op, depth + 1, true}; }
};

/// Writes the statements of one function.
class Statements {
public:
  Statements(Builder &builder, unsigned size)
      : builder(builder), choices(builder.choices), out(builder.out),
        size(size) {}

  void writeFunction();

private:
  enum Where { Host, Anywhere };
  struct Row {
    StringRef op;
    unsigned weight;
    Where where;
    void (Statements::*write)(StringRef op, Place);
  };
  static const Row rows[];

  void statement(Place place);
  void block(Place place);
  Region body(const GenericOp &op, Place place, const Mappings &mappings);

  void directive(StringRef name, Place place);
  void dataRegion(StringRef name, Place place);
  void compute(StringRef name, Place place);
  void declarePair(StringRef name, Place place);
  void orphanEntry(StringRef name, Place place);
  void boundsReader(StringRef name, Place place);
  void loop(StringRef name, Place place);
  void combinedLoop(StringRef construct, Place place);
  void loopNest(unsigned depth, Place place);
  void atomic(StringRef name, Place place);
  void capture(StringRef name, Place place);
  void access(StringRef name, Place place);
  void call(StringRef name, Place place);
  void branch(StringRef name, Place place);
  void ifElse(StringRef name, Place place);
  void forLoop(StringRef name, Place place);

  GenericOp atomicOn(StringRef name, const Value &target);

  Builder &builder;
  Choices &choices;
  Writer &out;
  unsigned size;
};

} // namespace

const Statements::Row Statements::rows[] = {
    {"acc.parallel", 5, Host, &Statements::compute},
    {"acc.serial", 4, Host, &Statements::compute},
    {"acc.kernels", 4, Host, &Statements::compute},
    {"acc.kernel_environment", 2, Host, &Statements::dataRegion},
    {"acc.data", 3, Host, &Statements::dataRegion},
    {"acc.host_data", 3, Host, &Statements::dataRegion},
    {"acc.declare", 1, Host, &Statements::dataRegion},
    {"acc.declare_enter", 1, Host, &Statements::declarePair},
    {"acc.declare_exit", 1, Host, &Statements::directive},
    {"acc.enter_data", 3, Host, &Statements::directive},
    {"acc.exit_data", 3, Host, &Statements::directive},
    {"acc.update", 3, Host, &Statements::directive},
    {"acc.wait", 1, Host, &Statements::directive},
    {"acc.init", 1, Host, &Statements::directive},
    {"acc.shutdown", 1, Host, &Statements::directive},
    {"acc.set", 1, Host, &Statements::directive},
    {"acc.firstprivate_map", 1, Host, &Statements::orphanEntry},
    {"acc.cache", 1, Anywhere, &Statements::orphanEntry},
    {"acc.bounds", 1, Anywhere, &Statements::boundsReader},
    {"acc.loop", 6, Anywhere, &Statements::loop},
    {"acc.atomic.read", 1, Anywhere, &Statements::atomic},
    {"acc.atomic.write", 1, Anywhere, &Statements::atomic},
    {"acc.atomic.update", 1, Anywhere, &Statements::atomic},
    {"acc.atomic.capture", 1, Anywhere, &Statements::capture},
    {"memref.store", 5, Anywhere, &Statements::access},
    {"func.call", 2, Anywhere, &Statements::call},
    {"cf.cond_br", 1, Anywhere, &Statements::branch},
    {"scf.if", 1, Anywhere, &Statements::ifElse},
    {"scf.for", 1, Anywhere, &Statements::forLoop},
};

void Statements::statement(Place place) {
  Choices::Scope statementDraws(choices, Part::Statement);
  static constexpr unsigned tries = 100, heaviest = 6;
  for (unsigned attempt = 0; attempt < tries; ++attempt) {
    const Row &row = choices.pick(rows);
    if (choices.below(heaviest) < row.weight &&
        (row.where == Anywhere || !place.onDevice) && choices.take(row.op))
      return (this->*row.write)(row.op, place);
  }
  access("memref.store", place);
}

void Statements::block(Place place) {
  Choices::Scope regionDraws(choices, Part::Region);
  static constexpr unsigned deepest = 4;
  if (place.depth > deepest)
    return;
  for (uint64_t count = choices.below(4); count; --count) {
    if (out.size() >= size)
      return access("memref.store", place);
    statement(place);
  }
}

void Statements::writeFunction() {
  do
    statement({"func.func"});
  while (out.size() < size);
}

Region Statements::body(const GenericOp &op, Place place,
                        const Mappings &mappings) {
  // The body may use either the host's variable or the clause's result.
  Values accVars;
  if (place.onDevice)
    for (const Mapping &mapping : mappings)
      accVars.push_back(mapping.accVar);
  return builder.region(op.info->terminator, [=, this] {
    builder.scope(accVars, [&] { block(place); });
  });
}

void Statements::directive(StringRef name, Place) {
  GenericOp op(name);
  addOptionalClauses(builder, op);
  if (name == "acc.set" && !op.has("defaultAsync") &&
      !op.properties.contains("device_type"))
    addClause(builder, op, *op.info->find("deviceNum"));
  Mappings mappings = addDataClauses(builder, op);
  builder.write(op);
  writeExits(builder, mappings);
}

void Statements::dataRegion(StringRef name, Place place) {
  GenericOp op(name);
  addOptionalClauses(builder, op);
  Mappings mappings = addDataClauses(builder, op);
  // A kernel environment stands for a compute construct.
  op.regions = {body(op,
                     name == "acc.kernel_environment"
                         ? place.insideCompute(name)
                         : place.inside(name),
                     mappings)};
  builder.write(op);
  writeExits(builder, mappings);
}

void Statements::compute(StringRef name, Place place) {
  GenericOp op(name);
  addOptionalClauses(builder, op);
  Mappings mappings = addDataClauses(builder, op);
  Place inside = place.insideCompute(name);
  op.regions = {body(op, inside, mappings)};
  if (builder.wants(name, "combined", 30) && choices.take("acc.loop")) {
    op.set("combined");
    op.regions = {builder.region(op.info->terminator,
                                 [&] { combinedLoop(name, inside); })};
  }
  builder.write(op);
  writeExits(builder, mappings);
}

void Statements::declarePair(StringRef name, Place place) {
  GenericOp enter(name), exit("acc.declare_exit");
  enter.resultType = "!acc.declare_token";
  addDataClauses(builder, enter);
  exit.add("token", builder.write(enter));
  block(place.inside(place.parent));
  if (builder.wants("acc.declare_exit", "data"))
    exit.operands.merge(enter.operands);
  builder.write(exit);
}

void Statements::orphanEntry(StringRef name, Place) {
  builder.write(dataEntry(builder, name, builder.variable()));
}

void Statements::boundsReader(StringRef, Place) {
  readBounds(builder, builder.write(bounds(builder)));
}

/// Gives some device types one of `auto`, `independent` and `seq`, and gives
/// those that are not `seq` levels of parallelism.
static void addParallelism(Builder &builder, GenericOp &op) {
  Names decided = {deviceTypes().front()};
  Names others(deviceTypes().begin() + 1, deviceTypes().end());
  if (builder.wants("acc.loop", "mode-device_type"))
    llvm::append_range(decided,
                       someDevices(builder, "acc.loop", "mode", others));
  Names parallel = deviceTypes();
  for (StringRef device : decided) {
    StringRef mode =
        builder.choices.pick<StringRef>({"auto_", "independent", "seq"});
    op.append(mode, device);
    if (mode == "seq")
      llvm::erase(parallel, device);
  }
  for (StringRef level : {"gang", "worker", "vector"})
    if (builder.wants("acc.loop", level))
      addClause(builder, op, *op.info->find(level), parallel);
}

/// `collapse` and `tile` reach no deeper than the `depth` loops that there are.
static void addNestClauses(Builder &builder, GenericOp &op, unsigned depth,
                           StringRef type) {
  Choices &choices = builder.choices;
  if (builder.wants("acc.loop", "collapse"))
    for (StringRef device :
         someDevices(builder, "acc.loop", "collapse", deviceTypes()))
      op.setForDevice(*op.info->find("collapse"), device,
                      cat(choices.between(1, depth)));
  if (!builder.wants("acc.loop",
                     op.has("step") ? "tile" : "tile-without-bounds", 50))
    return;
  for (StringRef device :
       someDevices(builder, "acc.loop", "tile", deviceTypes())) {
    Values sizes(choices.between(1, depth));
    for (Value &tile : sizes)
      tile = builder.wants("acc.loop", "tile-star", 20)
                 ? builder.constant(-1, type)
                 : builder.integer(type);
    op.addForDevice(*op.info->find("tile"), device, sizes);
  }
}

/// Returns the induction variables.
static Values addLoopBounds(Builder &builder, GenericOp &op, unsigned depth,
                            StringRef type) {
  bool hasInclusive = builder.wants("acc.loop", "inclusiveUpperbound");
  Values variables;
  for (unsigned index = 0; index < depth; ++index) {
    for (StringRef group : {"lowerbound", "upperbound", "step"})
      op.add(group, builder.integer(type));
    if (hasInclusive)
      op.append("inclusiveUpperbound",
                builder.choices.percent(50) ? "true" : "false");
    variables.push_back({builder.out.value(), type.str()});
  }
  return variables;
}

void Statements::loop(StringRef, Place place) { combinedLoop("", place); }

void Statements::combinedLoop(StringRef construct, Place place) {
  GenericOp op("acc.loop");
  if (construct.consume_front("acc."))
    op.set("combined", cat("#acc.combined_constructs<", construct, "_loop>"));
  addParallelism(builder, op);
  Mappings mappings = addDataClauses(builder, op);

  Place inside = place.insideCompute("acc.loop");
  unsigned depth =
      builder.wants("acc.loop", "nest") ? choices.between(2, 3) : 1;
  StringRef type = choices.pick<StringRef>({"index", "i32", "i64"});
  Region region = body(op, inside, mappings);
  if (builder.wants("acc.loop", "unstructured", 15)) {
    op.set("unstructured");
  } else if (builder.wants("acc.loop", "container", 25)) {
    addNestClauses(builder, op, depth, type);
    region = builder.region("acc.yield", [&] { loopNest(depth, inside); });
  } else {
    region.arguments = addLoopBounds(builder, op, depth, type);
    addNestClauses(builder, op, depth, type);
  }
  op.regions = {{region.arguments,
                 [&] { builder.scope(region.arguments, region.body); }}};
  builder.write(op);
}

void Statements::loopNest(unsigned depth, Place place) {
  if (!depth)
    return block(place);
  Value lower = builder.constant(0, "index");
  Value upper = builder.integer("index");
  Value step = builder.constant(choices.between(1, 4), "index");
  Value variable = {out.value(), "index"};
  out.open("scf.for ", variable.name, " = ", lower.name, " to ", upper.name,
           " step ", step.name, " {");
  builder.scope({variable},
                [&] { loopNest(depth - 1, place.inside("scf.for")); });
  out.close("}");
}

void Statements::forLoop(StringRef, Place place) { loopNest(1, place); }

void Statements::ifElse(StringRef name, Place place) {
  auto arm = [&] { builder.scope({}, [&] { block(place.inside(name)); }); };
  Value condition = builder.condition();
  out.open("scf.if ", condition.name, " {");
  arm();
  out.label("} else {");
  arm();
  out.close("}");
}

void Statements::branch(StringRef name, Place place) {
  if (place.parent.starts_with("scf.") ||
      place.parent == "acc.kernel_environment" ||
      !builder.wants(place.parent, "blocks", 100))
    return access(name, place);
  Value condition = builder.condition();
  std::string taken = out.block(), after = out.block();
  out.line("cf.cond_br ", condition.name, ", ", taken, ", ", after);
  out.label(taken, ":");
  builder.scope({}, [&] { block(place.inside(place.parent)); });
  out.line("cf.br ", after);
  out.label(after, ":");
}

/// All operands are made here, because a capture's region may hold nothing but
/// the atomic ops.
GenericOp Statements::atomicOn(StringRef name, const Value &target) {
  GenericOp op(name);
  op.add("x", target);
  if (name == "acc.atomic.read") {
    op.add("v", builder.allocate(target.type));
    op.set("element_type", "i32");
    return op;
  }
  Value operand = builder.integer("i32");
  if (name == "acc.atomic.write") {
    op.add("expr", operand);
    return op;
  }
  Value old = {out.value(), "i32"};
  std::string kept;
  if (builder.wants(name, "ignores-operand", 20))
    kept = old.name;
  else if (builder.wants(name, "ignores-old-value", 25))
    kept = operand.name;
  StringRef kind = choices.pick<StringRef>({"addi", "subi", "xori"});
  op.regions = {{{old}, [=, this] {
                   std::string updated =
                       !kept.empty() ? kept
                                     : out.define("arith.", kind, " ", old.name,
                                                  ", ", operand.name, " : i32");
                   out.line("acc.yield ", updated, " : i32");
                 }}};
  return op;
}

static Value atomicTarget(Builder &builder, StringRef op) {
  return builder.variable(builder.wants(op, "llvm.ptr", 25) ? "!llvm.ptr"
                                                            : "memref<i32>");
}

void Statements::atomic(StringRef name, Place) {
  GenericOp op = atomicOn(name, atomicTarget(builder, name));
  addOptionalClauses(builder, op);
  builder.write(op);
}

void Statements::capture(StringRef name, Place) {
  static constexpr std::pair<StringRef, StringRef> forms[] = {
      {"acc.atomic.update", "acc.atomic.read"},
      {"acc.atomic.read", "acc.atomic.update"},
      {"acc.atomic.read", "acc.atomic.write"}};
  const auto &form = choices.pick(forms);
  Value target = atomicTarget(builder, name);
  GenericOp first = atomicOn(form.first, target);
  GenericOp second = atomicOn(form.second, target);
  GenericOp op(name);
  addOptionalClauses(builder, op);
  op.regions = {builder.region(op.info->terminator, [&] {
    builder.write(first);
    builder.write(second);
  })};
  builder.write(op);
}

/// Increments an element, so that passes find variables in use.
void Statements::access(StringRef, Place) {
  Value variable = builder.variable();
  const VariableType &type = variableType(variable.type);
  Value one = builder.constant(1, type.element);
  auto increment = [&](const std::string &old) {
    return out.define(type.element == "f32" ? "arith.addf " : "arith.addi ",
                      old, ", ", one.name, " : ", type.element);
  };
  if (type.name == "!llvm.ptr") {
    std::string sum = increment(
        out.define("llvm.load ", variable.name, " : !llvm.ptr -> i32"));
    return out.line("llvm.store ", sum, ", ", variable.name,
                    " : i32, !llvm.ptr");
  }
  std::vector<std::string> indices;
  if (type.rank)
    indices.assign(type.rank, builder.constant(0, "index").name);
  std::string element =
      cat(variable.name, "[", llvm::join(indices, ", "), "] : ", type.name);
  std::string sum = increment(out.define("memref.load ", element));
  out.line("memref.store ", sum, ", ", element);
}

/// One level of parallelism holds for all device types, or each has its own.
static void addRoutineLevels(Builder &builder, GenericOp &op) {
  Names devices = someDevices(builder, "acc.routine", "level", deviceTypes());
  if (devices.size() > 1)
    llvm::erase(devices, deviceTypes().front());
  for (StringRef device : devices) {
    StringRef level = builder.choices.pick<StringRef>(
        {"gang", "gangDim", "worker", "vector", "seq"});
    if (!builder.wants("acc.routine", level, 100))
      continue;
    if (const Clause *clause = op.info->find(level))
      op.setForDevice(*clause, device, builder.choices.pick(clause->values));
    else
      op.append(level, device);
  }
}

static void writeRoutine(Builder &builder, StringRef symbol,
                         StringRef function) {
  GenericOp op("acc.routine");
  op.set("sym_name", cat('"', symbol, '"'));
  op.set("func_name", cat("@", function));
  addRoutineLevels(builder, op);
  for (StringRef clause :
       {builder.choices.pick<StringRef>({"bindIdName", "bindStrName"}),
        StringRef("nohost"), StringRef("implicit")})
    if (builder.wants("acc.routine", clause))
      addClause(builder, op, *op.info->find(clause));
  builder.write(op);
  if (op.lists.contains("bindIdName"))
    builder.module.addOnce("bound", [](Builder &top, StringRef) {
      top.out.line("func.func private @bound()");
    });
}

void Statements::call(StringRef, Place) {
  auto writeCallee = [this](Builder &top, StringRef name) {
    std::string attribute;
    if (choices.percent(60) && choices.take("acc.routine")) {
      std::string routine = top.module.symbol("routine");
      writeRoutine(top, routine, name);
      attribute =
          top.wants("acc.routine", "specialized", 30)
              ? cat("acc.specialized_routine = "
                    "#acc.specialized_routine<@",
                    routine, ", <seq>, \"", name, "\">")
              : cat("acc.routine_info = #acc.routine_info<[@", routine, "]>");
    }
    std::string head =
        cat("func.func private @", name, "() attributes {", attribute, "}");
    if (top.wants("func.call", "external", 25))
      return top.out.line(head);
    top.out.open(head, " {");
    Statements(top, size / 4).block({"func.func", 1, /*onDevice=*/true});
    top.out.line("return");
    top.out.close("}");
  };
  std::string callee =
      builder.module.addOnce(cat("callee", choices.below(2)), writeCallee);
  out.line("func.call @", callee, "() : () -> ()");
}

/// What `declare` on a global variable becomes.
static void writeGlobalAction(Builder &builder, StringRef name,
                              StringRef action) {
  GenericOp op(name);
  op.set("sym_name", cat('"', builder.module.symbol("declare"), '"'));
  op.regions = {builder.region(op.info->terminator, [&] {
    GenericOp declare(action);
    if (action == "acc.declare_enter")
      declare.resultType = "!acc.declare_token";
    Mappings mappings = addDataClauses(builder, declare);
    builder.write(declare);
    writeExits(builder, mappings);
  })};
  builder.write(op);
}

std::string writeProgram(Choices &choices, unsigned size) {
  Module module(choices, /*isMinimal=*/false);
  static constexpr std::pair<StringRef, StringRef> globalActions[] = {
      {"acc.global_ctor", "acc.declare_enter"},
      {"acc.global_dtor", "acc.declare_exit"}};
  for (const auto &action : globalActions)
    if (choices.percent(15) && choices.take(action.first))
      module.addOps([&](Builder &builder) {
        writeGlobalAction(builder, action.first, action.second);
      });
  module.addFunction("main", [&](Builder &builder) {
    Statements(builder, size).writeFunction();
  });
  return std::move(module.text);
}

} // namespace phifuzz::openacc
