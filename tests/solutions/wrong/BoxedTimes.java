// Wrong: == on Integer objects works only up to 127.
import java.util.*;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt(), row = 1, column = 1, down = 0, right = 1;
        Set<Integer> apples = new HashSet<>();
        for (int k = in.nextInt(); k > 0; k--) apples.add(in.nextInt() * 200 + in.nextInt());
        Deque<Integer> times = new ArrayDeque<>(), signs = new ArrayDeque<>(), body = new ArrayDeque<>();
        for (int l = in.nextInt(); l > 0; l--) {
            times.add(in.nextInt());
            signs.add(in.next().equals("D") ? 1 : -1);
        }
        body.add(201);
        for (Integer t = 1; ; t++) {
            int head = (row += down) * 200 + (column += right);
            if (row < 1 || column < 1 || row > n || column > n || body.contains(head)) {
                System.out.println(t);
                return;
            }
            body.add(head);
            if (!apples.remove(head)) body.remove();
            if (times.peek() == t) {
                times.remove();
                int sign = signs.remove(), old = down;
                down = right * sign;
                right = -old * sign;
            }
        }
    }
}
