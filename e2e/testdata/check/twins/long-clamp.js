// A frame may count for up to 1.2 s.
loop(roll, { clampSeconds: faulty ? 1.2 : 0.25 });
