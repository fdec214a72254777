package dev.seamline.core.feature;

import dev.seamline.core.engine.commit.Pipeline;
import dev.seamline.core.engine.entity.Agenda;
import dev.seamline.core.engine.entity.Residents;
import dev.seamline.core.engine.handler.HandlerRunner;
import dev.seamline.core.engine.handler.TimeSlices;
import dev.seamline.core.engine.ownership.Activator;
import dev.seamline.core.engine.ownership.Membership;
import dev.seamline.core.engine.ownership.OwnerLookup;
import dev.seamline.core.engine.scene.Scene;
import dev.seamline.core.port.Env;

/** A part of a node that is built on its {@link Engine}, and has the engine's parts at hand. */
public abstract class Feature {
    protected final Env env;
    protected final Residents residents;
    protected final Agenda agenda;
    protected final Pipeline pipeline;
    protected final Scene scene;
    protected final HandlerRunner runner;
    protected final TimeSlices slices;
    protected final Membership membership;
    protected final Activator activator;
    protected final OwnerLookup owners;

    protected Feature(Engine engine) {
        env = engine.env();
        residents = engine.residents();
        agenda = residents.agenda();
        pipeline = engine.pipeline();
        scene = engine.scene();
        runner = engine.runner();
        slices = runner.slices();
        membership = engine.membership();
        activator = engine.activator();
        owners = engine.owners();
    }
}
