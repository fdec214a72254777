package dev.seamline.server;

import dev.seamline.server.edge.gateway.GatewayRules;
import dev.seamline.server.edge.web.PageSource;
import dev.seamline.server.edge.web.ServerSite;
import java.net.InetAddress;
import java.util.List;

/** Chooses how players log in, and refuses a server that strangers could enter by mistake. */
final class LoginRules {
    private LoginRules() {}

    static GatewayRules rulesOf(ServerBuilder builder, InetAddress host) {
        Settings settings = builder.settings;
        if (builder.authenticator != null && settings.jwt.isOn()) {
            throw StartException.usage("This game checks tokens itself, so leave out the settings of login by JWT.");
        }
        Authenticator own = settings.jwt.isOn() ? settings.jwt.authenticator() : builder.authenticator;
        if (own != null && settings.guests) {
            throw StartException.usage("This server checks tokens, so leave out --guests.");
        }
        boolean localOnly = own == null && !settings.guests;
        if (localOnly && !host.isLoopbackAddress()) {
            throw StartException.usage("Other machines can reach " + settings.host + " and the game checks no tokens,"
                    + " so set --jwt-issuer, --jwt-audience and --jwks-url, give the game an authenticator,"
                    + " or let anybody in with --guests.");
        }
        return new GatewayRules(
                own == null ? Guests::playerOf : own::playerOf,
                localOnly,
                List.copyOf(settings.origins),
                new ServerSite(pagesOf(builder.site), localOnly),
                settings.quotas.quotas(),
                settings.limits,
                Certificate.load(settings));
    }

    private static PageSource pagesOf(Site site) {
        return request -> site.answer(
                        new Site.Request(request.method(), request.path(), request.local(), request.fromOwnPage()))
                .map(page -> new PageSource.Page(page.status(), page.headers(), page.body()));
    }
}
