#include <sycl/sycl.hpp>
#include "body.h"

float nearby(float x);

void run(sycl::queue& queue, float* p) {
  queue.submit([&](sycl::handler& handler) {
    sim::Body(*p).print();
    handler.parallel_for(sycl::range<1>(8), [=](sycl::id<1> i) {
      sim::Body body(p[i]);
      p[i] = (body + body).energy(nearby(1)) + sim::weight(body) + sim::halved(p[i]);
    });
  });
}

float nearby(float x) { return x + 1; }
