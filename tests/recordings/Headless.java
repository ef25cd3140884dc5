// The body is a list without the head. Fault: L turns the wrong way when the snake heads down.
import java.util.*;

public class Headless {
    static class Point {
        int x, y;

        Point(int x, int y) {
            this.x = x;
            this.y = y;
        }
    }

    static char turned(char way, String letter) {
        String clockwise = "RDLU";
        int quarters = letter.equals("D") || way == 'D' ? 1 : 3;
        return clockwise.charAt((clockwise.indexOf(way) + quarters) % 4);
    }

    public static void main(String[] arguments) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        boolean[][] apple = new boolean[n + 2][n + 2];
        for (int k = in.nextInt(); k > 0; k--) apple[in.nextInt()][in.nextInt()] = true;
        Map<Integer, String> turns = new HashMap<>();
        for (int l = in.nextInt(); l > 0; l--) turns.put(in.nextInt(), in.next());
        LinkedList<Point> rest = new LinkedList<>();
        Point head = new Point(1, 1);
        char way = 'R';
        for (int time = 1; ; time++) {
            rest.addFirst(head);
            head = new Point(head.x + (way == 'R' ? 1 : way == 'L' ? -1 : 0), head.y + (way == 'D' ? 1 : way == 'U' ? -1 : 0));
            boolean dies = Math.min(head.x, head.y) < 1 || Math.max(head.x, head.y) > n;
            for (Point part : rest) dies |= part.x == head.x && part.y == head.y;
            if (dies) {
                System.out.println(time);
                System.exit(0);
            }
            if (!apple[head.y][head.x]) rest.removeLast();
            apple[head.y][head.x] = false;
            if (turns.containsKey(time)) way = turned(way, turns.get(time));
        }
    }
}
