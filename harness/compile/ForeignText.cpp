#include "harness/compile/ForeignText.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/UB/IR/UBOps.h"

using namespace mlir;

namespace phifuzz {
namespace {

constexpr MovedProperty moved[] = {
    {"", "sym_name", "sym_name"},
    {"", "sym_visibility", "sym_visibility"},
    {"gpu.func", "workgroup_attributions", "workgroup_attributions"},
    {"gpu.launch", "workgroup_attributions", "workgroup_attributions"},
    {"gpu.func", "kernel", "gpu.kernel",
     "gpu.module @m { gpu.func @f() kernel { gpu.return } }"},
};

/// New properties, with the value that says what the op did without them.
constexpr std::pair<StringRef, StringRef> neutral[] = {
    {"fastmath", "#arith.fastmath<none>"},
    {"overflowFlags", "#arith.overflow<none>"},
    {"fastmathFlags", "#llvm.fastmath<none>"},
    {"tls_mode", "0 : i64"},
    {"aligned", "true"},
    {"abid", "0 : i32"},
    {"cbsz", "0 : i32"},
    {"blgp", "#rocdl.mfma_perm_b<none>"},
    {"invariant", "false"},
    {"roundingmode", "0 : i32"},
    {"scope", "#gpu.barrier_scope<workgroup>"},
};

/// New ops, each with one of the linked MLIR that the machine runs alike.
constexpr std::pair<StringRef, StringRef> synonyms[] = {
    {"spirv.InBoundsAccessChain", "spirv.AccessChain"},
};

/// The flag of a cast that gives poison for a negative operand, and what holds
/// its place until the text is parsed.
constexpr StringRef nonNegative = "nonNeg";
constexpr StringRef nonNegativeMark = "phifuzz.nneg";

/// The properties that the linked MLIR has for an op.
struct KnownProperties {
  explicit KnownProperties(RegisteredOperationName name) {
    for (StringAttr key : name.getAttributeNames())
      keys.insert(key.getValue());
    // Those that are no attributes show only on an op.
    Ir blank = adopt(Operation::create(
        OperationState(UnknownLoc::get(name.getContext()), name)));
    auto defaults =
        dyn_cast_or_null<DictionaryAttr>(blank->getPropertiesAsAttribute());
    if (!defaults)
      return;
    for (NamedAttribute entry : defaults)
      keys.insert(entry.getName().getValue());
    if (auto sizes = defaults.getAs<DenseI32ArrayAttr>(segmentsKey))
      segments = sizes.size();
  }

