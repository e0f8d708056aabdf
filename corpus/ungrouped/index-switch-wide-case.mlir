// The bug of ../known/index-switch-wide-case.mlir, under another id.
// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
// phifuzz: finds = wrong-result
// phifuzz: releases = 22
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<8x4xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 1, 1]>} {
      %c0 = arith.constant 0 : index
      %thread_id_x = gpu.thread_id  x
      %0 = scf.execute_region -> index {
        %2 = scf.index_switch %thread_id_x -> index 
        case 3 {
          scf.yield %thread_id_x : index
        }
        case 0 {
          scf.yield %thread_id_x : index
        }
        case 4294967297 {
          scf.yield %c0 : index
        }
        default {
          scf.yield %thread_id_x : index
        }
        scf.yield %2 : index
      }
      %1 = arith.index_cast %0 : index to i32
      memref.store %1, %arg0[%thread_id_x, %c0] : memref<8x4xi32>
      gpu.return
    }
  }
}
