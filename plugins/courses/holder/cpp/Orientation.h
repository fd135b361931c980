// The ways to face in Holder's simulator, anticlockwise.
#ifndef ORIENTATION_H
#define ORIENTATION_H

enum Orientation { RIGHT, UP, LEFT, DOWN };

inline void PrintOrientation(Orientation facing) {
    const char *names[] = {"RIGHT", "UP", "LEFT", "DOWN"};
    __builtin_printf("%s", unsigned(facing) < 4 ? names[facing] : "?");
}

#endif
