#include "generators/own/Own.h"

#include "generators/Vocabulary.h"
#include "generators/common/Literals.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen {
namespace {

/// Steering makes an op rare and never impossible, so after this many draws
/// that it denies, the last one stands.
constexpr unsigned maxDenials = 8;

std::string featureOf(const OwnOp &op) {
  return cat(op.name, '/', llvm::join(op.operands, ","), "->",
             llvm::join(op.results, ","));
}

/// Writes it in generic form, and returns the names of its results.
std::vector<std::string> write(Choices &choices, Writer &out, const OwnOp &op,
                               llvm::ArrayRef<std::string> operands) {
  std::vector<std::string> results(op.results.size());
  for (std::string &result : results)
    result = out.value();
  const std::string &attributes = choices.pick(op.attributes);
  out.line(llvm::join(results, ", "), results.empty() ? "\"" : " = \"", op.name,
           "\"(", llvm::join(operands, ", "), ") ", attributes,
           attributes.empty() ? ": (" : " : (", llvm::join(op.operands, ", "),
           ") -> (", llvm::join(op.results, ", "), ')');
  return results;
}

/// A function of the user's ops that returns all their results.
class FunctionWriter {
public:
  explicit FunctionWriter(Choices &choices) : choices(choices) {}

  Case write() {
    bool isAlone = choices.percent(30) && choices.takeCommon(loneOwnOp);
    const OwnOp &first = draw(nullptr);
    add(first, isAlone);
    for (int64_t more = isAlone ? 0 : choices.between(0, 3); more > 0; --more)
      add(draw(&first), false);
    Writer out;
    out.open("func.func @main(", llvm::join(parameters, ", "), ") -> (",
             llvm::join(resultTypes, ", "), ") {");
    std::string lines = body.finish();
    for (StringRef line : llvm::split(StringRef(lines).rtrim(), '\n'))
      out.line(line);
    out.line("return ", llvm::join(results, ", "), results.empty() ? "" : " : ",
             llvm::join(resultTypes, ", "));
    out.close('}');
    return {.program = out.finish(),
            .pipeline = first.pipeline.empty() ? "builtin.module(cse)"
                                               : first.pipeline};
  }

private:
  /// One that the pipeline of `first` lowers too.
  const OwnOp &draw(const OwnOp *first) {
    std::vector<const OwnOp *> fitting;
    for (const OwnOp &op : choices.vocabulary->ownOps)
      if (!first || op.pipeline == first->pipeline)
        fitting.push_back(&op);
    for (unsigned denials = 0;; ++denials)
      if (const OwnOp *op = choices.pick(fitting);
          choices.takeCommon(featureOf(*op)) || denials == maxDenials)
        return *op;
  }

  std::string pick(const std::string &type, bool isAlone) {
    std::vector<std::string> &known = valuesOfType[type];
    if (!isAlone && !known.empty() && choices.percent(40))
      return choices.pick(known);
    if (std::optional<Type> plain = parseType(type);
        !isAlone && plain && choices.percent(35)) {
      std::string literal = randomLiteral(choices, *plain);
      return plain->isVector()
                 ? body.define("arith.constant dense<", literal, "> : ", type)
                 : body.define("arith.constant ", literal,
                               plain->isBool() ? "" : " : " + type);
    }
    known.push_back(cat("%arg", parameters.size()));
    parameters.push_back(cat(known.back(), ": ", type));
    return known.back();
  }

  void add(const OwnOp &op, bool isAlone) {
    Choices::Scope scope(choices, Part::Statement);
    std::vector<std::string> operands;
    operands.reserve(op.operands.size());
    for (const std::string &type : op.operands)
      operands.push_back(pick(type, isAlone));
    for (auto [name, type] :
         llvm::zip(gen::write(choices, body, op, operands), op.results)) {
      valuesOfType[type].push_back(name);
      results.push_back(name);
      resultTypes.push_back(type);
    }
  }

  Choices &choices;
  Writer body;
  std::vector<std::string> parameters, results, resultTypes;
  std::map<std::string, std::vector<std::string>> valuesOfType;
};

/// Nothing promises that an op's `index` fits 32 bits, or that its lowering can
/// be emulated.
bool fits(const OwnOp &op, const Palette &palette) {
  return llvm::all_of(llvm::concat<const std::string>(op.operands, op.results),
                      [&](StringRef text) {
                        std::optional<Type> type = parseType(text);
                        return type && !type->isIndex() &&
                               !palette.emulates(*type) &&
                               (*type == i1 || *type == i32 ||
                                llvm::is_contained(palette.types, *type));
                      });
}

} // namespace

std::optional<Type> parseType(StringRef text) {
  unsigned lanes = 0;
  if (text.consume_front("vector<") &&
      (text.consumeInteger(10, lanes) || !text.consume_front("x") ||
       !text.consume_back(">")))
    return std::nullopt;
  for (Type type : {i1, i8, i16, i32, i64, indexType, f16, f32, f64})
    if (text == type.str())
      return type.withLanes(lanes);
  return std::nullopt;
}

const Generator &ownGenerator() {
  static const Generator row = {
      .name = "own",
      .description = "functions of your own ops, from --semantics, --seeds or "
                     "a dialect plugin",
      .weight = mutateRow().weight,
      .generate = [](Choices &choices, const GeneratorOptions &) {
        return FunctionWriter(choices).write();
      }};
  return row;
}

bool emitOwnOp(Builder &builder) {
  Choices &choices = builder.choices;
  if (!choices.vocabulary || !choices.vocabulary->mixesOwnOps ||
      !choices.percent(20))
    return false;
  const OwnOp &op = choices.pick(choices.vocabulary->ownOps);
  if (!fits(op, builder.palette) ||
      !choices.take(builder.feature(featureOf(op))))
    return false;
  std::vector<std::string> operands;
  operands.reserve(op.operands.size());
  for (const std::string &type : op.operands)
    operands.push_back(builder.pick(*parseType(type)).name);
  for (auto [name, type] :
       llvm::zip(write(choices, builder.out, op, operands), op.results))
    builder.add({name, *parseType(type)});
  return true;
}

} // namespace phifuzz::gen
