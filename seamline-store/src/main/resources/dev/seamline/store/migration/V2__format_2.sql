-- This commits together with its entry in the history, and rewrites no row. On PostgreSQL it may also run twice.

CREATE TABLE IF NOT EXISTS record_shape (
    number     bigint PRIMARY KEY,
    generation bigint NOT NULL,
    name       text NOT NULL,
    version    integer NOT NULL,
    role       text NOT NULL,
    java_class text NOT NULL,
    shape      text NOT NULL
);

-- A key of format 1 has the defaults, which stand for "not known".
ALTER TABLE used_key ${add} action_type text NOT NULL DEFAULT '';
ALTER TABLE used_key ${add} action_version integer NOT NULL DEFAULT 0;
ALTER TABLE used_key ${add} result_type text NOT NULL DEFAULT '';
ALTER TABLE used_key ${add} result_version integer NOT NULL DEFAULT 0;
ALTER TABLE used_key ${add} leader text;

-- An entity's long JSON columns go on in chunks. "field" is 0 for state, 1 for wallet, 2 for pending and 3 for runtime.
CREATE TABLE IF NOT EXISTS entity_chunk (
    place  bigint NOT NULL,
    field  integer NOT NULL,
    entity ${key} NOT NULL,
    text   text NOT NULL,
    PRIMARY KEY (entity, field, place)
) ${chunks};

-- The table entity becomes entity_row, and a view with whole columns takes its name. The row gains timer_failed_on,
-- which is set while the entity keeps failed timers: the oldest node that was the last to try one.
${entity}
CREATE INDEX IF NOT EXISTS entity_timer_failed ON entity_row (timer_failed_on) WHERE timer_failed_on IS NOT NULL;

-- A webhook that has asked to be left alone until then.
CREATE TABLE IF NOT EXISTS outbox_pause (
    target   ${key} NOT NULL PRIMARY KEY,
    until_ms bigint NOT NULL
);

-- "code" is the same for nodes that run the same build. "crashed" says that a peer evicted the node, and "suspects"
-- names the handlers that it was about to run, as JSON, if earlier crashes had made it wary.
ALTER TABLE node ${add} code text NOT NULL DEFAULT '';
ALTER TABLE node ${add} crashed boolean NOT NULL DEFAULT FALSE;
ALTER TABLE node ${add} suspects text NOT NULL DEFAULT '';

-- Nodes read these all the time, and the dead of a day may be many.
CREATE INDEX IF NOT EXISTS node_alive ON node (id) WHERE alive;
CREATE INDEX IF NOT EXISTS node_crashed ON node (died_at_ms) WHERE crashed;

-- A handler that no node with this code runs. An empty "entity" stands for all of the kind.
CREATE TABLE IF NOT EXISTS set_aside (
    code            ${key} NOT NULL,
    kind            ${key} NOT NULL,
    entity          ${key} NOT NULL,
    handler_trigger ${key} NOT NULL,
    handler_rule    ${key} NOT NULL,
    reason          text NOT NULL,
    stack           text NOT NULL,
    node            bigint NOT NULL,
    at_ms           bigint NOT NULL,
    PRIMARY KEY (code, kind, entity, handler_trigger, handler_rule)
);

-- What a server found that the database had lost of one node's commits. Rows with one "number" are one loss, and no
-- server starts until one of them has been accepted. Without "stored_batch", the node's join was lost too.
CREATE TABLE IF NOT EXISTS lost_commits (
    number             bigint NOT NULL,
    node               bigint NOT NULL,
    server             bigint NOT NULL,
    acknowledged_batch bigint NOT NULL,
    stored_batch       bigint,
    stored_at_ms       bigint,
    found_at_ms        bigint NOT NULL,
    accepted_at_ms     bigint,
    PRIMARY KEY (number, node, server)
);

-- Each publication of the game's content. The highest number is the current one. No row of these tables changes or
-- goes, so the ledger and a replay always find theirs. "shipped" says that a starting server published its build's files.
CREATE TABLE IF NOT EXISTS content_version (
    number  bigint PRIMARY KEY,
    digest  text NOT NULL,
    shipped boolean NOT NULL,
    note    text NOT NULL,
    at_ms   bigint NOT NULL
);
CREATE TABLE IF NOT EXISTS content_file (
    version bigint NOT NULL,
    name    ${key} NOT NULL,
    digest  bigint NOT NULL,
    PRIMARY KEY (version, name)
);
CREATE TABLE IF NOT EXISTS content_text (
    digest bigint PRIMARY KEY,
    text   text NOT NULL
);
-- The version that a row's handler read, if any, and the one that a node runs.
ALTER TABLE ledger ${add} content_version bigint;
ALTER TABLE node ${add} content_version bigint NOT NULL DEFAULT 0;
