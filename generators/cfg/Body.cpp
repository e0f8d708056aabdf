#include "generators/cfg/Body.h"

#include "generators/common/Literals.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::ArrayRef;
using llvm::StringRef;

namespace phifuzz::gen::cfg {

static std::string list(ArrayRef<Value> values,
                        std::string (*spell)(const Value &)) {
  return llvm::join(llvm::map_to_vector(values, spell), ", ");
}

std::string namesOf(ArrayRef<Value> values) {
  return list(values, [](const Value &value) { return value.name; });
}

std::string typesOf(ArrayRef<Value> values) {
  return list(values, [](const Value &value) { return value.type.str(); });
}

std::string declarationsOf(ArrayRef<Value> values) {
  return list(values, [](const Value &value) {
    return cat(value.name, ": ", value.type.str());
  });
}

std::string attributeOf(Type type, ArrayRef<std::string> lanes) {
  if (type == i1)
    return lanes.front();
  if (!type.isVector())
    return cat(lanes.front(), " : ", type.str());
  if (lanes.size() == 1)
    return cat("dense<", lanes.front(), "> : ", type.str());
  return cat("dense<[", llvm::join(lanes, ", "), "]> : ", type.str());
}

Body::Body(Shader &shader, StringRef heading)
    : shader(shader), choices(shader.choices) {
  prologue.open(heading);
  // This only indents: `splice` drops the empty line.
  code.open("");
}

Value Body::apply(StringRef name, ArrayRef<Value> operands) {
  Type type = operands.front().type;
  return op(type, name, ' ', namesOf(operands), " : ", type.str());
}

Value Body::compare(StringRef name, ArrayRef<Value> operands) {
  Value result = apply(name, operands);
  result.type = result.type.withElement(i1);
  return result;
}

Value Body::convert(StringRef name, const Value &value, Type to) {
  return op(to, name, ' ', value.name, " : ", value.type.str(), " to ",
            to.str());
}

Value Body::select(const Value &condition, const Value &then,
                   const Value &other) {
  return op(then.type, "Select ", namesOf({condition, then, other}), " : ",
            typesOf({condition, then}));
}

Value Body::extract(const Value &vector, unsigned lane) {
  return op(vector.type.element(), "CompositeExtract ", vector.name, '[', lane,
            " : i32] : ", vector.type.str());
}

Value Body::load(Type type, StringRef pointer, StringRef storage) {
  return op(type, "Load \"", storage, "\" ", pointer, " : ", type.str());
}

void Body::store(StringRef pointer, StringRef storage, const Value &value) {
  code.line("spirv.Store \"", storage, "\" ", pointer, ", ", value.name, " : ",
            value.type.str());
}

Value Body::constant(Type type, ArrayRef<std::string> lanes) {
  return op(type, "Constant ", attributeOf(type, lanes));
}

std::vector<std::string> Body::randomLanes(Type type) {
  std::vector<std::string> lanes(
      type.isVector() && choices.percent(60) ? type.lanes : 1);
  for (std::string &lane : lanes)
    lane = randomLiteral(choices, type);
  return lanes;
}

std::string Body::hoist(const std::string &text) {
  auto [entry, isNew] = hoisted.try_emplace(text, cat("%t", prologue.size()));
  if (isNew)
    prologue.line(entry->second, " = spirv.", text);
  return entry->second;
}

Value Body::number(int64_t number, Type type) {
  return {hoist("Constant " + attributeOf(type, integerLiteral(type, number))),
          type};
}

std::string Body::variable(StringRef type, StringRef initializer) {
  std::string init =
      initializer.empty()
          ? ""
          : cat(" init(", hoist(cat("Constant ", initializer)), ')');
  std::string name = cat("%t", prologue.size());
  prologue.line(name, " = spirv.Variable", init, " : ",
                pointerType(type, "Function"));
  return name;
}

std::string Body::addressOf(StringRef symbol, StringRef type) {
  return hoist(cat("mlir.addressof ", symbol, " : ", type));
}

std::string Body::elementOf(const Buffer &buffer, unsigned index) {
  std::string base = addressOf(cat('@', buffer.name), cat('!', buffer.name));
  Value member = number(0);
  Value element = number(index);
  return hoist(cat("AccessChain ", base, '[', namesOf({member, element}),
                   "] : !", buffer.name, ", i32, i32 -> ",
                   pointerType(buffer.element.str(), "StorageBuffer")));
}

std::string Body::freshElement() {
  return elementOf(shader.output, shader.output.length++);
}

Value Body::fromInputs(Type type) {
  if (type.isVector()) {
    std::vector<Value> lanes(type.lanes);
    for (Value &lane : lanes)
      lane = pick(type.element());
    return op(type, "CompositeConstruct ", namesOf(lanes), " : (",
              typesOf(lanes), ") -> ", type.str());
  }
  if (type == i32 || type == f32) {
    Buffer &buffer = type == i32 ? shader.input : shader.floats;
    buffer.length = std::max(buffer.length, Shader::inputCount);
    return load(type, elementOf(buffer, choices.below(Shader::inputCount)),
                "StorageBuffer");
  }
  if (type.isBool())
    return condition();
  if (type.isFloat())
    return convert("FConvert", pick(f32), type);
  Value resized = convert("SConvert", pick(i32), type);
  // So that the high word holds more than a sign.
  if (type == i64 && choices.percent(50))
    return apply("IMul", {resized, number(0x100000001, i64)});
  return resized;
}

Value Body::pick(Type type) {
  std::vector<const Value *> fitting;
  for (const Value &value : pool)
    if (value.type == type)
      fitting.push_back(&value);
  if (fitting.empty() || choices.percent(fitting.size() < 3 ? 30 : 8))
    return pool.emplace_back(fromInputs(type));
  // The latest value makes chains and repeated operands, which folders seek.
  Value value = *(choices.percent(50) ? fitting.back() : choices.pick(fitting));
  std::erase_if(unseen,
                [&](const Value &other) { return other.name == value.name; });
  return value;
}

Value Body::any(Type type) {
  return wantsConstant() ? constant(type, randomLanes(type)) : pick(type);
}

Value Body::condition() {
  Value value = pick(i32);
  if (choices.percent(30))
    return compare("SLessThan", {value, number(choices.between(0, 3))});
  Value bit = apply("BitwiseAnd", {value, number(1 << choices.below(3))});
  return compare("IEqual", {bit, number(0)});
}

Value Body::masked(unsigned mask) {
  if (wantsConstant())
    return number(choices.below(mask + 1));
  Value value = pick(i32);
  return apply("BitwiseAnd", {value, number(mask)});
}

void Body::offer(const Value &value) {
  pool.push_back(value);
  unseen.push_back(value);
}

void Body::flush() {
  for (const Value &value : std::exchange(unseen, {}))
    observe(value);
}

void Body::observeScalar(const Value &value) {
  if (value.type.isFloat()) {
    Value single = value.type == f32 ? value : convert("FConvert", value, f32);
    unsigned &length = shader.floats.length;
    length = std::max(length, Shader::inputCount) + 1;
    store(elementOf(shader.floats, length - 1), "StorageBuffer", single);
    return;
  }
  Value word = value;
  if (value.type == i64) {
    Value high = op(i64, "ShiftRightLogical ", namesOf({value, number(32)}),
                    " : i64, i32");
    observeScalar(convert("UConvert", high, i32));
  }
  if (value.type.isBool()) {
    Value one = number(1);
    word = select(value, one, number(0));
  } else if (value.type != i32) {
    word = convert("UConvert", value, i32);
  }
  store(freshElement(), "StorageBuffer", word);
}

void Body::observe(const Value &value) {
  if (!value.type.isVector()) {
    observeScalar(value);
    return;
  }
  unsigned certain = choices.below(value.type.lanes);
  for (unsigned lane = 0; lane < value.type.lanes; ++lane)
    if (lane == certain || choices.percent(25))
      observeScalar(extract(value, lane));
}

void Body::record(ArrayRef<Value> arrived) {
  std::vector<Value> words;
  for (const Value &value : arrived) {
    pool.push_back(value);
    if (value.type == i32)
      words.push_back(value);
    else
      observe(value);
  }
  // The line tells this place from all others.
  if (words.empty())
    words.push_back(number(code.size()));

  std::string path = elementOf(shader.output, 0);
  Value hash = load(i32, path, "StorageBuffer");
  for (const Value &word : words)
    hash = apply("IAdd", {apply("IMul", {hash, number(31)}), word});
  store(path, "StorageBuffer", hash);
}

std::string Body::finish() {
  code.close('}');
  return prologue.finish() + code.finish();
}

} // namespace phifuzz::gen::cfg
