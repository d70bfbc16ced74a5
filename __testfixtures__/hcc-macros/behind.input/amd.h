__device__ inline int lane() { return __hsail_get_lane_id(); }
