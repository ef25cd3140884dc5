package snakediff;

import java.io.*;
import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

/** Plays the games under {@link Watcher}, and prints the snapshots; watch/recording.rs has the format. */
public final class Watched implements Runnable {
    private static final int MOST_ITEMS = 130;

    /** Filled by the debugger: the class, {@code this}, and the variables of the method that is stopped. */
    static final Object[] OBJECTS = new Object[258];

    /** A caller's variables stay here while another method runs, so that changes to its objects show. */
    private static final Map<String, Object> VARIABLES = new HashMap<>();
    private static final Map<String, String> PRINTED = new HashMap<>();
    private static final Set<Class<?>> CLASSES = new HashSet<>();
    private static final Map<Class<?>, Field[]> FIELDS = new HashMap<>();
    private static volatile Writer log;
    private static int stepsLeft, side;

    public static void main(String[] arguments) throws Exception {
        Game.load(Paths.get(arguments[0]));
        new Thread(new ThreadGroup(Thread.currentThread().getThreadGroup().getParent(), "watcher"), new Watched()).start();
        for (String line : Files.readAllLines(Paths.get("games"))) {
            String[] words = line.split(" ");
            String game = "game".concat(words[0]);
            stepsLeft = Integer.parseInt(words[1]);
            side = Integer.parseInt(words[2]);
            VARIABLES.clear();
            PRINTED.clear();
            CLASSES.clear();
            log = Files.newBufferedWriter(Paths.get(game.concat(".jsonl")));
            Files.write(Paths.get("snakediff-stdin"), Files.readAllBytes(Paths.get(game.concat(".in"))));
            int status = Game.play(arguments[1], new FileInputStream(game.concat(".in")), new FileOutputStream(game.concat(".out")), new ByteArrayOutputStream());
            log.append("{\"crashed\":").append(String.valueOf(status != 0)).append("}\n");
            log.close();
        }
        Runtime.getRuntime().halt(0);
    }

    /** Takes a snapshot for each line that the debugger sends, while the program's thread is stopped. */
    @Override
    public void run() {
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        try (BufferedReader stops = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in), "UTF-8"))) {
            for (String stop; (stop = stops.readLine()) != null; replies.write('!')) take(stop.split(" "));
        } catch (Exception error) {
            new PrintStream(new FileOutputStream(FileDescriptor.err)).println(error);
        }
        Runtime.getRuntime().halt(0);
    }

    /** The line, the method, the depth and the gap; then each variable's name, and its type with any number. */
    private static void take(String[] words) throws Exception {
        CLASSES.add((Class<?>) OBJECTS[0]);
        if (OBJECTS[1] != null) VARIABLES.put(OBJECTS[1].getClass().getName().concat(":this"), OBJECTS[1]);
        for (int at = 4; at < words.length; at += 2) {
            String number = words[at + 1].substring(1);
            Object value = number.isEmpty() ? OBJECTS[at / 2] : Long.valueOf(number);
            if (words[at + 1].charAt(0) == 'C') value = (char) Long.parseLong(number);
            VARIABLES.put(String.join(":", words[1], words[at]), value);
        }
        for (Class<?> type : CLASSES) {
            for (Field field : fields(type)) {
                if (Modifier.isStatic(field.getModifiers())) VARIABLES.put(String.join(":", type.getName(), field.getName()), field.get(null));
            }
        }
        StringJoiner changes = new StringJoiner(",", "\"set\":{", "}}\n");
        for (Map.Entry<String, Object> variable : VARIABLES.entrySet()) {
            String text = encode(new StringBuilder(), variable.getValue(), MOST_ITEMS, 0).toString();
            if (!text.equals(PRINTED.put(variable.getKey(), text))) changes.add(String.join("", "\"", variable.getKey(), "\":", text));
        }
        log.append("{\"line\":").append(words[0]).append(",\"in\":\"").append(words[1]).append("\",\"depth\":").append(words[2]);
        log.append(",\"gap\":").append(words[3]).append(',').append(changes.toString()).flush();
        if (stepsLeft-- == 0) {
            // An endless program cannot be left, so the harness starts another watcher for the other games.
            log.close();
            Runtime.getRuntime().halt(0);
        }
    }

    /** Calls no method of the program's own, which would stop at a breakpoint. */
    private static StringBuilder encode(StringBuilder text, Object value, int most, int depth) throws Exception {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) return text.append(value);
        if (value instanceof Boolean) return text.append((Boolean) value ? 1 : 0);
        if (value instanceof Enum) value = ((Enum<?>) value).name();
        if (value instanceof String || value instanceof Character) {
            text.append('"');
            for (char c : value.toString().substring(0, Math.min(20, value.toString().length())).toCharArray()) {
                if (c < ' ' || c > '~' || c == '"' || c == '\\') text.append("\\u").append(Integer.toHexString(0x10000 | c & 0x7fff).substring(1));
                else text.append(c);
            }
            return text.append('"');
        }
        if (value == null || depth > 3) return text.append("null");
        boolean isOwn = value.getClass().getClassLoader() instanceof Game;
        if (value instanceof Map && !isOwn) return encode(text.append("{\"=\":"), ((Map<?, ?>) value).entrySet(), most, depth).append('}');
        if (value instanceof Map.Entry && !isOwn) value = new Object[] {((Map.Entry<?, ?>) value).getKey(), ((Map.Entry<?, ?>) value).getValue()};
        if (value instanceof Collection && !isOwn) value = ((Collection<?>) value).toArray();
        if (value.getClass().isArray()) {
            int length = Array.getLength(value);
            Object first = length > 0 ? Array.get(value, 0) : null;
            boolean isGrid = first != null && first.getClass().isArray() && Array.getLength(first) > 4;
            text.append('[');
            for (int at = 0; at < Math.min(length, isGrid ? side : most); at++) {
                if (at > 0) text.append(',');
                if (value instanceof int[]) text.append(((int[]) value)[at]);
                else encode(text, Array.get(value, at), isGrid ? side : MOST_ITEMS, depth + 1);
            }
            return text.append(']');
        }
        if (!isOwn && !value.getClass().getName().matches("java.awt.Point|kotlin.(Pair|Triple)")) return text.append("null");
        String separator = "";
        text.append('{');
        for (Field field : fields(value.getClass())) {
            if (Modifier.isStatic(field.getModifiers())) continue;
            encode(text.append(separator).append('"').append(field.getName()).append("\":"), field.get(value), MOST_ITEMS, depth + 1);
            separator = ",";
        }
        return text.append('}');
    }

    private static Field[] fields(Class<?> type) {
        if (!FIELDS.containsKey(type)) {
            List<Field> fields = new ArrayList<>();
            for (Field field : type.getClassLoader() == null ? type.getFields() : type.getDeclaredFields()) {
                if (!field.isSynthetic()) fields.add(field);
            }
            FIELDS.put(type, fields.toArray(new Field[0]));
            AccessibleObject.setAccessible(FIELDS.get(type), true);
        }
        return FIELDS.get(type);
    }
}
