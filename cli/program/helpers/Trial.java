package snakediff;

import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** The worker for candidate fixes in Java, which it compiles in batches and runs. fix/screen.rs has the protocol. */
public final class Trial {
    private static final List<String> FLAGS = Arrays.asList(
            "-proc:none", "-g:none", "-nowarn", "-Xmaxerrs", "99999", "-XDstringConcat=inline", "-XDshould-stop.ifError=FLOW");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    /** The numbers of the candidates in the current batch that compiled. */
    private static final Set<String> BUILT = new HashSet<>();
    /** The exit status of a candidate that did not compile. No program has it by chance, so fix/control.rs notices. */
    private static final int NOT_BUILT = 125;
    private static long fuel;

    /** Called from a candidate's loops. Throws when the fuel runs out, which ends an endless loop. */
    public static boolean burn(int amount) {
        if ((fuel -= amount) < 0) throw new Error("out of fuel");
        return false;
    }

    public static void main(String[] arguments) throws Exception {
        String entry = arguments[0].substring(arguments[0].lastIndexOf('.') + 1);
        JavaFileManager library = JAVAC.getStandardFileManager(null, null, null);
        Game.mayShareState = true;
        Worker.serve((in, out, err) -> {
            String[] note = new String(Files.readAllBytes(Paths.get("candidate")), "UTF-8").split("[ \n]", 3);
            fuel = Long.parseLong(note[0]);
            if (note[1].equals("-1")) compile(note[2].split("\0"), library);
            return BUILT.contains(note[1]) ? Game.play("copy" + note[1] + "." + entry, in, out, err) : NOT_BUILT;
        });
    }

    /** Compiles a batch. javac writes no class while any source has an error, so it is rerun without such sources. */
    private static void compile(String[] texts, JavaFileManager library) throws IOException {
        BUILT.clear();
        Game.forgetClasses();
        List<Source> sources = new ArrayList<>();
        for (String text : texts) sources.add(new Source(sources.size(), text));
        while (!sources.isEmpty()) {
            DiagnosticCollector<JavaFileObject> complaints = new DiagnosticCollector<>();
            if (JAVAC.getTask(new StringWriter(), new InMemory(library), complaints, FLAGS, null, sources).call()) break;
            int before = sources.size();
            for (Diagnostic<? extends JavaFileObject> complaint : complaints.getDiagnostics()) {
                if (complaint.getKind() == Diagnostic.Kind.ERROR) sources.remove(complaint.getSource());
            }
            // An error that belongs to no source leaves the whole batch untried.
            if (sources.size() == before) Runtime.getRuntime().halt(0);
        }
        for (Source source : sources) BUILT.add(String.valueOf(source.number));
    }

    /** The source of one candidate, which gets a package of its own. */
    private static final class Source extends SimpleJavaFileObject {
        final int number;
        private final String text;

        Source(int number, String text) {
            super(URI.create("copy:///" + number + ".java"), Kind.SOURCE);
            this.number = number;
            this.text = "package copy" + number + "; " + text;
        }

        @Override
        public CharSequence getCharContent(boolean lenient) {
            return text;
        }

        @Override
        public boolean isNameCompatible(String name, Kind kind) {
            return !name.endsWith("-info");
        }
    }

    /** Hands the compiled classes to Game instead of writing them to disk. */
    private static final class InMemory extends ForwardingJavaFileManager<JavaFileManager> {
        InMemory(JavaFileManager library) {
            super(library);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location place, String name, JavaFileObject.Kind kind, FileObject source) {
            return new SimpleJavaFileObject(URI.create("copy:///class"), kind) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() throws IOException {
                            Game.addClass(name, toByteArray());
                        }
                    };
                }
            };
        }
    }
}