  llvm::StringSet<> keys;
  size_t segments = 0;
};

/// Null for an op that it lacks, which keeps whatever it is given.
const KnownProperties *knownPropertiesOf(StringRef op, MLIRContext &context) {
  static llvm::StringMap<KnownProperties> known;
  if (!isLinkedOp(op, context))
    return nullptr;
  return &known.try_emplace(op, *RegisteredOperationName::lookup(op, &context))
              .first->second;
}

/// Takes away the empty groups of operands that a later release has added.
/// False if one of those has an operand. An op without any may have lost groups
/// too.
bool trimSegments(std::string &sizes, size_t wanted) {
  while (StringRef(sizes).split(':').second.trim("0, >").empty() &&
         StringRef(sizes).count(',') + 1 < wanted)
    sizes.insert(sizes.size() - 1, ", 0");
  StringRef rest = StringRef(sizes).drop_back();
  while (rest.count(',') >= wanted && rest.consume_back(", 0"))
    ;
  bool fits = rest.count(',') < wanted;
  if (fits)
    sizes = rest.str() + ">";
  return fits;
}

void adapt(GenericOp &op, const KnownProperties &known,
           std::vector<Omitted> &omitted) {
  for (Property &property : std::exchange(op.properties, {})) {
    // It only tells LLVM's scheduler what to keep apart.
    if (StringRef(property.value).starts_with("#rocdl.sched_group_mask<"))
      property.value = "0 : i32";
    const auto *move = llvm::find_if(moved, [&](const MovedProperty &row) {
      return row.property == property.key &&
             (row.op.empty() || row.op == op.name);
    });
    if (known.keys.contains(property.key) &&
        (property.key != segmentsKey || known.segments == 0 ||
         trimSegments(property.value, known.segments)))
      op.properties.push_back(std::move(property));
    else if (move != std::end(moved))
      op.newAttributes.push_back({move->attribute.str(), property.value});
    else if (property.key == nonNegative && property.value.empty() &&
             op.name.starts_with("arith."))
      op.newAttributes.push_back({nonNegativeMark.str(), ""});
    else if (!llvm::is_contained(neutral, std::pair<StringRef, StringRef>(
                                              property.key, property.value)))
      omitted.push_back({op.name.str(), std::move(property)});
  }
}

/// Says it in ops, since a pass of the linked MLIR would not respect a mark.
void spellOutNonNegative(Operation *cast) {
  if (!cast->removeAttr(nonNegativeMark) || cast->getNumOperands() != 1 ||
      cast->getNumResults() != 1)
    return;
  cast->getContext()->loadDialect<ub::UBDialect>();
  OpBuilder builder(cast->getContext());
  builder.setInsertionPointAfter(cast);
  Location at = cast->getLoc();
  Value operand = cast->getOperand(0), result = cast->getResult(0);
  auto shaped = dyn_cast<ShapedType>(operand.getType());
  TypedAttr zero = !shaped || shaped.hasStaticShape()
                       ? builder.getZeroAttr(operand.getType())
                       : nullptr;
  // With no constant of that type, it is compared with itself less itself.
  Value limit = zero ? Value(arith::ConstantOp::create(builder, at, zero))
                     : arith::SubIOp::create(builder, at, operand, operand);
  Value isNegative = arith::CmpIOp::create(
      builder, at, arith::CmpIPredicate::slt, operand, limit);
  Value poison = ub::PoisonOp::create(builder, at, result.getType());
  auto choice =
      arith::SelectOp::create(builder, at, isNegative, poison, result);
  result.replaceAllUsesExcept(choice, choice);
}

bool parsesAttribute(StringRef text, MLIRContext &context) {
  FirstError silence(context);
  return static_cast<bool>(parseAttribute(text, &context));
}

} // namespace

ArrayRef<MovedProperty> movedProperties() { return moved; }

bool isLinkedOp(StringRef name, MLIRContext &context) {
  return context.getOrLoadDialect(name.split('.').first) &&
         RegisteredOperationName::lookup(name, &context);
}

std::string Omitted::complaint() const {
  return "the linked MLIR does not know the property " + property.key +
         " of '" + op + "'";
}

Ir parseForeign(StringRef text, MLIRContext &context,
                std::vector<Omitted> &omitted) {
  static llvm::StringMap<bool> needsOther;
  std::string adapted = text.str();
  for (auto [theirs, ours] : synonyms)
    if (text.contains(theirs) && !isLinkedOp(theirs, context))
      adapted = llvm::join(llvm::split(adapted, theirs), ours);
  adapted = editGenericOps(adapted, [&](GenericOp &op) {
    if (const KnownProperties *known = knownPropertiesOf(op.name, context))
      adapt(op, *known, omitted);
  });
  adapted = respellEnums(adapted, [&](StringRef written, StringRef other) {
    auto [entry, isNew] = needsOther.try_emplace(written);
    if (isNew)
      entry->second =
          !parsesAttribute(written, context) && parsesAttribute(other, context);
    return entry->second;
  });
  Ir module = parseUnverified(adapted, context);
  if (module && StringRef(adapted).contains(nonNegativeMark))
    module->walk(spellOutNonNegative);
  return module;
}

Ir parseForeign(StringRef text, MLIRContext &context) {
  std::vector<Omitted> omitted;
  Ir module = parseForeign(text, context, omitted);
  if (!module || omitted.empty())
    return module;
  emitError(UnknownLoc::get(&context), omitted.front().complaint());
  return nullptr;
}

} // namespace phifuzz
