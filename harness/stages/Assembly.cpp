#include "harness/stages/Assembly.h"

#include "core/Errors.h"
#include "harness/compile/ForeignText.h"
#include "harness/input/Nesting.h"

#include "mlir/IR/BuiltinOps.h"
#include "mlir/IR/Verifier.h"

using namespace mlir;

namespace phifuzz::stages {
namespace {

StringRef symbolOf(Operation *op) {
  auto name = op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName());
  return name ? name.getValue() : "";
}

Block &bodyOf(Operation *op) { return op->getRegion(0).front(); }

/// The op that was dumped. The parser has put any but a module into one.
Operation *dumpedOp(const Dump &dump, const Ir &parsed) {
  bool isModule =
      llvm::any_of(llvm::split(dump.program, '\n'), [](StringRef line) {
        return line.starts_with("module ") ||
               line.starts_with("\"builtin.module\"");
      });
  return isModule || bodyOf(parsed.get()).empty()
             ? parsed.get()
             : &bodyOf(parsed.get()).front();
}

std::vector<std::string> foldersOf(Operation *op) {
  std::vector<std::string> folders;
  for (; op->getParentOp(); op = op->getParentOp()) {
    std::string name = op->getName().getStringRef().str();
    std::ranges::replace(name, '.', '_');
    std::string symbol =
        symbolOf(op).empty() ? "no-symbol-name" : symbolOf(op).str();
    std::ranges::replace(symbol, '/', '_');
    folders.insert(folders.begin(), name + "_" + symbol);
  }
  return folders;
}

/// How many symbols two ops have in common, and whether they have one type.
size_t likeness(Operation *a, Operation *b) {
  llvm::StringSet<> symbols;
  for (Region &region : a->getRegions())
    for (Operation &op : region.getOps())
      symbols.insert(symbolOf(&op));
  symbols.erase("");
  size_t count = a->getAttr("function_type") == b->getAttr("function_type");
  for (Region &region : b->getRegions())
    for (Operation &op : region.getOps())
      count += symbols.contains(symbolOf(&op));
  return count;
}

/// The ops of `program` that `dumped` is most likely a later form of.
SmallVector<Operation *> placesFor(Operation *dumped, const Dump &dump,
                                   Operation *program) {
  if (isa<ModuleOp>(dumped) &&
      (dump.isWhole || (dump.folders && dump.folders->empty())))
    return {program};
  SmallVector<Operation *> places;
  size_t best = 0;
  program->walk<WalkOrder::PreOrder>([&](Operation *op) {
    if (op->getName() != dumped->getName() ||
        symbolOf(op) != symbolOf(dumped) ||
        (dump.folders && foldersOf(op) != *dump.folders))
      return;
    size_t own = likeness(op, dumped);
    if (own > best)
      places.clear();
    if (own >= best)
      places.push_back(op);
    best = std::max(best, own);
  });
  if (isa<ModuleOp>(dumped) && !dump.folders &&
      (places.empty() || places.front() == program))
    return {program};
  return places;
}

/// The op in `program` that stands for `model`, which is of a later form of it.
/// It is made, with nothing in it, if need be.
Operation *counterpartOf(Operation *model, Operation *program) {
  if (!model->getParentOp())
    return program;
  Block &body = bodyOf(counterpartOf(model->getParentOp(), program));
  for (Operation &op : body)
    if (op.getName() == model->getName() && symbolOf(&op) == symbolOf(model))
      return &op;
  Operation *shell = model->cloneWithoutRegions();
  shell->getRegion(0).emplaceBlock();
  body.push_back(shell);
  return shell;
}

/// Copies from `later` the symbols that `program` uses and lacks.
void borrowSymbols(Operation *program, Operation *later) {
  for (bool hasGrown = true; std::exchange(hasGrown, false);) {
    llvm::StringSet<> wanted;
    program->walk([&](Operation *op) {
      op->getAttrDictionary().walk([&](SymbolRefAttr use) {
        if (!SymbolTable::lookupSymbolIn(program, use.getRootReference()))
          wanted.insert(use.getRootReference());
      });
    });
    for (Operation &op : bodyOf(later))
      if (wanted.contains(symbolOf(&op))) {
        bodyOf(program).push_back(op.clone());
        hasGrown = true;
      }
  }
}

} // namespace

