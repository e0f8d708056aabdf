// What all kinds of shaped program have: arithmetic and control flow.

#include "generators/shaped/Statements.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::gen::shaped {

StringRef drawCombiner(Choices &choices, Element element) {
  if (element.isComplex())
    return "complex.add";
  if (element.isFloat())
    return choices.pick({"arith.addf", "arith.addf", "arith.mulf",
                         "arith.maximumf", "arith.minimumf", "arith.maxnumf",
                         "arith.minnumf"});
  return choices.pick({"arith.addi", "arith.addi", "arith.addi", "arith.muli",
                       "arith.andi", "arith.ori", "arith.xori", "arith.maxsi",
                       "arith.minsi", "arith.maxui", "arith.minui"});
}

Item combine(Program &p, const Item &a, const Item &b) {
  Element element = a.type.element;
  std::string op = drawCombiner(p.choices, element).str();
  if (p.choices.percent(40))
    op = cat(element.isComplex() ? "complex." : "arith.",
             p.choices.pick({"sub", "mul"}),
             element.isComplex() ? ""
             : element.isFloat() ? "f"
                                 : "i");
  if (element.isComplex() && a.type.kind != Shaped::Scalar)
    return a;
  return {p.out.define(op, ' ', a.name, ", ", b.typed()), a.type};
}

Item convert(Program &p, const Item &value, Element to) {
  Element from = value.type.element;
  if (from == to)
    return value;
  if (from.isComplex() || to.isComplex())
    return p.obtain(value.type.of(to));
  // A float that no integer holds would give poison.
  if (from.isFloat() && !to.isFloat())
    return convert(
        p,
        {p.out.define("arith.bitcast ", convert(p, value, single).typed(),
                      " to ", value.type.of(word).str()),
         value.type.of(word)},
        to);
  bool isBridged = from.isIndex()
                       ? to.isFloat()
                       : from.isFloat() && from.width() == to.width();
  if (isBridged)
    return convert(p, convert(p, value, from.isIndex() ? word : single), to);
  StringRef sign = p.choices.pick({"si", "si", "ui"});
  std::string op;
  if (from.isIndex() || to.isIndex())
    op = sign == "si" ? "index_cast" : "index_castui";
  else if (from.isFloat() != to.isFloat())
    op = cat(sign, "tofp");
  else if (from.width() > to.width())
    op = to.isFloat() ? "truncf" : "trunci";
  else
    op = to.isFloat() ? "extf" : cat("ext", sign);
  Shaped type = value.type.of(to);
  return {p.out.define("arith.", op, ' ', value.typed(), " to ", type.str()),
          type};
}

void writeElementwise(Program &p, Shaped::Kind kind) {
  Choices &choices = p.choices;
  Item a = p.source(kind);
  if (a.type.element.isComplex())
    return;
  if (Element to = p.drawElement();
      to != a.type.element && !to.isComplex() && choices.percent(70)) {
    p.add(convert(p, a, to));
    return;
  }
  Item b = p.obtain(a.type);
  if (choices.percent(80)) {
    p.add(combine(p, a, b));
    return;
  }
  Item condition = kind == Shaped::Vector && choices.percent(60)
                       ? p.mask(a.type.shape)
                   : choices.percent(50) ? p.obtain(a.type.of(boolean))
                                         : p.obtain({Shaped::Scalar, boolean});
  p.define(a.type, "arith.select ", condition.name, ", ", a.name, ", ", b.name,
           " : ", typesOf({condition, a}));
}

Item destination(Program &p, const Shaped &type) {
  if (type.kind == Shaped::MemRef || p.choices.percent(50))
    return p.obtain(type);
  Item value = p.choices.percent(60) ? p.splat(type.scalar(), 0)
                                     : p.fresh(type.scalar());
  Item empty{
      p.out.define("tensor.empty(", p.dynamicSizes(type), ") : ", type.str()),
      type};
  return {p.out.define("linalg.fill ins(", value.typed(), ") outs(",
                       empty.typed(), ") -> ", type.str()),
          type};
}

