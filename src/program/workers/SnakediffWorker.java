package snakediff;

import java.io.*;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.*;
import java.util.regex.Pattern;

/**
 * The warm worker of Java programs; process/worker.rs has the protocol.
 *
 * <p>Each case loads the program's classes anew, which gives it fresh static fields. A program
 * that could reach state shared with the rest of the JVM is refused, and runs cold.
 */
public final class SnakediffWorker {
    private static final Pattern SHARED_STATE = Pattern.compile(
            "(sun|jdk|com/sun|javax)/.*|java/(net|nio/channels|security|lang/reflect|lang/management"
            + "|util/logging|util/prefs)/.*|java/io/FileDescriptor\\..*"
            + "|java/lang/(Runtime|Process\\w*|ClassLoader|ThreadGroup|StackWalker)\\..*"
            + "|java/lang/Thread\\.(?!<init>|start|join|sleep|run).*|java/lang/Class\\.forName"
            + "|java/lang/System\\.(?!(in|out|err|exit|setIn|setOut|setErr|arraycopy|gc|nanoTime"
            + "|currentTimeMillis|lineSeparator|getProperty|getenv)$).*"
            + "|java/util/(Timer\\..*|\\w+\\.setDefault|concurrent/(Executors|ForkJoin|Completable).*)"
            + "|.*\\.parallel(Stream)?");
    private static final Pattern THREADS = Pattern.compile("java/lang/(Inheritable)?Thread(Local)?\\..*");

    private static final FileInputStream STDIN = new FileInputStream(FileDescriptor.in);
    private static final FileOutputStream STDOUT = new FileOutputStream(FileDescriptor.out);
    private static final FileOutputStream STDERR = new FileOutputStream(FileDescriptor.err);
    private static final Map<String, byte[]> CLASSES = new HashMap<>();
    private static boolean usesThreads;
    private static volatile Case current;

    public static void main(String[] arguments) throws Exception {
        Path folder = Paths.get(arguments[0]);
        for (Path file : (Iterable<Path>) Files.walk(folder)::iterator) {
            String name = folder.relativize(file).toString().replace('/', '.');
            if (name.endsWith(".class") && !name.startsWith(SnakediffWorker.class.getName())) {
                CLASSES.put(name.substring(0, name.length() - 6), patched(Files.readAllBytes(file)));
            }
        }
        InputStream go = new FileInputStream("/dev/fd/198");
        OutputStream done = new FileOutputStream("/dev/fd/199");
        while (go.read() >= 0) {
            current = new Case(arguments[1]);
            int status = current.play();
            done.write(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putInt(status << 8).array());
        }
        Runtime.getRuntime().halt(0);
    }

    /** Takes the place of System.exit. Nothing is written after it, not even by a finally block. */
    public static void exit(int status) {
        if (!current.exited) {
            current.status = status & 0xff;
            current.exited = true;
        }
        throw new Error("System.exit");
    }

    /** The class file with System.exit redirected. Throws if the program cannot run warm. */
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
                index++; // A long or a double takes two places.
            } else {
                end += tag == 15 ? 4 : tag == 7 || tag == 8 || tag == 16 || tag >= 19 ? 3 : 5;
            }
        }
        for (int offset : offsets) {
            boolean isMember = offset > 0 && file.get(offset) >= 9 && file.get(offset) <= 11;
            if (!isMember) continue;
            String member = nameOf(file, offsets, offset + 1) + "." + nameOf(file, offsets, offset + 3);
            if (SHARED_STATE.matcher(member).matches()) throw new IOException("uses " + member);
            usesThreads |= THREADS.matcher(member).matches();
            if (member.equals("java/lang/System.exit")) file.putChar(offset + 1, (char) (count + 1));
        }
        file.putChar(8, (char) (count + 2));
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        DataOutputStream patched = new DataOutputStream(bytes);
        patched.write(original, 0, end);
        patched.writeByte(1);
        patched.writeUTF("snakediff/SnakediffWorker");
        patched.writeByte(7);
        patched.writeShort(count);
        patched.write(original, end, original.length - end);
        return bytes.toByteArray();
    }

    /** The name of the Class or NameAndType constant whose index stands at {@code place}. */
    private static String nameOf(ByteBuffer file, int[] offsets, int place) throws IOException {
        int text = offsets[file.getChar(offsets[file.getChar(place)] + 1)];
        return new DataInputStream(new ByteArrayInputStream(file.array(), text + 1, 1 << 17)).readUTF();
    }

    private static final class Case extends ClassLoader implements Runnable {
        private final String entry;
        private volatile boolean exited;
        private volatile int status;

        Case(String entry) {
            this.entry = entry;
        }

        int play() throws InterruptedException {
            System.setIn(new BufferedInputStream(new FilterInputStream(STDIN) {
                @Override
                public void close() {}
            }));
            System.setOut(new PrintStream(new BufferedOutputStream(new Output(STDOUT), 128), true));
            System.setErr(new PrintStream(new BufferedOutputStream(new Output(STDERR), 128), true));
            if (usesThreads) {
                runInNewThread();
            } else {
                run();
            }
            return status;
        }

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
                Method main = loadClass(entry).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) new String[0]);
            } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
                fail(wrapper instanceof Error ? wrapper : wrapper.getCause());
            } catch (ReflectiveOperationException | RuntimeException notWarm) {
                Runtime.getRuntime().halt(0);
            } catch (Error error) {
                fail(error);
            }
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

        /** A standard stream that the program can close without closing the worker's. */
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
}
