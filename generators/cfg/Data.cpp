#include "generators/cfg/Data.h"

#include "generators/cfg/Aggregates.h"
#include "generators/common/Literals.h"

#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::cfg {

static void writeConstant(Body &body) {
  Type type = body.shader.randomType();
  body.observe(body.constant(type, body.randomLanes(type)));
}

/// A binary holds a narrow signed constant extended, and an unsigned one not.
static void writeConstantWithSign(Body &body) {
  Choices &choices = body.choices;
  Type type = choices.pick({i8, i16, i32, i64});
  if (!body.shader.allows(type))
    return;
  int64_t number = randomInteger(choices, type);
  bool isSigned = type == i32 || choices.percent(60);
  std::string spelled = cat(isSigned ? 's' : 'u', type.str());
  std::string value = body.code.define(
      "spirv.Constant ",
      isSigned ? cat(number)
               : cat(number & (~uint64_t{0} >> (64 - type.width))),
      " : ", spelled);
  StringRef resize = isSigned ? "SConvert " : "UConvert ";
  body.offer(body.op(i32, type == i32 ? "Bitcast " : resize, value, " : ",
                     spelled, " to i32"));
}

static std::string declareSpecConstant(Body &body, Type type) {
  Writer &globals = body.shader.globals;
  std::string symbol = body.shader.symbol("spec");
  std::string id =
      body.choices.percent(70) ? cat(" spec_id(", globals.size(), ')') : "";
  globals.line("spirv.SpecConstant ", symbol, id, " = ",
               attributeOf(type, body.randomLanes(type)));
  return symbol;
}

static Value referTo(Body &body, StringRef symbol, Type type) {
  return body.op(type, "mlir.referenceof ", symbol, " : ", type.str());
}

static void writeSpecConstant(Body &body) {
  Type type = body.shader.randomType().element();
  body.offer(referTo(body, declareSpecConstant(body, type), type));
}

static void writeSpecComposite(Body &body) {
  Type type = i32.withLanes(body.choices.between(2, 3));
  std::vector<std::string> lanes(type.lanes);
  for (std::string &lane : lanes)
    lane = declareSpecConstant(body, i32);
  std::string symbol = body.shader.symbol("spec");
  body.shader.globals.line("spirv.SpecConstantComposite ", symbol, " (",
                           llvm::join(lanes, ", "), ") : ", type.str());
  body.offer(referTo(body, symbol, type));
}

static void writeSpecOperation(Body &body) {
  Value left = referTo(body, declareSpecConstant(body, i32), i32);
  Value right = body.constant(i32, body.randomLanes(i32));
  StringRef name = body.choices.pick({"IAdd", "ISub", "IMul", "BitwiseXor"});
  body.offer(body.op(i32, "SpecConstantOperation wraps \"spirv.", name, "\"(",
                     namesOf({left, right}), ") : (i32, i32) -> i32"));
}

static void writeBuiltIn(Body &body) {
  StringRef name = body.choices.pick({"GlobalInvocationId", "LocalInvocationId",
                                      "WorkgroupId", "NumWorkgroups"});
  Type type = i32.withLanes(3);
  std::string symbol = cat('@', name);
  std::string pointer = pointerType(type.str(), "Input");
  if (body.shader.interface.insert(symbol).second)
    body.shader.globals.line("spirv.GlobalVariable ", symbol, " built_in(\"",
                             name, "\") : ", pointer);
  Value ids = body.load(type, body.addressOf(symbol, pointer), "Input");
  body.offer(body.extract(ids, body.choices.below(3)));
}

