#pragma once

// For the decoders of dialects only. Others include Reference.h.

#include "oracles/machine/Builder.h"
#include "oracles/reference/Reference.h"

#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/BuiltinTypes.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <functional>

namespace phifuzz::reference {

using machine::Builder;
using machine::Op;
using machine::Reg;
using machine::Regs;
using Types = llvm::SmallVector<machine::Type, 4>;

class Decoder;

/// What each op means. A rule reads its op's operands from the decoder, emits
/// code, and defines the op's results.
class Rules {
public:
  using Rule = std::function<void(Decoder &, mlir::Operation *)>;
  /// Appends the scalars of a dialect's type, or returns false if the type is
  /// not its own or cannot be run.
  using TypeRule = bool (*)(Decoder &, mlir::Type, Types &);

  /// The same as a rule, for a direct call of a function without a body. It
  /// returns false, and emits nothing, if the call has other types.
  using Routine = std::function<bool(Decoder &, mlir::Operation *call)>;

  void add(llvm::StringRef name, Rule rule);
  /// An op that is `op` on each lane, with `flags` and those of `flagsOf`.
  void elementwise(llvm::StringRef name, Op op, machine::Flags flags = 0);
  /// The same for a conversion to the element type of the result.
  void conversion(llvm::StringRef name, Op op, machine::Flags flags = 0);
  /// A terminator that hands its operands to `Decoder::inlineRegion`.
  void yield(llvm::StringRef name);
  /// An op whose results are its operands.
  void identity(llvm::StringRef name);
  /// An op without results or effects.
  void ignore(llvm::StringRef name);
  void addTypes(TypeRule rule) { types.push_back(rule); }

  llvm::StringMap<Rule> ops;
  /// In place of `ops`, for an op with an unranked operand or result.
  llvm::StringMap<Rule> onUnranked;
  std::vector<TypeRule> types;
  /// The functions of the targets' libraries, by name.
  llvm::StringMap<Routine> library;
  /// Each is as `subgroupSizeOf`, for the attributes of one target.
  std::vector<unsigned (*)(mlir::Attribute)> subgroupSizes;
};

/// Every dialect's rules; see Rules.cpp.
const Rules &allRules();

/// A memref, or a tensor. A tensor is memory that nothing writes once the op
/// that makes it is done, so tensors may share it. All but `base` are indices
/// that count elements.
struct MemRef {
  Reg base;
  Reg offset;
  Regs sizes;
  Regs strides;
  mlir::Type element;

  unsigned rank() const { return sizes.size(); }
  /// As a value's registers: base, offset, sizes, strides.
  Regs flatten() const;
};

/// Turns MLIR into a machine program.
///
/// A value is a list of registers: one for a scalar, one for each lane of a
/// vector in row-major order, `MemRef::flatten` for a memref or tensor, none
/// for a token. A list of values is those lists joined. Values may share
/// registers.
///
/// The first failure sticks. After it every method still returns registers of
/// the right number, so a rule need not check.
class Decoder {
public:
  /// Adds to `program`. Origins are positions in `origins`, which it extends.
  Decoder(machine::Program &program, std::vector<mlir::Operation *> &origins,
          const DecodeOptions &options);
  ~Decoder();

  machine::Program &program;
  const DecodeOptions &options;

  /// The builder of the function being decoded.
  Builder &builder() { return *current; }

  /// Gives up: "the reference lacks `what`". Use words that many cases share.
  void unsupported(const llvm::Twine &what);
  /// The same, for "this form of" the op.
  void unsupported(mlir::Operation *op);
  bool failed() const { return !failure.empty(); }

  // Functions.

  /// The function for an op with a body whose arguments are its parameters:
  /// `func.func`, `gpu.func`, `spirv.func`, `llvm.func`. `finish` decodes it.
  machine::FunctionId functionFor(mlir::Operation *function);
  /// A function without an op, whose code `body` emits at once.
  machine::FunctionId synthesize(llvm::function_ref<void()> body);
  /// Calls the function that `callee` names as seen from `op`, and defines the
  /// results of `op`. A call of a function without a body is an event.
  void call(mlir::Operation *op, mlir::SymbolRefAttr callee,
            mlir::ValueRange arguments);
  /// The op that `symbol` names as seen from `op`, or null.
  mlir::Operation *lookUp(mlir::Operation *op, mlir::SymbolRefAttr symbol);
  /// The global for a symbol's op, which `make` describes the first time.
  machine::GlobalId globalFor(mlir::Operation *symbol,
                              llvm::function_ref<machine::Global()> make);
  /// Decodes every function asked for. The error says what the reference lacks.
  llvm::Error finish();

  // Types and constants.

