#include <cstdio>
#include <queue>
int board[102][102];
int main() {
    int n, k, l, row = 1, column = 1, way = 0, second = 0;
    int down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    std::queue<std::pair<int, int>> turns, body;
    scanf("%d %d", &n, &k);
    for (int r, c; k--; board[r][c] = 1) scanf("%d %d", &r, &c);
    scanf("%d", &l);
    while (l--) {
        int at;
        char side;
        scanf("%d %c", &at, &side);
        turns.push({at, side == 'D' ? 1 : 3});
    }
    board[1][1] = 2;
    body.push({1, 1});
    while (true) {
        second++;
        row += down[way];
        column += right[way];
        if (row < 1 || column < 1 || row > n || column > n || board[row][column] == 2) break;
        if (board[row][column] == 0) {
            board[body.front().first][body.front().second] = 0;
            body.pop();
        }
        board[row][column] = 2;
        body.push({row, column});
        if (turns.front().first == second) {
            way = (way + turns.front().second) % 4;
            turns.pop();
        }
    }
    printf("%d\n", second);
}
