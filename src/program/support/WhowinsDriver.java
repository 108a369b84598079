import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** Calls a method for each case: {@code WhowinsDriver CLASS METHOD}. See output.rs. */
public final class WhowinsDriver {
    private WhowinsDriver() {
    }

    public static void main(String[] words) throws Throwable {
        List<String[]> lines = new ArrayList<>();
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        for (String line = input.readLine(); line != null; line = input.readLine()) {
            lines.add(line.split(" "));
        }
        // Only a file that starts with its count of cases has more than one line.
        if (lines.size() > 1) {
            lines.remove(0);
        }
        Class<?> owner = Class.forName(words[0]);
        Method method = find(owner, words[1], lines.get(0).length);
        Object receiver = Modifier.isStatic(method.getModifiers()) ? null : construct(owner);
        System.out.print('\u001d');
        try {
            for (String[] line : lines) {
                Object value = method.invoke(receiver, arguments(method, line));
                if (method.getReturnType() != void.class) {
                    System.out.print("\u001e" + value + "\n");
                }
            }
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause();
        }
    }

    private static Method find(Class<?> owner, String name, int arity) throws NoSuchMethodException {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arity) {
                method.setAccessible(true);
                return method;
            }
        }
        throw new NoSuchMethodException(name);
    }

    private static Object construct(Class<?> owner) throws ReflectiveOperationException {
        Constructor<?> constructor = owner.getDeclaredConstructor();
        constructor.setAccessible(true);
        return constructor.newInstance();
    }

    private static Object[] arguments(Method method, String[] line) {
        Class<?>[] types = method.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int at = 0; at < types.length; at++) {
            if (types[at] == int.class || types[at] == Integer.class) {
                arguments[at] = Integer.valueOf(line[at]);
            } else if (types[at] == BigInteger.class) {
                arguments[at] = new BigInteger(line[at]);
            } else {
                arguments[at] = Long.valueOf(line[at]);
            }
        }
        return arguments;
    }
}
