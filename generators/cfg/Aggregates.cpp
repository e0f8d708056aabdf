#include "generators/cfg/Aggregates.h"

#include "llvm/ADT/SmallVectorExtras.h"
#include "llvm/ADT/StringExtras.h"

using llvm::StringRef;

namespace phifuzz::gen::cfg {
namespace {

/// A type as a tree, down to its scalars.
struct TypeTree {
  enum Kind { Scalar, Vector, Array, Struct };
  Kind kind = Scalar;
  /// For a scalar or a vector.
  Type type;
  std::vector<TypeTree> parts;

  bool isPlain() const { return kind == Scalar || kind == Vector; }

  std::string partTypes() const {
    return llvm::join(
        llvm::map_to_vector(parts,
                            [](const TypeTree &part) { return part.str(); }),
        ", ");
  }

  std::string str() const {
    if (isPlain())
      return type.str();
    if (kind == Array)
      return cat("!spirv.array<", parts.size(), " x ", parts[0].str(), '>');
    return cat("!spirv.struct<(", partTypes(), ")>");
  }

  /// The dialect has no struct constant.
  bool hasConstants() const {
    return isPlain() || (kind == Array && parts[0].hasConstants());
  }
};

/// One step down a shape.
struct Step {
  const TypeTree *from;
  unsigned index;

