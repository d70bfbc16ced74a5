#pragma once
#define DEVICE __device__