llvm::Expected<Ir> readStage(StringRef program, Toolchain &toolchain) {
  if (llvm::Error error = checkNesting(program, "it"))
    return error;
  toolchain.context().allowUnregisteredDialects();
  FirstError error(toolchain.context());
  if (Ir module = parseForeign(program, toolchain.context()))
    return module;
  if (!toolchain.traits.runsInProcess) {
    auto trace = llvm::expectedToOptional(toolchain.compile(
        {.program = program.str(), .pipeline = formatPipeline({})},
        {.serializes = false}));
    if (trace && trace->result)
      return trace->result;
  }
  return badInput(error.message);
}

llvm::Error checkSyntax(StringRef program, StringRef file,
                        Toolchain &toolchain) {
  Ir module =
      llvm::expectedToOptional(readStage(program, toolchain)).value_or(nullptr);
  FirstError error(toolchain.context());
  std::vector<Omitted> omitted;
  if (!module)
    module = parseForeign(program, toolchain.context(), omitted);
  if (module && (!omitted.empty() || succeeded(verify(module.get()))))
    return llvm::Error::success();
  return badInput(file + ":" + Twine(error.line) + ":" + Twine(error.column) +
                  ": " + error.message);
}

Assembly::Assembly(ArrayRef<Dump> dumps, Ir source, Toolchain &toolchain)
    : program(std::move(source)), toolchain(toolchain) {
  if (!program)
    startFromPieces(dumps);
}

/// The first dump of the whole program shows where the pieces before it stand.
void Assembly::startFromPieces(ArrayRef<Dump> dumps) {
  std::vector<std::pair<const Dump *, Ir>> pieces;
  Ir whole;
  for (const Dump &dump : dumps) {
    Ir parsed =
        dump.program.empty() || dump.hasPassFailed
            ? nullptr
            : llvm::expectedToOptional(readStage(dump.program, toolchain))
                  .value_or(nullptr);
    if (parsed && dumpedOp(dump, parsed) == parsed.get() &&
        (dump.isWhole || !dump.folders || dump.folders->empty())) {
      whole = parsed;
      break;
    }
    if (parsed)
      pieces.emplace_back(&dump, parsed);
  }
  if (pieces.empty())
    return;
  program = adopt(ModuleOp::create(UnknownLoc::get(&toolchain.context())));
  if (whole)
    program->setAttrs(whole->getAttrDictionary());
  for (const auto &[dump, parsed] : pieces) {
    Operation *piece = dumpedOp(*dump, parsed);
    SmallVector<Operation *> later;
    if (whole)
      later = placesFor(piece, *dump, whole.get());
    if (later.size() > 1 || !placesFor(piece, *dump, program.get()).empty())
      continue;
    Operation *parent =
        later.empty() || !later.front()->getParentOp()
            ? program.get()
            : counterpartOf(later.front()->getParentOp(), program.get());
    bodyOf(parent).push_back(piece->clone());
  }
  if (whole)
    borrowSymbols(program.get(), whole.get());
}

llvm::Expected<Assembly::Change> Assembly::apply(const Dump &dump) {
  if (dump.hasPassFailed)
    return badInput("the pass failed");
  if (dump.program.empty())
    return badInput("its dump is missing or cut short");
  llvm::Expected<Ir> parsed = readStage(dump.program, toolchain);
  if (!parsed)
    return badInput("it cannot be read: " +
                    StringRef(llvm::toString(parsed.takeError())).trim() +
                    (toolchain.traits.runsInProcess
                         ? "; the compiler's own --mlir-opt may read it"
                         : ""));
  Operation *dumped = dumpedOp(dump, *parsed);
  Ir next = program ? clone(program.get()) : *parsed;
  SmallVector<Operation *> places = placesFor(dumped, dump, next.get());
  if (places.size() != 1)
    return badInput("the program has " +
                    Twine(places.empty() ? "no" : "more than one") + " " +
                    dumped->getName().getStringRef() +
                    (symbolOf(dumped).empty() ? "" : " @") + symbolOf(dumped) +
                    " to put it in place of; --mlir-print-ir-module-scope "
                    "would dump the whole");
  Operation *place = places.front();
  if (!program || place == next.get()) {
    program = *parsed;
    return Change{.isWhole = true};
  }
  Change change;
  for (Operation *op = place; op != next.get(); op = op->getParentOp())
    change.anchors.insert(change.anchors.begin(),
                          op->getName().getStringRef().str());
  OpBuilder(place).clone(*dumped);
  place->erase();
  program = next;
  return change;
}

} // namespace phifuzz::stages
