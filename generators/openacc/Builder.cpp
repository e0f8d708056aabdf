#include "generators/openacc/Builder.h"

#include "llvm/ADT/STLExtras.h"

namespace phifuzz::openacc {

using llvm::StringRef;

void Module::addOps(llvm::function_ref<void(Builder &)> write) {
  Builder builder(*this, /*isFunction=*/false);
  write(builder);
  text += builder.out.finish();
}

void Module::addFunction(StringRef name,
                         llvm::function_ref<void(Builder &)> writeBody) {
  Builder builder(*this, /*isFunction=*/true);
  builder.out.open(") {");
  writeBody(builder);
  builder.out.line("return");
  builder.out.close("}");
  text += cat("func.func @", name, "(", formatArguments(builder.arguments),
              builder.out.finish());
}

std::string
Module::addOnce(const std::string &key,
                llvm::function_ref<void(Builder &, StringRef)> write) {
  auto [entry, isNew] = shared.try_emplace(key);
  std::string &name = entry->second;
  if (isNew) {
    name = symbol("s");
    addOps([&](Builder &builder) { write(builder, name); });
  }
  return name;
}

bool Builder::wants(StringRef op, StringRef detail, unsigned chance) {
  return !module.isMinimal && choices.percent(chance) &&
         choices.take(cat(op, "/", detail));
}

Value Builder::argument(StringRef type) {
  return arguments.emplace_back(out.value(), type.str());
}

Value Builder::existing(StringRef type) {
  std::vector<const Value *> found;
  for (const Value &value : llvm::concat<Value>(arguments, locals))
    if (value.type == type)
      found.push_back(&value);
  return found.empty() || choices.percent(20) ? Value() : *choices.pick(found);
}

Value Builder::constant(int64_t value, StringRef type) {
  return {out.define("arith.constant ", value, type == "f32" ? ".0 : " : " : ",
                     type),
          type.str()};
}

Value Builder::integer(StringRef type) {
  if (type.empty())
    type = choices.pick<StringRef>({"i32", "i32", "i64", "index"});
  if (Value old = existing(type); !old.name.empty())
    return old;
  if (isFunction && choices.percent(50))
    return argument(type);
  return locals.emplace_back(constant(choices.between(1, 8), type));
}

Value Builder::condition() {
  if (!isFunction || choices.percent(50))
    return constant(choices.below(2), "i1");
  Value given = existing("i1");
  if (given.name.empty())
    given = argument("i1");
  if (!wants("acc", "computed-condition", 30))
    return given;
  // Some of these fold to a constant, and some to the argument.
  Value other = constant(choices.below(2), "i1");
  StringRef op = choices.pick<StringRef>({"andi", "ori", "xori"});
  return {out.define("arith.", op, " ", given.name, ", ", other.name, " : i1"),
          "i1"};
}

Value Builder::allocate(StringRef type) {
  if (type == "!llvm.ptr") {
    Value one = constant(1, "i64");
    return {out.define("llvm.alloca ", one.name, " x i32 : (i64) -> ", type),
            type.str()};
  }
  std::string extent = type.contains('?') ? constant(8, "index").name : "";
  return {out.define("memref.alloca(", extent, ") : ", type), type.str()};
}

Value Builder::global(StringRef type) {
  std::string name =
      module.addOnce(cat("global ", type), [&](Builder &top, StringRef symbol) {
        bool isConstant = wants("memref.global", "constant", 25);
        top.out.line("memref.global ", isConstant ? "constant @" : "@", symbol,
                     " : ", type);
      });
  return {out.define("memref.get_global @", name, " : ", type), type.str()};
}

static bool isStaticMemref(StringRef type) {
  return type.starts_with("memref") && !type.contains('?');
}

Value Builder::variable(StringRef type) {
  // Outside a function a variable is global, and the other types take more ops.
  bool staticOnly = !isFunction || module.isMinimal;
  while (type.empty())
    if (StringRef drawn = choices.pick(variableTypes()).name;
        !staticOnly || isStaticMemref(drawn))
      type = drawn;
  if (Value old = existing(type); !old.name.empty())
    return old;
  if (isStaticMemref(type) &&
      (!isFunction || wants("memref.global", "variable", 25)))
    return locals.emplace_back(global(type));
  if (isFunction && choices.percent(60))
    return argument(type);
  return locals.emplace_back(allocate(type));
}

void Builder::scope(const Values &visible, llvm::function_ref<void()> write) {
  size_t before = locals.size();
  llvm::append_range(locals, visible);
  write();
  locals.resize(before);
}

Region Builder::region(StringRef terminator, std::function<void()> body,
                       const Values &arguments) {
  return {arguments, [=, this, body = std::move(body)] {
            if (body)
              scope(arguments, body);
            if (!terminator.empty())
              out.line(terminator);
          }};
}

} // namespace phifuzz::openacc
