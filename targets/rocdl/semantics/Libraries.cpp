// The math of ocml, and the printing of ockl.

#include "oracles/reference/Shared.h"
#include "targets/rocdl/semantics/Rocdl.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

constexpr StringLiteral appendString = "__ockl_printf_append_string_n",
                        appendArguments = "__ockl_printf_append_args";

/// A message is a chain of calls, each on the result of the one before. Gives
/// its format, and appends its arguments.
std::optional<std::string> readMessage(Decoder &d, Operation *call,
                                       Regs &arguments) {
  auto callee =
      call ? call->getAttrOfType<FlatSymbolRefAttr>("callee") : nullptr;
  if (callee && callee.getValue() == appendString)
    return stringAt(d, call->getOperand(1));
  if (!callee || callee.getValue() != appendArguments)
    return std::nullopt;
  std::optional<std::string> format =
      readMessage(d, call->getOperand(0).getDefiningOp(), arguments);
  uint64_t count =
      d.builder().constantOf(d.reg(call->getOperand(1))).value_or(-1);
  if (count > 7)
    return std::nullopt;
  for (Value argument : call->getOperands().slice(2, count))
    arguments.append(beforeBitcast(d, argument));
  return format;
}

void passMessageOn(Decoder &d, Operation *call) {
  d.define(call, d.builder().constant(int64, 0));
}

/// The last operand says whether the message ends.
void append(Decoder &d, Operation *call) {
  passMessageOn(d, call);
  std::optional<int64_t> isLast =
      d.builder().constantOf(d.reg(call->getOperands().back()));
  if (isLast == 0)
    return;
  Regs arguments;
  std::optional<std::string> format = readMessage(d, call, arguments);
  if (!isLast || !format)
    return d.unsupported("this way to print");
  printFormatted(d, *format, arguments);
}

} // namespace

void addRocmLibraries(Rules &rules) {
  auto spell = [](StringRef name, unsigned width) {
    return ("__ocml_" + name + "_f" + Twine(width)).str();
  };
  addMathLibrary(rules, spell);
  for (unsigned width : {16, 32, 64})
    addRoutine(rules, spell("pown", width), "fi>f",
               rules.ops.at("llvm.intr.powi"));
  for (auto [name, which] :
       {std::pair("__ockl_get_num_groups", machine::Builtin::NumWorkgroups),
        {"__ockl_get_local_size", machine::Builtin::WorkgroupSize}})
    addRoutine(rules, name, "i>i", [which](Decoder &d, Operation *call) {
      Regs sizes;
      for (unsigned dimension : {0, 1, 2})
        sizes.push_back(d.builder().builtin(which, dimension, int64));
      d.define(call, d.builder().pick(sizes, d.reg(call->getOperand(0)),
                                      machine::Value::of(1)));
    });
  addRoutine(rules, "__ockl_printf_begin", "i>i", passMessageOn);
  addRoutine(rules, appendString, "ipii>i", append);
  addRoutine(rules, appendArguments, "iiiiiiiiii>i", append);
}

} // namespace phifuzz::reference
