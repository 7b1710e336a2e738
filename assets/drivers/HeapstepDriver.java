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
import java.lang.reflect.Parameter;
import java.net.SocketException;
import java.net.URL;
import java.net.URLClassLoader;
import java.net.UnknownHostException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.locks.LockSupport;

/**
 * Loads a student's classes, and makes the calls that heapstep asks for. It knows nothing of heaps.
 * src/course/grade/class/driver.rs describes the requests and the replies.
 *
 * <p>Its arguments are the source file's name, and then the classes that were compiled. One from
 * another file has a `+` before its name. With no arguments it only shows that it can start.
 */
public final class HeapstepDriver {
    private static final int DEEPEST_FIELD = 3;
    private static final int DEEPEST_CAUSE = 10;
    private static final int LONGEST_LIST = 1000;
    /** Added to a number, so that numbers written as words sort as the numbers do. */
    private static final long TEXT_OFFSET = 2_000_000_000L;
    private static final List<String> KEY_FIELDS =
            Arrays.asList("key", "priority", "value", "val", "data", "item");

    private final PrintStream replies = System.out;
    private final String file;
    private Class<?> type;
    private List<Executable> methods;
    private Object heap;
    private String[] names;
    private boolean isCounting;
    /** The items that were made for the student's heap, each with its number, and the other way. */
    private final Map<Object, Integer> made = new IdentityHashMap<>();
    private final Map<Integer, Object> items = new HashMap<>();
    /** The list that the call under way was given. */
    private Object given;
    /** The call under way, if one is. */
    private volatile String[] request;
    /** The array, its slots and the size that an event reports, and whether each line is one. */
    private List<String> trace;
    /** Whether a method of the student's is running, of which each line is an event. */
    volatile boolean isTracingLines;

    /** A key that counts the comparisons that are made with it. */
    private static final class Counted extends Number implements Comparable<Counted> {
        private static final long serialVersionUID = 1;
        static int compares;
        final int key;

        Counted(int key) {
            this.key = key;
        }

        @Override
        public int compareTo(Counted other) {
            compares++;
            return Integer.compare(key, other.key);
        }

        @Override
        public int intValue() {
            return key;
        }

        @Override
        public long longValue() {
            return key;
        }

        @Override
        public float floatValue() {
            return key;
        }

        @Override
        public double doubleValue() {
            return key;
        }
    }

    private HeapstepDriver(String file) {
        this.file = file;
    }

    public static void main(String[] arguments) throws IOException {
        if (arguments.length > 0) {
            new HeapstepDriver(arguments[0]).serve(Arrays.copyOfRange(arguments, 1, arguments.length));
        }
    }

    private void serve(String[] classNames) throws IOException {
        names = classNames;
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
        replies.println(outline());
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

    private String outline() throws IOException {
        ClassLoader loader = loader();
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            try {
                classes.add(loader.loadClass(name.replace("+", "")));
            } catch (ClassNotFoundException | LinkageError error) {
                return stop(error, error.getStackTrace());
            }
        }
        StringJoiner outlines = new StringJoiner(",", "[", "]");
        StringJoiner functions = new StringJoiner(",", "[", "]");
        for (Class<?> each : classes) {
            boolean isImported = names[classes.indexOf(each)].startsWith("+");
            boolean isBase = Modifier.isAbstract(each.getModifiers())
                    || classes.stream().anyMatch(other -> other.getSuperclass() == each);
            StringJoiner methods = new StringJoiner(",", "[", "]");
            for (Executable method : executables(each)) {
                methods.add(outline(nameOf(method), method));
                if (Modifier.isStatic(method.getModifiers()) && !isImported) {
                    functions.add(outline(each.getName() + "." + method.getName(), method));
                }
            }
            outlines.add("{\"name\":" + quoted(each.getName()) + ",\"is_base\":" + isBase
                    + ",\"is_imported\":" + isImported + ",\"methods\":" + methods + "}");
        }
        return "{\"classes\":" + outlines + ",\"functions\":" + functions + "}";
    }

