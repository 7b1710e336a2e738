import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.locks.LockSupport;

/**
 * Loads a student's classes, and makes the calls that heapstep asks for. It knows nothing of heaps.
 * src/grade/class/driver.rs describes the requests and the replies.
 *
 * <p>Its arguments are the source file's name, and then the classes that were compiled from it.
 */
public final class HeapstepDriver {
    private static final int DEEPEST_FIELD = 3;
    private static final List<String> KEY_FIELDS =
            Arrays.asList("key", "priority", "value", "val", "data", "item");

    private final PrintStream replies = System.out;
    private final String file;
    private Class<?> type;
    private List<Executable> methods;
    private Object heap;
    /** The call under way, if one is. */
    private volatile String[] request;

    private HeapstepDriver(String file) {
        this.file = file;
    }

    public static void main(String[] arguments) throws IOException {
        new HeapstepDriver(arguments[0]).serve(Arrays.copyOfRange(arguments, 1, arguments.length));
    }

    private void serve(String[] names) throws IOException {
        BufferedReader requests =
                new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        System.setOut(new PrintStream(new OutputStream() {
            @Override
            public void write(int discarded) {}

            @Override
            public void write(byte[] discarded, int from, int length) {}
        }));
        System.setErr(System.out);
        Thread caller = Thread.currentThread();
        Thread watchdog = new Thread(() -> watch(caller));
        watchdog.setDaemon(true);
        watchdog.start();
        replies.println(outline(names));
        for (String line = requests.readLine(); line != null; line = requests.readLine()) {
            request = line.split("\t", -1);
            String reply = answer(request);
            request = null;
            replies.println(reply);
        }
    }

    /** Counts processor time, so that a busy machine is not taken for a hang. */
    @SuppressWarnings("deprecation")
    private void watch(Thread caller) {
        String[] seen = null;
        long since = -1;
        while (true) {
            LockSupport.parkNanos(25_000_000);
            String[] current = request;
            if (current == null || current != seen) {
                seen = current;
                since = -1;
                continue;
            }
            long used = ManagementFactory.getThreadMXBean().getThreadCpuTime(caller.getId());
            since = since < 0 ? used : since;
            if (used - since > Long.parseLong(current[0]) * 1_000_000) {
                replies.println(stop(null, caller.getStackTrace()));
                Runtime.getRuntime().halt(0);
            }
        }
    }

    /** A loader of its own each time, so that static fields start afresh. */
    private static ClassLoader loader() throws IOException {
        List<URL> places = new ArrayList<>();
        for (String place : System.getProperty("java.class.path").split(File.pathSeparator)) {
            places.add(new File(place).toURI().toURL());
        }
        ClassLoader platform = ClassLoader.getSystemClassLoader().getParent();
        return new URLClassLoader(places.toArray(new URL[0]), platform);
    }

