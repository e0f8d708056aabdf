// Lane 0 gives each lane the sum of what the others hold.
// phifuzz: arg0 = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, 30, 31]
func.func @main(%m: memref<32xi32>) {
  %one = arith.constant 1 : index
  %size = arith.constant 32 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %one, %gy = %one, %gz = %one)
      threads(%lane, %ty, %tz) in (%sx = %size, %sy = %one, %sz = %one) {
    %own = vector.load %m[%lane] : memref<32xi32>, vector<1xi32>
    %r = gpu.warp_execute_on_lane_0(%lane)[32] args(%own : vector<1xi32>) -> (vector<1xi32>) {
    ^bb0(%all: vector<32xi32>):
      %sum = vector.reduction <add>, %all : vector<32xi32> into i32
      %sums = vector.broadcast %sum : i32 to vector<32xi32>
      %rest = arith.subi %sums, %all : vector<32xi32>
      gpu.yield %rest : vector<32xi32>
    }
    vector.store %r, %m[%lane] : memref<32xi32>, vector<1xi32>
    gpu.terminator
  }
  return
}