    private static String outline(String name, Executable method) {
        StringJoiner parameters = new StringJoiner(",", "[", "]");
        for (Parameter parameter : method.getParameters()) {
            parameters.add("{\"name\":" + quoted(parameter.getName())
                    + ",\"takes\":" + quoted(takes(parameter.getType())) + "}");
        }
        boolean isMute = method instanceof Method && ((Method) method).getReturnType() == void.class;
        return "{\"name\":" + quoted(name) + ",\"parameters\":" + parameters + ",\"is_mute\":" + isMute
                + ",\"is_public\":" + !Modifier.isPrivate(method.getModifiers()) + "}";
    }

    /** The public ones first, since a private helper may share a name with one. */
    private static List<Executable> executables(Class<?> type) {
        List<Executable> found = new ArrayList<>(Arrays.asList(type.getDeclaredConstructors()));
        for (Class<?> each = type; isStudents(each); each = each.getSuperclass()) {
            found.addAll(Arrays.asList(each.getDeclaredMethods()));
        }
        found.removeIf(Executable::isSynthetic);
        // Reflection gives methods in no fixed order, and a verdict must be the same every time.
        found.sort(Comparator.comparing((Executable each) -> !Modifier.isPublic(each.getModifiers()))
                .thenComparing(each -> Arrays.stream(each.getParameterTypes()).anyMatch(HeapstepDriver::isItem))
                .thenComparing(Executable::toString));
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
        if (type.isArray() ? number(0, type.getComponentType()) != null || isItem(type.getComponentType())
                : Iterable.class.isAssignableFrom(type) && type.isAssignableFrom(ArrayList.class)) {
            return "list";
        }
        return type == Comparator.class ? "order" : isItem(type) ? "item" : isStudents(type) ? "helper" : "other";
    }

    /** Whether an object of this type can be made to stand for a number, though it is none. */
    private static boolean isItem(Class<?> type) {
        return type == String.class || itemConstructor(type) != null;
    }

    /** Of those that take a number or a word, the one with the most numbers and then the fewest others. */
    private static Constructor<?> itemConstructor(Class<?> type) {
        if (!isStudents(type) || Modifier.isAbstract(type.getModifiers()) || type.isEnum()) {
            return null;
        }
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(each -> numbers(each) > 0 || Arrays.asList(each.getParameterTypes()).contains(String.class))
                .min(Comparator.comparing((Constructor<?> each) -> -numbers(each))
                        .thenComparing(Constructor::getParameterCount))
                .orElse(null);
    }

    private static long numbers(Constructor<?> constructor) {
        return Arrays.stream(constructor.getParameterTypes()).filter(each -> number(0, each) != null).count();
    }

    private Object newItem(int key, Class<?> type) throws ReflectiveOperationException {
        if (!isItem(type)) {
            return isCounting && type.isAssignableFrom(Counted.class) ? new Counted(key) : number(key, type);
        }
        Object item = type == String.class ? "k" + (key + TEXT_OFFSET) : construct(itemConstructor(type), key);
        made.put(item, key);
        items.put(key, item);
        return item;
    }

