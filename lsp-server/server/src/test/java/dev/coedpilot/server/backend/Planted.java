package dev.coedpilot.server.backend;

import dev.coedpilot.engine.testing.MadeUp;
import dev.coedpilot.engine.text.Text;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** A seeded project with secrets in it, before and after edits in and around them. */
final class Planted {
    /** {@code §} is a password, {@code †} a token, {@code ‡} a line of a key and {@code ¶} a line end. */
    private static final Map<String, List<String>> FORMS = new TreeMap<>(Map.of(
            "settings.py",
            List.of(
                    "DB_PASSWORD = \"§\"",
                    "SECRET_KEY = (¶    \"§\"¶)",
                    "client = connect(\"†\")",
                    "URL = \"postgres://bob:§@db.invalid/shop\"",
                    "PEM = \"\"\"" + MadeUp.BEGIN_KEY + "¶‡".repeat(14) + "¶§¶" + MadeUp.END_KEY + "\"\"\""),
            "deploy.yaml",
            List.of("password: §", "client_secret:¶  §", "passphrase: |" + "¶  §".repeat(14), "header: Bearer †"),
            "application.properties",
            List.of("db.password=§", "mail.password=§\\¶  §", "url=jdbc:mysql://db/shop?user=bob&password=§"),
            "pool.xml",
            List.of("<password>¶  §¶</password>", "<property name=\"apiKey\"¶    value=\"§\"/>"),
            "secrets.py",
            List.of("SHOP = \"§\"", "OTHERS = [¶    \"§\",¶]"),
            "secrets/db.yaml",
            List.of("main: §")));

    private static final Pattern BLANK = Pattern.compile("[§†‡]");

    final List<String> secrets = new ArrayList<>();
    final Map<String, Text> before = new TreeMap<>();
    final Map<String, Text> after = new TreeMap<>();

    private final Random random;
    private final MadeUp madeUp;

    Planted(Random random) {
        this.random = random;
        madeUp = new MadeUp(random);
        FORMS.forEach(this::plant);
    }

    String password() {
        return secret("§");
    }

    String token() {
        return secret("†");
    }

    private void plant(String path, List<String> forms) {
        List<String> shuffled = new ArrayList<>(forms);
        Collections.shuffle(shuffled, random);
        List<String> old = new ArrayList<>();
        List<String> now = new ArrayList<>();
        for (String form : shuffled) {
            for (int count = random.nextInt(6); count >= 0; count--) {
                String line = "retries_" + old.size() + (path.endsWith("yaml") ? ": " : " = ");
                old.add(line + 3);
                now.add(line + (random.nextInt(8) == 0 ? 5 : 3));
            }
            for (String line : form.split("¶", -1)) {
                String filled = filled(line);
                old.add(filled);
                now.add(random.nextInt(6) == 0 ? filled(line) : filled);
            }
        }
        before.put(path, new Text(old));
        after.put(path, new Text(now));
    }

    private String filled(String line) {
        return BLANK.matcher(line).replaceAll(blank -> secret(blank.group()));
    }

    private String secret(String sort) {
        String secret =
                switch (sort) {
                    case "§" -> madeUp.password();
                    case "†" -> madeUp.token();
                    default -> madeUp.base64(64);
                };
        secrets.add(secret);
        return secret;
    }
}
