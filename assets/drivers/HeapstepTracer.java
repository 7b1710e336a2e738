import com.sun.jdi.AbsentInformationException;
import com.sun.jdi.Bootstrap;
import com.sun.jdi.ClassType;
import com.sun.jdi.IntegerValue;
import com.sun.jdi.LocalVariable;
import com.sun.jdi.Location;
import com.sun.jdi.LongValue;
import com.sun.jdi.ObjectReference;
import com.sun.jdi.PrimitiveValue;
import com.sun.jdi.ReferenceType;
import com.sun.jdi.StackFrame;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.Value;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.spi.Connection;
import com.sun.jdi.event.ClassPrepareEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.event.MethodExitEvent;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.ClassPrepareRequest;
import com.sun.jdi.request.EventRequest;
import com.sun.jdi.request.MethodExitRequest;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Reports each line of a student's file as it is about to run, and each return from it.
 * src/course/grade/class/event.rs describes what is reported.
 *
 * <p>It debugs the machine that it runs in. Only the student's thread is ever suspended, so the driver
 * can read the heap by reflection meanwhile, just as it does between calls.
 */
public final class HeapstepTracer implements Runnable {
    private static final int REPORTED_FRAMES = 8;

    /** The object whose method is running. The debugger puts it here, which turns its mirror into the object. */
    private static Object receiver;

    private final HeapstepDriver driver;
    private final String file;
    private final VirtualMachine machine;
    private final ThreadReference student;
    private final ClassType mirror;
    private final List<ReferenceType> traced = new ArrayList<>();

    /** The way to this machine's debugger. src/course/grade/runner/debugger.rs is at its other end. */
    private static final class Relayed extends Connection {
        private final Socket socket;
        private final DataInputStream packets;

        Relayed() throws IOException {
            int port = Integer.parseInt(System.getenv("HEAPSTEP_PORT"));
            socket = new Socket(InetAddress.getByName("127.0.0.1"), port);
            socket.setTcpNoDelay(true);
            packets = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
            writePacket(System.getenv("HEAPSTEP_SECRET").getBytes(StandardCharsets.US_ASCII));
        }

        /** A packet starts with its length, which counts those four bytes too. */
        @Override
        public byte[] readPacket() throws IOException {
            int length = packets.readInt();
            byte[] packet = ByteBuffer.allocate(length).putInt(length).array();
            packets.readFully(packet, Integer.BYTES, length - Integer.BYTES);
            return packet;
        }

        @Override
        public synchronized void writePacket(byte[] packet) throws IOException {
            socket.getOutputStream().write(packet);
        }

        @Override
        public void close() throws IOException {
            socket.close();
        }

        @Override
        public boolean isOpen() {
            return !socket.isClosed();
        }
    }

    /** It is made on the thread that is to be traced. */
    HeapstepTracer(HeapstepDriver driver, String file) throws Exception {
        this.driver = driver;
        this.file = file;
        machine = Bootstrap.virtualMachineManager().createVirtualMachine(new Relayed());
        student = machine.allThreads().stream()
                .filter(each -> each.name().equals(Thread.currentThread().getName())).findFirst().get();
        mirror = (ClassType) machine.classesByName(HeapstepTracer.class.getName()).get(0);
        ClassPrepareRequest loads = machine.eventRequestManager().createClassPrepareRequest();
        loads.addSourceNameFilter(file);
        enable(loads);
    }

    private static void enable(EventRequest request) {
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        request.enable();
    }

    @Override
    public void run() {
        try {
            while (true) {
                EventSet events = machine.eventQueue().remove();
                for (Event event : events) {
                    if (event instanceof ClassPrepareEvent) {
                        trace(((ClassPrepareEvent) event).referenceType());
                    } else if (event.request() != null && driver.isTracingLines) {
                        report(event instanceof MethodExitEvent);
                    }
                }
                events.resume();
            }
        } catch (Exception error) {
            driver.giveUp(error);
        }
    }

    private void trace(ReferenceType type) throws AbsentInformationException {
        traced.add(type);
        for (Location line : type.allLineLocations()) {
            BreakpointRequest request = machine.eventRequestManager().createBreakpointRequest(line);
            request.addThreadFilter(student);
            enable(request);
        }
        MethodExitRequest returns = machine.eventRequestManager().createMethodExitRequest();
        returns.addClassFilter(type);
        returns.addThreadFilter(student);
        enable(returns);
    }

    /** A bridge that the compiler has made, or a lambda, is part of the line that calls it. */
    private boolean isTraced(StackFrame frame) {
        return traced.contains(frame.location().declaringType()) && !frame.location().method().isSynthetic();
    }

    private void report(boolean isReturn) throws Exception {
        List<StackFrame> stack = new ArrayList<>(student.frames());
        if (!isTraced(stack.get(0))) {
            return;
        }
        stack.removeIf(frame -> !isTraced(frame));
        StringJoiner frames = new StringJoiner(",", "[", "]");
        for (StackFrame frame : stack.subList(0, Math.min(stack.size(), REPORTED_FRAMES))) {
            frames.add(describe(frame));
        }
        ObjectReference self = stack.get(0).thisObject();
        mirror.setValue(mirror.fieldByName("receiver"), self);
        driver.report(receiver, "\"is_return\":" + isReturn + ",\"depth\":" + stack.size() + ",\"frames\":" + frames + ",");
    }

    private String describe(StackFrame frame) throws AbsentInformationException {
        List<LocalVariable> variables = frame.visibleVariables();
        Map<LocalVariable, Value> values = frame.getValues(variables);
        StringJoiner numbers = new StringJoiner(",", "[", "]");
        variables.stream().sorted().forEach(variable -> {
            Value value = values.get(variable);
            if (value instanceof IntegerValue || value instanceof LongValue) {
                numbers.add("{\"name\":" + HeapstepDriver.quoted(variable.name())
                        + ",\"value\":" + ((PrimitiveValue) value).longValue()
                        + ",\"is_parameter\":" + variable.isArgument() + "}");
            }
        });
        com.sun.jdi.Method method = frame.location().method();
        String name = method.isConstructor() ? file.replace(".java", "") : method.name();
        return "{\"function\":" + HeapstepDriver.quoted(name) + ",\"start\":" + method.location().lineNumber()
                + ",\"line\":" + frame.location().lineNumber() + ",\"numbers\":" + numbers + "}";
    }
}
