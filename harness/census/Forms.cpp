#include "harness/census/Forms.h"

#include "harness/compile/Ir.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Dialect/Vector/Interfaces/MaskableOpInterface.h"
#include "mlir/IR/Builders.h"
#include "mlir/IR/TypeUtilities.h"

using namespace mlir;

namespace phifuzz::census {

constexpr int64_t highestRank = 3;

static void classify(Type type, StringRef subject,
                     std::set<std::string> &forms) {
  auto add = [&](const Twine &form) {
    forms.insert((subject + " " + form).str());
  };
  Type element = getElementTypeOrSelf(type);
  if (!element.isIntOrIndexOrFloat() && !isa<ComplexType>(element))
    return;
  add(element.isIndex()     ? "of index"
      : element.isInteger() ? "of integers"
      : element.isFloat()   ? "of floats"
                            : "of complex");
  auto shaped = dyn_cast<ShapedType>(type);
  add(!shaped                 ? "scalar"
      : isa<VectorType>(type) ? "vector"
      : isa<TensorType>(type) ? "tensor"
                              : "memref");
  if (!shaped || !shaped.hasRank())
    return;
  if (shaped.getRank() <= highestRank)
    add("rank " + Twine(shaped.getRank()));
  add(shaped.hasStaticShape() ? "static" : "dynamic");
}

/// A type of each class, to ask a constraint about.
static std::vector<Type> probes(MLIRContext &context) {
  Builder builder(&context);
  std::vector<Type> types;
  for (Type element : std::initializer_list<Type>{
           builder.getI1Type(), builder.getI8Type(), builder.getI32Type(),
           builder.getIndexType(), builder.getF32Type(),
           ComplexType::get(builder.getF32Type())}) {
    types.push_back(element);
    for (size_t rank = 0; rank <= 5; ++rank)
      for (int64_t extent : {int64_t{2}, ShapedType::kDynamic}) {
        SmallVector<int64_t> shape(rank, extent);
        llvm::append_values(types, RankedTensorType::get(shape, element),
                            MemRefType::get(shape, element));
        if (extent == 2 && !isa<ComplexType>(element))
          types.push_back(VectorType::get(shape, element));
      }
  }
  return types;
}

Attribute attributeOf(const definitions::EnumCase &option,
                      MLIRContext &context) {
  FirstError silence(context);
  ScopedDiagnosticHandler quiet(&context,
                                [](Diagnostic &) { return success(); });
  for (const std::string &text : option.texts)
    if (Attribute attribute = parseAttribute(text, &context))
      return attribute;
  return nullptr;
}

Forms::Forms(MLIRContext &context) {
  std::vector<Type> types = probes(context);
  for (const definitions::Op &op : definitions::all().ops) {
    context.getOrLoadDialect(StringRef(op.name).split('.').first);
    Entry &entry = entries[op.name] = {.definition = &op};
    std::set<std::string> widest;
    size_t most = 0;
    for (auto [position, value] : llvm::enumerate(op.values)) {
      std::set<std::string> classes;
      for (Type type : llvm::make_filter_range(types, value.admits))
        classify(type, value.name, classes);
      // One kind of scalar is no choice. A value that may have any type at all
      // mostly has that of another, which says more.
      size_t choice = classes.size() <= 2                 ? 0
                      : llvm::all_of(types, value.admits) ? 1
                                                          : classes.size();
      if (choice > most) {
        most = choice;
        widest = classes;
        entry.subject = position;
      }
      if (value.isOptional)
        entry.allowed.insert({"with " + value.name, "without " + value.name});
    }
    entry.allowed.merge(widest);
    entry.allowed.insert("");
    for (const definitions::Attribute &attribute : op.attributes) {
      auto addCase = [&](Attribute value, StringRef name) {
        entry.cases.emplace_back(attribute.name, value,
                                 attribute.name + "=" + name.str());
        entry.allowed.insert(std::get<2>(entry.cases.back()));
      };
      for (const definitions::EnumCase &option : attribute.cases)
        addCase(attributeOf(option, context), option.name);
      if (attribute.storage == "BoolAttr" && !attribute.isOptional)
        for (bool value : {false, true})
          addCase(BoolAttr::get(&context, value), value ? "true" : "false");
      if (attribute.isOptional &&
          (!attribute.hasDefault || attribute.storage == "UnitAttr"))
        entry.allowed.insert(
            {"with " + attribute.name, "without " + attribute.name});
    }
    if (OperationName(op.name, &context)
            .hasInterface<vector::MaskableOpInterface>())
      entry.allowed.insert({"masked", "unmasked"});
  }
}

const std::set<std::string> *Forms::allowedFor(StringRef op) const {
  auto found = entries.find(op);
  return found == entries.end() ? nullptr : &found->second.allowed;
}

/// The operands, or the results, that each value of the definition stands for.
static SmallVector<TypeRange>
groupsOf(Operation *op, const definitions::Op &definition, bool areResults) {
  TypeRange rest =
      areResults ? TypeRange(op->getResults()) : TypeRange(op->getOperands());
  auto values = llvm::make_filter_range(definition.values,
                                        [&](const definitions::Value &value) {
                                          return value.isResult == areResults;
                                        });
  auto isOpen = [](const definitions::Value &value) {
    return value.isOptional || value.isVariadic;
  };
  size_t open = llvm::count_if(values, isOpen),
         fixed = llvm::range_size(values) - open;
  auto segments = op->getAttrOfType<DenseI32ArrayAttr>(
      areResults ? "resultSegmentSizes" : "operandSegmentSizes");
  size_t each = open ? (rest.size() - fixed) / open : 0;
  SmallVector<TypeRange> groups;
  for (const definitions::Value &value : values) {
    size_t size = segments ? segments[groups.size()] : isOpen(value) ? each : 1;
    groups.push_back(rest.take_front(size));
    rest = rest.drop_front(size);
  }
  return groups;
}

std::set<std::string> Forms::of(Operation *op) const {
  auto found = entries.find(op->getName().getStringRef());
  if (found == entries.end())
    return {};
  const Entry &entry = found->second;
  std::set<std::string> forms = {
      "", op->getParentOp()->getName().getStringRef() == "vector.mask"
              ? "masked"
              : "unmasked"};
  SmallVector<TypeRange> groups = groupsOf(op, *entry.definition, false);
  groups.append(groupsOf(op, *entry.definition, true));
  for (auto [position, value, types] :
       llvm::enumerate(entry.definition->values, groups)) {
    if (value.isOptional)
      forms.insert((types.empty() ? "without " : "with ") + value.name);
    for (Type type : position == entry.subject ? types : TypeRange())
      classify(type, value.name, forms);
  }
  for (const definitions::Attribute &attribute : entry.definition->attributes)
    if (attribute.isOptional)
      forms.insert((op->getAttr(attribute.name) ? "with " : "without ") +
                   attribute.name);
  for (const auto &[name, value, form] : entry.cases)
    if (op->getAttr(name) == value)
      forms.insert(form);
  std::erase_if(forms, [&](const std::string &form) {
    return !entry.allowed.contains(form);
  });
  return forms;
}

} // namespace phifuzz::census
