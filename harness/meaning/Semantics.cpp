#include "harness/meaning/Semantics.h"

#include "core/Errors.h"
#include "harness/compile/ForeignText.h"
#include "harness/meaning/OwnOps.h"
#include "harness/meaning/SemanticsFile.h"
#include "oracles/reference/Marks.h"

#include "mlir/Dialect/ControlFlow/IR/ControlFlowOps.h"
#include "mlir/IR/Verifier.h"

#include "llvm/ADT/ScopeExit.h"

using namespace mlir;

namespace phifuzz {
namespace {

constexpr StringLiteral opMark = "phifuzz.op", attributeMark = "phifuzz.attr";

/// The error's message has no place yet.
llvm::Expected<Semantics::Definition> define(func::FuncOp function) {
  auto name = function->getAttrOfType<StringAttr>(opMark);
  if (!name || !name.getValue().contains('.'))
    return badInput(opMark + " takes an op's full name, such as \"sat.addi\"");
  if (referenceHas(name))
    return badInput("the reference has its own meaning of " + name.getValue());
  if (function.isExternal())
    return badInput("the function for " + name.getValue() + " has no body");
  Semantics::Definition definition{name, function, {}, {}};
  ArrayRef<Type> types = function.getArgumentTypes();
  for (auto [number, type] : llvm::enumerate(types)) {
    Attribute mark = function.getArgAttr(number, attributeMark);
    if (mark && !isa<StringAttr>(mark))
      return badInput(attributeMark + " takes an attribute's name in quotes");
    if (mark)
      definition.attributes.emplace_back(cast<StringAttr>(mark), type);
    else if (!definition.attributes.empty())
      return badInput("the arguments with " + attributeMark +
                      " must come last");
  }
  definition.operands = types.drop_back(definition.attributes.size());
  return definition;
}

/// An op's attribute as a constant of `type`. Null if it is none.
TypedAttr asConstant(Attribute attribute, Type type) {
  if (type.isSignlessInteger(1) && (!attribute || isa<UnitAttr>(attribute)))
    return BoolAttr::get(type.getContext(), static_cast<bool>(attribute));
  if (auto integer = dyn_cast_or_null<IntegerAttr>(attribute);
      integer && type.isSignlessIntOrIndex()) {
    unsigned width = type.isIndex() ? IndexType::kInternalStorageBitWidth
                                    : type.getIntOrFloatBitWidth();
    APInt value = integer.getValue();
    return IntegerAttr::get(type, integer.getType().isUnsignedInteger() ||
                                          value.getBitWidth() == 1
                                      ? value.zextOrTrunc(width)
                                      : value.sextOrTrunc(width));
  }
  if (auto real = dyn_cast_or_null<FloatAttr>(attribute);
      real && isa<FloatType>(type) && real.getType() != type)
    return FloatAttr::get(type, real.getValueAsDouble());
  auto array = dyn_cast_or_null<DenseArrayAttr>(attribute);
  if (auto shaped = dyn_cast<ShapedType>(type);
      array && isa<VectorType, RankedTensorType>(type) &&
      shaped.getShape() == ArrayRef(array.getSize()) &&
      shaped.getElementType() == array.getElementType() &&
      !shaped.getElementType().isInteger(1))
    return DenseElementsAttr::getFromRawBuffer(shaped, array.getRawData());
  auto typed = dyn_cast_or_null<TypedAttr>(attribute);
  return typed && typed.getType() == type ? typed : nullptr;
}

} // namespace

llvm::Expected<Semantics> Semantics::parse(StringRef program, StringRef file,
                                           MLIRContext &context) {
  llvm::scope_exit restore(
      [&context, allowed = context.allowsUnregisteredDialects()] {
        context.allowUnregisteredDialects(allowed);
      });
  context.allowUnregisteredDialects();
  context.loadDialect<arith::ArithDialect>();
  auto fail = [&](unsigned line, const Twine &message) {
    return badInput(file + ":" + Twine(std::max(line, 1U)) + ": " + message);
  };
  FirstError error(context);
  Semantics semantics;
  semantics.library = parseForeign(program, context);
  if (!semantics.library || failed(verify(semantics.library.get())))
    return fail(error.line, error.message);

  std::vector<Definition> &all = semantics.definitions;
  for (auto function : semantics.library->getRegion(0).getOps<func::FuncOp>()) {
    if (!function->hasAttr(opMark))
      continue;
    unsigned line = positionOf(function).first;
    llvm::Expected<Definition> definition = define(function);
    if (!definition)
      return fail(line, llvm::toString(definition.takeError()));
    for (Definition &other : all)
      if (other.op == definition->op &&
          other.attributes == definition->attributes &&
          other.function.getFunctionType() == function.getFunctionType())
        return fail(line, "@" + other.function.getName() +
                              " has given this signature of " + other.op +
                              " a meaning already");
    all.insert(llvm::find_if(all,
                             [&](const Definition &other) {
                               return other.attributes.size() <
                                      definition->attributes.size();
                             }),
               *definition);
  }
  if (all.empty())
    return fail(1, "no func.func has the attribute " + opMark);
  return semantics;
}

std::vector<std::string> Semantics::lines() const {
  std::vector<std::string> lines;
  for (Operation &op : library->getRegion(0).getOps()) {
    std::string text;
    llvm::raw_string_ostream stream(text);
    op.print(stream, OpPrintingFlags().assumeVerified().useLocalScope());
    std::string &line = lines.emplace_back();
    llvm::ListSeparator space(" ");
    for (StringRef part : llvm::split(text, '\n')) {
      // The printer lists a block's predecessors in a comment.
      if (part.ltrim().starts_with("^"))
        part = part.split(" //").first;
      line += (StringRef(space) + part.trim()).str();
    }
  }
  return lines;
}

llvm::Expected<std::vector<std::string>> readSemantics(StringRef text,
                                                       StringRef file) {
  std::unique_ptr<MLIRContext> context = createContext();
  llvm::Expected<Semantics> semantics = Semantics::parse(text, file, *context);
  if (!semantics)
    return semantics.takeError();
  return semantics->lines();
}

StringAttr Semantics::copyInto(Operation *table, Operation *symbol) const {
  auto name = StringAttr::get(
      table->getContext(),
      "phifuzz." + SymbolTable::getSymbolName(symbol).getValue());
  if (SymbolTable::lookupSymbolIn(table, name))
    return name;
  Operation *copy = symbol->clone();
  SymbolTable::setSymbolName(copy, name);
  SymbolTable::setSymbolVisibility(copy, SymbolTable::Visibility::Private);
  table->getRegion(0).front().push_front(copy);
  AttrTypeReplacer renamer;
  renamer.addReplacement([&](FlatSymbolRefAttr use) -> Attribute {
    Operation *used = SymbolTable::lookupSymbolIn(library.get(), use);
    return used ? FlatSymbolRefAttr::get(copyInto(table, used)) : use;
  });
  renamer.recursivelyReplaceElementsIn(copy);
  copy->walk([&](Operation *op) {
    op->setLoc(UnknownLoc::get(op->getContext()));
    if (isa<cf::AssertOp>(op))
      op->setAttr(reference::preconditionMark, UnitAttr::get(op->getContext()));
  });
  // One op may be defined by another.
  for (Operation *op : opsWithoutRule(copy))
    replace(op);
  return name;
}

bool Semantics::replace(Operation *op) const {
  for (Definition definition : definitions) {
    if (definition.op != op->getName().getStringRef() ||
        op->getNumRegions() > 0 || op->getNumSuccessors() > 0 ||
        definition.operands != op->getOperandTypes() ||
        TypeRange(definition.function.getResultTypes()) != op->getResultTypes())
      continue;
    SmallVector<TypedAttr> constants;
    for (auto [name, type] : definition.attributes)
      constants.push_back(asConstant(op->getAttr(name), type));
    if (llvm::is_contained(constants, TypedAttr()))
      continue;
    OpBuilder builder(op);
    SmallVector<Value> arguments = op->getOperands();
    for (TypedAttr constant : constants)
      arguments.push_back(arith::ConstantOp::create(
          builder, builder.getUnknownLoc(), constant));
    Operation *table = op->getParentWithTrait<OpTrait::SymbolTable>();
    op->replaceAllUsesWith(func::CallOp::create(
        builder, op->getLoc(), copyInto(table, definition.function),
        op->getResultTypes(), arguments));
    op->erase();
    return true;
  }
  return false;
}

bool Semantics::applyTo(Operation *module) const {
  bool hasChanged = false;
  for (Operation *op : opsWithoutRule(module))
    hasChanged |= replace(op);
  return hasChanged;
}

} // namespace phifuzz
