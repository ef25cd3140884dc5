package snakediff;

import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.io.*;
import java.nio.file.Paths;
import java.util.*;

/**
 * Stops a Java or Kotlin program on each line, through the debugging interface.
 *
 * <p>Reading a list from outside takes a round trip for each node. So this hands the local
 * variables to {@link Watched}, which runs inside the program's JVM and prints the snapshot. Each
 * round trip through the interface is slow, so only objects go that way, and the rest down a pipe.
 */
public final class Watcher {
    private static final int HOT_LINES = 5, HOT_STEPS = 120;

    private final VirtualMachine machine;
    private final Process watched;
    private final List<BreakpointRequest> breakpoints = new ArrayList<>();
    private final Map<Location, List<LocalVariable>> visible = new HashMap<>();
    /** What each place of {@link Watched#OBJECTS} holds. */
    private final Map<Integer, Value> handedOver = new HashMap<>();
    private final Set<Integer> recentLines = new HashSet<>();
    private int streak;
    private ClassLoaderReference loader;
    private ArrayReference objects;

    private Watcher(VirtualMachine machine, Process watched) {
        this.watched = watched;
        this.machine = machine;
    }

    public static void main(String[] arguments) throws Exception {
        ListeningConnector connector = Bootstrap.virtualMachineManager().listeningConnectors().stream()
                .filter(found -> found.name().equals("com.sun.jdi.SocketListen")).findAny().get();
        Map<String, Connector.Argument> settings = connector.defaultArguments();
        settings.get("localAddress").setValue("127.0.0.1");
        String address = connector.startListening(settings);
        Process watched = new ProcessBuilder(Paths.get(System.getProperty("java.home"), "bin", "java").toString(),
                "-agentlib:jdwp=transport=dt_socket,address=127.0.0.1" + address.substring(address.lastIndexOf(':')),
                "-Xss512m", "-XX:+UseSerialGC", "-XX:-UsePerfData", "-XX:TieredStopAtLevel=1", "-DONLINE_JUDGE=1", "-DBOJ=1",
                "-cp", System.getProperty("java.class.path"), "snakediff.Watched", arguments[0], arguments[1])
                .redirectError(ProcessBuilder.Redirect.INHERIT).start();
        try {
            new Watcher(connector.accept(settings), watched).follow(arguments[2]);
        } catch (VMDisconnectedException ended) {
            Runtime.getRuntime().halt(0);
        }
    }

    private void follow(String sourceName) throws Exception {
        ClassPrepareRequest loads = machine.eventRequestManager().createClassPrepareRequest();
        for (String library : "java.* jdk.* sun.* kotlin.* snakediff.*".split(" ")) loads.addClassExclusionFilter(library);
        loads.addSourceNameFilter(sourceName);
        loads.enable();
        while (true) {
            EventSet events = machine.eventQueue().remove();
            for (Event event : events) {
                if (event instanceof ClassPrepareEvent) breakOnEveryLine(((ClassPrepareEvent) event).referenceType());
                if (event instanceof BreakpointEvent) stop(((BreakpointEvent) event).thread(), ((BreakpointEvent) event).location());
            }
            events.resume();
        }
    }

    private void breakOnEveryLine(ReferenceType type) throws AbsentInformationException {
        // Each game has a class loader of its own.
        if (!type.classLoader().equals(loader)) {
            loader = type.classLoader();
            breakpoints.clear();
            recentLines.clear();
            streak = 0;
        }
        for (Location location : new HashSet<>(type.allLineLocations("Java", null))) {
            BreakpointRequest request = machine.eventRequestManager().createBreakpointRequest(location);
            request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
            request.enable();
            breakpoints.add(request);
        }
    }

    private void stop(ThreadReference thread, Location location) throws Exception {
        List<StackFrame> frames = thread.frames();
        // Another thread that read a class while it is being set up would wait for ever.
        if (frames.stream().anyMatch(frame -> frame.location().method().isStaticInitializer())) return;
        StackFrame frame = frames.get(0);
        int line = location.lineNumber("Java");
        StringBuilder words = new StringBuilder().append(line).append(' ').append(location.method().name());
        // Two classes may have methods of one name.
        words.append('@').append(location.method().location().lineNumber("Java"));
        words.append(' ').append(frames.size()).append(' ').append(streak > HOT_STEPS);
        handOver(0, location.declaringType().classObject());
        handOver(1, frame.thisObject());

        List<LocalVariable> variables = visible.computeIfAbsent(location, unseen -> variablesOf(frame));
        Map<LocalVariable, Value> values = frame.getValues(variables);
        for (int at = 0; at < variables.size(); at++) {
            Value value = values.get(variables.get(at));
            words.append(' ').append(variables.get(at).name()).append(' ').append(variables.get(at).signature().charAt(0));
            if (value instanceof PrimitiveValue) words.append(((PrimitiveValue) value).longValue());
            else handOver(2 + at, value);
        }
        watched.getOutputStream().write(words.append('\n').toString().getBytes("UTF-8"));
        watched.getOutputStream().flush();
        if (watched.getInputStream().read() < 0) throw new VMDisconnectedException();
        skipHotLoop(line);
    }

    private void handOver(int place, Value value) throws Exception {
        if (objects == null) {
            ReferenceType type = machine.classesByName("snakediff.Watched").get(0);
            objects = (ArrayReference) type.getValue(type.fieldByName("OBJECTS"));
        }
        if (!Objects.equals(handedOver.put(place, value), value)) objects.setValue(place, value);
    }

    private static List<LocalVariable> variablesOf(StackFrame frame) {
        try {
            return frame.visibleVariables();
        } catch (AbsentInformationException none) {
            return Collections.emptyList();
        }
    }

    private void skipHotLoop(int line) {
        recentLines.add(line);
        boolean wasHot = streak > HOT_STEPS;
        streak++;
        if (recentLines.size() > HOT_LINES) {
            recentLines.retainAll(Collections.singleton(line));
            streak = 0;
        }
        if (!wasHot && streak <= HOT_STEPS) return;
        for (BreakpointRequest request : breakpoints) {
            request.setEnabled(streak == 0 || !recentLines.contains(request.location().lineNumber("Java")));
        }
    }
}
