#pragma once
namespace sycl {}
