#include "oracles/invariants/Invariant.h"
#include "oracles/invariants/SpirvFacts.h"

#include "mlir/Dialect/SCF/IR/SCF.h"
#include "mlir/IR/BuiltinAttributes.h"
#include "mlir/IR/IRMapping.h"
#include "mlir/IR/Operation.h"
#include "llvm/ADT/TypeSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace mlir;
using llvm::formatv;

namespace phifuzz {

static Violation changed(Operation *op, StringRef part, StringRef how) {
  StringRef name = op->getName().getStringRef();
  return {formatv("{0} keeps its {1}", name, part),
          formatv("{0} of {1} {2}", part, name, how), op};
}

/// The ops of a dialect share the code that prints a clause, so losing it is
/// one bug on all of them.
static Violation attributeChanged(Operation *op, StringRef name,
                                  StringRef how) {
  Violation violation = changed(op, name, how);
  violation.rule =
      formatv("{0} keeps its {1}", op->getName().getDialectNamespace(), name);
  return violation;
}

/// Properties and discardable attributes together.
static NamedAttrList attributesOf(Operation *op) {
  NamedAttrList all(op->getRawDictionaryAttrs());
  if (auto properties =
          dyn_cast_if_present<DictionaryAttr>(op->getPropertiesAsAttribute()))
    for (NamedAttribute property : properties)
      all.set(property.getName(), property.getValue());
  // A cache, which linalg's printers leave out on purpose.
  all.erase("linalg.memoized_indexing_maps");
  return all;
}

/// Whether a value says no more than its absence does.
static bool isBlank(Attribute attribute) {
  return !attribute ||
         TypeSwitch<Attribute, bool>(attribute)
             .Case([](ArrayAttr array) {
               return llvm::all_of(array, llvm::IsaPred<DictionaryAttr>) &&
                      llvm::all_of(array, isBlank);
             })
             .Case<DictionaryAttr, DenseArrayAttr, DenseElementsAttr>(
                 [](auto container) { return container.empty(); })
             .Default(false);
}

/// Whether a value can be the default of an optional attribute. Ops do not tell
/// their defaults, so this admits all that upstream's definitions use.
static bool mayBeDefault(Attribute attribute) {
  return TypeSwitch<Attribute, bool>(attribute)
      .Case([](ArrayAttr array) {
        return llvm::all_of(array, llvm::IsaPred<AffineMapAttr, BoolAttr>);
      })
      .Case([](IntegerAttr integer) { return integer.getValue().ule(1); })
      .Case([](StringAttr text) { return text.empty() || text == "public"; })
      .Case([](DenseElementsAttr dense) { return dense.isSplat(); })
      .Case<UnitAttr, SymbolRefAttr, TypeAttr>([](Attribute) { return false; })
      .Default(true);
}

/// Whether reading it makes a new attribute even when nothing is lost.
static bool hasIdentity(Attribute attribute) {
  return attribute
      .walk([](Attribute part) {
        return isa<DistinctAttr, DenseResourceElementsAttr>(part)
                   ? WalkResult::interrupt()
                   : WalkResult::advance();
      })
      .wasInterrupted();
}

/// An integer that has not as many bits as its type. The pass that made it is
/// at fault, and no printer or parser could keep it.
static bool isMalformed(Attribute attribute) {
  auto integer = dyn_cast<IntegerAttr>(attribute);
  return integer && integer.getType().isInteger() &&
         !integer.getType().isInteger(integer.getValue().getBitWidth());
}

static std::string customFormOf(Operation *op) {
  std::string text;
  llvm::raw_string_ostream stream(text);
  op->print(stream, OpPrintingFlags().assumeVerified().skipRegions());
  return text;
}

bool hasImpliedBody(Operation *op) {
  return op->getNumRegions() > 0 && !op->getRegion(0).empty() &&
         !StringRef(customFormOf(op)).contains("{...}");
}

/// Affine ops print a map with its operands in place, which renumbers, merges
/// and drops them. Only running the copy can tell whether that was right.
static bool inlinesItsMaps(Operation *op) {
  return op->getName().getDialectNamespace() == "affine";
}

/// `scf.forall` prints no lower bounds of 0 and no steps of 1, so those that
/// were operands come back as attributes.
static bool omitsTrivialBounds(Operation *op) {
  auto loop = dyn_cast<scf::ForallOp>(op);
  return loop && loop.isNormalized() &&
         !(loop.getDynamicLowerBound().empty() &&
           loop.getDynamicStep().empty());
}

static bool isHarmless(Operation *op, Operation *copy, StringRef name,
                       Attribute was, Attribute is) {
  if (was == is || (isBlank(was) && isBlank(is)))
    return true;
  if (omitsTrivialBounds(op) &&
      llvm::is_contained(
          {"operandSegmentSizes", "staticLowerBound", "staticStep"}, name))
    return true;
  if (was && is)
    return hasIdentity(was) || isMalformed(was) || isMalformed(is) ||
           (inlinesItsMaps(op) && (isa<AffineMapAttr, IntegerSetAttr>(was) ||
                                   name == "operandSegmentSizes"));
  // A printer may leave a default out, and a parser may fill one in.
  return (is || mayBeDefault(was)) && customFormOf(op) == customFormOf(copy);
}

static std::optional<Violation> compareAttributes(Operation *op,
                                                  Operation *copy) {
  NamedAttrList before = attributesOf(op);
  NamedAttrList after = attributesOf(copy);
  for (NamedAttribute named : llvm::concat<NamedAttribute>(before, after)) {
    StringRef name = named.getName();
    Attribute was = before.get(name);
    Attribute is = after.get(name);
    if (isHarmless(op, copy, name, was, is))
      continue;
    if (!is)
      return attributeChanged(op, name,
                              formatv("was {0}, and is lost", was).str());
    if (!was)
      return attributeChanged(op, name,
                              formatv("was absent, and is {0}", is).str());
    return attributeChanged(op, name,
                            formatv("was {0}, and is {1}", was, is).str());
  }
  return std::nullopt;
}

static bool haveSameShape(Region &region, Region &copy) {
  return llvm::equal(region, copy, [](Block &block, Block &other) {
    return block.getArgumentTypes() == other.getArgumentTypes() &&
           llvm::equal(block, other, [](Operation &a, Operation &b) {
             return a.getName() == b.getName();
           });
  });
}

/// Compares all but operands and successors, and pairs up what those refer to.
static std::optional<Violation> compareTrees(Operation *op, Operation *copy,
                                             IRMapping &counterparts) {
  if (op->getResultTypes() != copy->getResultTypes())
    return changed(op, "result types", "change");
  if (auto violation = compareAttributes(op, copy))
    return violation;
  if (!llvm::equal(op->getRegions(), copy->getRegions(), haveSameShape))
    return changed(op, "regions", "hold other blocks or ops");

  counterparts.map(op, copy);
  counterparts.map(op->getResults(), copy->getResults());
  for (auto [region, regionCopy] :
       llvm::zip(op->getRegions(), copy->getRegions()))
    for (auto [block, blockCopy] : llvm::zip(region, regionCopy)) {
      counterparts.map(&block, &blockCopy);
      counterparts.map(block.getArguments(), blockCopy.getArguments());
      for (auto [nested, nestedCopy] : llvm::zip(block, blockCopy))
        if (auto violation = compareTrees(&nested, &nestedCopy, counterparts))
          return violation;
    }
  return std::nullopt;
}

static std::optional<Violation> compareModules(Operation *original,
                                               Operation *copy) {
  IRMapping counterparts;
  std::optional<Violation> violation =
      compareTrees(original, copy, counterparts);
  if (violation)
    return violation;

  auto corresponds = [&](auto was, auto is) {
    return counterparts.lookupOrNull(was) == is;
  };
  original->walk([&](Operation *op) {
    Operation *other = counterparts.lookup(op);
    if (!inlinesItsMaps(op) && !omitsTrivialBounds(op) &&
        !llvm::equal(op->getOperands(), other->getOperands(), corresponds))
      violation = changed(op, "operands", "change");
    else if (!llvm::equal(op->getSuccessors(), other->getSuccessors(),
                          corresponds))
      violation = changed(op, "successors", "change");
    return violation ? WalkResult::interrupt() : WalkResult::advance();
  });
  return violation;
}

/// A diagnostic without value names, types and numbers. Op names stay.
static std::string generalize(std::string message) {
  static const llvm::Regex particular(
      R"('[^']*[<%^@][^']*'|'[su]?[if][0-9]+'|[%^@#][A-Za-z_0-9]+|[0-9]+)");
  while (particular.match(message))
    message = particular.sub("_", message);
  return message;
}

std::optional<Violation> checkRoundTrip(const RoundTrip &trip) {
  if (trip.refused)
    return std::nullopt;
  if (!trip.copy)
    return Violation{"reads back: " + generalize(trip.error),
                     "what was written does not read back: " + trip.error};
  if (trip.pass == "deserialize")
    return findLostSpirvFact(trip.original.get(), trip.copy.get());
  return compareModules(trip.original.get(), trip.copy.get());
}

} // namespace phifuzz
