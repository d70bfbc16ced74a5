typedef char* Address;
