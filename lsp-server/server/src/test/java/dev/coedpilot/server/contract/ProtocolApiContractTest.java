package dev.coedpilot.server.contract;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.lsp4j.jsonrpc.services.JsonNotification;
import org.eclipse.lsp4j.jsonrpc.services.JsonRequest;
import org.junit.jupiter.api.Test;

/** A program that was compiled against a release's {@code dev.coedpilot.protocol} still links. */
class ProtocolApiContractTest {
    private static final String PACKAGE = "dev.coedpilot.protocol";
    private static final String ABSTRACT = " must be implemented";

    @Test
    void nothingIsGoneAndNoReleasedTypeHasANewMethodToImplement() throws IOException {
        List<String> released = Releases.lines("protocol-api.txt");
        List<String> current = new ClassFileImporter()
                .importPackages(PACKAGE).stream()
                        .map(JavaClass::reflect)
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .flatMap(ProtocolApiContractTest::describe)
                        .map(line ->
                                line.replace(PACKAGE + ".", "").replaceAll("java\\.(lang|util)\\.(concurrent\\.)?", ""))
                        .sorted()
                        .toList();
        // The next release's list.
        Files.write(Path.of("target/protocol-api.txt"), current);

        assertThat(released.stream().filter(line -> !line.endsWith(ABSTRACT) && !current.contains(line)))
                .as("what is gone")
                .isEmpty();
        assertThat(current.stream()
                        .filter(line -> line.endsWith(ABSTRACT) && !released.contains(line))
                        .filter(line -> released.contains(line.split(" ", -1)[0] + " is an interface")))
                .as("new methods without a default")
                .isEmpty();
    }

    private static Stream<String> describe(Class<?> type) {
        return Stream.of(
                        Stream.of(
                                type.isInterface()
                                        ? "is an interface"
                                        : type.isRecord() ? "is a record" : "is a class"),
                        Stream.of(type.getGenericInterfaces()).map(parent -> "extends " + parent.getTypeName()),
                        Stream.of(type.getConstructors()).map(constructor -> "new" + parameters(constructor)),
                        Stream.of(type.getDeclaredMethods())
                                .filter(method -> Modifier.isPublic(method.getModifiers()))
                                .filter(method -> !method.getName().matches("equals|hashCode|toString"))
                                .flatMap(ProtocolApiContractTest::describe))
                .flatMap(lines -> lines)
                .map(line -> type.getName() + " " + line);
    }

    private static Stream<String> describe(Method method) {
        String call =
                (Modifier.isStatic(method.getModifiers()) ? "static " : "") + method.getName() + parameters(method);
        JsonRequest request = method.getAnnotation(JsonRequest.class);
        JsonNotification notification = method.getAnnotation(JsonNotification.class);
        String line = call + ": " + method.getGenericReturnType().getTypeName()
                + (request == null ? "" : " is the request " + request.value())
                + (notification == null ? "" : " is the notification " + notification.value());
        return Modifier.isAbstract(method.getModifiers()) ? Stream.of(line, call + ABSTRACT) : Stream.of(line);
    }

    private static String parameters(Executable member) {
        return Stream.of(member.getGenericParameterTypes())
                .map(Type::getTypeName)
                .collect(joining(", ", "(", ")"));
    }
}
