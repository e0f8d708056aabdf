// Translates the llvm dialect to LLVM IR, verifies that, and has LLVM's JIT
// compile it for a plain processor of this machine's kind.

#include "harness/compile/Activity.h"
#include "harness/compile/Ir.h"
#include "harness/examine/NativeDriver.h"

#include "mlir/Target/LLVMIR/Export.h"
#include "llvm-c/Transforms/PassBuilder.h"
#include "llvm/ExecutionEngine/Orc/AbsoluteSymbols.h"
#include "llvm/ExecutionEngine/Orc/ExecutionUtils.h"
#include "llvm/ExecutionEngine/Orc/LLJIT.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Support/TargetSelect.h"
#include "llvm/TargetParser/Host.h"

namespace orc = llvm::orc;
using llvm::StringRef;

namespace phifuzz {
namespace {

constexpr llvm::StringLiteral driverName = "llvm-jit";
constexpr llvm::StringLiteral entryPrefix = "phifuzz.";

/// The program's heap. Nothing is freed before the next run, so a run leaks
/// nothing, and a buffer can be read whatever the program did with it.
llvm::BumpPtrAllocator heap;

void *allocateAligned(uint64_t alignment, uint64_t bytes) {
  return heap.Allocate(bytes, llvm::PowerOf2Ceil(std::max(alignment, 16UL)));
}
void *allocatePlain(uint64_t bytes) { return allocateAligned(16, bytes); }
void releaseNothing(void *) {}

/// Writes the function that `NativeCode::Entry` describes.
class EntryWriter {
public:
  explicit EntryWriter(llvm::Function &function)
      : builder(function.getContext()) {
    llvm::Type *pointer = builder.getPtrTy();
    auto *entry = llvm::Function::Create(
        llvm::FunctionType::get(builder.getVoidTy(), {pointer, pointer}, false),
        llvm::Function::ExternalLinkage, entryPrefix + function.getName(),
        function.getParent());
    builder.SetInsertPoint(
        llvm::BasicBlock::Create(function.getContext(), "", entry));
    next = entry->getArg(0);
    llvm::SmallVector<llvm::Value *> arguments;
    for (llvm::Argument &argument : function.args())
      arguments.push_back(read(argument.getType()));
    llvm::CallInst *result = builder.CreateCall(&function, arguments);
    result->setCallingConv(function.getCallingConv());
    next = entry->getArg(1);
    if (!result->getType()->isVoidTy())
      write(result);
    builder.CreateRetVoid();
  }

private:
  static unsigned membersOf(llvm::Type *type) {
    if (auto *vector = llvm::dyn_cast<llvm::FixedVectorType>(type))
      return vector->getNumElements();
    return type->isArrayTy() ? type->getArrayNumElements()
                             : type->getStructNumElements();
  }
  static bool isScalar(llvm::Type *type) {
    return !type->isAggregateType() && !llvm::isa<llvm::FixedVectorType>(type);
  }
  llvm::Value *takeWord() {
    return std::exchange(
        next, builder.CreateConstGEP1_32(builder.getInt64Ty(), next, 1));
  }

  llvm::Value *read(llvm::Type *type) {
    if (type->isIntegerTy())
      return builder.CreateZExtOrTrunc(
          builder.CreateLoad(builder.getInt64Ty(), takeWord()), type);
    if (isScalar(type))
      return builder.CreateLoad(type, takeWord());
    llvm::Value *whole = llvm::PoisonValue::get(type);
    for (unsigned i = 0; i < membersOf(type); ++i) {
      llvm::Value *member =
          read(type->getContainedType(type->isStructTy() ? i : 0));
      whole = type->isVectorTy() ? builder.CreateInsertElement(whole, member, i)
                                 : builder.CreateInsertValue(whole, member, i);
    }
    return whole;
  }

  void write(llvm::Value *value) {
    llvm::Type *type = value->getType();
    if (type->isIntegerTy())
      value = builder.CreateZExtOrTrunc(value, builder.getInt64Ty());
    if (isScalar(type))
      return (void)builder.CreateStore(value, takeWord());
    for (unsigned i = 0; i < membersOf(type); ++i)
      write(type->isVectorTy() ? builder.CreateExtractElement(value, i)
                               : builder.CreateExtractValue(value, i));
  }

