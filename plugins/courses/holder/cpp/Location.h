// A square of Holder's simulator, from (1, 1) at the bottom left.
#ifndef LOCATION_H
#define LOCATION_H

class Location {
public:
    int X, Y;

    Location() : X(0), Y(0) {}
    Location(int x, int y) : X(x), Y(y) {}

    // Written out, as in the course. A vector then copies by a loop, not by memmove, and so
    // survives a common slip: erasing what was not found.
    Location(const Location &other) : X(other.X), Y(other.Y) {}
    Location &operator=(const Location &other) {
        X = other.X, Y = other.Y;
        return *this;
    }

    bool operator==(const Location &other) const { return X == other.X && Y == other.Y; }
};

inline bool Adjacent(const Location &one, const Location &other) {
    return __builtin_abs(one.X - other.X) + __builtin_abs(one.Y - other.Y) == 1;
}

#endif
