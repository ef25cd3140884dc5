// Wrong: the second of each visit is kept in a byte, so an old visit can pass for a recent one.
#include <iostream>
bool apple[102][102], seen[102][102];
unsigned char visited[102][102];
char turns[10001];
int main() {
    int n, k, r, c, dr = 0, dc = 1, length = 1;
    std::cin >> n >> k;
    while (k--) std::cin >> r >> c, apple[r][c] = true;
    std::cin >> k;
    while (k--) std::cin >> r, std::cin >> turns[r];
    seen[r = 1][c = 1] = true;
    for (int t = 1;; t++) {
        r += dr, c += dc;
        unsigned char age = t - visited[r][c];
        if (r < 1 || c < 1 || r > n || c > n || (seen[r][c] && age <= length)) return std::cout << t, 0;
        length += apple[r][c];
        apple[r][c] = false, seen[r][c] = true, visited[r][c] = t;
        if (turns[t]) std::swap(dr, dc), (turns[t] == 'D' ? dc : dr) *= -1;
    }
}
