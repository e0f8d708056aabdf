#include "oracles/invariants/SpirvFacts.h"

#include "mlir/Dialect/SPIRV/IR/SPIRVAttributes.h"
#include "mlir/Dialect/SPIRV/IR/SPIRVTypes.h"
#include "mlir/IR/Operation.h"
#include "mlir/IR/RegionGraphTraits.h"
#include "mlir/IR/SymbolTable.h"
#include "llvm/ADT/DepthFirstIterator.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"

#include <map>
#include <set>

using namespace mlir;
using llvm::formatv;

namespace phifuzz {
namespace {

/// One attribute of one op.
struct Fact {
  Operation *op;
  std::string attribute;
  std::string value;
  /// The symbol that the op is or lies in.
  std::string owner;

  auto key() const {
    return std::tuple(op->getName().getStringRef(), attribute, value, owner);
  }
};

struct Facts {
  /// What must be somewhere in the copy.
  std::vector<Fact> present;
  /// The controls of each function's loops, and of its selections, in the
  /// order in which execution can meet them.
  std::map<std::pair<std::string, std::string>, std::vector<Fact>> controls;
};

} // namespace

/// A type without what the serializer may change: signedness, which is not
/// kept, and the `Block` decoration, which is added.
static std::string layoutOf(Type type) {
  return TypeSwitch<Type, std::string>(type)
      .Case([](IntegerType t) { return formatv("i{0}", t.getWidth()); })
      .Case([](FloatType t) { return formatv("f{0}", t.getWidth()); })
      .Case([](VectorType t) {
        return formatv("vector<{0} x {1}>", t.getNumElements(),
                       layoutOf(t.getElementType()));
      })
      .Case([](spirv::ArrayType t) {
        return formatv("array<{0} x {1}, stride={2}>", t.getNumElements(),
                       layoutOf(t.getElementType()), t.getArrayStride());
      })
      .Case([](spirv::RuntimeArrayType t) {
        return formatv("rtarray<{0}, stride={1}>", layoutOf(t.getElementType()),
                       t.getArrayStride());
      })
      .Case([](spirv::PointerType t) {
        return formatv("ptr<{0}, {1}>", layoutOf(t.getPointeeType()),
                       spirv::stringifyStorageClass(t.getStorageClass()));
      })
      .Case([](spirv::StructType t) {
        std::string text = "struct<";
        // An identified struct may hold a pointer to itself.
        for (unsigned i = 0; !t.isIdentified() && i < t.getNumElements(); ++i)
          text += formatv("{0} [{1}] ", layoutOf(t.getElementType(i)),
                          t.hasOffset() ? t.getMemberOffset(i) : 0);
        return text + '>';
      })
      .Default(std::string("other"));
}

/// A value without the types of its integers.
static std::string valueOf(Attribute attribute) {
  if (auto integer = dyn_cast<IntegerAttr>(attribute))
    return llvm::toString(integer.getValue(), 10, /*Signed=*/false);
  if (auto type = dyn_cast<TypeAttr>(attribute))
    return layoutOf(type.getValue());
  if (auto array = dyn_cast<ArrayAttr>(attribute))
    return '[' + llvm::join(llvm::map_to_vector(array, valueOf), ", ") + ']';
  if (auto dense = dyn_cast<DenseElementsAttr>(attribute))
    return valueOf(ArrayAttr::get(
        dense.getContext(), llvm::to_vector(dense.getValues<Attribute>())));
  return formatv("{0}", attribute);
}

/// Whether a binary has a place for this attribute of this op.
static bool isSerialized(Operation *op, StringAttr name) {
  static const std::set<StringRef> bookkeeping = {
      "arg_attrs", "case_operand_segments", "operandSegmentSizes", "res_attrs",
      "sym_name",  "sym_visibility"};
  // The deserializer makes these anew at each use, so unused ones vanish.
  static const std::set<StringRef> rematerialized = {
      "spirv.Constant", "spirv.EXT.ConstantCompositeReplicate",
      "spirv.mlir.addressof", "spirv.mlir.referenceof"};
  if (bookkeeping.contains(name) ||
      rematerialized.contains(op->getName().getStringRef()) ||
      op->getParentOp()->getName().getStringRef() ==
          "spirv.SpecConstantOperation")
    return false;
  return llvm::is_contained(op->getName().getAttributeNames(), name) ||
         spirv::symbolizeDecoration(llvm::convertToCamelFromSnakeCase(
             name.getValue(), /*capitalizeFirst=*/true));
}

static void collectRequirements(Operation *op, spirv::VerCapExtAttr triple,
                                Facts &facts) {
  auto add = [&](StringRef attribute, StringRef value) {
    facts.present.push_back({op, attribute.str(), value.str(), ""});
  };
  add("version", spirv::stringifyVersion(triple.getVersion()));
  for (spirv::Capability capability : triple.getCapabilities())
    add("capability", spirv::stringifyCapability(capability));
  for (spirv::Extension extension : triple.getExtensions())
    add("extension", spirv::stringifyExtension(extension));
}

static void collect(Operation *op, std::string owner, Facts &facts) {
  if (auto symbol =
          op->getAttrOfType<StringAttr>(SymbolTable::getSymbolAttrName()))
    owner = symbol.str();
  for (NamedAttribute named : op->getAttrDictionary()) {
    if (!isSerialized(op, named.getName()))
      continue;
    if (auto triple = dyn_cast<spirv::VerCapExtAttr>(named.getValue())) {
      collectRequirements(op, triple, facts);
      continue;
    }
    Fact fact{op, named.getName().str(), valueOf(named.getValue()), owner};
    if (isa<spirv::LoopControlAttr, spirv::SelectionControlAttr>(
            named.getValue()))
      facts.controls[{owner, fact.attribute}].push_back(fact);
    else
      facts.present.push_back(fact);
  }
  // The order of blocks is not kept, and unreachable ones are not written.
  for (Region &region : op->getRegions())
    if (!region.empty())
      for (Block *block : llvm::depth_first(&region.front()))
        for (Operation &nested : *block)
          collect(&nested, owner, facts);
}

static Facts factsOf(Operation *wrapper) {
  Facts facts;
  for (Operation &module : wrapper->getRegion(0).getOps())
    collect(&module, "", facts);
  return facts;
}

static Violation lost(const Fact &fact, const Twine &fate) {
  StringRef op = fact.op->getName().getStringRef();
  return {formatv("{0} keeps its {1}", op, fact.attribute),
          formatv("{0} = {1} of {2} {3}", fact.attribute, fact.value, op,
                  fate.str()),
          fact.op};
}

std::optional<Violation> findLostSpirvFact(Operation *original,
                                           Operation *copy) {
  Facts before = factsOf(original);
  Facts after = factsOf(copy);

  std::set<decltype(before.present.front().key())> kept;
  for (const Fact &fact : after.present)
    kept.insert(fact.key());
  for (const Fact &fact : before.present)
    if (!kept.contains(fact.key()))
      return lost(fact, "does not come back");

  for (const auto &[where, written] : before.controls) {
    const std::vector<Fact> &read = after.controls[where];
    // Otherwise there is no telling which construct became which.
    if (read.size() != written.size())
      continue;
    for (auto [was, is] : llvm::zip(written, read)) {
      if (was.value == is.value)
        continue;
      Violation violation = lost(was, "comes back as " + is.value);
      // One table of the deserializer holds the controls of both constructs.
      violation.rule = "spirv.mlir.loop keeps its loop_control";
      return violation;
    }
  }
  return std::nullopt;
}

} // namespace phifuzz
