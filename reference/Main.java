// Baekjoon 3190 by the queue-rotation method: the body is a first-in-first-out queue with the
// tail at its front, and the head is found by rotating it.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.ArrayDeque;
import java.util.Queue;

public class Main {
    static final int EMPTY = 0, APPLE = 1, SNAKE = 2;
    // Right, down, left, up.
    static final int[][] MOVES = {{0, 1}, {1, 0}, {0, -1}, {-1, 0}};

    public static void main(String[] args) throws IOException {
        StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        int size = number(in);
        int[][] grid = new int[size + 1][size + 1];
        for (int apples = number(in); apples > 0; apples--) {
            grid[number(in)][number(in)] = APPLE;
        }
        Queue<int[]> turns = new ArrayDeque<>();
        for (int count = number(in); count > 0; count--) {
            int time = number(in);
            in.nextToken();
            turns.add(new int[] {time, in.sval.equals("D") ? 1 : 3});
        }
        System.out.println(play(size, grid, turns));
    }

    static int number(StreamTokenizer in) throws IOException {
        in.nextToken();
        return (int) in.nval;
    }

    static int play(int size, int[][] grid, Queue<int[]> turns) {
        Queue<int[]> body = new ArrayDeque<>();
        body.add(new int[] {1, 1});
        grid[1][1] = SNAKE;
        int clock = 0, direction = 0;
        while (true) {
            if (!turns.isEmpty() && turns.peek()[0] == clock) {
                direction = (direction + turns.remove()[1]) % 4;
            }
            clock++;

            for (int rotations = body.size() - 1; rotations > 0; rotations--) {
                body.add(body.remove());
            }
            int[] neck = body.peek();
            body.add(body.remove());

            int row = neck[0] + MOVES[direction][0], column = neck[1] + MOVES[direction][1];
            if (row < 1 || row > size || column < 1 || column > size || grid[row][column] == SNAKE) {
                return clock;
            }
            if (grid[row][column] == EMPTY) {
                int[] tail = body.remove();
                grid[tail[0]][tail[1]] = EMPTY;
            }
            grid[row][column] = SNAKE;
            body.add(new int[] {row, column});
        }
    }
}
