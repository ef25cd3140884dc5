// Wrong: abs() is no way to wrap a negative direction.
#include <cstdlib>
#include <deque>
#include <iostream>
#include <map>
int board[102][102], dr[] = {1, 0, -1, 0}, dc[] = {0, -1, 0, 1};
int main() {
    int n, k, r, c, way = 3;
    std::cin >> n >> k;
    while (k--) std::cin >> r >> c, board[r][c] = 1;
    std::map<int, char> turns;
    std::cin >> k;
    while (k--) std::cin >> r, std::cin >> turns[r];
    std::deque<int*> body{&board[r = 1][c = 1]};
    *body[0] = 2;
    for (int t = 1;; t++) {
        r += dr[std::abs(way % 4)], c += dc[std::abs(way % 4)];
        if (r < 1 || c < 1 || r > n || c > n || board[r][c] == 2) return std::cout << t, 0;
        if (board[r][c] != 1) *body.back() = 0, body.pop_back();
        body.push_front(&board[r][c]), board[r][c] = 2;
        if (turns.count(t)) way += turns[t] == 'D' ? 1 : -1;
    }
}
