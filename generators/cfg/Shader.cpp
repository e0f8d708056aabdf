#include "generators/cfg/Shader.h"

#include "llvm/ADT/StringExtras.h"

namespace phifuzz::gen::cfg {

std::string pointerType(llvm::StringRef pointee, llvm::StringRef storage) {
  return cat("!spirv.ptr<", pointee, ", ", storage, '>');
}

void splice(Writer &writer, llvm::StringRef text) {
  for (llvm::StringRef line : llvm::split(text, '\n'))
    if (!line.empty())
      writer.line(line);
}

bool Shader::allows(Type type) {
  static constexpr std::pair<Type, llvm::StringRef> optionalTypes[] = {
      {i8, "Int8"},
      {i16, "Int16"},
      {i64, "Int64"},
      {f16, "Float16"},
      {f64, "Float64"}};
  if ((type.isVector() && !choices.take("type/vector")) ||
      (type.isFloat() && !choices.take("type/float")))
    return false;
  for (auto [element, capability] : optionalTypes) {
    if (type.element() != element)
      continue;
    if (!choices.take(cat("target/", capability)))
      return false;
    require(capability);
  }
  return true;
}

Type Shader::randomType() {
  Type type = choices.pick({i1, i8, i16, i32, i32, i64, f16, f32, f32, f64});
  if (choices.percent(25))
    type.lanes = choices.between(2, 4);
  return allows(type) ? type : i32;
}

std::string Shader::finish(llvm::StringRef functions) {
  Writer module;
  std::vector<Buffer> buffers = {input, output};
  if (floats.length)
    buffers.push_back(floats);
  for (const Buffer &buffer : buffers)
    module.line(
        '!', buffer.name, " = ",
        pointerType(cat("!spirv.struct<(!spirv.array<", buffer.length, " x ",
                        buffer.element.str(), ", stride=4> [0])>"),
                    "StorageBuffer"));

  module.line("#needs = #spirv.vce<v1.3, [", llvm::join(capabilities, ", "),
              "], [SPV_KHR_storage_buffer_storage_class]>");
  module.open("spirv.module Logical GLSL450 requires #needs attributes "
              "{spirv.target_env = #spirv.target_env<#needs, "
              "#spirv.resource_limits<>>} {");
  unsigned binding = 0;
  for (const Buffer &buffer : buffers) {
    bool decorate =
        choices.percent(30) && choices.take("spirv.GlobalVariable/decorations");
    llvm::StringRef decoration = binding ? " {restrict}" : " {non_writable}";
    module.line("spirv.GlobalVariable @", buffer.name, " bind(0, ", binding++,
                ')', decorate ? decoration : "", " : !", buffer.name);
  }
  splice(module, globals.finish());
  splice(module, functions);
  module.line("spirv.EntryPoint \"GLCompute\" @main",
              interface.empty() ? "" : ", ", llvm::join(interface, ", "));
  module.line("spirv.ExecutionMode @main \"LocalSize\", 1, 1, 1");
  module.close('}');
  return module.finish();
}

} // namespace phifuzz::gen::cfg
