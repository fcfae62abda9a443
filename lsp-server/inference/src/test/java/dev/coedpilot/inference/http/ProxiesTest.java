package dev.coedpilot.inference.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.coedpilot.engine.workspace.BadInputException;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Which proxy is chosen. Nothing here opens a connection or looks up a name. */
@ExtendWith(WithoutJavaProxies.class)
class ProxiesTest {
    private static final String TARGET = "https://api.llm.test";

    @Test
    void theSchemesOwnVariableComesFirstAndLowerCaseBeforeUpper() {
        Map<String, String> environment = new HashMap<>(Map.of("http_proxy", "plain.test"));
        assertThat(proxy(TARGET, environment)).isEmpty();
        for (String name : new String[] {"ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy"}) {
            environment.put(name, "proxy.test");
            assertThat(proxy(TARGET, environment).map(HttpProxy::source)).hasValue(name);
        }
        environment.putAll(Map.of("http_proxy", " ", "HTTP_PROXY", "plain.test"));
        assertThat(proxy("HTTP://api.llm.test", environment).map(HttpProxy::source))
                .hasValue("HTTP_PROXY");
        environment.putAll(Map.of("NO_PROXY", "*", "no_proxy", "other.test"));
        assertThat(proxy(TARGET, environment)).isPresent();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            proxy.test                              | proxy.test:1080    | ''
            HTTP://my_proxy.test:3128/              | my_proxy.test:3128 | ''
            me:hush@[2001:db8::1]:8                 | [2001:db8::1]:8    | me:hush
            http://me@proxy.test:8                  | proxy.test:8       | me:
            http://CORP%5Cme:a%40b+%C3%A9@p.test:8  | p.test:8           | CORP\\me:a@b+é
            http://me:a@b/c#100%:é@p.test:8         | p.test:8           | me:a@b/c#100%:é
            """)
    void readsAnAddressAndPrintsItWithoutItsCredentials(String value, String address, String credentials) {
        HttpProxy proxy = proxy(TARGET, Map.of("HTTPS_PROXY", value)).orElseThrow();
        assertThat(proxy).hasToString("the proxy " + address + " (HTTPS_PROXY)");
        assertThat(proxy.address().isUnresolved()).isTrue();
        assertThat(new String(Base64.getDecoder().decode(proxy.credentials()), UTF_8))
                .isEqualTo(credentials);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            http://                      | is no proxy's address
            http://me:hush               | is no proxy's address
            http://me:hush@              | is no proxy's address
            me:hush@proxy.test:99999     | is no proxy's address
            me:hush@proxy.test:0         | is no proxy's address
            http://hush.test/proxy.pac   | is no proxy's address
            hush proxy.test              | is no proxy's address
            socks5h://me:hush@proxy.test | has the scheme socks5h, but only http://
            https://me:hush@proxy.test   | has the scheme https, but only http://
            """)
    void aBadValueIsNamedButNotRepeatedAndHarmsOnlyItsOwnHosts(String value, String cause) {
        assertThatThrownBy(() -> proxy(TARGET, Map.of("ALL_PROXY", value)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("ALL_PROXY " + cause)
                .hasMessageNotContaining("hush");
        assertThat(proxy(TARGET, Map.of("ALL_PROXY", value, "NO_PROXY", "llm.test")))
                .isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "localhost",
                "LocalHost.",
                "llm.localhost",
                "127.0.0.1",
                "127.9.8.7",
                "[::1]",
                "0.0.0.0",
                "[0:0::1]"
            })
    void thisMachineIsReachedDirectly(String host) {
        assertThat(proxy("http://" + host + ":8717", Map.of("ALL_PROXY", "socks5://proxy.test")))
                .isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            *                                | api.llm.test        | true
            llm.test                         | api.llm.test        | true
            .LLM.test                        | llm.test.           | true
            llm.test                         | myllm.test          | false
            llm.test                         | llm.test.invalid    | false
            *.llm.test                       | a.api.llm.test      | true
            *.llm.test                       | llm.test            | false
            gpu?.test                        | gpu7.test           | true
            a.test,, /run/x.sock  llm.test   | llm.test            | true
            ., http://a.test, (              | llm.test            | false
            other.test                       | localhost.invalid   | false
            other.test                       | 127.0.0.1.invalid   | false
            <local>                          | invalid             | true
            <local>                          | llm.test            | false
            llm.test:443                     | llm.test            | true
            llm.test:443                     | llm.test:8443       | false
            *.test:8443                      | llm.test:8443       | true
            192.0.2.7                        | 192.0.2.7           | true
            2.7                              | 192.0.2.7           | false
            192.0.2.*                        | 192.0.2.7           | true
            192.0.2.0/25                     | 192.0.2.127         | true
            192.0.2.0/25                     | 192.0.2.128         | false
            0.0.0.0/0                        | 192.0.2.128         | true
            0.0.0.0/0, 192.0.2.0/33          | llm.test            | false
            2001:db8:0::1                    | [2001:DB8::1]       | true
            [2001:db8::1]:8                  | [2001:db8::1]:8     | true
            2001:db8::/64                    | [2001:db8::5]       | true
            2001:db8::/64, :::, 0.0.0.0/0    | [2001:db8:1::5]     | false
            """)
    void noProxyTakesDomainsPatternsPortsAndRanges(String list, String host, boolean isDirect) {
        assertThat(proxy("https://" + host, Map.of("HTTPS_PROXY", "proxy.test", "NO_PROXY", list))
                        .isEmpty())
                .isEqualTo(isDirect);
    }

    @Test
    void aMalformedRangeSendsNothingToTheProxy() {
        assertThatThrownBy(() ->
                        proxy("https://192.0.2.7", Map.of("HTTPS_PROXY", "proxy.test", "NO_PROXY", "192.0.2.0/33")))
                .hasMessage("NO_PROXY has a range at 192.0.2.0 whose prefix is not from 0 to 32");
    }

    @Test
    void javasOwnSettingsDecideForTheirScheme() {
        System.getProperties()
                .putAll(Map.of(
                        "https.proxyHost", "java.test", "https.proxyPort", "8", "http.nonProxyHosts", "near.test"));
        Map<String, String> environment = Map.of("ALL_PROXY", "proxy.test");
        assertThat(proxy(TARGET, environment).orElseThrow()).hasToString("the proxy java.test:8 (Java's settings)");
        assertThat(proxy("https://near.test", environment)).isEmpty();
        assertThat(proxy("http://llm.test", environment).map(HttpProxy::source)).hasValue("ALL_PROXY");
    }

    private static Optional<HttpProxy> proxy(String address, Map<String, String> environment) {
        return new Proxies(environment).of(URI.create(address));
    }
}
