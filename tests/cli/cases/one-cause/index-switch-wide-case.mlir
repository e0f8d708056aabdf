// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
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

// -----

// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
module attributes {gpu.container_module, spirv.target_env = #spirv.target_env<#spirv.vce<v1.3, [Shader], [SPV_KHR_storage_buffer_storage_class]>, #spirv.resource_limits<>>} {
  gpu.module @kernels {
    gpu.func @main(%arg0: memref<4x4xi32>) kernel attributes {spirv.entry_point_abi = #spirv.entry_point_abi<workgroup_size = [2, 2, 1]>} {
      %c2_i32 = arith.constant 2 : i32
      %c1_i32 = arith.constant 1 : i32
      %thread_id_y = gpu.thread_id  y
      %thread_id_x = gpu.thread_id  x
      %c2 = arith.constant 2 : index
      %0 = arith.muli %thread_id_y, %c2 : index
      %1 = arith.addi %0, %thread_id_x : index
      %2 = scf.index_switch %1 -> i32 
      case 4294967299 {
        scf.yield %c1_i32 : i32
      }
      case 1 {
        scf.yield %c1_i32 : i32
      }
      case 2 {
        scf.yield %c1_i32 : i32
      }
      default {
        scf.yield %c2_i32 : i32
      }
      memref.store %2, %arg0[%1, %c2] : memref<4x4xi32>
      gpu.return
    }
  }
}

// -----

// phifuzz: pipeline = builtin.module(convert-scf-to-cf)
// phifuzz: entry = @main
// phifuzz: arg0 = [0]
module {
  func.func @main(%arg0: memref<9xi32>) {
    %cst = arith.constant dense<0> : vector<2xi2>
    %false = arith.constant false
    %c0 = arith.constant 0 : index
    %0 = scf.if %false -> (vector<2xi2>) {
      scf.yield %cst : vector<2xi2>
    } else {
      %3 = scf.index_switch %c0 -> vector<2xi2> 
      case 2 {
        scf.yield %cst : vector<2xi2>
      }
      case 4294967296 {
        %cst_0 = arith.constant dense<1> : vector<2xi2>
        scf.yield %cst_0 : vector<2xi2>
      }
      default {
        scf.yield %cst : vector<2xi2>
      }
      scf.yield %3 : vector<2xi2>
    }
    %1 = vector.extract %0[1] : i2 from vector<2xi2>
    %2 = arith.extui %1 : i2 to i32
    memref.store %2, %arg0[%c0] : memref<9xi32>
    return
  }
}
