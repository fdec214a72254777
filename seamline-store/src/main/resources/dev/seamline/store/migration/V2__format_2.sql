-- On PostgreSQL every statement may run twice, since a crash can come between a migration and its entry in the history.
-- SQLite commits the two together.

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

-- Set while the entity keeps failed timers: the oldest node that was the last to try one.
ALTER TABLE entity ${add} timer_failed_on bigint;
CREATE INDEX IF NOT EXISTS entity_timer_failed ON entity (timer_failed_on) WHERE timer_failed_on IS NOT NULL;

-- A webhook that has asked to be left alone until then.
CREATE TABLE IF NOT EXISTS outbox_pause (
    target   ${key} NOT NULL PRIMARY KEY,
    until_ms bigint NOT NULL
);