  llvm::IRBuilder<> builder;
  llvm::Value *next = nullptr;
};

llvm::Error addLibraries(orc::LLJIT &jit) {
  orc::SymbolMap symbols;
  auto define = [&](const llvm::Twine &name, auto *function) {
    symbols[jit.mangleAndIntern(name.str())] = {
        orc::ExecutorAddr::fromPtr(function), llvm::JITSymbolFlags::Exported};
  };
  define("malloc", allocatePlain);
  define("_mlir_memref_to_llvm_alloc", allocatePlain);
  for (StringRef prefix : {"", "_mlir_memref_to_llvm_"}) {
    define(prefix + "aligned_alloc", allocateAligned);
    define(prefix + "free", releaseNothing);
  }
  orc::JITDylib &main = jit.getMainJITDylib();
  // Without it, programs that copy strided memrefs are not run.
  if (auto runtime =
          llvm::expectedToOptional(orc::DynamicLibrarySearchGenerator::Load(
              PHIFUZZ_LLVM_LIBRARIES "/libmlir_c_runner_utils.so",
              jit.getDataLayout().getGlobalPrefix())))
    main.addGenerator(std::move(*runtime));
  return main.define(orc::absoluteSymbols(std::move(symbols)));
}

llvm::Error prepare(llvm::Module &module) {
  for (llvm::Function *function :
       llvm::to_vector(llvm::make_pointer_range(module)))
    if (!function->isDeclaration())
      EntryWriter writer(*function);
  if (llvm::none_of(module, [](const llvm::Function &function) {
        return function.getName().starts_with("llvm.matrix.");
      }))
    return llvm::Error::success();
  // No code generator takes those.
  LLVMPassBuilderOptionsRef options = LLVMCreatePassBuilderOptions();
  llvm::Error error = llvm::unwrap(
      LLVMRunPasses(llvm::wrap(&module), "lower-matrix-intrinsics<minimal>",
                    nullptr, options));
  LLVMDisposePassBuilderOptions(options);
  return error;
}

class JitCode : public NativeCode {
public:
  explicit JitCode(orc::ThreadSafeModule module) : module(std::move(module)) {}

  Entry find(StringRef function) override {
    InCompiler activity(driverName);
    if (module)
      if (llvm::Error error = start()) {
        llvm::consumeError(std::move(error));
        jit = nullptr;
      }
    auto address = jit ? llvm::expectedToOptional(
                             jit->lookup((entryPrefix + function).str()))
                       : std::nullopt;
    return address ? address->toPtr<Entry>() : nullptr;
  }

  void call(Entry entry, const uint64_t *arguments,
            uint64_t *results) override {
    InCompiler activity(driverName);
    entry(arguments, results);
  }

  void *allocate(uint64_t bytes) override {
    return allocateAligned(4096, bytes);
  }
  void release() override { heap.Reset(); }

private:
  llvm::Error start() {
    orc::ThreadSafeModule own = std::move(module);
    if (llvm::Error error = own.withModuleDo(prepare))
      return error;
    llvm::InitializeNativeTarget();
    llvm::InitializeNativeTargetAsmPrinter();
    // Its verdict must not depend on the features of one processor.
    orc::JITTargetMachineBuilder plain{
        llvm::Triple(llvm::sys::getProcessTriple())};
    plain.setCodeGenOptLevel(llvm::CodeGenOptLevel::None);
    if (llvm::Error error = orc::LLJITBuilder()
                                .setJITTargetMachineBuilder(plain)
                                .setPlatformSetUp(orc::setUpInactivePlatform)
                                .create()
                                .moveInto(jit))
      return error;
    jit->getExecutionSession().setErrorReporter(llvm::consumeError);
    if (llvm::Error error = addLibraries(*jit))
      return error;
    return jit->addIRModule(std::move(own));
  }

  /// Until it is compiled.
  orc::ThreadSafeModule module;
  std::unique_ptr<orc::LLJIT> jit;
};

bool isScript(mlir::Operation &op) {
  return op.hasAttr("transform.with_named_sequence");
}

bool isLowered(mlir::Operation *ir) {
  mlir::Block &body = ir->getRegion(0).front();
  auto findOther = [](mlir::Operation *op) {
    return op->getName().getDialectNamespace() == "llvm"
               ? mlir::WalkResult::advance()
               : mlir::WalkResult::interrupt();
  };
  return !body.empty() && llvm::all_of(body, [&](mlir::Operation &op) {
    return isScript(op) || !op.walk(findOther).wasInterrupted();
  });
}

bool canRun(const llvm::Module &module) {
  // Each run must find the globals as they were at first.
  if (!llvm::all_of(module.globals(),
                    std::mem_fn(&llvm::GlobalVariable::isConstant)))
    return false;
  // Coroutines need a runtime with threads.
  if (llvm::any_of(module, std::mem_fn(&llvm::Function::isPresplitCoroutine)))
    return false;
  // The libraries of this machine take no index of another width.
  return llvm::none_of(module, [](const llvm::Function &function) {
    return function.isDeclaration() && !function.isIntrinsic() &&
           llvm::any_of(function.args(), [](const llvm::Argument &argument) {
             return argument.getType()->isIntegerTy(32);
           });
  });
}

llvm::Expected<std::unique_ptr<NativeCode>> compile(mlir::Operation *ir) {
  if (!isLowered(ir))
    return nullptr;
  Ir copy = clone(ir);
  for (mlir::Operation &op :
       llvm::make_early_inc_range(copy->getRegion(0).front()))
    if (isScript(op))
      op.erase();

  InCompiler activity(translation);
  FirstError error(*ir->getContext());
  auto context = std::make_unique<llvm::LLVMContext>();
  std::unique_ptr<llvm::Module> module = mlir::translateModuleToLLVMIR(
      copy.get(), *context, "case", /*disableVerification=*/true);
  if (!module)
    return llvm::createStringError(error.message);
  std::string complaint;
  if (llvm::raw_string_ostream out(complaint);
      llvm::verifyModule(*module, &out))
    return llvm::createStringError(StringRef(complaint).split('\n').first);

  if (!canRun(*module))
    return nullptr;
  return std::make_unique<JitCode>(
      orc::ThreadSafeModule(std::move(module), std::move(context)));
}

} // namespace

NativeDriver describeLlvmJit() { return {driverName, compile}; }

} // namespace phifuzz
