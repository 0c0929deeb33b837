// Storing a tile of C takes microseconds, in which the tensor cores would stand idle. So a warp
// moves its finished sums aside, starts on the next tile, and stores them a piece at a time while
// it multiplies. Most pieces wait in spare registers, and some in the rest of local memory.

#include "mma.cl"
#include "ring.cl"

// A piece is 16 x 16 elements of a warp's 16 x 256. The last two find no room to wait.
#define PIECES 16
#define IN_REGISTERS 10
#define ON_SHELF 4
#define WAITING (IN_REGISTERS + ON_SHELF)

// An item's part of a piece: four neighbouring elements of the row g, and of the row g + 8.
typedef struct {
    float4 upper, lower;
} Piece;

typedef struct {
    Piece pieces[IN_REGISTERS];
    local float4* shelf;  // this item's first place; its next is MULTIPLYING_ITEMS further on
    int count;            // the pieces from 0 to count - 1 have not been stored yet
    int2 first;           // the column and the row of this item's first element of C
} Backlog;

typedef struct {
    global float* values;
    int m, n;
} Result;

void store_four(float4 four, Result c, int row, int column) {
    if (row >= c.m || column >= c.n) return;
    global float* to = c.values + row * c.n + column;
    if (c.n % 4 == 0) {
        *(global float4*)to = four;
        return;
    }
    to[0] = four.x;
    if (column + 1 < c.n) to[1] = four.y;
    if (column + 2 < c.n) to[2] = four.z;
    if (column + 3 < c.n) to[3] = four.w;
}

void store_piece(Piece piece, int number, int2 first, Result c) {
    store_four(piece.upper, c, first.y, first.x + 16 * number);
    store_four(piece.lower, c, first.y + 8, first.x + 16 * number);
}

local float4* place_on_shelf(const Backlog* backlog, int number) {
    return backlog->shelf + 2 * (number - IN_REGISTERS) * MULTIPLYING_ITEMS;
}

// The backlog must be empty. `sums` are laid out as 32 of mma.cl's fragments of C, two to a piece.
void set_aside(Backlog* backlog, const float* sums, int2 corner, Result c) {
    backlog->count = WAITING;
    backlog->first = corner + (int2)(4 * lane_t(), get_local_id(0) / 32 * 16 + lane_g());
#pragma unroll
    for (int number = PIECES - 1; number >= 0; --number) {
        const float* s = sums + 8 * number;
        const Piece piece = {{s[0], s[1], s[4], s[5]}, {s[2], s[3], s[6], s[7]}};
        if (number < IN_REGISTERS) {
            backlog->pieces[number] = piece;
        } else if (number < WAITING) {
            place_on_shelf(backlog, number)[0] = piece.upper;
            place_on_shelf(backlog, number)[MULTIPLYING_ITEMS] = piece.lower;
        } else {
            store_piece(piece, number, backlog->first, c);
        }
    }
}

void store_next(Backlog* backlog, Result c) {
    const int number = --backlog->count;
    Piece piece = backlog->pieces[0];
    if (number >= IN_REGISTERS) {
        piece.upper = place_on_shelf(backlog, number)[0];
        piece.lower = place_on_shelf(backlog, number)[MULTIPLYING_ITEMS];
    } else {
        // Registers cannot be indexed by a variable, so go through them all.
#pragma unroll
        for (int i = 1; i < IN_REGISTERS; ++i) {
            piece.upper = (int4)(i) == number ? backlog->pieces[i].upper : piece.upper;
            piece.lower = (int4)(i) == number ? backlog->pieces[i].lower : piece.lower;
        }
    }
    store_piece(piece, number, backlog->first, c);
}

// Stores pieces until at most `part` / `whole` of them are still waiting.
void work_off(Backlog* backlog, int part, int whole, Result c) {
#pragma unroll 1
    while (backlog->count * whole > WAITING * part) store_next(backlog, c);
}
