package snakediff;

import java.io.*;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Paths;

/** The warm worker of Java and Kotlin programs; process/worker.rs has the protocol. */
public final class Worker {
    interface Run {
        int exitStatus(InputStream in, OutputStream out, OutputStream err) throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        Game.load(Paths.get(arguments[0]));
        serve((in, out, err) -> Game.play(arguments[1], in, out, err));
    }

    /** Calls {@code run} for each request and replies with its exit status, until the pipe of requests is closed. */
    static void serve(Run run) throws Exception {
        InputStream go = new FileInputStream(System.getenv("SNAKEDIFF_GO"));
        OutputStream done = new FileOutputStream(System.getenv("SNAKEDIFF_DONE"));
        InputStream in = new FileInputStream(FileDescriptor.in);
        OutputStream out = new FileOutputStream(FileDescriptor.out);
        OutputStream err = new FileOutputStream(FileDescriptor.err);
        while (go.read() >= 0) {
            int status = run.exitStatus(in, out, err);
            done.write(ByteBuffer.allocate(8).order(ByteOrder.LITTLE_ENDIAN).putInt(status << 8).array());
        }
        Runtime.getRuntime().halt(0);
    }
}
