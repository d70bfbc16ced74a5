#pragma once

__device__ float2 pull(float2 position);
long blocks_for(long bodies);
