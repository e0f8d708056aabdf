#include "targets/llvm/semantics/Device.h"

#include "mlir/Dialect/LLVMIR/LLVMAttrs.h"

using namespace mlir;

namespace phifuzz::reference {

void addQuery(Rules &rules, StringRef name, machine::Builtin which,
              unsigned dimension) {
  rules.add(name, [=](Decoder &d, Operation *op) {
    Builder &b = d.builder();
    machine::Type type = d.scalarType(op->getResult(0).getType());
    Word value = {b, b.builtin(which, dimension, type)};
    auto range = op->getAttrOfType<LLVM::ConstantRangeAttr>("range");
    if (!range || range.getLower() == range.getUpper())
      return d.define(op, value.reg);
    // A range may wrap around.
    int64_t lower = range.getLower().getSExtValue();
    Word isInside =
        (value - lower).with(Op::LtU, range.getUpper().getSExtValue() - lower);
    d.define(op, poisonUnless(b, isInside, value));
  });
}

void addQueries(Rules &rules, StringRef stem, machine::Builtin which) {
  for (auto [dimension, letter] : llvm::enumerate(StringRef("xyz")))
    addQuery(rules, (stem + "." + Twine(letter)).str(), which, dimension);
}

/// Its dialect's header would take longer to compile than all of its rules.
std::string keywordAt(Operation *op, StringRef attribute) {
  std::string text;
  llvm::raw_string_ostream(text) << op->getAttr(attribute);
  StringRef word = StringRef(text).rtrim('>');
  return word.substr(word.find_last_of(" <") + 1).str();
}

Reg ballot(Builder &b, Reg predicate, machine::Type type) {
  Word own = {b, b.convert(Op::ResizeU, predicate, int64)};
  Reg all =
      b.reduce(machine::Scope::Subgroup, Op::Or, own << Word::laneOf(b).reg);
  return b.convert(Op::ResizeU, all, type);
}

} // namespace phifuzz::reference
