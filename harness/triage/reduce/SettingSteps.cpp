#include "harness/compile/Ir.h"
#include "harness/triage/reduce/Steps.h"
#include "harness/triage/reduce/Surgery.h"
#include "passes/Passes.h"

#include "mlir/AsmParser/AsmParser.h"
#include "mlir/Support/DebugStringHelper.h"
#include "llvm/Support/Regex.h"

using namespace mlir;

namespace phifuzz::reducer {

// Edits of a list run from its end, so that a chunk of them keeps its places.
void dropPasses(Draft &draft, Edits &edits) {
  Pipeline &passes = draft.pipeline;
  for (size_t i = passes.size(); i-- > 0;)
    edits.emplace_back([&passes, i] { passes.erase(passes.begin() + i); });
}

void unwrapPasses(Draft &draft, Edits &edits) {
  for (PassStep &pass : draft.pipeline)
    for (const PassStep &inner : passesWithin(pass))
      edits.emplace_back([&pass, inner] { pass = inner; });
}

void dropPassOptions(Draft &draft, Edits &edits) {
  for (PassStep &pass : draft.pipeline) {
    // Its default maps more loops than were known to be parallel.
    if (libertiesOf(pass) & AssumesIndependence)
      continue;
    for (size_t i = pass.options.size(); i-- > 0;)
      edits.emplace_back(
          [&pass, i] { pass.options.erase(pass.options.begin() + i); });
  }
}

/// Rewrites the text of an attribute, which spares us its dialect's headers.
static void editAttribute(Operation *op, StringRef name,
                          function_ref<std::string(StringRef)> edit) {
  if (Attribute edited = parseAttribute(edit(debugString(op->getAttr(name))),
                                        op->getContext()))
    op->setAttr(name, edited);
}

static bool anyOpHas(const Draft &draft, StringRef attribute) {
  return llvm::any_of(draft.ops(),
                      [&](Operation *op) { return op->hasAttr(attribute); });
}

void shrinkLaunch(Draft &draft, Edits &edits) {
  // A kernel that is told its sizes is undefined with any others.
  auto &grid = draft.settings.inputs.grid;
  if (grid && !anyOpHas(draft, "known_grid_size")) {
    edits.emplace_back([&grid] { grid.reset(); });
    for (uint32_t &extent : *grid)
      for (uint32_t smaller : {1, 2})
        edits.emplace_back([&extent, smaller] { extent = smaller; });
  }
  static constexpr StringLiteral abi = "spirv.entry_point_abi";
  for (Operation *op : draft.ops())
    if (op->hasAttr(abi) && !op->hasAttr("known_block_size"))
      for (StringRef size : {"[1, 1, 1]", "[2, 1, 1]"})
        edits.emplace_back([=] {
          editAttribute(op, abi, [&](StringRef text) {
            return llvm::Regex("\\[[0-9, ]*\\]").sub(size, text);
          });
        });
}

void zeroInputs(Draft &draft, Edits &edits) {
  for (auto &directive : draft.settings.inputs.args) {
    std::vector<std::string> &values = directive.second.values;
    for (size_t i = values.size(); i-- > 0;)
      if (values[i] != "0" || (i > 0 && i + 1 == values.size()))
        edits.emplace_back([&values, i] {
          if (i < values.size())
            values[i] = "0";
          while (values.size() > 1 && values.back() == "0")
            values.pop_back();
        });
  }
}

/// Whether some function leaves that extent of that argument open.
static bool isDynamic(const Draft &draft, unsigned position, size_t dimension) {
  return llvm::any_of(draft.ops(), [&](Operation *op) {
    if (!isScope(op) || op->getNumRegions() == 0 ||
        position >= op->getRegion(0).getNumArguments())
      return false;
    auto type =
        dyn_cast<ShapedType>(op->getRegion(0).getArgument(position).getType());
    return type && type.hasRank() && dimension < type.getShape().size() &&
           type.isDynamicDim(dimension);
  });
}

void simplifyInputs(Draft &draft, Edits &edits) {
  Inputs &inputs = draft.settings.inputs;
  for (auto &[position, shape] : inputs.shapes)
    for (size_t i = 0; i < shape.values.size(); ++i)
      if (isDynamic(draft, position, i))
        for (const char *smaller : {"1", "2"})
          edits.emplace_back(
              [&extent = shape.values[i], smaller] { extent = smaller; });
  for (auto *directives : {&inputs.specs, &inputs.args})
    for (auto &directive : *directives)
      for (std::string &value : directive.second.values)
        for (const char *simpler : {"1", "2", "-1"})
          if (value != "0")
            edits.emplace_back([&value, simpler] { value = simpler; });
}

/// Whether a program may need a capability or extension. Without it the
/// lowering would emulate a type or overstep its target, and that is another
/// story even if it fails alike.
static bool mayNeed(StringRef program, StringRef feature) {
  static constexpr std::pair<StringLiteral, StringLiteral> needs[] = {
      {"^(Shader|Kernel|SPV_KHR_storage_buffer_storage_class)$", "."},
      {"Int8|8Bit|8bit", "[^a-w]i8"},
      {"Int16", "[^a-w]i16"},
      {"Float16", "f16"},
      {"16Bit|16bit", "[^a-w][if]16"},
      {"Int64", "(xi64|i64[,)>]|-> i64)|use-64bit-index"},
      {"Float64", "f64"},
      {"Group|[Ss]ubgroup",
       "gpu\\.(subgroup|num_subgroups|lane|shuffle|rotate|all_reduce)|"
       "spirv\\.(KHR\\.Subgroup|Group)|Subgroup[A-Z]"},
      {"[Aa]tomic", "atomic_rmw|spirv\\.(EXT\\.)?Atomic"},
  };
  return llvm::any_of(needs, [&](const auto &need) {
    return llvm::Regex(need.first).match(feature) &&
           llvm::Regex(need.second).match(program);
  });
}

void shrinkTarget(Draft &draft, Edits &edits) {
  static constexpr StringLiteral target = "spirv.target_env";
  std::vector<Operation *> holders = draft.ops();
  holders.push_back(draft.module.get());
  for (Operation *op : holders) {
    if (!op->hasAttr(target))
      continue;
    std::string program = printGeneric(op) + formatPasses(draft.pipeline);
    std::string text = debugString(op->getAttr(target));
    SmallVector<StringRef> features;
    llvm::SplitString(StringRef(text).split('[').second.split('>').first,
                      features, "[], ");
    for (StringRef feature : features)
      if (!mayNeed(program, feature))
        edits.emplace_back([op, feature = feature.str()] {
          editAttribute(op, target, [&](StringRef current) {
            std::string inner =
                llvm::Regex("([[ ])" + feature + ", ").sub("\\1", current);
            return llvm::Regex("(, |(\\[))" + feature + "\\]")
                .sub("\\2]", inner);
          });
        });
  }
}

} // namespace phifuzz::reducer
