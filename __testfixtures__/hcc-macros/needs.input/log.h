void note(int level);