    private String outline(String[] names) throws IOException {
        ClassLoader loader = loader();
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            try {
                classes.add(loader.loadClass(name));
            } catch (ClassNotFoundException | LinkageError error) {
                return stop(error, error.getStackTrace());
            }
        }
        StringJoiner outlines = new StringJoiner(",", "{\"classes\":[", "]}");
        for (Class<?> each : classes) {
            boolean isBase = Modifier.isAbstract(each.getModifiers())
                    || classes.stream().anyMatch(other -> other.getSuperclass() == each);
            StringJoiner methods = new StringJoiner(",", "[", "]");
            for (Executable method : executables(each)) {
                StringJoiner parameters = new StringJoiner(",", "[", "]");
                for (Class<?> parameter : method.getParameterTypes()) {
                    parameters.add("{\"name\":\"\",\"takes\":" + quoted(takes(parameter)) + "}");
                }
                methods.add("{\"name\":" + quoted(nameOf(method)) + ",\"parameters\":" + parameters + "}");
            }
            outlines.add("{\"name\":" + quoted(each.getName()) + ",\"is_base\":" + isBase
                    + ",\"methods\":" + methods + "}");
        }
        return outlines.toString();
    }

    /** The public ones first, since a private helper may share a name with one. */
    private static List<Executable> executables(Class<?> type) {
        List<Executable> found = new ArrayList<>(Arrays.asList(type.getDeclaredConstructors()));
        for (Class<?> each = type; isStudents(each); each = each.getSuperclass()) {
            found.addAll(Arrays.asList(each.getDeclaredMethods()));
        }
        found.removeIf(Executable::isSynthetic);
        found.sort(Comparator.comparing(each -> !Modifier.isPublic(each.getModifiers())));
        return found;
    }

    private static boolean isStudents(Class<?> type) {
        return type != null && !type.isArray() && type.getClassLoader() instanceof URLClassLoader;
    }

    private static String nameOf(Executable method) {
        return method instanceof Constructor ? "<new>" : method.getName();
    }

    private static String takes(Class<?> type) {
        if (number(0, type) != null) {
            return "number";
        }
        if (type.isArray() ? number(0, type.getComponentType()) != null
                : Iterable.class.isAssignableFrom(type) && type.isAssignableFrom(ArrayList.class)) {
            return "list";
        }
        return type == Comparator.class ? "order" : "other";
    }

    private static Object number(int key, Class<?> type) {
        if (type == long.class || type == Long.class) {
            return (long) key;
        }
        if (type == double.class || type == Double.class) {
            return (double) key;
        }
        return type == int.class || type.isAssignableFrom(Integer.class) ? (Object) key : null;
    }

    /** Null if the parameter cannot take it. */
    private static Object argument(String text, Class<?> type) {
        String given = text.equals("<") ? "order" : text.startsWith("[") ? "list" : "number";
        if (!given.equals(takes(type))) {
            return null;
        }
        if (!given.equals("list")) {
            return given.equals("order") ? Comparator.naturalOrder() : number(Integer.parseInt(text), type);
        }
        List<Integer> keys = new ArrayList<>();
        for (String key : text.length() > 2 ? text.replaceAll("[\\[\\] ]", "").split(",") : new String[0]) {
            keys.add(Integer.valueOf(key));
        }
        if (!type.isArray()) {
            return keys;
        }
        // An array of Object would not pass for the T[] of a class whose T is Comparable.
        Class<?> part = type.getComponentType();
        Object array = Array.newInstance(part.isAssignableFrom(Integer.class) ? Integer.class : part, keys.size());
        for (int slot = 0; slot < keys.size(); slot++) {
            Array.set(array, slot, number(keys.get(slot), part));
        }
        return array;
    }

    private Object call(String name, List<String> texts) throws ReflectiveOperationException, IOException {
        if (name.equals("<load>")) {
            type = loader().loadClass(texts.get(0));
            methods = executables(type);
            return heap = null;
        }
        for (Executable method : methods) {
            if (!nameOf(method).equals(name) || method.getParameterCount() != texts.size()) {
                continue;
            }
            Object[] values = new Object[texts.size()];
            Arrays.setAll(values, nth -> argument(texts.get(nth), method.getParameterTypes()[nth]));
            if (Arrays.asList(values).contains(null)) {
                continue;
            }
            method.setAccessible(true);
            Object result = method instanceof Method
                    ? ((Method) method).invoke(heap, values)
                    : ((Constructor<?>) method).newInstance(values);
            // A build may be a static method that gives a new heap.
            heap = type.isInstance(result) ? result : heap;
            return result == heap ? null : result;
        }
        throw new NoSuchMethodException(name);
    }

    private String answer(String[] request) {
        try {
            Object result = call(request[3], Arrays.asList(request).subList(4, request.length));
            Long key = keyOf(result);
            String value = key != null || result == null ? String.valueOf(key) : quoted(result.toString());
            return "{\"value\":" + value + ",\"arrays\":" + arrays(request[2], Integer.parseInt(request[1])) + "}";
        } catch (InvocationTargetException thrown) {
            return stop(thrown.getCause(), thrown.getCause().getStackTrace());
        } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError error) {
            return stop(error, error.getStackTrace());
        }
    }

    private String arrays(String watched, int count) throws ReflectiveOperationException, IOException {
        Map<String, Object> found = new TreeMap<>();
        if (watched.endsWith("()")) {
            found.put(watched, call(watched.replace("()", ""), new ArrayList<>()));
        } else if (!watched.isEmpty()) {
            collect(heap, "self", watched, found);
        }
        StringJoiner arrays = new StringJoiner(",", "{", "}");
        for (Map.Entry<String, Object> each : found.entrySet()) {
            Object array = each.getValue() instanceof Collection && !isStudents(each.getValue().getClass())
                    ? ((Collection<?>) each.getValue()).toArray()
                    : each.getValue();
            if (array != null && array.getClass().isArray()) {
                StringJoiner slots = new StringJoiner(",", "[", "]");
                for (int slot = 0; slot < Math.min(count, Array.getLength(array)); slot++) {
                    slots.add(String.valueOf(keyOf(Array.get(array, slot))));
                }
                arrays.add(quoted(each.getKey()) + ":" + slots);
            }
        }
        return arrays.toString();
    }

    /** An object and what it holds, and what that holds, as far as they are watched. */
    private static void collect(Object owner, String path, String watched, Map<String, Object> found)
            throws IllegalAccessException {
        if (owner == null || !(watched.equals("*") || watched.startsWith(path))) {
            return;
        }
        found.put(path, owner);
        if (path.split("\\.").length <= DEEPEST_FIELD) {
            for (Field field : fields(owner)) {
                collect(field.get(owner), path + "." + field.getName(), watched, found);
            }
        }
    }

    private static List<Field> fields(Object owner) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> each = owner.getClass(); isStudents(each); each = each.getSuperclass()) {
            fields.addAll(Arrays.asList(each.getDeclaredFields()));
        }
        fields.removeIf(Field::isSynthetic);
        fields.forEach(field -> field.setAccessible(true));
        return fields;
    }

    /** The key that a value is, or that it carries as a node does. */
    private static Long keyOf(Object value) throws IllegalAccessException {
        if (value instanceof Number) {
            return ((Number) value).longValue();
        }
        if (value instanceof OptionalInt) {
            return ((OptionalInt) value).isPresent() ? keyOf(((OptionalInt) value).getAsInt()) : null;
        }
        if (value instanceof Optional || value instanceof Map.Entry) {
            return keyOf(value instanceof Optional
                    ? ((Optional<?>) value).orElse(null)
                    : ((Map.Entry<?, ?>) value).getKey());
        }
        Long first = null;
        for (Field field : value == null ? new ArrayList<Field>() : fields(value)) {
            if (field.get(value) instanceof Number && !Modifier.isStatic(field.getModifiers())) {
                if (KEY_FIELDS.contains(field.getName())) {
                    return keyOf(field.get(value));
                }
                first = first == null ? keyOf(field.get(value)) : first;
            }
        }
        return first;
    }

    private String stop(Throwable error, StackTraceElement[] frames) {
        Integer line = Arrays.stream(frames)
                .filter(frame -> file.equals(frame.getFileName()) && !frame.getClassName().startsWith("java."))
                .map(StackTraceElement::getLineNumber)
                .filter(number -> number > 0)
                .findFirst()
                .orElse(null);
        String text = error == null ? null : quoted(error.toString().replaceFirst("^java\\.\\w+\\.", ""));
        return "{\"stop\":{\"exception\":" + text + ",\"line\":" + line + "}}";
    }

    private static String quoted(String text) {
        StringBuilder json = new StringBuilder("\"");
        for (char c : text.substring(0, Math.min(text.length(), 300)).toCharArray()) {
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
                json.append(c);
            } else {
                json.append(String.format("\\u%04x", Character.isSurrogate(c) ? 0xfffd : (int) c));
            }
        }
        return json.append('"').toString();
    }
}