std::string subscripts(Program &p, const Shaped &type,
                       ArrayRef<int64_t> extents) {
  llvm::SmallVector<std::string> indices;
  for (auto [dim, size] : llvm::enumerate(type.shape)) {
    size_t fromEnd = type.rank() - dim;
    indices.push_back(p.upTo(size - (fromEnd <= extents.size()
                                         ? extents[extents.size() - fromEnd]
                                         : 1)));
  }
  return cat('[', commas(indices), ']');
}

namespace {

/// Control flow that carries one value through a few statements.
class Construct {
public:
  Construct(Program &p, const Statements &table)
      : p(p), table(table), carried(drawCarried(p)), type(carried.type.str()) {}

  void write() {
    StringRef op = p.choices.pick({"scf.for", "scf.for", "scf.for", "scf.for",
                                   "scf.if", "scf.if", "scf.while",
                                   "scf.index_switch", "scf.execute_region",
                                   "memref.alloca_scope", "scf.parallel"});
    // An allocation does not outlive its scope, and a memref is no sum.
    bool isNumbers = carried.type.kind != Shaped::MemRef &&
                     !carried.type.element.isComplex();
    if (!p.choices.take(op) ||
        (!isNumbers && (op == "scf.parallel" || op == "memref.alloca_scope")))
      return;
    Item result{p.out.value(), carried.type};
    if (op == "scf.for")
      writeFor(result);
    else if (op == "scf.if")
      writeIf(result);
    else if (op == "scf.while")
      writeWhile(result);
    else if (op == "scf.index_switch")
      writeSwitch(result);
    else if (op == "memref.alloca_scope")
      writeScope(result);
    else if (op == "scf.parallel")
      writeParallel(result);
    else
      writeBlocks(result);
    p.out.close("}");
    p.add(result);
  }

private:
  static Item drawCarried(Program &p) {
    auto isAny = [](const Shaped &) { return true; };
    std::optional<Item> item =
        p.choices.percent(80) ? p.find(isAny) : std::nullopt;
    return item ? *item
                : p.source(p.choices.pick({Shaped::Scalar, p.drawMemory()}));
  }

  /// Gives the next value of what is carried.
  Item writeBody(const Item &current) {
    Item next = current;
    p.within([&] {
      p.add(current);
      writeStatements(p, table, p.choices.between(1, 3));
      next =
          *p.find([&](const Shaped &other) { return other == current.type; });
    });
    return next;
  }
  void writeArm() { p.out.line("scf.yield ", writeBody(carried).typed()); }

  void writeFor(const Item &result) {
    std::string lower = p.index(p.choices.pick({0, 0, 1}));
    std::string upper =
        p.choices.percent(60) ? p.index(p.choices.between(1, 5)) : p.upTo(4);
    std::string step = p.index(p.choices.pick({1, 1, 2}));
    Item counter{p.out.value(), {Shaped::Scalar, index}},
        current{p.out.value(), carried.type};
    p.out.open(result.name, " = scf.for ", counter.name, " = ", lower, " to ",
               upper, " step ", step, " iter_args(", current.name, " = ",
               carried.name, ") -> (", type, ") {");
    p.counters.push_back(counter.name);
    p.out.line("scf.yield ", writeBody(current).typed());
    p.counters.pop_back();
  }

  void writeIf(const Item &result) {
    Item condition = p.obtain({Shaped::Scalar, boolean});
    p.out.open(result.name, " = scf.if ", condition.name, " -> (", type, ") {");
    writeArm();
    p.out.label("} else {");
    writeArm();
  }

