struct Record { char kind; tm when; };
