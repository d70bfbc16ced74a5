#pragma once
float energy(float mass);
float force(float mass);