  machine::Type indexType() const;
  /// Of an integer, index or float, or of a shaped type's innermost element.
  machine::Type scalarType(mlir::Type type);
  Types typesOf(mlir::TypeRange types);
  Reg index(int64_t value);
  /// An integer, float or boolean attribute, or dense elements of those.
  llvm::SmallVector<machine::Value> valuesOf(mlir::Attribute attribute);
  /// The same in registers, as a value of `type`, which may be a tensor.
  Regs constant(mlir::Attribute attribute, mlir::Type type);
  /// The overflow, exact and fastmath flags of an arith or math op, and
  /// `floatFreedom`.
  machine::Flags flagsOf(mlir::Operation *op) const;
  /// Set it to `Reassociate` while decoding a reduction of no fixed order.
  machine::Flags floatFreedom = 0;

  // Values.

  llvm::ArrayRef<Reg> regs(mlir::Value value);
  Regs regs(mlir::ValueRange values);
  /// Of a scalar.
  Reg reg(mlir::Value value) { return regs(value).front(); }
  void define(mlir::ValueRange values, llvm::ArrayRef<Reg> regs);
  /// Defines all results of `op`.
  void define(mlir::Operation *op, llvm::ArrayRef<Reg> regs) {
    define(op->getResults(), regs);
  }
  /// Defines a result of `op` lane by lane, from that lane of each
  /// operand. A scalar operand stands for all lanes. Tensors work too.
  void mapLanes(mlir::Operation *op,
                llvm::function_ref<Reg(llvm::ArrayRef<Reg>)> lane,
                unsigned result = 0);
  /// The indices of a static list with `ShapedType::kDynamic` holes, which
  /// `dynamic` fills.
  Regs mixed(llvm::ArrayRef<int64_t> statics, mlir::ValueRange dynamic);

  // Regions.

  void decode(mlir::Operation *op);
  /// Decodes a region of any number of blocks in place, and gives the operands
  /// of the `Rules::yield` terminator that leaves it. It may be done
  /// repeatedly.
  Regs inlineRegion(mlir::Region &region, llvm::ArrayRef<Reg> arguments = {});
  /// Decodes a block in place, but for its terminator.
  void inlineBody(mlir::Block &block, llvm::ArrayRef<Reg> arguments = {});
  /// Leaves the innermost `inlineRegion`.
  void yield(llvm::ArrayRef<Reg> values);
  /// Jumps to a block of the region being decoded.
  void jump(mlir::Block *target, llvm::ArrayRef<Reg> arguments);
  /// Jumps if `condition` holds, and else goes on.
  void jumpIf(Reg condition, mlir::Block *target,
              llvm::ArrayRef<Reg> arguments);

  // Memrefs and tensors.

  MemRef memref(mlir::Value value);
  void define(mlir::Value value, const MemRef &memref) {
    define(mlir::ValueRange(value), memref.flatten());
  }
  /// The size in memory of a scalar or a vector.
  unsigned bytesOf(mlir::Type element);
  /// The row-major view of the memory at `base`.
  MemRef contiguous(Reg base, mlir::Type element, llvm::ArrayRef<Reg> sizes);
  /// Uninitialised, and row-major.
  MemRef allocate(mlir::Type element, llvm::ArrayRef<Reg> sizes,
                  machine::Space space = machine::Space::Device);
  /// Poison when an index is out of bounds, so that an access is undefined.
  Reg address(const MemRef &memref, llvm::ArrayRef<Reg> indices);
  Regs load(const MemRef &memref, llvm::ArrayRef<Reg> indices);
  void store(llvm::ArrayRef<Reg> value, const MemRef &memref,
             llvm::ArrayRef<Reg> indices);
  /// Undefined unless the shapes are equal.
  void copy(const MemRef &from, const MemRef &to);
  /// A row-major copy in fresh memory.
  MemRef clone(const MemRef &from);
  /// The view that a `memref.subview`, `tensor.extract_slice` or
  /// `tensor.insert_slice` takes of `whole`, with the rank of `part`. Undefined
  /// if it reaches outside.
  MemRef slice(const MemRef &whole, mlir::Operation *op, mlir::ShapedType part);
  /// Runs `body` for each index within `sizes`, in row-major order.
  void forEachIndex(llvm::ArrayRef<Reg> sizes,
                    llvm::function_ref<void(llvm::ArrayRef<Reg>)> body);

private:
  struct RegionState;
  struct Tables;

  bool appendTypes(mlir::Type type, Types &types);
  llvm::ArrayRef<machine::Type> layoutOf(mlir::Type type);
  Regs variablesFor(mlir::TypeRange types);
  void decodeFunction(mlir::Operation *function, machine::FunctionId id);
  void build(machine::FunctionId id, llvm::function_ref<void()> body);
  void requireSameShape(const MemRef &a, const MemRef &b,
                        llvm::StringRef otherwise);
  void observe(mlir::Operation *op, bool areOperands);

  std::vector<mlir::Operation *> &origins;
  /// What the reference lacks, and the op that needs it.
  std::string failure;
  llvm::StringRef failedOp;
  /// The name of the innermost op being decoded.
  llvm::StringRef currentOp;
  Builder *current = nullptr;
  RegionState *region = nullptr;
  std::unique_ptr<Tables> tables;
};

} // namespace phifuzz::reference
