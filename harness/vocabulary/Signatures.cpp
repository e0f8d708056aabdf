#include "harness/vocabulary/Signatures.h"

#include "core/Errors.h"
#include "generators/common/Literals.h"
#include "generators/own/Own.h"
#include "harness/compile/Ir.h"
#include "harness/meaning/OwnOps.h"
#include "harness/meaning/Semantics.h"
#include "harness/sandbox/Sandbox.h"

#include "mlir/Support/DebugStringHelper.h"

using namespace mlir;

namespace phifuzz {
namespace {

/// How many dictionaries of attributes are kept for one signature.
constexpr size_t maxDictionaries = 24;

std::vector<std::string> spell(TypeRange types) {
  std::vector<std::string> spelled;
  for (Type type : types)
    spelled.push_back(debugString(type));
  return spelled;
}

/// A function of one op, with no pass.
Case caseOf(const OwnOp &op, const std::string &attributes,
            const Meanings &meanings) {
  std::vector<std::string> parameters, operands;
  for (const std::string &type : op.operands) {
    operands.push_back(cat("%arg", operands.size()));
    parameters.push_back(cat(operands.back(), ": ", type));
  }
  return {.file = op.name,
          .program =
              cat("func.func @main(", llvm::join(parameters, ", "), ") {\n  \"",
                  op.name, "\"(", llvm::join(operands, ", "), ") ", attributes,
                  " : (", llvm::join(op.operands, ", "), ") -> (",
                  llvm::join(op.results, ", "), ")\n  return\n}\n"),
          .pipeline = formatPipeline({}),
          .meanings = meanings};
}

/// Keeps the dictionaries with which the op verifies and can be run. If there
/// is none, it says why.
std::string keepWorking(Sandbox &sandbox, OwnOp &op, const Meanings &meanings) {
  std::vector<Case> cases;
  cases.reserve(op.attributes.size());
  for (const std::string &attributes : op.attributes)
    cases.push_back(caseOf(op, attributes, meanings));
  sandbox.prefetch(cases);
  std::string why;
  for (auto [attributes, testCase] :
       llvm::zip(std::exchange(op.attributes, {}), cases)) {
    llvm::Expected<Outcome> outcome =
        sandbox.examine(testCase, {.blames = false, .heap = Heap::Plain});
    if (outcome && outcome->executed.reference) {
      op.attributes.push_back(attributes);
      continue;
    }
    std::string reason = outcome
                             ? outcome->reason
                             : StringRef(llvm::toString(outcome.takeError()))
                                   .split(": ")
                                   .second.str();
    if (why.empty())
      why = reason.empty() ? "the reference cannot run it" : reason;
  }
  return op.attributes.empty() ? why : "";
}

/// Random values for a definition's attributes. An integer has `integerType`,
/// or if that is empty the type of its argument.
std::vector<std::string>
drawDictionaries(const Semantics::Definition &definition,
                 StringRef integerType) {
  std::set<std::string> drawn;
  for (uint64_t seed = 0;
       seed < 2 * maxDictionaries && drawn.size() < maxDictionaries; ++seed) {
    Choices choices(seed);
    std::vector<std::string> entries;
    for (auto [name, type] : definition.attributes) {
      std::string spelled = debugString(type);
      std::optional<gen::Type> plain = gen::parseType(spelled);
      if (!plain)
        return {};
      // A verifier often wants a count or a shift.
      std::string value =
          plain->isFloat() || plain->isBool() || choices.percent(40)
              ? gen::randomLiteral(choices, *plain)
              : cat(choices.below(choices.pick({4, 8, 33})));
      if (plain->isVector())
        entries.push_back(cat(name, " = dense<", value, "> : ", spelled));
      else if (!plain->isBool())
        entries.push_back(cat(name, " = ", value, " : ",
                              plain->isFloat() || integerType.empty()
                                  ? StringRef(spelled)
                                  : integerType));
      else if (integerType.empty())
        entries.push_back(cat(name, " = ", value));
      else if (value == "true")
        entries.push_back(name.str());
    }
    drawn.insert(entries.empty() ? ""
                                 : cat('{', llvm::join(entries, ", "), '}'));
  }
  return {drawn.begin(), drawn.end()};
}

llvm::Expected<std::vector<OwnOp>>
fromSemantics(Sandbox &sandbox, const Meanings &meanings,
              function_ref<void(StringRef)> warn) {
  auto semantics =
      Semantics::parse(llvm::join(meanings.semantics, "\n"), "--semantics",
                       sandbox.toolchain().context());
  if (!semantics)
    return semantics.takeError();
  std::vector<OwnOp> ops;
  std::vector<std::string> complaints;
  for (Semantics::Definition &definition : semantics->definitions) {
    OwnOp op{definition.op.str(),
             spell(definition.operands),
             spell(definition.function.getResultTypes()),
             {},
             ""};
    std::string why;
    // After the first, a flag is a unit attribute.
    for (StringRef integerType : {"", "i32", "i64", "index"}) {
      op.attributes = drawDictionaries(definition, integerType);
      std::string reason =
          op.attributes.empty()
              ? "only --seeds can give values for its attributes"
              : keepWorking(sandbox, op, meanings);
      why = why.empty() ? reason : why;
      if (!op.attributes.empty() || definition.attributes.empty())
        break;
    }
    if (op.attributes.empty())
      complaints.push_back(cat(op.name, " of @", definition.function.getName(),
                               " is not generated: ", why));
    else
      ops.push_back(std::move(op));
  }
  for (const std::string &complaint : complaints)
    warn(complaint);
  return ops;
}

std::string attributesOf(Operation *op) {
  std::string text;
  if (Attribute properties = op->getPropertiesAsAttribute())
    text = "<" + debugString(properties) + ">";
  if (DictionaryAttr others = op->getDiscardableAttrDictionary();
      !others.empty())
    text += (text.empty() ? "" : " ") + debugString(others);
  return text;
}

std::vector<OwnOp> fromSeeds(ArrayRef<mutate::Seed> seeds,
                             MLIRContext &context) {
  std::map<std::string, OwnOp> bySignature;
  FirstError silence(context);
  context.allowUnregisteredDialects();
  for (const mutate::Seed &seed : seeds) {
    Ir module = seed.needsOwnContext
                    ? nullptr
                    : parseUnverified(seed.testCase.program, context);
    for (Operation *op :
         module ? opsWithoutRule(module.get()) : SmallVector<Operation *>()) {
      if (isUpstreamDialect(op->getName().getDialectNamespace()) ||
          op->getNumRegions() > 0 || op->getNumResults() == 0)
        continue;
      OwnOp found{op->getName().getStringRef().str(),
                  spell(op->getOperandTypes()),
                  spell(op->getResultTypes()),
                  {},
                  seed.testCase.pipeline};
      OwnOp &own =
          bySignature
              .try_emplace(found.pipeline + caseOf(found, "", {}).program,
                           found)
              .first->second;
      if (std::string attributes = attributesOf(op);
          own.attributes.size() < maxDictionaries &&
          !llvm::is_contained(own.attributes, attributes))
        own.attributes.push_back(attributes);
    }
  }
  auto all = llvm::make_second_range(bySignature);
  return {all.begin(), all.end()};
}

/// The commonest signatures, for each op of the loaded plugins.
std::vector<OwnOp> guessFromPlugins(MLIRContext &context) {
  for (StringRef dialect : context.getAvailableDialects())
    if (!isUpstreamDialect(dialect))
      context.getOrLoadDialect(dialect);
  std::vector<OwnOp> ops;
  for (RegisteredOperationName name : context.getRegisteredOperations()) {
    if (isUpstreamDialect(name.getDialectNamespace()))
      continue;
    for (const char *type : {"i8", "i16", "i32", "i64", "f32"}) {
      for (size_t arity = 1; arity <= 3; ++arity)
        ops.push_back({name.getStringRef().str(),
                       std::vector<std::string>(arity, type),
                       {type},
                       {""},
                       ""});
    }
  }
  return ops;
}

} // namespace

llvm::Expected<std::vector<OwnOp>>
findOwnOps(Sandbox &sandbox, const PipelineChoice &choice,
           ArrayRef<mutate::Seed> seeds, function_ref<void(StringRef)> warn) {
  const Meanings &meanings = choice.meanings;
  MLIRContext &context = sandbox.toolchain().context();
  std::vector<OwnOp> ops, candidates = fromSeeds(seeds, context);
  if (!meanings.semantics.empty()) {
    if (llvm::Error error =
            fromSemantics(sandbox, meanings, warn).moveInto(ops))
      return error;
  } else if (seeds.empty() && !choice.userPasses().empty()) {
    candidates = guessFromPlugins(context);
  }
  for (OwnOp &op : candidates)
    if (keepWorking(sandbox, op, meanings).empty())
      ops.push_back(std::move(op));
  sandbox.rest();
  if (ops.empty() && seeds.empty() && !meanings.empty())
    return badInput(meanings.semantics.empty()
                        ? "no case would hold an op that --reference-pipeline "
                          "lowers; give --seeds that hold your ops"
                        : "the compiler takes none of the ops of --semantics");
  return ops;
}

} // namespace phifuzz
