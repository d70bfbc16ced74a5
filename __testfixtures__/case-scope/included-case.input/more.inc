case 2: t = 4; p[0] = t; break;
