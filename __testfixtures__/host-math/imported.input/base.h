#pragma once
namespace gdt {
using ::min;
}
