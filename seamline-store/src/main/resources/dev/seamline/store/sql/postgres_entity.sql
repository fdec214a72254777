DO $$
DECLARE
    rebuilds text[];
    rebuild text;
BEGIN
    IF (SELECT relkind FROM pg_class WHERE oid = 'entity'::regclass) = 'v' THEN
        RETURN;
    END IF;
    LOCK TABLE entity;

    -- An operator's views and grants follow the table, which will hold only the start of each column. So they are
    -- written down under its present name, and made again for the view.
    rebuilds := ARRAY(
        SELECT format('CREATE OR REPLACE VIEW %s %s AS %s', v.oid::regclass,
            'WITH (' || array_to_string(v.reloptions, ', ') || ')', pg_get_viewdef(v.oid))
        FROM pg_class v
        WHERE v.relkind = 'v' AND v.oid IN (
            SELECT r.ev_class FROM pg_rewrite r JOIN pg_depend d ON d.classid = 'pg_rewrite'::regclass AND d.objid = r.oid
            WHERE d.refclassid = 'pg_class'::regclass AND d.refobjid = 'entity'::regclass));

    ALTER TABLE entity RENAME TO entity_row;
    ALTER TABLE entity_row ADD COLUMN IF NOT EXISTS timer_failed_on bigint;

    -- The subquery keeps anyone from writing through the view.
    CREATE VIEW entity AS
    SELECT id, owner, epoch, leader, handoff, wake_at_ms, problem, version,
        state || (SELECT coalesce(string_agg(text, '' ORDER BY place), '')
            FROM entity_chunk WHERE entity = e.id AND field = 0) AS state,
        state_version,
        wallet || (SELECT coalesce(string_agg(text, '' ORDER BY place), '')
            FROM entity_chunk WHERE entity = e.id AND field = 1) AS wallet,
        pending || (SELECT coalesce(string_agg(text, '' ORDER BY place), '')
            FROM entity_chunk WHERE entity = e.id AND field = 2) AS pending,
        runtime || (SELECT coalesce(string_agg(text, '' ORDER BY place), '')
            FROM entity_chunk WHERE entity = e.id AND field = 3) AS runtime,
        timer_failed_on
    FROM (SELECT * FROM entity_row) e;

    FOREACH rebuild IN ARRAY rebuilds LOOP
        EXECUTE rebuild;
    END LOOP;
END $$;

-- A foreign key would lock the row for each new chunk.
CREATE OR REPLACE FUNCTION seamline_delete_chunks() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
    DELETE FROM entity_chunk WHERE entity = OLD.id;
    RETURN NULL;
END $$;
DROP TRIGGER IF EXISTS entity_row_deleted ON entity_row;
CREATE TRIGGER entity_row_deleted AFTER DELETE ON entity_row FOR EACH ROW EXECUTE FUNCTION seamline_delete_chunks();
