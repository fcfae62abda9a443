package dev.coedpilot.inference.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.coedpilot.engine.workspace.BadInputException;
import java.io.ByteArrayOutputStream;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.HexFormat;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A proxy that speaks plain HTTP.
 *
 * @param source the setting that names it
 * @param credentials as Basic authentication sends them; empty if there are none
 */
record HttpProxy(String source, InetSocketAddress address, String credentials) {
    /** As in curl. */
    private static final String USUAL_PORT = "1080";

    /** The credentials reach to the last {@code @}, as passwords are often pasted without escapes. */
    private static final Pattern ADDRESS = Pattern.compile("(?:(?<scheme>[a-zA-Z][a-zA-Z0-9]*)://)?+(?:(?<user>.*)@)?+"
            + "(?<host>[\\w.-]+|\\[[\\p{XDigit}:.]+])(?::(?<port>\\d{1,5}))?/?");

    private static final Pattern ESCAPE_OR_CHARACTER = Pattern.compile("%(\\p{XDigit}{2})|.");

    /** @throws BadInputException without the value, which may hold a password */
    static HttpProxy parse(String variable, String value) {
        Matcher parts = ADDRESS.matcher(value);
        int port = parts.matches() ? Integer.parseInt(Objects.requireNonNullElse(parts.group("port"), USUAL_PORT)) : 0;
        if (port < 1 || port > Addresses.MAX_PORT) {
            throw new BadInputException(variable + " is no proxy's address, such as http://USER:PASSWORD@HOST:PORT");
        }
        String scheme = Objects.requireNonNullElse(parts.group("scheme"), "http");
        if (!scheme.equalsIgnoreCase("http")) {
            throw new BadInputException(variable + " has the scheme " + scheme
                    + ", but only http:// proxies are supported; name one, or list the host in NO_PROXY");
        }
        return new HttpProxy(
                variable,
                InetSocketAddress.createUnresolved(parts.group("host"), port),
                credentials(Objects.requireNonNullElse(parts.group("user"), "")));
    }

    private static String credentials(String userInfo) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ESCAPE_OR_CHARACTER
                .matcher(userInfo.isEmpty() || userInfo.contains(":") ? userInfo : userInfo + ":")
                .results()
                .forEach(part -> bytes.writeBytes(
                        part.group(1) == null
                                ? part.group().getBytes(UTF_8)
                                : HexFormat.of().parseHex(part.group(1))));
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }

    String whyUnauthorized() {
        return credentials.isEmpty()
                ? "it wants a user and a password, as in http://USER:PASSWORD@HOST:PORT"
                : "it refuses the user and password, or wants other than Basic authentication";
    }

    /** A proxy's error page may quote the request. */
    String masked(String text) {
        return credentials.isEmpty() ? text : text.replace("Basic " + credentials, "Basic ***");
    }

    /** Never with the credentials. */
    @Override
    public String toString() {
        return "the proxy " + address.getHostString() + ":" + address.getPort() + " (" + source + ")";
    }
}
