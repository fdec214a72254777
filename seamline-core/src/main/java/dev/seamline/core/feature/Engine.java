package dev.seamline.core.feature;

import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.ownership.Activator;
import dev.seamline.core.engine.ownership.Membership;
import dev.seamline.core.engine.ownership.OwnerLookup;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.port.Env;

/** The parts of one node that its features are built on. */
public record Engine(
        Env env,
        Residents residents,
        Pipeline pipeline,
        Scene scene,
        HandlerRunner runner,
        Membership membership,
        Activator activator,
        OwnerLookup owners) {}
