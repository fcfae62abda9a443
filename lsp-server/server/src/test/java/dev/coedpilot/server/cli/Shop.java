package dev.coedpilot.server.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.coedpilot.engine.testing.Folder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A small committed project for the known lane, and {@code suggest --known} on it. */
record Shop(Folder folder) {
    static final String MAIL = """
            def send(to):
                return deliver(to)
            """;

    static final String ORDERS = """
            from mail import send


            def confirm(customer):
                send(customer)


            def cancel(customer):
                send(customer)
            """;

    /** It has a value for the parameter that {@link #addParameter} adds. */
    static final String NEWS = """
            import mail


            def publish(reader, strict):
                mail.send(reader)
            """;

    static Shop in(Path root) {
        return new Shop(new Folder(root)
                .write("mail.py", MAIL)
                .write("orders.py", ORDERS)
                .write("news.py", NEWS)
                .commit());
    }

    Shop renameTo(String name) {
        folder.write("mail.py", MAIL.replace("send", name));
        return this;
    }

    Shop addParameter() {
        folder.write("mail.py", MAIL.replace("send(to)", "send(to, strict)"));
        return this;
    }

    Run suggest(String... options) {
        return Run.answering("", arguments(options));
    }

    Run interact(String answers) {
        return Run.answering(answers, arguments("--interactive"));
    }

    JsonNode json(String... options) {
        try {
            return new ObjectMapper().readTree(suggest(options).out());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** There is no model pack at that path, so a run that loaded one would fail. */
    private String[] arguments(String... options) {
        return Stream.concat(
                        Stream.of("suggest", folder.root().toString(), "--known", "--model", "no-such-pack"),
                        Stream.of(options))
                .toArray(String[]::new);
    }
}
