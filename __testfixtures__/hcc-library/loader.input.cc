struct Api { int (*hipHccModuleLaunchKernel)(void*); };
int launch(Api api, void* kernel) { return api.hipHccModuleLaunchKernel(kernel); }
