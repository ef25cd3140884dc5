// One call for each second. Fault: the tail is cleared with its row and column swapped.
#include <cstdio>
#include <queue>

int n, board[101][101], side[10001];
const int DY[] = {0, 1, 0, -1}, DX[] = {1, 0, -1, 0};
std::queue<std::pair<int, int>> body;

int go(int y, int x, int way, int time) {
    if (y < 1 || x < 1 || y > n || x > n || board[y][x] == 2) return time;
    body.push({y, x});
    if (board[y][x] != 1) {
        board[body.front().second][body.front().first] = 0;
        body.pop();
    }
    board[y][x] = 2;
    way = (way + side[time]) % 4;
    return go(y + DY[way], x + DX[way], way, time + 1);
}

int main() {
    int count, a, b;
    char letter;
    for (scanf("%d %d", &n, &count); count--; board[a][b] = 1) scanf("%d %d", &a, &b);
    for (scanf("%d", &count); count--; side[a] = letter == 'D' ? 1 : 3) scanf("%d %c", &a, &letter);
    for (int row = 0; row <= 100; row++)
        for (int column = 0; column <= 100; column++)
            if (row == 0) board[row][column] = 0;
    board[1][1] = 2;
    body.push({1, 1});
    printf("%d\n", go(1, 2, 0, 1));
}
