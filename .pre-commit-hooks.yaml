- id: clangify
  name: clangify check
  description: Fails when GPU C++ needs a change to build with clang
  entry: clangify check
  # A file's name may start with a hyphen.
  args: ["--"]
  language: node
  files: '(?i)\.(c|cc|cpp|cxx|c\+\+|cu|hip|h|hh|hpp|hxx|h\+\+|cuh|cuhpp|inl|inc|ipp|tpp|tcc|txx|icc|impl)$'
  # Rules compare declarations across files, so one process gets them all.
  require_serial: true
