package dev.coedpilot.inference.http;

import dev.coedpilot.engine.workspace.BadInputException;
import java.math.BigInteger;
import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The hosts that are reached without a proxy. It looks up no name, as often only the proxy can. */
record NoProxy(String variable, List<String> entries) {
    static final NoProxy THIS_MACHINE = parse("", "localhost, 127.0.0.0/8, ::1, 0.0.0.0, ::");

    private static final String OCTET = "(?:25[0-5]|2[0-4]\\d|1?\\d?\\d)";
    private static final Pattern IPV4 = Pattern.compile("(?:" + OCTET + "\\.){3}" + OCTET);
    private static final Pattern IPV6 = Pattern.compile("\\[?(\\p{XDigit}*:[\\p{XDigit}:.]*)]?");
    private static final Pattern WITH_PORT = Pattern.compile("([^:]*|\\[.*]):(\\d{1,5})");

    static NoProxy parse(String variable, String list) {
        return new NoProxy(
                variable,
                Stream.of(list.toLowerCase(Locale.ROOT).split("[,\\s]+", -1))
                        .filter(entry -> !entry.isEmpty())
                        .toList());
    }

    /** @throws BadInputException if a malformed range might have been meant for it */
    boolean covers(URI address) {
        String host = withoutFinalDot(address.getHost().toLowerCase(Locale.ROOT));
        int usualPort = address.getScheme().equalsIgnoreCase("https") ? 443 : 80;
        int port = address.getPort() < 0 ? usualPort : address.getPort();
        return entries.stream().anyMatch(entry -> {
            Matcher parts = WITH_PORT.matcher(entry);
            return parts.matches()
                    ? Integer.parseInt(parts.group(2)) == port && names(parts.group(1), host)
                    : names(entry, host);
        });
    }

    private boolean names(String entry, String host) {
        String name = withoutFinalDot(entry.replaceFirst("^\\.", ""));
        if (name.contains("*") || name.contains("?")) {
            return host.matches(name.chars()
                    .mapToObj(each -> each == '*' ? ".*" : each == '?' ? "." : Pattern.quote(Character.toString(each)))
                    .collect(Collectors.joining()));
        }
        // The last is Windows's word for the names without a dot.
        return literal(host)
                .map(address -> isInRange(address, name))
                .orElseGet(() -> host.equals(name)
                        || host.endsWith("." + name)
                        || (name.equals("<local>") && !host.contains(".")));
    }

    private boolean isInRange(byte[] address, String range) {
        String[] parts = range.split("/", 2);
        Optional<byte[]> network = literal(parts[0]).filter(bytes -> bytes.length == address.length);
        if (network.isEmpty()) {
            return false;
        }
        int bits = Byte.SIZE * address.length;
        String prefix = parts.length == 1 ? Integer.toString(bits) : parts[1];
        if (!prefix.matches("\\d{1,3}") || Integer.parseInt(prefix) > bits) {
            throw new BadInputException(
                    variable + " has a range at " + parts[0] + " whose prefix is not from 0 to " + bits);
        }
        BigInteger difference = new BigInteger(1, address).xor(new BigInteger(1, network.get()));
        return difference.bitLength() <= bits - Integer.parseInt(prefix);
    }

    /** In these two forms, Java takes a text for an address or refuses it, without a look-up. */
    private static Optional<byte[]> literal(String host) {
        Matcher ipv6 = IPV6.matcher(host);
        try {
            if (ipv6.matches()) {
                return Optional.of(
                        InetAddress.getByName("[" + ipv6.group(1) + "]").getAddress());
            }
            return IPV4.matcher(host).matches()
                    ? Optional.of(InetAddress.getByName(host).getAddress())
                    : Optional.empty();
        } catch (UnknownHostException malformed) {
            return Optional.empty();
        }
    }

    private static String withoutFinalDot(String name) {
        return name.replaceFirst("\\.$", "");
    }
}
