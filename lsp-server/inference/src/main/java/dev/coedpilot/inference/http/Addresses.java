package dev.coedpilot.inference.http;

import dev.coedpilot.engine.workspace.BadInputException;
import java.net.URI;
import java.net.URISyntaxException;

/** Checks what users give for a server. The errors repeat none of it, as even a URL may hold a secret. */
public final class Addresses {
    static final int MAX_PORT = 65_535;

    private Addresses() {}

    /**
     * @param setting its name
     * @param secret what the server's secret is called
     */
    @SuppressWarnings("UnusedException")
    public static URI parse(String url, String setting, String example, String secret) {
        try {
            URI given = new URI(url.strip());
            if (given.getHost() == null
                    || given.getPort() > MAX_PORT
                    || given.getRawAuthority().endsWith(":")
                    || !String.valueOf(given.getScheme()).matches("(?i)https?")) {
                throw new BadInputException(setting + " must be an http or https address, such as " + example);
            }
            if (given.getRawUserInfo() != null) {
                throw new BadInputException(setting + " must hold no user or password; give a " + secret + " instead");
            }
            return given;
        } catch (URISyntaxException e) {
            throw new BadInputException(setting + " is no address: " + e.getReason());
        }
    }

    /** Without a slash at its end. */
    public static String pathOf(URI address) {
        return address.getRawPath().replaceFirst("/+$", "");
    }

    public static URI withPath(URI address, String path) {
        return URI.create(address.getScheme() + "://" + address.getRawAuthority() + path
                + (address.getRawQuery() == null ? "" : "?" + address.getRawQuery()));
    }

    public static boolean fitsAHeader(String secret) {
        return secret.chars().allMatch(character -> character > ' ' && character < 127);
    }
}
