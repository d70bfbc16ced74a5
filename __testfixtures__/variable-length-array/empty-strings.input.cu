bool first(int n) {
  const char* names[n] = {""};
  return names[0] != nullptr;
}
