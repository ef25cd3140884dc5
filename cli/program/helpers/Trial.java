package snakediff;

import java.io.*;
import java.net.URI;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** A worker that compiles edited Java programs in batches, and runs them; fix/screen.rs has the protocol. */
public final class Trial {
    private static final List<String> FLAGS = Arrays.asList(
            "-proc:none", "-g:none", "-nowarn", "-Xmaxerrs", "99999", "-XDstringConcat=inline", "-XDshould-stop.ifError=FLOW");
    private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
    private static final Set<String> BUILT = new HashSet<>();
    /** An exit status that no program has by chance, so that the control notices. */
    private static final int NOT_BUILT = 125;
    private static long fuel;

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

    /** javac writes no class while any source has an error, so those are left out and it starts again. */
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

    /** Each copy gets a package of its own. */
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
