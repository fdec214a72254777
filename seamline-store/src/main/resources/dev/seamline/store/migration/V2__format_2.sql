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
