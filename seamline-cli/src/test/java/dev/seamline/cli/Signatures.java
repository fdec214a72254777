package dev.seamline.cli;

import java.lang.reflect.Executable;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Describes a type in lines, each of them one thing that a program can rely on. */
final class Signatures {
    /** Starts a line that asks something of a program. A new one is a break, where other lines break by going. */
    static final String DUTY = "must implement ";

    private Signatures() {}

    /**
     * The lines of a public type and of the public types in it.
     *
     * @param ownInterfaces those that only Seamline implements
     */
    static List<String> of(Class<?> type, Set<String> ownInterfaces) {
        List<String> lines = new ArrayList<>();
        if (!Modifier.isPublic(type.getModifiers())) {
            return lines;
        }
        String name = text(type);
        lines.add(name + variables(type.getTypeParameters()) + " is " + kindOf(type));
        supertypes(type).forEach(supertype -> lines.add(name + " extends " + text(supertype)));
        Stream.of(type.getConstructors()).forEach(each -> lines.add(name + ": " + text(each)));
        Stream.of(type.getFields())
                .filter(Signatures::isOurs)
                .forEach(field -> lines.add(
                        name + ": " + staticOf(field) + text(field.getGenericType()) + ' ' + field.getName()));
        boolean open = isOpen(type) && !ownInterfaces.contains(name);
        if (open) {
            lines.add(name + " can be extended");
        }
        for (Method method : type.getMethods()) {
            if (isOurs(method) && !method.isSynthetic() && !isImplicit(method)) {
                lines.add(name + ": " + text(method));
            }
            if (open && Modifier.isAbstract(method.getModifiers()) && method.getDefaultValue() == null) {
                lines.add(DUTY + name + ": " + text(method));
            }
        }
        Stream.of(type.getDeclaredClasses()).forEach(nested -> lines.addAll(of(nested, ownInterfaces)));
        return lines;
    }

    private static String kindOf(Class<?> type) {
        if (type.isInterface()) {
            return type.isAnnotation() ? "an annotation" : "an interface";
        }
        return Modifier.isAbstract(type.getModifiers()) && !type.isEnum() ? "an abstract class" : "a class";
    }

    private static boolean isOpen(Class<?> type) {
        return !type.isSealed()
                && (type.isInterface()
                        || (!Modifier.isFinal(type.getModifiers()) && type.getConstructors().length > 0));
    }

    private static boolean isOurs(Member member) {
        return member.getDeclaringClass().getName().startsWith("dev.seamline.");
    }

    /** What every object or every enum has. */
    private static boolean isImplicit(Method method) {
        return method.getName().matches("equals|hashCode|toString")
                || (method.getDeclaringClass().isEnum() && method.getName().matches("values|valueOf"));
    }

    /** Those of the JDK's own types are left out, since they differ from one JDK to the next. */
    private static Stream<Type> supertypes(Class<?> type) {
        return Stream.concat(Stream.ofNullable(type.getGenericSuperclass()), Stream.of(type.getGenericInterfaces()))
                .flatMap(supertype -> {
                    Class<?> raw =
                            (Class<?>) (supertype instanceof ParameterizedType with ? with.getRawType() : supertype);
                    return Stream.concat(
                            Stream.of(supertype)
                                    .filter(any -> raw != Object.class && Modifier.isPublic(raw.getModifiers())),
                            raw.getName().startsWith("dev.seamline.") ? supertypes(raw) : Stream.empty());
                });
    }

    private static String staticOf(Member member) {
        return Modifier.isStatic(member.getModifiers()) ? "static " : "";
    }

    private static String text(Executable member) {
        String head =
                member instanceof Method method ? text(method.getGenericReturnType()) + ' ' + method.getName() : "new";
        Type[] checked = Stream.of(member.getExceptionTypes())
                .filter(thrown -> !RuntimeException.class.isAssignableFrom(thrown))
                .toArray(Type[]::new);
        return staticOf(member)
                + (variables(member.getTypeParameters()) + ' ' + head).strip()
                + '('
                + text(member.getGenericParameterTypes(), ", ")
                + (member.isVarArgs() ? "...)" : ")")
                + (checked.length == 0 ? "" : " throws " + text(checked, ", "));
    }

    private static String variables(TypeVariable<?>[] variables) {
        return variables.length == 0
                ? ""
                : Stream.of(variables)
                        .map(each -> text(each) + bound(" extends ", each.getBounds()))
                        .collect(Collectors.joining(", ", "<", ">"));
    }

    private static String bound(String word, Type[] bounds) {
        return bounds.length == 0 || bounds[0] == Object.class ? "" : word + text(bounds, " & ");
    }

    private static String text(Type[] types, String separator) {
        return Stream.of(types).map(Signatures::text).collect(Collectors.joining(separator));
    }

    /** A type variable goes by its place, since its name is free: {@code T1} is a type's first, {@code M1} a method's. */
    private static String text(Type type) {
        if (type instanceof TypeVariable<?> variable) {
            int place = List.of(variable.getGenericDeclaration().getTypeParameters())
                            .indexOf(variable)
                    + 1;
            return (variable.getGenericDeclaration() instanceof Executable ? "M" : "T") + place;
        }
        if (type instanceof ParameterizedType with) {
            return text(with.getRawType()) + '<' + text(with.getActualTypeArguments(), ", ") + '>';
        }
        if (type instanceof WildcardType wildcard) {
            return '?' + bound(" extends ", wildcard.getUpperBounds()) + bound(" super ", wildcard.getLowerBounds());
        }
        if (type instanceof GenericArrayType array) {
            return text(array.getGenericComponentType()) + "[]";
        }
        return type.getTypeName()
                .replaceFirst("^(dev\\.seamline|java(\\.[a-z]+)+)\\.", "")
                .replace('$', '.');
    }
}
