import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Calls methods that only some releases have. */
final class Reflect {
  static Object call(Object target, String name, Object... arguments) throws ReflectiveOperationException {
    for (Method method : target.getClass().getMethods()) {
      if (method.getName().equals(name) && takes(method, arguments)) {
        method.setAccessible(true); // its class may not be public
        return method.invoke(target, arguments);
      }
    }
    throw new NoSuchMethodException(name);
  }

  private static boolean takes(Method method, Object[] arguments) {
    Class<?>[] types = method.getParameterTypes();
    return types.length == arguments.length
        && IntStream.range(0, types.length).allMatch(at -> types[at].isPrimitive() || types[at].isInstance(arguments[at]));
  }

  static boolean has(Object target, String name) {
    return Arrays.stream(target.getClass().getMethods()).anyMatch(method -> method.getName().equals(name));
  }
}
