#include "harness/definitions/Definitions.h"

#include "mlir/Dialect/Bufferization/IR/BufferizationTypeInterfaces.h"
#include "mlir/Dialect/GPU/IR/GPUDialect.h"
#include "mlir/Dialect/Quant/IR/QuantTypes.h"
#include "mlir/Dialect/Tosa/IR/TosaOps.h"
#include "llvm/Support/JSON.h"

namespace phifuzz::definitions {

namespace {
// The conditions are written for the inside of that namespace.
using namespace mlir;
using namespace mlir::tosa;
#include "Definitions.inc"
} // namespace

using llvm::json::ObjectMapper;
using llvm::json::Path;
using Json = llvm::json::Value;

static bool fromJSON(const Json &json, definitions::Value &value, Path path) {
  ObjectMapper fields(json, path);
  int number = 0;
  bool isRead = fields.map("name", value.name) &&
                fields.map("isResult", value.isResult) &&
                fields.map("isOptional", value.isOptional) &&
                fields.map("isVariadic", value.isVariadic) &&
                fields.map("admits", number);
  value.admits = conditions[number];
  return isRead;
}

static bool fromJSON(const Json &json, EnumCase &option, Path path) {
  ObjectMapper fields(json, path);
  return fields.map("name", option.name) && fields.map("texts", option.texts);
}

static bool fromJSON(const Json &json, definitions::Attribute &attribute,
                     Path path) {
  ObjectMapper fields(json, path);
  return fields.map("name", attribute.name) &&
         fields.map("storage", attribute.storage) &&
         fields.map("isOptional", attribute.isOptional) &&
         fields.map("hasDefault", attribute.hasDefault) &&
         fields.map("cases", attribute.cases);
}

static bool fromJSON(const Json &json, definitions::Op &op, Path path) {
  ObjectMapper fields(json, path);
  return fields.map("name", op.name) && fields.map("values", op.values) &&
         fields.map("attributes", op.attributes) &&
         fields.map("hasRegions", op.hasRegions);
}

static bool fromJSON(const Json &json, All &read, Path path) {
  ObjectMapper fields(json, path);
  return fields.map("ops", read.ops) &&
         fields.map("transforms", read.transforms) &&
         fields.map("passes", read.passes);
}

const All &all() {
  static const All read = llvm::cantFail(llvm::json::parse<All>(table));
  return read;
}

} // namespace phifuzz::definitions
