package dev.coedpilot.inference.http;

import dev.coedpilot.engine.workspace.BadInputException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Proxy;
import java.net.ProxySelector;
import java.net.SocketAddress;
import java.net.URI;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Chooses an address's proxy: by Java's own settings where there are any, and otherwise by curl's variables. */
final class Proxies extends ProxySelector {
    private final Map<String, String> environment;

    Proxies(Map<String, String> environment) {
        this.environment = environment;
    }

    /** @throws BadInputException if a variable that applies to this address is malformed; others do no harm */
    Optional<HttpProxy> of(URI address) {
        String scheme = address.getScheme().toLowerCase(Locale.ROOT);
        Optional<HttpProxy> ofJava = Stream.ofNullable(ProxySelector.getDefault())
                .flatMap(selector -> selector.select(address).stream().limit(1))
                .filter(proxy -> proxy.type() == Proxy.Type.HTTP)
                .map(proxy -> new HttpProxy("Java's settings", (InetSocketAddress) proxy.address(), ""))
                .findFirst();
        if (ofJava.isPresent()
                || !System.getProperty(scheme + ".proxyHost", "").isEmpty()
                || NoProxy.THIS_MACHINE.covers(address)) {
            return ofJava;
        }
        return variable(scheme + "_proxy")
                .or(() -> variable("all_proxy"))
                .filter(name -> !isExempt(address))
                .map(name -> HttpProxy.parse(name, value(name)));
    }

    private boolean isExempt(URI address) {
        return variable("no_proxy")
                .filter(name -> NoProxy.parse(name, value(name)).covers(address))
                .isPresent();
    }

    /** The spelling of it that is set. */
    private Optional<String> variable(String name) {
        return Stream.of(name, name.toUpperCase(Locale.ROOT))
                .filter(spelling -> !value(spelling).isEmpty())
                .findFirst();
    }

    private String value(String variable) {
        return environment.getOrDefault(variable, "").strip();
    }

    @Override
    public List<Proxy> select(URI address) {
        return List.of(of(address)
                .map(proxy -> new Proxy(Proxy.Type.HTTP, proxy.address()))
                .orElse(Proxy.NO_PROXY));
    }

    @Override
    public void connectFailed(URI address, SocketAddress proxy, IOException failure) {
        // There is no other way to try: going direct could be just what the proxy is there to prevent.
    }
}
