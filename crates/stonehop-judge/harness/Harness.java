// Runs a Java solution for Stonehop. The protocol is described in src/run/harness.rs.
package stonehop;

import java.io.*;
import java.lang.management.*;
import java.lang.reflect.*;
import java.util.*;
import java.util.stream.*;

public class Harness {
    private static final String SOURCE = "submission.java";
    private static final long STACK_BYTES = 128L << 20;

    /** LeetCode supplies JavaFX's Pair. */
    public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }

        /** Entry's own hash is key ^ value, which collides badly for small numbers. */
        @Override
        public int hashCode() {
            return Objects.hashCode(getKey()) * 8191 + Objects.hashCode(getValue());
        }
    }

    public static void main(String[] args) {
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        Runnable serve = () -> {
            try {
                serve(args);
            } catch (IOException | ClassNotFoundException error) {
                throw new IllegalStateException(error);
            }
        };
        new Thread(null, serve, "solution", STACK_BYTES).start();
    }

    private static void serve(String[] args) throws IOException, ClassNotFoundException {
        PrintStream replies = new PrintStream(new FileOutputStream(args[1]), false, "UTF-8");
        Map<String, Method> methods = candidates();
        methods.forEach((name, method) ->
            replies.print("entry " + name + " " + method.getParameters()[0].getName() + "\n"));
        replies.print("ready\n");
        ThreadMXBean clock = ManagementFactory.getThreadMXBean();
        BufferedReader rivers = new BufferedReader(new FileReader(args[0]));
        for (String line; (line = rivers.readLine()) != null; ) {
            Method method = methods.get(args[2]);
            int[] river = Arrays.stream(line.split(" ")).mapToInt(Integer::parseInt).toArray();
            long began = clock.getCurrentThreadCpuTime();
            String kind = "answer", text;
            try {
                boolean isStatic = Modifier.isStatic(method.getModifiers());
                Object receiver = isStatic ? null : create(method.getDeclaringClass());
                text = String.valueOf(method.invoke(receiver, arguments(method, river)));
            } catch (Throwable error) {
                kind = "error";
                text = describe(error);
            }
            long micros = (clock.getCurrentThreadCpuTime() - began) / 1000;
            replies.print(kind + " " + micros + " " + text.replace('\n', '\t') + "\n");
        }
    }

    /** Every method of the compiled file that could take a river, by name. */
    private static Map<String, Method> candidates() throws ClassNotFoundException {
        Map<String, Method> methods = new TreeMap<>();
        for (String file : new File(".").list((folder, name) -> name.endsWith(".class"))) {
            String name = file.substring(0, file.lastIndexOf('.'));
            Class<?> owner = Class.forName(name, false, Harness.class.getClassLoader());
            for (Method method : owner.getDeclaredMethods()) {
                boolean callable = Modifier.isStatic(method.getModifiers())
                    || !Modifier.isAbstract(owner.getModifiers());
                if (callable && owner.getCanonicalName() != null && takesRiver(method)) {
                    method.setAccessible(true);
                    methods.merge(owner.getCanonicalName() + "." + method.getName(), method,
                        (a, b) -> a.getParameterCount() < b.getParameterCount() ? a : b);
                }
            }
        }
        return methods;
    }

    private static boolean takesRiver(Method method) {
        Parameter[] given = method.getParameters();
        boolean withLength = given.length == 2 && given[1].getName().matches("n|size|length");
        return (given.length == 1 || withLength) && !method.isSynthetic()
            && method.getReturnType() != void.class && arguments(method, new int[0])[0] != null;
    }

    private static Object[] arguments(Method method, int[] river) {
        Class<?> type = method.getParameterTypes()[0];
        Object first = type == int[].class ? river
            : type == long[].class ? Arrays.stream(river).asLongStream().toArray()
            : type == Integer[].class ? Arrays.stream(river).boxed().toArray(Integer[]::new)
            : type == List.class || type == ArrayList.class
                ? Arrays.stream(river).boxed().collect(Collectors.toCollection(ArrayList::new))
            : null;
        return Arrays.copyOf(new Object[] {first, river.length}, method.getParameterCount());
    }

    /** A fresh instance, inside a fresh outer one if the class is an inner class. */
    private static Object create(Class<?> type) throws ReflectiveOperationException {
        Class<?> outer = Modifier.isStatic(type.getModifiers()) ? null : type.getDeclaringClass();
        Constructor<?> maker =
            outer == null ? type.getDeclaredConstructor() : type.getDeclaredConstructor(outer);
        maker.setAccessible(true);
        return outer == null ? maker.newInstance() : maker.newInstance(create(outer));
    }

    /** The error, then the solution's own frames, innermost first. */
    private static String describe(Throwable error) {
        boolean wraps = error instanceof InvocationTargetException
            || error instanceof ExceptionInInitializerError;
        Throwable cause = wraps ? error.getCause() : error;
        return cause + Arrays.stream(cause.getStackTrace())
            .filter(frame -> SOURCE.equals(frame.getFileName()))
            .limit(50)
            .map(frame -> "\n" + SOURCE + ":" + frame.getLineNumber())
            .collect(Collectors.joining());
    }
}
