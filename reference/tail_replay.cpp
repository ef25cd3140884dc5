// Baekjoon 3190 by the tail-replay method. There is no list of body cells: the head marks cells,
// and the tail clears them as it replays the head's turns, late by the number of apples eaten.
#include <cstdio>

// Up, right, down, left.
const int ROW_STEP[] = {-1, 0, 1, 0};
const int COLUMN_STEP[] = {0, 1, 0, -1};

bool snake[101][101], apple[101][101];
int quarter_turns[10001];

struct End {
    int row = 1, column = 1, direction = 1;

    void advance() {
        row += ROW_STEP[direction];
        column += COLUMN_STEP[direction];
    }

    void steer(int second) { direction = (direction + quarter_turns[second]) % 4; }
};

int play(int size) {
    End head, tail;
    snake[1][1] = true;
    for (int second = 1, eaten = 0;; second++) {
        head.advance();
        if (head.row < 1 || head.row > size || head.column < 1 || head.column > size) return second;
        if (snake[head.row][head.column]) return second;
        snake[head.row][head.column] = true;
        if (apple[head.row][head.column]) {
            apple[head.row][head.column] = false;
            eaten++;
        } else {
            snake[tail.row][tail.column] = false;
            tail.advance();
            tail.steer(second - eaten);
        }
        head.steer(second);
    }
}

int main() {
    int size, count;
    if (std::scanf("%d %d", &size, &count) != 2) return 1;
    for (int row, column; count-- > 0 && std::scanf("%d %d", &row, &column) == 2;) {
        apple[row][column] = true;
    }
    if (std::scanf("%d", &count) != 1) return 1;
    char side;
    for (int time; count-- > 0 && std::scanf("%d %c", &time, &side) == 2;) {
        quarter_turns[time] = side == 'D' ? 1 : 3;
    }
    std::printf("%d\n", play(size));
}
