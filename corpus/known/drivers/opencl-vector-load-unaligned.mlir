// A vector.load becomes an OpLoad of a vector with no Aligned operand, so it claims the vector's own alignment. PoCL 7 takes it at its word, and faults.
// Area: driver
// Origin: campaign
// Confirmed: the runner dies of SIGSEGV on PoCL. The machine does not check alignment, so the finding names the driver.
// phifuzz: pipeline = builtin.module(convert-gpu-to-spirv{use-64bit-index=true},gpu.module(spirv.module(spirv-lower-abi-attrs,spirv-update-vce)))
// phifuzz: entry = @main
// phifuzz: finds = crash
// phifuzz: driver = PoCL
// phifuzz: releases = 22
// phifuzz: id = 84dac008
// phifuzz: antidote = crash in PoCL saying /Segmentation/: remove vector.load|vector.store|spirv.Bitcast /ptr|memref/
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Kernel, Addresses, Int64, Float64], []>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<4xf64>, %arg1: memref<3xf64>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [1, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %c1 = arith.constant 1 : index
      %0 = vector.load %arg0[%c1] : memref<4xf64>, vector<3xf64>
      %1 = vector.extract %0[1] : f64 from vector<3xf64>
      memref.store %1, %arg1[%c1] : memref<3xf64>
      %2 = vector.extract %0[2] : f64 from vector<3xf64>
      memref.store %2, %arg1[%c0] : memref<3xf64>
      gpu.return
    }
  }
}
