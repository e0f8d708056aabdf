#include "harness/mutate/Mutations.h"

#include "harness/mutate/Attributes.h"
#include "harness/mutate/Editor.h"
#include "harness/triage/reduce/Surgery.h"

#include "mlir/Interfaces/SideEffectInterfaces.h"

using namespace mlir;
using namespace phifuzz::reducer;

namespace phifuzz::mutate {
namespace {

bool isAnyOp(Operation *) { return true; }
bool hasOperands(Operation *op) { return op->getNumOperands() > 0; }
bool isStatement(Operation *op) {
  return !isTerminator(op) && op->getNumSuccessors() == 0;
}
/// An op that another of its signature could stand in for.
bool isPlain(Operation *op) {
  return isStatement(op) && hasOperands(op) && op->getNumRegions() == 0;
}

OpOperand &pickOperand(Editor &editor, Operation *op) {
  return op->getOpOperand(editor.choices.below(op->getNumOperands()));
}

bool setOperand(Editor &editor, OpOperand &operand, Value value) {
  if (!value)
    return false;
  operand.set(value);
  editor.touch(operand.getOwner());
  return true;
}

bool setAttribute(Editor &editor, Operation *op, StringAttr name,
                  Attribute value) {
  if (op->getAttr(name) == value)
    return false;
  op->setAttr(name, value);
  editor.touch(op);
  return true;
}

bool replaceOp(Editor &editor, Operation *op, Operation *replacement) {
  op->replaceAllUsesWith(replacement);
  op->erase();
  editor.touch(replacement);
  return true;
}

//===----------------------------------------------------------------------===//
// Operands
//===----------------------------------------------------------------------===//

bool rewire(Editor &editor, Operation *op) {
  OpOperand &operand = pickOperand(editor, op);
  return setOperand(
      editor, operand,
      editor.pickValue(op, operand.get().getType(), operand.get()));
}

bool useOtherValue(Editor &editor) {
  Operation *op = editor.pickSite(hasOperands);
  return op && rewire(editor, op);
}

bool useConstant(Editor &editor) {
  Operation *op = editor.pickSite(hasOperands);
  if (!op)
    return false;
  OpOperand &operand = pickOperand(editor, op);
  return setOperand(editor, operand,
                    editor.makeConstant(op, operand.get().getType()));
}

bool swapOperands(Editor &editor) {
  Operation *op =
      editor.pickSite([](Operation *op) { return op->getNumOperands() > 1; });
  if (!op)
    return false;
  OpOperand &first = pickOperand(editor, op);
  Value value = first.get();
  SmallVector<OpOperand *> others;
  for (OpOperand &other : op->getOpOperands())
    if (other.get() != value && other.get().getType() == value.getType())
      others.push_back(&other);
  if (others.empty())
    return false;
  OpOperand *second = editor.choices.pick(others);
  first.set(second->get());
  return setOperand(editor, *second, value);
}

//===----------------------------------------------------------------------===//
// Attributes
//===----------------------------------------------------------------------===//

SmallVector<NamedAttribute> numbersOf(Operation *op) {
  return llvm::filter_to_vector(openAttributesOf(op), [](NamedAttribute each) {
    return holdsNumbers(each.getValue());
  });
}

bool changeNumber(Editor &editor) {
  Operation *op =
      editor.pickSite([](Operation *op) { return !numbersOf(op).empty(); });
  if (!op)
    return false;
  NamedAttribute number = editor.choices.pick(numbersOf(op));
  return setAttribute(editor, op, number.getName(),
                      vary(number.getValue(), editor.choices));
}

/// The attributes of `donor` that `op` could have instead of its own.
SmallVector<NamedAttribute> attributesOnOffer(Operation *donor, Operation *op) {
  return llvm::filter_to_vector(
      openAttributesOf(donor), [&](NamedAttribute it) {
        Attribute own = op->getAttr(it.getName());
        // Of an unknown op, nobody can tell where a new attribute would go.
        if (!own)
          return donor->getName() == op->getName() && op->isRegistered();
        auto typed = dyn_cast<TypedAttr>(own);
        return own != it.getValue() &&
               own.getTypeID() == it.getValue().getTypeID() &&
               (!typed ||
                typed.getType() == cast<TypedAttr>(it.getValue()).getType());
      });
}

bool borrowAttribute(Editor &editor) {
  Operation *op = editor.pickSite(isAnyOp);
  Operation *donor = op ? editor.pickStock([&](Operation *donor) {
    return !attributesOnOffer(donor, op).empty();
  })
                        : nullptr;
  if (!donor)
    return false;
  NamedAttribute offer = editor.choices.pick(attributesOnOffer(donor, op));
  return setAttribute(editor, op, offer.getName(), offer.getValue());
}

bool dropAttribute(Editor &editor) {
  Operation *op = editor.pickSite([](Operation *op) {
    return op->isRegistered() && !isConstant(op) &&
           !openAttributesOf(op).empty();
  });
  if (!op)
    return false;
  StringAttr name = editor.choices.pick(openAttributesOf(op)).getName();
  editor.touch(op);
  if (!op->removeDiscardableAttr(name))
    resetProperties(op, name);
  return true;
}

//===----------------------------------------------------------------------===//
// The program's own ops
//===----------------------------------------------------------------------===//

/// The copy often continues the original, which makes the chains that folders
/// look for.
bool cloneOp(Editor &editor) {
  Operation *op = editor.pickSite(
      [](Operation *op) { return isStatement(op) && !isConstant(op); });
  if (!op)
    return false;
  OpBuilder builder(op->getContext());
  builder.setInsertionPointAfter(op);
  Operation *copy = builder.clone(*op);
  editor.touch(copy);
  if (hasOperands(copy) && editor.choices.percent(70))
    rewire(editor, copy);
  return editor.putToUse(copy);
}

bool eraseOp(Editor &editor) {
  Operation *op = editor.pickSite(isStatement);
  if (!op)
    return false;
  for (Value result : op->getResults()) {
    if (result.use_empty())
      continue;
    Value standIn = editor.findValue(op, result.getType());
    if (!standIn)
      return false;
    result.replaceAllUsesWith(standIn);
  }
  op->erase();
  return true;
}

bool canMoveBefore(Operation *op, Operation *position) {
  if (op->isAncestor(position) || position == op->getNextNode() ||
      scopeOf(op) != scopeOf(position) || !belongsAt(op, position))
    return false;
  auto comesLater = [&](Operation *user) {
    Operation *around = position->getBlock()->findAncestorOpInBlock(*user);
    return around && !around->isBeforeInBlock(position);
  };
  if (!llvm::all_of(op->getUsers(), comesLater))
    return false;
  SmallVector<Value> available = valuesBefore(position);
  return llvm::all_of(inputsOf(op), [&](Value input) {
    return llvm::is_contained(available, input);
  });
}

bool moveOp(Editor &editor) {
  Operation *op = editor.pickSite(
      [](Operation *op) { return isStatement(op) && !isConstant(op); });
  if (!op)
    return false;
  Operation *position = editor.pickSite(
      [&](Operation *position) { return canMoveBefore(op, position); });
  if (!position)
    return false;
  op->moveBefore(position);
  editor.touch(op);
  return true;
}

/// Replaces an op by any other of its dialect that takes the same operands and
/// needs no attribute, so that ops which no seed has are reached too.
bool useSiblingOp(Editor &editor) {
  constexpr unsigned tries = 24;
  Operation *op = editor.pickSite([](Operation *op) {
    return isPlain(op) && op->isRegistered() && op->getNumResults() > 0;
  });
  if (!op)
    return false;
  ArrayRef<RegisteredOperationName> siblings =
      op->getContext()->getRegisteredOperationsByDialect(
          op->getName().getDialectNamespace());
  for (unsigned i = 0; i < tries && !siblings.empty(); ++i) {
    RegisteredOperationName name = editor.choices.pick(siblings);
    if (name == op->getName() || name.hasTrait<OpTrait::IsTerminator>())
      continue;
    Operation *sibling = createBefore(op, name.getStringRef(),
                                      op->getOperands(), op->getResultTypes());
    if (succeeded(name.verifyInvariants(sibling)) &&
        isMemoryEffectFree(sibling) == isMemoryEffectFree(op))
      return replaceOp(editor, op, sibling);
    sibling->erase();
  }
  return false;
}

//===----------------------------------------------------------------------===//
// Ops of other seeds
//===----------------------------------------------------------------------===//

/// Whether `donor` has the signature of `op`; or, if the verifier can judge it,
/// would have with other types of the same kinds.
bool hasSignatureOf(Operation *donor, Operation *op) {
  if (donor->getNumOperands() != op->getNumOperands() ||
      donor->getNumResults() != op->getNumResults())
    return false;
  llvm::SmallDenseMap<Type, Type> translation;
  auto translates = [&](Type from, Type to) {
    bool isAlike = donor->isRegistered()
                       ? getElementTypeOrSelf(from).isIntOrIndex() ==
                             getElementTypeOrSelf(to).isIntOrIndex()
                       : from == to;
    return isAlike && translation.try_emplace(from, to).first->second == to;
  };
  return llvm::equal(donor->getOperandTypes(), op->getOperandTypes(),
                     translates) &&
         llvm::equal(donor->getResultTypes(), op->getResultTypes(), translates);
}

bool borrowOp(Editor &editor) {
  Operation *op = editor.pickSite(isPlain);
  if (!op)
    return false;
  Operation *donor = editor.pickStock([&](Operation *donor) {
    return donor->getName() != op->getName() && isPlain(donor) &&
           hasSignatureOf(donor, op) && belongsAt(donor, op);
  });
  if (!donor)
    return false;
  Operation *copy = OpBuilder(op).clone(*donor);
  copy->setOperands(op->getOperands());
  for (auto [result, type] :
       llvm::zip(copy->getResults(), op->getResultTypes()))
    result.setType(type);
  return replaceOp(editor, op, copy);
}

/// Brings an op, with its regions and some of what it depends on.
bool spliceSlice(Editor &editor) {
  Operation *position = editor.pickSite(isAnyOp);
  if (!position)
    return false;
  Operation *root = editor.pickStock([&](Operation *op) {
    return isStatement(op) && !isConstant(op) && belongsAt(op, position) &&
           (op->getNumResults() == 0 ||
            !editor.usesFrom(position, op->getResultTypes()).empty());
  });
  IRMapping mapping;
  Operation *copy =
      root ? editor.bring(root, position, mapping, editor.choices.below(4))
           : nullptr;
  return copy && editor.putToUse(copy);
}

/// The only block of an op's last region, if it ends in a plain terminator.
Block *bodyOf(Operation *op) {
  if (op->getNumRegions() == 0 || !op->getRegions().back().hasOneBlock())
    return nullptr;
  Block &body = op->getRegions().back().front();
  bool endsPlainly = !body.empty() && isTerminator(&body.back()) &&
                     body.back().getNumRegions() == 0;
  return endsPlainly ? &body : nullptr;
}

bool haveOneSignature(Block *first, Block *second) {
  return first->getArgumentTypes() == second->getArgumentTypes() &&
         first->back().getOperandTypes() == second->back().getOperandTypes();
}

/// Gives an op the body of another.
bool spliceRegion(Editor &editor) {
  Operation *op = editor.pickSite(bodyOf);
  if (!op)
    return false;
  Block *body = bodyOf(op);
  Operation *end = &body->back();
  Operation *donor = editor.pickStock([&](Operation *donor) {
    Block *other = bodyOf(donor);
    return other && haveOneSignature(body, other) &&
           llvm::all_of(other->without_terminator(), [&](Operation &inner) {
             return belongsAt(&inner, end);
           });
  });
  if (!donor)
    return false;
  for (Operation &old : *body)
    old.dropAllReferences();
  while (end->getPrevNode())
    end->getPrevNode()->erase();

  Block *other = bodyOf(donor);
  IRMapping mapping;
  mapping.map(other->getArguments(), body->getArguments());
  for (Operation &inner : other->without_terminator())
    if (!editor.bring(&inner, end, mapping, 0))
      return false;
  for (auto [operand, value] :
       llvm::zip(end->getOpOperands(), other->back().getOperands()))
    if (!setOperand(editor, operand, editor.bring(value, end, mapping, 0)))
      return false;
  return true;
}

//===----------------------------------------------------------------------===//
// Wrapping
//===----------------------------------------------------------------------===//

/// An op that may be put inside `wrapper`, which some seed must show.
Operation *pickWrappable(Editor &editor, StringRef wrapper) {
  Operation *model =
      editor.pickStock([&](Operation *op) { return isNamed(op, wrapper); });
  if (!model)
    return nullptr;
  return editor.pickSite([&](Operation *op) {
    return isStatement(op) && !isConstant(op) && belongsAt(model, op);
  });
}

/// Values before `op` with the types of its results.
std::optional<SmallVector<Value>> alternativesTo(Editor &editor,
                                                 Operation *op) {
  SmallVector<Value> values;
  for (Type type : op->getResultTypes())
    if (!values.emplace_back(editor.findValue(op, type)))
      return std::nullopt;
  return values;
}

bool wrapInIf(Editor &editor) {
  Operation *op = pickWrappable(editor, "scf.if");
  if (!op)
    return false;
  OpBuilder builder(op);
  Value condition = editor.findValue(op, builder.getI1Type());
  std::optional<SmallVector<Value>> otherwise = alternativesTo(editor, op);
  if (!condition || !otherwise)
    return false;
  Location location = op->getLoc();
  auto branch = scf::IfOp::create(builder, location, op->getResultTypes(),
                                  condition, /*addThenBlock=*/true,
                                  /*addElseBlock=*/true);
  op->replaceAllUsesWith(branch);
  builder.setInsertionPointToEnd(branch.elseBlock());
  scf::YieldOp::create(builder, location, *otherwise);
  builder.setInsertionPointToEnd(branch.thenBlock());
  op->moveBefore(scf::YieldOp::create(builder, location, op->getResults()));
  editor.touch(branch);
  return true;
}

/// Each trip works on the results of the last, where their types allow.
bool wrapInLoop(Editor &editor) {
  Operation *op = pickWrappable(editor, "scf.for");
  if (!op)
    return false;
  OpBuilder builder(op);
  auto index = [&](int64_t low, int64_t high) {
    return editor.makeConstant(op, builder.getIndexType(),
                               editor.choices.between(low, high));
  };
  Value lower = index(0, 1);
  Value upper = index(1, 5);
  Value step = index(1, 2);
  std::optional<SmallVector<Value>> initial = alternativesTo(editor, op);
  if (!lower || !upper || !step || !initial)
    return false;
  auto loop = scf::ForOp::create(
      builder, op->getLoc(), lower, upper, step, *initial,
      [&](OpBuilder &inside, Location location, Value, ValueRange) {
        scf::YieldOp::create(inside, location);
      });
  op->replaceAllUsesWith(loop);
  Operation *yield = loop.getBody()->getTerminator();
  yield->setOperands(op->getResults());
  op->moveBefore(yield);
  for (Value carried : loop.getRegionIterArgs())
    for (OpOperand &operand : op->getOpOperands())
      if (operand.get().getType() == carried.getType()) {
        operand.set(carried);
        break;
      }
  editor.touch(loop);
  return true;
}

/// Which loops are tiled stays the script's choice, so a size of 0 stays.
bool changeTileSize(Editor &editor) {
  std::vector<std::pair<Operation *, NamedAttribute>> lists;
  for (Operation *op : editor.sites)
    for (NamedAttribute attribute : op->getAttrDictionary())
      if (Guard::isListOfTiles(op, attribute))
        lists.emplace_back(op, attribute);
  if (lists.empty())
    return false;
  auto [op, list] = editor.choices.pick(lists);
  SmallVector<int64_t> sizes(
      cast<DenseI64ArrayAttr>(list.getValue()).asArrayRef());
  for (int64_t &size : sizes)
    if (size > 0 && editor.choices.percent(60))
      size = editor.choices.pick({int64_t{1}, size + 1, (size + 1) / 2,
                                  2 * size, editor.choices.between(2, 7)});
  op->setAttr(list.getName(), DenseI64ArrayAttr::get(op->getContext(), sizes));
  editor.touch(op);
  return true;
}

bool changeShape(Editor &editor) {
  std::vector<int64_t> extents;
  for (Operation *op : editor.sites)
    for (Type type : op->getResultTypes())
      if (auto tensor = dyn_cast<RankedTensorType>(type))
        llvm::copy_if(tensor.getShape(), std::back_inserter(extents),
                      [](int64_t extent) { return extent > 1; });
  if (extents.empty())
    return false;
  int64_t extent = editor.choices.pick(extents);
  Operation *module = editor.sites.front();
  while (module->getParentOp())
    module = module->getParentOp();
  changeExtent(module, extent,
               editor.choices.pick(
                   {extent - 1, extent + 1, editor.choices.between(1, 9)}));
  return true;
}

} // namespace

ArrayRef<Mutation> allMutations() {
  static constexpr Mutation mutations[] = {
      {"other-value", 4, useOtherValue},
      {"constant", 4, useConstant},
      {"swap", 2, swapOperands},
      {"number", 5, changeNumber},
      {"borrow-attribute", 3, borrowAttribute},
      {"drop-attribute", 1, dropAttribute},
      {"clone", 3, cloneOp},
      {"erase", 2, eraseOp},
      {"move", 2, moveOp},
      {"sibling-op", 3, useSiblingOp},
      {"borrow-op", 3, borrowOp},
      {"splice-slice", 5, spliceSlice},
      {"splice-region", 1, spliceRegion},
      {"wrap-in-if", 1, wrapInIf},
      {"wrap-in-loop", 1, wrapInLoop},
      {"tile-size", 4, changeTileSize},
      {"shape", 2, changeShape},
  };
  return mutations;
}

} // namespace phifuzz::mutate
