// CUDA's libdevice, and its system calls.

#include "oracles/reference/Shared.h"
#include "targets/llvm/semantics/Llvm.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

Rules::Rule test(Op question) {
  return [=](Decoder &d, Operation *call) {
    Builder &b = d.builder();
    d.define(call, b.convert(Op::ResizeU,
                             b.emit(question, d.reg(call->getOperand(0))),
                             d.scalarType(call->getResult(0).getType())));
  };
}

Rules::Rule sineAndCosine(machine::Flags flags) {
  return [=](Decoder &d, Operation *call) {
    Builder &b = d.builder();
    Regs operands = d.regs(call->getOperands());
    b.store(b.emit(Op::Sin, operands[0], flags), operands[1]);
    b.store(b.emit(Op::Cos, operands[0], flags), operands[2]);
  };
}

/// The arguments are in a struct on the stack.
void print(Decoder &d, Operation *call) {
  std::optional<std::string> format = stringAt(d, call->getOperand(0));
  Operation *slot = call->getOperand(1).getDefiningOp();
  auto type = slot && slot->getName().getStringRef() == "llvm.alloca"
                  ? slot->getAttrOfType<TypeAttr>("elem_type")
                  : nullptr;
  if (!format || !type || !call->use_empty())
    return d.unsupported("this call of vprintf");
  printFormatted(d, *format,
                 loadValue(d, type.getValue(), d.reg(call->getOperand(1))));
  d.define(call, d.builder().constant(int32, 0));
}

} // namespace

void addLibdevice(Rules &rules) {
  addMathLibrary(rules, [](StringRef name, unsigned width) {
    return width == 16 ? "" : ("__nv_" + name + (width == 32 ? "f" : "")).str();
  });
  addMathLibrary(
      rules,
      [](StringRef name, unsigned width) {
        return width == 32 ? ("__nv_fast_" + name + "f").str() : "";
      },
      machine::Approximate);
  for (StringRef name : {"__nv_powif", "__nv_powi"})
    addRoutine(rules, name, "fi>f", rules.ops.at("llvm.intr.powi"));
  addRoutine(rules, "__nv_abs", "i>i", rules.ops.at("llvm.intr.abs"));
  for (auto [name, question] : {std::pair("__nv_isnanf", Op::IsNaN),
                                std::pair("__nv_isnand", Op::IsNaN),
                                std::pair("__nv_isinff", Op::IsInf),
                                std::pair("__nv_isinfd", Op::IsInf),
                                std::pair("__nv_finitef", Op::IsFinite),
                                std::pair("__nv_isfinited", Op::IsFinite)})
    addRoutine(rules, name, "f>i", test(question));
  for (StringRef name : {"__nv_sincosf", "__nv_sincos"})
    addRoutine(rules, name, "fpp>", sineAndCosine(0));
  addRoutine(rules, "__nv_fast_sincosf", "fpp>",
             sineAndCosine(machine::Approximate));

  addRoutine(rules, "vprintf", "pp>i", print);
  addRoutine(rules, "__assertfail", "ppipi>", rules.ops.at("llvm.intr.trap"));
}

} // namespace phifuzz::reference
