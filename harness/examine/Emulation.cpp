#include "harness/examine/Emulation.h"

#include "harness/compile/Ir.h"
#include "harness/examine/Blame.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/TypeUtilities.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/StringSwitch.h"

using namespace mlir;

namespace phifuzz {
namespace {

bool hasNarrowIntegers(Operation *op) {
  auto isNarrow = [](Type type) {
    type = getElementTypeOrSelf(type);
    return type.isInteger(8) || type.isInteger(16);
  };
  return llvm::any_of(op->getOperandTypes(), isNarrow) ||
         llvm::any_of(op->getResultTypes(), isNarrow);
}

spirv::TargetEnvAttr withNarrowIntegers(spirv::TargetEnvAttr target) {
  using enum spirv::Capability;
  llvm::SetVector<spirv::Capability> capabilities(llvm::from_range,
                                                  target.getCapabilities());
  capabilities.insert_range(std::array{Int8, Int16, StorageBuffer8BitAccess,
                                       StorageBuffer16BitAccess});
  llvm::SetVector<spirv::Extension> extensions(llvm::from_range,
                                               target.getExtensions());
  extensions.insert(spirv::Extension::SPV_KHR_8bit_storage);
  extensions.insert(spirv::Extension::SPV_KHR_16bit_storage);
  return spirv::TargetEnvAttr::get(
      spirv::VerCapExtAttr::get(target.getVersion(), capabilities.getArrayRef(),
                                extensions.getArrayRef(), target.getContext()),
      target.getResourceLimits(), target.getClientAPI(), target.getVendorID(),
      target.getDeviceType(), target.getDeviceID());
}

/// A copy of the program that needs no emulation. Null if it never did.
Ir withoutEmulation(Operation *module) {
  Ir copy = clone(module);
  bool isNarrow = false, isChanged = false;
  copy->walk([&](Operation *op) {
    isNarrow |= hasNarrowIntegers(op);
    if (auto old =
            op->getAttrOfType<spirv::TargetEnvAttr>("spirv.target_env")) {
      spirv::TargetEnvAttr target = withNarrowIntegers(old);
      op->setAttr("spirv.target_env", target);
      isChanged |= target != old;
    }
  });
  return isNarrow && isChanged ? copy : nullptr;
}

/// For an op that forgets that narrow elements are packed into words.
StringRef packingFaultOf(StringRef op) {
  return llvm::StringSwitch<StringRef>(op)
      .Cases({"vector.load", "vector.store"}, "VectorLoadOpConverter")
      .Case("memref.atomic_rmw", "AtomicRMWOpPattern")
      .Default("");
}

/// The pattern that stands for the fault. Empty where the op's own pattern has
/// code for emulation, or needs more than clean operands.
StringRef sharedFaultOf(Operation *module, const Finding &finding) {
  StringRef op = finding.op, fault = packingFaultOf(op);
  bool isOnNarrowOp = finding.typeClass == "emulated";
  // A misplaced access may make no wrong value, or one that a later load gets.
  if (!isOnNarrowOp || op == "memref.load")
    module->walk([&](Operation *other) {
      if (fault.empty() && hasNarrowIntegers(other))
        fault = packingFaultOf(other->getName().getStringRef());
    });
  if (!fault.empty())
    return fault;
  if (isOnNarrowOp && (op.starts_with("memref.") || op.ends_with("_extended")))
    return "";
  bool isCast = op.starts_with("arith.ext") || op.ends_with("tofp") ||
                op.contains("cast");
  return isCast ? "TypeCastingOpPattern" : "CmpIOpPattern";
}

} // namespace

void blameEmulation(Toolchain &toolchain, Operation *before,
                    ArrayRef<PassStep> passes, const BaselineOptions &options,
                    Finding &finding) {
  const PassStep &step = passes.back();
  Ir native = StringRef(step.name).ends_with("-to-spirv")
                  ? withoutEmulation(before)
                  : nullptr;
  if (!native)
    return;
  Comparison::Status status =
      compareAfter(toolchain, native.get(), passes, options, *finding.inputs);
  if (status == Comparison::Differs) {
    if (finding.typeClass != "emulated")
      return;
    // Either this op is still wrong, or a second bug shows behind the first.
    Finding again{.pass = finding.pass, .inputs = finding.inputs};
    blameWrongResult(toolchain, native.get(), step, options, again);
    if (again.op == finding.op && again.line == finding.line) {
      finding.typeClass = again.typeClass;
      return;
    }
  } else if (status != Comparison::Agrees) {
    return;
  }
  if (StringRef fault = sharedFaultOf(before, finding); !fault.empty()) {
    finding.typeClass = sharedEmulationFault;
    finding.cause = fault;
  }
}

} // namespace phifuzz
