/* Wrong: the ring buffer holds 100 cells, and a snake can have 101. */
#include <stdio.h>
int board[102][102], ring[100][2], turn[10001];
int main(void) {
    int n, k, r, c, dr = 0, dc = 1, head = 0, tail = 0;
    char side;
    scanf("%d %d", &n, &k);
    while (k--) scanf("%d %d", &r, &c), board[r][c] = 1;
    scanf("%d", &k);
    while (k--) scanf("%d %c", &r, &side), turn[r] = side == 'D' ? 1 : -1;
    r = c = ring[0][0] = ring[0][1] = 1;
    board[1][1] = 2;
    for (int t = 1;; t++) {
        r += dr, c += dc;
        if (r < 1 || c < 1 || r > n || c > n || board[r][c] == 2) return printf("%d\n", t), 0;
        if (board[r][c] != 1) board[ring[tail][0]][ring[tail][1]] = 0, tail = (tail + 1) % 100;
        head = (head + 1) % 100;
        ring[head][0] = r, ring[head][1] = c, board[r][c] = 2;
        if (turn[t]) {
            int old = dr;
            dr = dc * turn[t], dc = -old * turn[t];
        }
    }
}
