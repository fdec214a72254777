package dev.seamline.core.store;

import org.jetbrains.annotations.ApiStatus;

/**
 * A node that wants to join.
 *
 * @param game the first node to join writes this name into the store
 * @param server the {@link dev.seamline.core.model.GatewayId#server() server} that the node runs in
 * @param address how other servers reach that server; opaque to the core and the store
 * @param ruleVersion kept for good, with the build, as part of the cause of the node's ledger rows
 * @param code the same for two servers only if they run the same build. What is {@link SetAside} holds for one code
 */
@ApiStatus.Internal
public record JoinRequest(String game, long server, String address, String ruleVersion, String build, String code) {
    /** For a build that its names tell from all others. */
    public JoinRequest(String game, long server, String address, String ruleVersion, String build) {
        this(game, server, address, ruleVersion, build, ruleVersion + '/' + build);
    }

    public JoinRequest(String game, long server, String address) {
        this(game, server, address, "", "");
    }
}