  void writeWhile(const Item &result) {
    std::string start = p.index(0), one = p.index(1), end = p.upTo(3);
    std::string i = p.out.value(), j = p.out.value();
    Item before{p.out.value(), carried.type},
        after{p.out.value(), carried.type};
    p.out.open(result.name, ", ", p.out.value(), " = scf.while (", before.name,
               " = ", carried.name, ", ", i, " = ", start, ") : (", type,
               ", index) -> (", type, ", index) {");
    p.out.line("scf.condition(",
               p.out.define("arith.cmpi slt, ", i, ", ", end, " : index"), ") ",
               before.name, ", ", i, " : ", type, ", index");
    p.out.label("} do {");
    p.out.label("^bb0(", after.name, ": ", type, ", ", j, ": index):");
    Item next = writeBody(after);
    p.out.line("scf.yield ", next.name, ", ",
               p.out.define("arith.addi ", j, ", ", one, " : index"), " : ",
               type, ", index");
  }

  void writeSwitch(const Item &result) {
    p.out.line(result.name, " = scf.index_switch ", p.upTo(2), " -> ", type);
    p.out.open("case 1 {");
    writeArm();
    p.out.label("} default {");
    writeArm();
  }

  void writeScope(const Item &result) {
    p.out.open(result.name, " = memref.alloca_scope -> (", type, ") {");
    p.out.line("memref.alloca_scope.return ", writeBody(carried).typed());
  }

  void writeParallel(const Item &result) {
    std::string lower = p.index(0), upper = p.upTo(3), step = p.index(1);
    Item term = p.obtain(carried.type);
    p.out.open(result.name, " = scf.parallel (", p.out.value(), ") = (", lower,
               ") to (", upper, ") step (", step, ") init (", carried.name,
               ") -> ", type, " {");
    p.out.open("scf.reduce(", term.typed(), ") {");
    std::string a = p.out.value(), b = p.out.value();
    p.out.label("^bb0(", a, ": ", type, ", ", b, ": ", type, "):");
    p.out.line("scf.reduce.return ",
               p.out.define(drawCombiner(p.choices, term.type.element), ' ', a,
                            ", ", b, " : ", type),
               " : ", type);
    p.out.close("}");
  }

  void writeBlocks(const Item &result) {
    bool switches = p.choices.percent(40);
    Item choice = p.obtain({Shaped::Scalar, switches ? word : boolean});
    p.out.open(result.name, " = scf.execute_region -> ", type,
               p.choices.percent(25) ? " no_inline {" : " {");
    std::string side = p.out.block(), end = p.out.block(),
                edge = cat('(', carried.typed(), ')');
    if (switches)
      p.out.line("cf.switch ", choice.typed(), ", [default: ", side, edge,
                 ", 1: ", end, edge, ']');
    else
      p.out.line("cf.cond_br ", choice.name,
                 p.choices.percent(25) ? " weights([3, 1]), " : ", ", side,
                 edge, ", ", end, edge);
    Item entered{p.out.value(), carried.type},
        joined{p.out.value(), carried.type};
    p.out.label(side, '(', entered.name, ": ", type, "):");
    p.out.line("cf.br ", end, '(', writeBody(entered).typed(), ')');
    p.out.label(end, '(', joined.name, ": ", type, "):");
    p.out.line("scf.yield ", joined.typed());
  }

  Program &p;
  const Statements &table;
  Item carried;
  std::string type;
};

} // namespace

void writeStatements(Program &p, const Statements &table, unsigned count) {
  unsigned total = 0;
  for (const Statement &statement : table)
    total += statement.weight;
  for (unsigned attempts = 8 * count; attempts && count; --attempts) {
    Choices::Scope draws(p.choices, Part::Statement);
    if (p.depth < 2 && p.choices.percent(p.plan.controlPercent)) {
      Construct(p, table).write();
      --count;
      continue;
    }
    const Statement *statement = table.data();
    for (uint64_t draw = p.choices.below(total); draw >= statement->weight;
         ++statement)
      draw -= statement->weight;
    if (!p.choices.take(statement->op))
      continue;
    statement->write(p);
    --count;
  }
}

} // namespace phifuzz::gen::shaped