    /** Every number and word that it takes stands for the key, and anything else is empty. */
    private Object construct(Constructor<?> constructor, int key) throws ReflectiveOperationException {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] values = new Object[types.length];
        for (int nth = 0; nth < types.length; nth++) {
            boolean isKey = types[nth] == String.class || number(0, types[nth]) != null;
            values[nth] = isKey ? newItem(key, types[nth]) : Array.get(Array.newInstance(types[nth], 1), 0);
        }
        constructor.setAccessible(true);
        return constructor.newInstance(values);
    }

    /** An object of one of the student's classes that is of this type, by its simplest constructor. */
    private Object newHelper(Class<?> wanted) throws ReflectiveOperationException {
        for (String name : names) {
            Class<?> each = type.getClassLoader().loadClass(name.replace("+", ""));
            if (wanted.isAssignableFrom(each) && !Modifier.isAbstract(each.getModifiers())) {
                return each.isEnum() ? each.getEnumConstants()[0] : construct(
                        Arrays.stream(each.getDeclaredConstructors())
                                .min(Comparator.comparing(Constructor::getParameterCount)).get(), 0);
            }
        }
        return null;
    }

    private static Object number(int key, Class<?> type) {
        if (type == long.class || type == Long.class) {
            return (long) key;
        }
        if (type == double.class || type == Double.class) {
            return (double) key;
        }
        if (type == float.class || type == Float.class) {
            return (float) key;
        }
        return type == int.class || type.isAssignableFrom(Integer.class) ? (Object) key : null;
    }

    /** Null if the parameter cannot take it. */
    private Object argument(String text, Class<?> type) throws ReflectiveOperationException {
        String takes = takes(type);
        switch (text.charAt(0)) {
            case '<':
                return takes.equals("order") ? Comparator.naturalOrder() : null;
            case '?':
                return isStudents(type) ? newHelper(type) : null;
            case '[':
                return takes.equals("list") ? given = list(text, type) : null;
            case '=':
            case '+':
                int key = Integer.parseInt(text.substring(1));
                return text.startsWith("=") && type.isInstance(items.get(key)) ? items.get(key) : newItem(key, type);
            default:
                return number(Integer.parseInt(text), type);
        }
    }

    private Object list(String text, Class<?> type) throws ReflectiveOperationException {
        String[] keys = text.length() > 2 ? text.replaceAll("[\\[\\] ]", "").split(",") : new String[0];
        Class<?> part = type.isArray() ? type.getComponentType() : Object.class;
        // An array of Object would not pass for the T[] of a class whose T is Comparable.
        if (part.isAssignableFrom(Integer.class)) {
            part = newItem(0, part).getClass();
        }
        Object array = Array.newInstance(part, keys.length);
        for (int slot = 0; slot < keys.length; slot++) {
            if (!keys[slot].equals("null")) {
                Array.set(array, slot, newItem(Integer.parseInt(keys[slot]), part));
            }
        }
        return type.isArray() ? array : new ArrayList<>(Arrays.asList((Object[]) array));
    }

    private Object call(String name, List<String> texts) throws ReflectiveOperationException, IOException {
        if (name.equals("<trace>")) {
            if (trace == null) {
                startTracer();
            }
            trace = texts;
            return null;
        }
        if (name.equals("<arrange>")) {
            arrange(texts);
            return null;
        }
        if (name.equals("<load>")) {
            type = loader().loadClass(texts.get(0));
            isCounting = !texts.get(2).isEmpty();
            methods = executables(type);
            made.clear();
            return heap = null;
        }
        int dot = name.lastIndexOf('.');
        for (Executable method : dot < 0 ? methods : executables(type.getClassLoader().loadClass(name.substring(0, dot)))) {
            if (!nameOf(method).equals(name.substring(dot + 1)) || method.getParameterCount() != texts.size()) {
                continue;
            }
            Object[] values = new Object[texts.size()];
            for (int nth = 0; nth < values.length; nth++) {
                values[nth] = argument(texts.get(nth), method.getParameterTypes()[nth]);
            }
            if (Arrays.asList(values).contains(null)) {
                continue;
            }
            return invoke(method, values);
        }
        throw new NoSuchMethodException(name);
    }

    @SuppressWarnings("unchecked")
    private void arrange(List<String> sources) throws ReflectiveOperationException {
        Object array = find(heap, trace.get(0)).get(trace.get(0));
        List<Object> list = array instanceof List ? (List<Object>) array : null;
        Map<Integer, Object> moves = new HashMap<>();
        for (int slot = 0; slot < sources.size(); slot++) {
            int source = Integer.parseInt(sources.get(slot));
            if (source != slot) {
                moves.put(slot, list == null ? Array.get(array, source) : list.get(source));
            }
        }
        if (moves.values().stream().allMatch(item -> item instanceof Number || item instanceof String)) {
            moves.forEach(list == null ? (slot, item) -> Array.set(array, slot, item) : list::set);
        }
        report(null, "");
    }

    private Object invoke(Executable method, Object[] values) throws ReflectiveOperationException {
        method.setAccessible(true);
        isTracingLines = trace != null && !trace.get(3).isEmpty();
        try {
            Object result = method instanceof Method
                    ? ((Method) method).invoke(heap, values)
                    : ((Constructor<?>) method).newInstance(values);
            // A build may be a static method that gives a new heap.
            heap = type.isInstance(result) ? result : heap;
            return result == heap ? null : result;
        } finally {
            isTracingLines = false;
            if (trace != null) {
                report(null, "");
            }
        }
    }

    /** The tracer is compiled only when it is wanted, since it needs a newer Java than this does. */
    private void startTracer() throws ReflectiveOperationException {
        Class<?> tracer = Class.forName("HeapstepTracer");
        Thread thread = new Thread((Runnable) tracer.getDeclaredConstructors()[0].newInstance(this, file));
        thread.setDaemon(true);
        thread.start();
    }

    void giveUp(Throwable error) {
        replies.println(stop(error, error.getStackTrace()));
        Runtime.getRuntime().halt(0);
    }

    /** A heap that is still being made is known only as the receiver of its own methods. */
    void report(Object receiver, String parts) throws ReflectiveOperationException {
        Object owner = type.isInstance(receiver) ? receiver : heap;
        int count = Integer.parseInt(trace.get(1));
        StringJoiner array = null;
        try {
            array = slots(find(owner, trace.get(0)).get(trace.get(0)), count);
        } catch (InvocationTargetException refusal) {
            // A getter may refuse to look at a heap in the middle of a call.
        }
        StringJoiner fields = new StringJoiner(",", "{", "}");
        find(owner, trace.get(2)).forEach((path, value) -> {
            if (value instanceof Integer || value instanceof Long) {
                fields.add(quoted(path) + ":" + value);
            }
        });
        replies.println("{\"event\":{" + parts + "\"array\":" + array + ",\"given\":" + slots(given, count)
                + ",\"fields\":" + fields + "}}");
    }

    private String answer(String[] request) {
        try {
            given = null;
            Counted.compares = 0;
            if (request[3].equals("<stores>")) {
                return "{\"stores\":" + stores() + "}";
            }
            Object result = call(request[3], Arrays.asList(request).subList(4, request.length));
            Object key = result instanceof Boolean ? result : keyOf(result);
            String value = key != null || result == null ? String.valueOf(key) : quoted(result.toString());
            return "{\"compares\":" + Counted.compares + ",\"value\":" + value
                    + ",\"returned\":" + slots(result, LONGEST_LIST) + ",\"given\":" + slots(given, LONGEST_LIST)
                    + ",\"arrays\":" + arrays(request[2], Integer.parseInt(request[1])) + "}";
        } catch (InvocationTargetException thrown) {
            // The report takes a little memory too.
            heap = thrown.getCause() instanceof OutOfMemoryError ? null : heap;
            return stop(thrown.getCause(), thrown.getCause().getStackTrace());
        } catch (ReflectiveOperationException | IOException | RuntimeException | LinkageError error) {
            return stop(error, error.getStackTrace());
        }
    }

    /** Whatever the heap holds that could be keeping its items. */
    private StringJoiner stores() throws ReflectiveOperationException {
        StringJoiner stores = new StringJoiner(",", "[", "]");
        for (Object value : find(heap, "*").values()) {
            Object held = value instanceof Map ? ((Map<?, ?>) value).keySet() : value;
            boolean isLibrarys = held instanceof Collection && !isStudents(held.getClass());
            Object array = isLibrarys ? ((Collection<?>) held).toArray() : held;
            int length = array.getClass().isArray() ? Array.getLength(array) : 0;
            String kind = value instanceof PriorityQueue || value instanceof PriorityBlockingQueue ? "queue"
                    : held instanceof Set && isLibrarys ? "map"
                    : isNode(length > 0 ? Array.get(array, 0) : value) ? "nodes"
                    : length > 0 ? "array" : null;
            Class<?> named = value.getClass();
            while (isStudents(named)) {
                named = named.getSuperclass();
            }
            if (kind != null) {
                stores.add("{\"kind\":" + quoted(kind) + ",\"name\":" + quoted(named.getSimpleName())
                        + ",\"len\":" + length + ",\"keys\":" + slots(array, LONGEST_LIST) + "}");
            }
        }
        return stores;
    }

    /** Whether it has a field for another of its own class, or for several. */
    private boolean isNode(Object value) {
        return value != null && value != heap && fields(value).stream().anyMatch(field ->
                !Modifier.isStatic(field.getModifiers())
                        && field.getGenericType().getTypeName().contains(value.getClass().getName()));
    }

    /** The first slots of anything that can stand for an array, or else null. */
    private StringJoiner slots(Object value, int count) throws IllegalAccessException {
        boolean isList = value instanceof Collection && !isStudents(value.getClass());
        Object array = isList ? ((Collection<?>) value).toArray() : value;
        if (array == null || !array.getClass().isArray()) {
            return null;
        }
        StringJoiner slots = new StringJoiner(",", "[", "]");
        for (int slot = 0; slot < Math.min(count, Array.getLength(array)); slot++) {
            slots.add(String.valueOf(keyOf(Array.get(array, slot))));
        }
        return slots;
    }

    /** What a path or a getter leads to, or for `*` every field. */
    private Map<String, Object> find(Object owner, String watched) throws ReflectiveOperationException {
        Map<String, Object> found = new TreeMap<>();
        if (!watched.endsWith("()")) {
            collect(owner, "self", watched, found);
            return found;
        }
        for (Executable getter : methods) {
            if (owner != null && getter.getParameterCount() == 0 && watched.equals(nameOf(getter) + "()")) {
                getter.setAccessible(true);
                found.put(watched, ((Method) getter).invoke(owner));
                break;
            }
        }
        return found;
    }

    private String arrays(String watched, int count) throws ReflectiveOperationException {
        StringJoiner arrays = new StringJoiner(",", "{", "}");
        for (Map.Entry<String, Object> each : find(heap, watched).entrySet()) {
            StringJoiner slots = slots(each.getValue(), count);
            if (slots != null) {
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
    private Long keyOf(Object value) throws IllegalAccessException {
        if (made.containsKey(value)) {
            return (long) made.get(value);
        }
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
            boolean isKey = field.get(value) instanceof Number || made.containsKey(field.get(value));
            if (isKey && !Modifier.isStatic(field.getModifiers())) {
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
        boolean isMisfit = error instanceof UnsupportedOperationException || error instanceof NoSuchMethodException;
        return "{\"stop\":{\"exception\":" + text + ",\"line\":" + line + ",\"is_misfit\":" + isMisfit
                + ",\"barrier\":" + barrier(error, 0) + "}}";
    }

    /** What confinement has stopped, as JSON. Java has only the system's words for some refusals. */
    private static String barrier(Throwable error, int depth) {
        if (error == null || depth > DEEPEST_CAUSE) {
            return null;
        }
        String words = error instanceof IOException ? String.valueOf(error.getMessage()) : "";
        if (error instanceof OutOfMemoryError) {
            return quoted("memory");
        }
        if (error instanceof SocketException || error instanceof UnknownHostException
                || words.contains("Operation not permitted")) {
            return quoted("system");
        }
        if (error instanceof AccessDeniedException || words.contains("Permission denied")) {
            return quoted("file");
        }
        return words.contains("File too large") ? quoted("disk") : barrier(error.getCause(), depth + 1);
    }

    static String quoted(String text) {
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
