package dev.seamline.server.edge.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import io.netty.util.NetUtil;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProxiesTest {
    @ParameterizedTest
    @CsvSource({
        "127.255.255.255, 128.0.0.0",
        "10.255.255.255, 11.0.0.0",
        "172.31.255.255, 172.32.0.0",
        "192.168.255.255, 192.169.0.0",
        "100.127.255.255, 100.128.0.0",
        "169.254.255.255, 169.255.0.0",
        "::1, ::2",
        "fdff::, fe00::",
        "febf::, fec0::"
    })
    void onlyThePrivateNetworksAreFreeOfTheLimitOfAnAddress(String last, String next) {
        Proxies proxies = new Proxies(List.of("private"));

        assertThat(proxies.include(NetUtil.createInetAddressFromIpAddressString(last)))
                .isTrue();
        assertThat(proxies.include(NetUtil.createInetAddressFromIpAddressString(next)))
                .isFalse();
    }
}