  const TypeTree &to() const { return from->parts[index]; }
};

} // namespace

static TypeTree plainShape(Type type) {
  if (!type.isVector())
    return {TypeTree::Scalar, type, {}};
  return {TypeTree::Vector, type, {type.lanes, plainShape(type.element())}};
}

static TypeTree randomShape(Body &body, unsigned depth) {
  Choices &choices = body.choices;
  if (depth == 0)
    return plainShape(choices.percent(50) ? i32 : body.shader.randomType());
  if (Type vector = i32.withLanes(choices.between(2, 4));
      choices.percent(20) && body.shader.allows(vector))
    return plainShape(vector);

  std::vector<TypeTree> parts(choices.between(1, 4 - depth));
  if (choices.percent(40) && choices.take("type/struct")) {
    for (TypeTree &part : parts)
      part = randomShape(body, choices.below(depth));
    return {TypeTree::Struct, {}, parts};
  }
  return {
      TypeTree::Array, {}, {parts.size() + 1, randomShape(body, depth - 1)}};
}

static TypeTree randomComposite(Body &body) {
  bool nested = body.choices.percent(40) && body.choices.take("type/nested");
  return randomShape(body, nested ? 2 : 1);
}

/// A way down to a scalar, or to a vector inside.
static std::vector<Step> randomPath(Choices &choices, const TypeTree &shape) {
  std::vector<Step> path;
  const TypeTree *at = &shape;
  do {
    path.push_back(
        {at, static_cast<unsigned>(choices.below(at->parts.size()))});
    at = &path.back().to();
  } while (at->kind != TypeTree::Scalar &&
           (!at->isPlain() || choices.percent(70)));
  return path;
}

static std::string indicesOf(llvm::ArrayRef<Step> path) {
  auto spell = [](const Step &step) { return cat(step.index, " : i32"); };
  return cat('[', llvm::join(llvm::map_to_vector(path, spell), ", "), ']');
}

static std::string randomAttribute(Body &body, const TypeTree &shape) {
  if (shape.isPlain())
    return attributeOf(shape.type, body.randomLanes(shape.type));
  std::vector<std::string> parts;
  parts.reserve(shape.parts.size());
  bool allEqual = body.choices.percent(30);
  for (const TypeTree &part : shape.parts)
    parts.push_back(allEqual && !parts.empty() ? parts.front()
                                               : randomAttribute(body, part));
  return cat('[', llvm::join(parts, ", "), ']');
}

/// What follows `spirv.Constant`.
static std::string randomConstant(Body &body, const TypeTree &shape) {
  if (shape.isPlain())
    return randomAttribute(body, shape);
  const TypeTree &part = shape.parts[0];
  if (part.kind == TypeTree::Scalar && body.choices.percent(40) &&
      body.choices.take("spirv.Constant/tensor")) {
    std::vector<std::string> lanes =
        body.randomLanes(part.type.withLanes(shape.parts.size()));
    std::string elements = llvm::join(lanes, ", ");
    return cat("dense<", lanes.size() == 1 ? elements : cat('[', elements, ']'),
               "> : tensor<", shape.parts.size(), 'x', part.str(),
               "> : ", shape.str());
  }
  return cat(randomAttribute(body, shape), " : ", shape.str());
}

static std::string insert(Body &body, StringRef part, StringRef whole,
                          llvm::ArrayRef<Step> path) {
  return body.code.define("spirv.CompositeInsert ", part, ", ", whole,
                          indicesOf(path), " : ", path.back().to().str(),
                          " into ", path.front().from->str());
}

/// A value of this shape, all of it defined.
static std::string build(Body &body, const TypeTree &shape) {
  Choices &choices = body.choices;
  if (shape.kind == TypeTree::Scalar ||
      (shape.isPlain() && choices.percent(50)))
    return body.any(shape.type).name;
  if (shape.hasConstants() && choices.percent(40) &&
      choices.take("spirv.Constant/composite"))
    return body.code.define("spirv.Constant ", randomConstant(body, shape));

  std::vector<std::string> parts;
  parts.reserve(shape.parts.size());
  for (const TypeTree &part : shape.parts)
    parts.push_back(build(body, part));
  if (!choices.percent(35) || !choices.take("spirv.Undef/filled"))
    return body.code.define("spirv.CompositeConstruct ",
                            llvm::join(parts, ", "), " : (", shape.partTypes(),
                            ") -> ", shape.str());
  std::string whole = body.code.define("spirv.Undef : ", shape.str());
  for (unsigned i = 0; i < parts.size(); ++i)
    whole = insert(body, parts[i], whole, Step{&shape, i});
  return whole;
}

static void extractPart(Body &body, StringRef whole,
                        llvm::ArrayRef<Step> path) {
  auto extract = [&](StringRef from, llvm::ArrayRef<Step> steps) {
    return body.code.define("spirv.CompositeExtract ", from, indicesOf(steps),
                            " : ", steps.front().from->str());
  };
  std::string part =
      path.size() > 1 && body.choices.percent(40)
          ? extract(extract(whole, path.take_front()), path.drop_front())
          : extract(whole, path);
  body.offer({part, path.back().to().type});
}

void writeComposite(Body &body) {
  Choices &choices = body.choices;
  TypeTree shape = randomComposite(body);
  std::vector<std::string> versions = {build(body, shape)};
  for (int64_t n = choices.between(0, 3);
       n > 0 && choices.take("spirv.CompositeInsert/part"); --n) {
    std::vector<Step> path = randomPath(choices, shape);
    std::string part = build(body, path.back().to());
    versions.push_back(insert(body, part, versions.back(), path));
  }
  extractPart(body, versions.back(), randomPath(choices, shape));
  if (choices.percent(50)) {
    const std::string &version = choices.pick(versions);
    extractPart(body, version, randomPath(choices, shape));
  }
}

static std::string accessChain(Body &body, StringRef base, StringRef storage,
                               llvm::ArrayRef<Step> path) {
  Choices &choices = body.choices;
  if (path.size() > 1 && choices.percent(50) &&
      choices.take("spirv.AccessChain/chained"))
    return accessChain(body, accessChain(body, base, storage, path.front()),
                       storage, path.drop_front());
  std::vector<Value> indices;
  for (const Step &step : path) {
    bool dynamic = step.from->kind != TypeTree::Struct && choices.percent(50) &&
                   choices.take("spirv.AccessChain/dynamic");
    indices.push_back(dynamic
                          ? body.masked(step.from->parts.size() == 4 ? 3 : 1)
                          : body.number(step.index));
  }
  return body.code.define(
      "spirv.AccessChain ", base, '[', namesOf(indices),
      "] : ", pointerType(path.front().from->str(), storage), ", ",
      typesOf(indices), " -> ", pointerType(path.back().to().str(), storage));
}

static StringRef memoryAccess(Choices &choices) {
  if (!choices.percent(20) || !choices.take("spirv.Load/memory-access"))
    return "";
  return choices.pick({" [\"Volatile\"]", " [\"None\"]", " [\"Aligned\", 1]"});
}

static void storeInto(Body &body, StringRef pointer, StringRef storage,
                      const TypeTree &shape) {
  std::string value = build(body, shape);
  body.code.line("spirv.Store \"", storage, "\" ", pointer, ", ", value,
                 memoryAccess(body.choices), " : ", shape.str());
}

/// A variable that holds a defined value.
static std::string declare(Body &body, const TypeTree &shape,
                           StringRef storage) {
  Choices &choices = body.choices;
  std::string type = shape.str();
  if (storage != "Function") {
    std::string symbol = body.shader.symbol("global");
    body.shader.globals.line("spirv.GlobalVariable ", symbol, " : ",
                             pointerType(type, storage));
    std::string pointer = body.addressOf(symbol, pointerType(type, storage));
    storeInto(body, pointer, storage, shape);
    return pointer;
  }
  if (shape.hasConstants() && choices.percent(40) &&
      choices.take("spirv.Variable/initializer"))
    return body.variable(type, randomConstant(body, shape));
  std::string pointer = body.variable(type);
  storeInto(body, pointer, storage, shape);
  return pointer;
}

void writeVariable(Body &body) {
  Choices &choices = body.choices;
  TypeTree shape = randomComposite(body);
  StringRef storage =
      choices.pick({"Function", "Function", "Private", "Workgroup"});
  if (storage != "Function" &&
      !choices.take(cat("spirv.GlobalVariable/", storage)))
    storage = "Function";
  std::string pointer = declare(body, shape, storage);

  // Reading first, so that a repeated visit sees what the last one stored.
  for (int64_t n = choices.between(1, 2); n > 0; --n) {
    if (choices.percent(20) && choices.take("spirv.CopyMemory/variable")) {
      std::string copy = body.variable(shape.str());
      body.code.line("spirv.CopyMemory \"Function\" ", copy, ", \"", storage,
                     "\" ", pointer, memoryAccess(choices), " : ", shape.str());
      pointer = copy;
      storage = "Function";
    }
    std::vector<Step> path = randomPath(choices, shape);
    const TypeTree &part = path.back().to();
    std::string element = accessChain(body, pointer, storage, path);
    body.offer(body.op(part.type, "Load \"", storage, "\" ", element,
                       memoryAccess(choices), " : ", part.str()));
    storeInto(body, element, storage, part);
  }
}

} // namespace phifuzz::gen::cfg
