#define WHY "built without __HCC__ or __HIP_PLATFORM_HCC__"
const char* why() { return WHY; }
