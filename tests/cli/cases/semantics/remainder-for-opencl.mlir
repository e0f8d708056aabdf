// Only Vulkan leaves SRem of a negative number undefined.
// phifuzz: pipeline = builtin.module(convert-index-to-spirv)
// phifuzz: arg0 = -7
// phifuzz: arg1 = 2
module attributes {spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Kernel, Addresses, Int64], []>, api=OpenCL, #spirv.resource_limits<>>} {
func.func @f(%a: i32, %b: i32) -> i32 {
  %x = index.casts %a : i32 to index
  %y = index.casts %b : i32 to index
  %r = index.rems %x, %y
  %s = index.casts %r : index to i32
  return %s : i32
}
}
