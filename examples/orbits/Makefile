NVCC = nvcc
NVCCFLAGS = -arch=sm_80 -O2 -rdc=true -Xptxas -v

orbits: main.o force.o
	$(NVCC) $(NVCCFLAGS) $^ -o $@

%.o: %.cu force.cuh
	$(NVCC) $(NVCCFLAGS) -c $< -o $@

clean:
	rm -f orbits *.o