/// Reads the input through one more variable, whose elements have a type and a
/// stride of their own.
static void readAlias(Body &body) {
  Choices &choices = body.choices;
  Type type = choices.pick({i32, i32, i64, i32.withLanes(2), i32.withLanes(4)});
  if (!body.shader.allows(type))
    type = i32;
  constexpr unsigned inputBytes = 4 * Shader::inputCount;
  unsigned stride = type.width / 8 * std::max(type.lanes, 1U);
  if (stride < inputBytes && choices.percent(30) &&
      choices.take("spirv.GlobalVariable/padded"))
    stride *= 2;
  std::string symbol = body.shader.symbol("alias");
  std::string pointer =
      pointerType(cat("!spirv.struct<(!spirv.rtarray<", type.str(),
                      ", stride=", stride, "> [0])>"),
                  "StorageBuffer");
  body.shader.globals.line("spirv.GlobalVariable ", symbol,
                           " bind(0, 0) {aliased} : ", pointer);
  std::string base = body.addressOf(symbol, pointer);
  Value member = body.number(0);
  Value index = body.masked(inputBytes / stride - 1);
  std::string element = body.code.define(
      "spirv.AccessChain ", base, '[', namesOf({member, index}),
      "] : ", pointer, ", i32, i32 -> ",
      pointerType(type.str(), "StorageBuffer"));
  body.offer(body.load(type, element, "StorageBuffer"));
}

static void writeAliases(Body &body) {
  for (int64_t count = body.choices.between(2, 3); count; --count)
    readAlias(body);
}

static void writeBarrier(Body &body) {
  StringRef opening =
      body.choices.pick({"ControlBarrier <Workgroup>, ", "MemoryBarrier "});
  body.code.line("spirv.", opening, "<Workgroup>, <AcquireRelease|",
                 body.choices.pick({"Workgroup", "Uniform"}), "Memory>");
}

/// The two selects that stand for a clamp, between bounds in any order or in
/// the right one.
template <bool Ordered>
static void writeClampBySelects(Body &body) {
  StringRef sign = body.choices.pick({"S", "U"});
  std::string less =
      cat(sign, body.choices.pick({"LessThan", "LessThanEqual"}));
  Value value = body.pick(i32);
  int64_t least = body.choices.between(0, 5);
  Value low = Ordered ? body.number(least) : body.any(i32);
  Value high =
      Ordered ? body.number(least + body.choices.below(9)) : body.any(i32);
  Value raised = body.select(body.compare(less, {low, value}), value, low);
  body.offer(body.select(body.compare(less, {raised, high}), raised, high));
}

void writeCall(Body &body) {
  if (body.shader.callees.empty())
    return;
  const Callee &callee = body.choices.pick(body.shader.callees);
  std::vector<std::string> arguments;
  std::vector<std::string> types;
  for (Type type : callee.parameters) {
    arguments.push_back(body.any(type).name);
    types.push_back(type.str());
  }
  if (callee.takesPointer) {
    arguments.push_back(body.variable("i32"));
    types.push_back(pointerType("i32", "Function"));
    body.store(arguments.back(), "Function", body.any(i32));
  }
  std::string call =
      cat("FunctionCall ", callee.name, '(', llvm::join(arguments, ", "),
          ") : (", llvm::join(types, ", "), ") -> ");
  if (callee.result)
    body.record(body.op(*callee.result, call, callee.result->str()));
  else
    body.code.line("spirv.", call, "()");
  if (callee.takesPointer)
    body.record(body.load(i32, arguments.back(), "Function"));
}

void writeData(Body &body) {
  static constexpr std::pair<StringRef, void (*)(Body &)> uses[] = {
      {"spirv.CompositeExtract/built", writeComposite},
      {"spirv.CompositeExtract/built", writeComposite},
      {"spirv.CompositeExtract/built", writeComposite},
      {"spirv.AccessChain/variable", writeVariable},
      {"spirv.AccessChain/variable", writeVariable},
      {"spirv.AccessChain/variable", writeVariable},
      {"spirv.Constant/observed", writeConstant},
      {"spirv.Constant/signedness", writeConstantWithSign},
      {"spirv.SpecConstant/scalar", writeSpecConstant},
      {"spirv.SpecConstantComposite/vector", writeSpecComposite},
      {"spirv.SpecConstantOperation/i32", writeSpecOperation},
      {"spirv.GlobalVariable/built-in", writeBuiltIn},
      {"spirv.GlobalVariable/aliased", writeAliases},
      {"spirv.ControlBarrier/alone", writeBarrier},
      {"spirv.Select/clamp", writeClampBySelects<true>},
      {"spirv.Select/clamp-any-bounds", writeClampBySelects<false>},
  };
  const auto &[feature, write] = body.choices.pick(uses);
  if (!body.choices.take(feature))
    return;
  write(body);
  body.flush();
}

} // namespace phifuzz::gen::cfg
