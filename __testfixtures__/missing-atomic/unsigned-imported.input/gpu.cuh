namespace gpu {
using ::atomicMax_block;
}
