// PoCL 7 takes s_abs of the smallest integer for poison. OpenCL defines it as that integer's magnitude, without a sign.
// Area: driver
// Origin: campaign
// Confirmed: the kernel does not store 0x80000000 on PoCL.
// phifuzz: pipeline = builtin.module(gpu.module(convert-math-to-spirv),convert-gpu-to-spirv{use-64bit-index=true},gpu.module(spirv.module(spirv-lower-abi-attrs,spirv-update-vce)))
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: driver = PoCL
// phifuzz: releases = 22
// phifuzz: id = c294483c
// phifuzz: antidote = wrong-result in PoCL: remove spirv.CL.s_abs|math.absi
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.1, [Kernel, Addresses, Int64], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<1xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c-2147483648_i32 = arith.constant -2147483648 : i32
      %0 = math.absi %c-2147483648_i32 : i32
      %c0 = arith.constant 0 : index
      memref.store %0, %arg0[%c0] : memref<1xi32>
      gpu.return
    }
  }
}
