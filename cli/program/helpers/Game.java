package snakediff;

import java.io.*;
import java.lang.reflect.*;
import java.nio.ByteBuffer;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;

/**
 * One run of a Java or Kotlin program inside a JVM that is reused afterwards. Worker and Trial call it.
 *
 * <p>Each run loads the program's classes anew, which gives it fresh static fields. A program
 * that could reach state shared with the rest of the JVM is refused.
 */
public final class Game extends ClassLoader implements Runnable {
    /** Matches the members, written as "class.member", through which a program could reach shared state. */
    private static final Pattern SHARED_STATE = Pattern.compile(
            "(sun|jdk|com/sun|javax)/.*|java/(net|nio/channels|security|lang/reflect|lang/management"
            + "|util/logging|util/prefs)/.*|java/io/FileDescriptor\\..*"
            // This class keeps a reader of the first standard input that it sees.
            + "|java/lang/IO\\.readln|kotlin/concurrent/.*"
            + "|java/lang/(Runtime|Process\\w*|ClassLoader|ThreadGroup|StackWalker)\\..*"
            + "|java/lang/Thread\\.(?!<init>|start|join|sleep|run).*|java/lang/(Class\\.forName|String\\.intern)"
            + "|java/lang/System\\.(?!(in|out|err|exit|setIn|setOut|setErr|arraycopy|gc|nanoTime"
            + "|currentTimeMillis|lineSeparator|getProperty|getenv)$).*"
            + "|java/util/(Timer\\..*|\\w+\\.setDefault|concurrent/(Executors|ForkJoin|Completable).*)"
            + "|.*\\.parallel(Stream)?");
    private static final Pattern THREADS = Pattern.compile("java/lang/(Inheritable)?Thread(Local)?\\..*");

    /** The program's patched class files, by class name. */
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    /** Turns off the check for shared state. Set in a trial, whose results only steer the search for a fix. */
    static boolean mayShareState;
    private static boolean usesThreads;
    private static volatile Game current;

    private final String entry;
    private volatile boolean exited;
    private volatile int status;

    private Game(String entry) {
        this.entry = entry;
    }

    /** Reads the program's classes from its folder or, for Kotlin, from the jar that also holds Kotlin's library. */
    static void load(Path folder) throws IOException {
        Path jar = folder.resolve("main.jar");
        Path root = Files.exists(jar) ? FileSystems.newFileSystem(jar, (ClassLoader) null).getPath("/") : folder;
        for (Path file : (Iterable<Path>) Files.walk(root)::iterator) {
            String name = root.relativize(file).toString().replace('/', '.').replace('\\', '.');
            if (name.endsWith(".class") && !name.matches("(kotlin|org\\.jetbrains|org\\.intellij|META-INF)\\..*")) {
                addClass(name.substring(0, name.length() - 6), Files.readAllBytes(file));
            }
        }
    }

    static void addClass(String name, byte[] bytes) throws IOException {
        CLASSES.put(name, patched(bytes));
    }

    static void forgetClasses() {
        CLASSES.clear();
    }

    /** Runs the program on these streams, which it cannot close, and returns its exit status. */
    static int play(String entry, InputStream in, OutputStream out, OutputStream err) throws InterruptedException {
        Game game = current = new Game(entry);
        System.setIn(new BufferedInputStream(new FilterInputStream(in) {
            @Override
            public void close() {}
        }));
        System.setOut(new PrintStream(new BufferedOutputStream(game.new Output(out), 128), true));
        System.setErr(new PrintStream(new BufferedOutputStream(game.new Output(err), 128), true));
        if (usesThreads) {
            game.runInNewThread();
        } else {
            game.run();
        }
        return game.status;
    }

    /** Takes the place of System.exit. Nothing is written after it, not even by a finally block. */
    public static void exit(int status) {
        if (!current.exited) {
            current.status = status & 0xff;
            current.exited = true;
        }
        throw new Error("System.exit");
    }

    /**
     * Returns the class file with calls of System.exit redirected to Game.exit, by editing its constant pool. Throws if
     * the class could reach shared state.
     */
    private static byte[] patched(byte[] original) throws IOException {
        ByteBuffer file = ByteBuffer.wrap(original);
        int count = file.getChar(8);
        int[] offsets = new int[count];
        int end = 10;
        for (int index = 1; index < count; index++) {
            offsets[index] = end;
            int tag = file.get(end);
            if (tag == 1) {
                end += 3 + file.getChar(end + 1);
            } else if (tag == 5 || tag == 6) {
                end += 9;
                index++; // A long or a double takes two entries of the pool.
            } else {
                end += tag == 15 ? 4 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
            }
        }
        for (int offset : offsets) {
            boolean isMember = offset > 0 && file.get(offset) >= 9 && file.get(offset) <= 11;
            if (!isMember) continue;
            String member = nameOf(file, offsets, offset + 1) + "." + nameOf(file, offsets, offset + 3);
            if (!mayShareState && SHARED_STATE.matcher(member).matches()) throw new IOException("uses " + member);
            usesThreads |= THREADS.matcher(member).matches();
            if (member.equals("java/lang/System.exit")) file.putChar(offset + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream patched = new DataOutputStream(bytes);
        patched.write(original, 0, end);
        patched.writeByte(1);
        patched.writeUTF("snakediff/Game");
        patched.writeByte(7);
        patched.writeShort(count);
        patched.write(original, end, original.length - end);
        return bytes.toByteArray();
    }

    /** The name of the Class or NameAndType constant whose index is stored at the offset {@code place}. */
    private static String nameOf(ByteBuffer file, int[] offsets, int place) throws IOException {
        int text = offsets[file.getChar(offsets[file.getChar(place)] + 1)];
        return new DataInputStream(new ByteArrayInputStream(file.array(), text + 1, 1 << 17)).readUTF();
    }

    /** Runs the program on a new thread, and waits for all its threads. Ends the JVM if one outlives System.exit. */
    private void runInNewThread() throws InterruptedException {
        Thread[] threads = new Thread[2];
        new Thread(this, "main").start();
        // This thread is listed first. Daemon threads never get here: setDaemon is refused.
        while (Thread.enumerate(threads) > 1) {
            threads[1].join(10);
            if (exited && threads[1].isAlive()) Runtime.getRuntime().halt(0);
        }
    }

    @Override
    public void run() {
        try {
            callMain(loadClass(entry));
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            fail(wrapper instanceof Error ? wrapper : wrapper.getCause());
        } catch (ReflectiveOperationException | RuntimeException notWarm) {
            Runtime.getRuntime().halt(0);
        } catch (Error error) {
            fail(error);
        }
    }

    /** Calls the main method. As in newer JVMs, it need not be static or take arguments. */
    private static void callMain(Class<?> type) throws ReflectiveOperationException {
        Method main;
        try {
            main = type.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException takesNone) {
            main = type.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    private void fail(Throwable error) {
        if (exited) return;
        System.err.print("Exception in thread \"main\" ");
        error.printStackTrace();
        status = 1;
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        byte[] bytes = CLASSES.get(name);
        if (bytes == null) return super.loadClass(name, resolve);
        synchronized (this) {
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }

    /** A standard stream that the program can close without closing the real one. */
    private final class Output extends OutputStream {
        private final OutputStream target;
        private boolean closed;

        Output(OutputStream target) {
            this.target = target;
        }

        @Override
        public void write(int value) throws IOException {
            write(new byte[] {(byte) value}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int offset, int length) throws IOException {
            if (!closed && !exited) target.write(bytes, offset, length);
        }

        @Override
        public void close() {
            closed = true;
        }
    }
}
