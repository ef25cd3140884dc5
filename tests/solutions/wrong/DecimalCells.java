// Wrong: a cell is row * 100 + column, so column 100 is decoded as column 0 of the next row.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), way = 0, t = 0;
        int[][] board = new int[103][103], moves = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};
        int[] quarters = new int[10001];
        for (int k = in.nextInt(); k > 0; k--) board[in.nextInt()][in.nextInt()] = 1;
        for (int l = in.nextInt(); l > 0; l--) quarters[in.nextInt()] = in.next().equals("D") ? 1 : 3;
        Queue<Integer> body = new LinkedList<>(Collections.singleton(101));
        board[1][1] = 2;
        for (int r = 1, c = 1; ; way = (way + quarters[t]) % 4) {
            t++;
            r += moves[way][0];
            c += moves[way][1];
            if (Math.min(r, c) < 1 || Math.max(r, c) > n || board[r][c] == 2) break;
            if (board[r][c] == 0) board[body.peek() / 100][body.remove() % 100] = 0;
            board[r][c] = 2;
            body.add(r * 100 + c);
        }
        System.out.println(t);
    }
}
