package dev.seamline.server.edge.gateway;

import dev.seamline.server.base.config.SettingException;
import io.netty.handler.ipfilter.IpFilterRuleType;
import io.netty.handler.ipfilter.IpSubnetFilterRule;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The peers that carry many clients. Their own addresses have no limit, and they are believed about their clients'. */
public final class Proxies {
    private static final List<String> PRIVATE = List.of(
            "127.0.0.0/8",
            "10.0.0.0/8",
            "172.16.0.0/12",
            "192.168.0.0/16",
            "100.64.0.0/10",
            "169.254.0.0/16",
            "::1",
            "fc00::/7",
            "fe80::/10");
    private static final Pattern CIDR = Pattern.compile("([\\p{XDigit}:.]+)(?:/(\\d{1,3}))?");

    /** Some proxies add the client's port. */
    private static final Pattern WITH_PORT = Pattern.compile("([\\d.]+|\\[.*]):\\d+");

    private final List<IpSubnetFilterRule> networks;

    /** Throws a {@link SettingException} that names the entry that is wrong. */
    public Proxies(List<String> entries) {
        networks = entries.stream()
                .map(String::strip)
                .filter(entry -> !entry.equals("none"))
                .flatMap(entry -> entry.equals("private") ? PRIVATE.stream() : Stream.of(entry))
                .map(Proxies::parse)
                .toList();
    }

    private static IpSubnetFilterRule parse(String entry) {
        Matcher cidr = CIDR.matcher(entry);
        InetAddress address = cidr.matches() ? NetUtil.createInetAddressFromIpAddressString(cidr.group(1)) : null;
        if (address != null) {
            int allBits = address.getAddress().length * Byte.SIZE;
            int bits = cidr.group(2) == null ? allBits : Integer.parseInt(cidr.group(2));
            if (bits <= allBits) {
                return new IpSubnetFilterRule(address, bits, IpFilterRuleType.ACCEPT);
            }
        }
        throw new SettingException("--proxies has '" + entry
                + "', so write it as an address, a network such as 192.0.2.0/24, private or none.");
    }

    boolean include(InetAddress address) {
        return networks.stream().anyMatch(network -> network.matches(new InetSocketAddress(address, 0)));
    }

    /**
     * The client in a proxy's X-Forwarded-For headers, or null if they name none. Each proxy adds its peer at the end,
     * so what stands before the last address that is no proxy's is the client's own word.
     */
    @Nullable
    InetAddress clientIn(List<String> forwardedFor) {
        String[] hops = String.join(",", forwardedFor).split(",", -1);
        for (int i = hops.length - 1; i >= 0; i--) {
            Matcher withPort = WITH_PORT.matcher(hops[i].strip());
            InetAddress hop = NetUtil.createInetAddressFromIpAddressString(
                    withPort.matches() ? withPort.group(1) : hops[i].strip());
            if (hop == null || !include(hop)) {
                return hop;
            }
        }
        return null;
    }
}
