enum State {
  IDLE,
#ifdef __HCC__
  QUEUED,
#endif
  DONE
};
