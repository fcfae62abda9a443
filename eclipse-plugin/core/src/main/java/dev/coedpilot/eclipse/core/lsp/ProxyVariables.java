package dev.coedpilot.eclipse.core.lsp;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import java.net.URI;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.eclipse.core.net.proxy.IProxyData;
import org.eclipse.core.net.proxy.IProxyService;

/** Eclipse's proxy settings as the server's environment. They can hold a password, which no log may get. */
final class ProxyVariables {
    private static final Set<String> NAMES = Set.of("HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY", "NO_PROXY");

    private ProxyVariables() {}

    static boolean isOne(String name) {
        return NAMES.contains(name.toUpperCase(Locale.ROOT));
    }

    /**
     * @param endpoints those that the server may connect to
     * @param environment Eclipse's own
     */
    static Map<String, String> of(IProxyService proxies, List<URI> endpoints, Map<String, String> environment) {
        // Where Eclipse cannot read the system's settings, as on a Mac, it reports Native as not enabled.
        if (proxies.isSystemProxiesEnabled() && (proxies.isProxiesEnabled() || !proxies.hasSystemProxies())) {
            Map<String, String> inherited = new HashMap<>(environment);
            inherited.keySet().removeIf(name -> !isOne(name));
            boolean namesAProxy = inherited.keySet().stream().anyMatch(name -> !name.equalsIgnoreCase("NO_PROXY"));
            return namesAProxy || !proxies.hasSystemProxies() ? inherited : ofTheSystem(proxies, endpoints);
        }
        Map<String, String> variables = new HashMap<>();
        if (proxies.isProxiesEnabled()) {
            Stream.of(proxies.getProxyData())
                    .filter(ProxyVariables::isUsable)
                    .forEach(proxy -> variables.put(proxy.getType() + "_PROXY", address(proxy)));
        }
        return bypassing(List.of(proxies.getNonProxiedHosts()), variables);
    }

    /** The system answers only for one address at a time, as it may run a script for it. */
    private static Map<String, String> ofTheSystem(IProxyService proxies, List<URI> endpoints) {
        Map<String, String> variables = new HashMap<>();
        List<String> direct = new ArrayList<>();
        for (URI endpoint : endpoints) {
            String name = endpoint.getScheme().toUpperCase(Locale.ROOT) + "_PROXY";
            Stream.of(proxies.select(endpoint))
                    .filter(ProxyVariables::isUsable)
                    .findFirst()
                    .ifPresentOrElse(
                            proxy -> variables.putIfAbsent(name, address(proxy)), () -> direct.add(endpoint.getHost()));
        }
        return bypassing(direct, variables);
    }

    private static Map<String, String> bypassing(List<String> hosts, Map<String, String> variables) {
        if (!variables.isEmpty() && !hosts.isEmpty()) {
            variables.put("NO_PROXY", String.join(",", hosts));
        }
        return variables;
    }

    private static boolean isUsable(IProxyData proxy) {
        return !requireNonNullElse(proxy.getHost(), "").isBlank()
                && !IProxyData.SOCKS_PROXY_TYPE.equals(proxy.getType());
    }

    /** The type tells which requests a proxy is for. Either kind is spoken to in plain HTTP. */
    private static String address(IProxyData proxy) {
        String user = requireNonNullElse(proxy.getUserId(), "");
        String credentials =
                user.isEmpty() ? "" : escaped(user) + ":" + escaped(requireNonNullElse(proxy.getPassword(), "")) + "@";
        String host = proxy.getHost().strip();
        boolean isBareIpv6 = host.contains(":") && !host.startsWith("[");
        int usualPort = IProxyData.HTTPS_PROXY_TYPE.equals(proxy.getType()) ? 443 : 80;
        return "http://" + credentials + (isBareIpv6 ? "[" + host + "]" : host) + ":"
                + (proxy.getPort() < 0 ? usualPort : proxy.getPort());
    }

    private static String escaped(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
