// The functions of C and of MLIR's runtimes that lowered code calls.

#include "oracles/reference/Shared.h"
#include "targets/llvm/semantics/Llvm.h"

using namespace mlir;

namespace phifuzz::reference {
namespace {

char letterOf(Type type) {
  if (type.isIntOrIndex())
    return 'i';
  if (isa<FloatType>(type))
    return 'f';
  return type.getAbstractType().getName() == "llvm.ptr" ? 'p' : '?';
}

void nothing(Decoder &, Operation *) {}

Rules::Rule allocation(unsigned sizeOperand) {
  return [=](Decoder &d, Operation *call) {
    d.define(call, d.builder().allocate(d.reg(call->getOperand(sizeOperand)),
                                        machine::Space::Device));
  };
}

void release(Decoder &d, Operation *call) {
  Builder &b = d.builder();
  Reg pointer = d.reg(call->getOperand(0));
  b.ifThen(b.emit(Op::Ne, {pointer, b.constant(pointer.type, 0)}),
           [&] { b.free(pointer); });
}

void abortRun(Decoder &d, Operation *) {
  d.builder().assertThat(d.builder().constant(int1, 0));
}

/// As for `vector.print`, whose punctuation does not count.
void addPrinting(Rules &rules) {
  auto print = [](Decoder &d, Operation *call) {
    d.builder().callExternal("vector.print",
                             beforeBitcast(d, call->getOperand(0)), {});
  };
  for (StringRef name : {"printI64", "printU64", "printF16", "printBF16"})
    addRoutine(rules, name, "i>", print);
  for (StringRef name : {"printF32", "printF64"})
    addRoutine(rules, name, "f>", print);
  for (StringRef name :
       {"printOpen", "printClose", "printComma", "printNewline"})
    addRoutine(rules, name, ">", nothing);
  // The second is how a failed assertion gives its message.
  for (StringRef name : {"printString", "puts"})
    addRoutine(rules, name, "p>", nothing);

  rules.library["printf"] = [](Decoder &d, Operation *call) {
    std::optional<std::string> format = call->getNumOperands()
                                            ? stringAt(d, call->getOperand(0))
                                            : std::nullopt;
    if (!format || !call->use_empty())
      return false;
    printFormatted(d, *format, d.regs(call->getOperands().drop_front()));
    d.define(call, d.builder().constant(int32, 0));
    return true;
  };
}

void fillOnDevice(Decoder &d, Operation *call) {
  Builder &b = d.builder();
  Reg value = d.reg(call->getOperand(1)), count = d.reg(call->getOperand(2));
  b.loop(b.constant(count.type, 0), count, b.constant(count.type, 1), {},
         [&](Reg i, ArrayRef<Reg>) {
           b.store(value, b.element(d.reg(call->getOperand(0)), i,
                                    b.constant(int64, value.type.bytes())));
           return Regs();
         });
}

/// Work runs in program order, so streams and events are nothing at all.
void addGpuRuntime(Rules &rules) {
  for (StringRef name : {"mgpuStreamCreate", "mgpuEventCreate"})
    addRoutine(rules, name, ">p", [](Decoder &d, Operation *call) {
      d.define(call, d.builder().constant(machine::Type::pointer(), 0));
    });
  for (StringRef name : {"mgpuStreamDestroy", "mgpuStreamSynchronize",
                         "mgpuEventDestroy", "mgpuEventSynchronize"})
    addRoutine(rules, name, "p>", nothing);
  for (StringRef name : {"mgpuStreamWaitEvent", "mgpuEventRecord"})
    addRoutine(rules, name, "pp>", nothing);
  for (StringRef name :
       {"mgpuMemHostRegisterMemRef", "mgpuMemHostUnregisterMemRef"})
    addRoutine(rules, name, "ipi>", nothing);
  addRoutine(rules, "mgpuSetDefaultDevice", "i>", nothing);
  addRoutine(rules, "mgpuMemAlloc", "ipi>p", allocation(0));
  addRoutine(rules, "mgpuMemFree", "pp>", release);
  addRoutine(rules, "mgpuMemcpy", "ppip>", rules.ops.at("llvm.intr.memmove"));
  for (StringRef name : {"mgpuMemset16", "mgpuMemset32"})
    addRoutine(rules, name, "piip>", fillOnDevice);
}

} // namespace

void addRoutine(Rules &rules, StringRef name, StringRef signature,
                Rules::Rule rule) {
  rules.library[name] = [signature = signature.str(),
                         rule = std::move(rule)](Decoder &d, Operation *call) {
    std::string letters;
    llvm::append_range(letters,
                       llvm::map_range(call->getOperandTypes(), letterOf));
    letters += '>';
    llvm::append_range(letters,
                       llvm::map_range(call->getResultTypes(), letterOf));
    if (letters == signature)
      rule(d, call);
    return letters == signature;
  };
}

void addRuntimeLibrary(Rules &rules) {
  for (std::string prefix : {"", "_mlir_memref_to_llvm_"}) {
    addRoutine(rules, prefix + (prefix.empty() ? "malloc" : "alloc"), "i>p",
               allocation(0));
    addRoutine(rules, prefix + "aligned_alloc", "ii>p", allocation(1));
    addRoutine(rules, prefix + "free", "p>", release);
  }
  addRoutine(rules, "abort", ">", abortRun);
  rules.add("llvm.intr.trap", abortRun);
  addPrinting(rules);
  addGpuRuntime(rules);
}

} // namespace phifuzz::reference
