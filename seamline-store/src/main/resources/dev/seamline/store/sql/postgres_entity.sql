-- PostgreSQL's jsonb holds no NUL and no half of a surrogate pair, and one player's name must not fail a whole query.
CREATE OR REPLACE FUNCTION seamline_json(text) RETURNS jsonb LANGUAGE sql IMMUTABLE STRICT PARALLEL SAFE AS $$
    SELECT regexp_replace($1, '(\\ud[89ab]..\\ud[c-f]..|\\\\)|\\u0000|\\ud[89a-f]..', '\1', 'gi')::jsonb
$$;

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
    rebuilds := rebuilds || ARRAY(
        SELECT format('GRANT %s %s ON %s TO %s %s', privilege_type, columns, tables,
            CASE grantee WHEN 0 THEN 'PUBLIC' ELSE grantee::regrole::text END,
            CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END)
        FROM (
            SELECT coalesce(relacl, acldefault('r', relowner)) AS acl, '' AS columns, 'entity, entity_chunk' AS tables
            FROM pg_class WHERE oid = 'entity'::regclass
            UNION ALL SELECT attacl, format('(%I)', attname), 'entity'
            FROM pg_attribute WHERE attrelid = 'entity'::regclass AND NOT attisdropped) rights, aclexplode(acl));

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

    CREATE VIEW entity_balance AS
    SELECT holder, asset, sum(held + pending + on_the_way) AS total,
        sum(held) AS held, sum(pending) AS pending, sum(on_the_way) AS on_the_way
    FROM (
        SELECT id AS holder, key AS asset, value::numeric AS held, 0::numeric AS pending, 0::numeric AS on_the_way
        FROM entity, jsonb_each(seamline_json(wallet))
        UNION ALL SELECT id, key, 0, value::numeric, 0 FROM entity, jsonb_each(seamline_json(pending))
        UNION ALL SELECT receiver, key, 0, 0, CASE jsonb_typeof(value) WHEN 'object' THEN 1 ELSE value::numeric END
        FROM message, jsonb_each(seamline_json(goods))) goods
    GROUP BY holder, asset;

    -- Grouping brings an item's place and its data together, where a join would read the JSON once for each item.
    CREATE VIEW entity_item AS
    SELECT holder, item, max(place) AS place, max(record ->> 'type') AS type,
        max(record ->> 'version')::integer AS version, seamline_json(max(record ->> 'json')) AS data
    FROM (
        SELECT id AS holder, key AS item, 'held' AS place, NULL::jsonb AS record
        FROM entity, jsonb_each(seamline_json(wallet))
        UNION ALL SELECT id, key, 'pending', NULL FROM entity, jsonb_each(seamline_json(pending))
        UNION ALL SELECT id, key, NULL, value FROM entity, jsonb_each(seamline_json(runtime) -> 'items')
        UNION ALL SELECT receiver, key, 'on the way', value FROM message, jsonb_each(seamline_json(goods))) goods
    WHERE substr(item, 1, 5) = 'item:'
    GROUP BY holder, item HAVING max(place) IS NOT NULL;

    CREATE VIEW entity_state AS
    SELECT id, split_part(id, '/', 1) AS kind, seamline_json(state) AS state, state_version,
        seamline_json(runtime) -> 'position' AS position, leader, owner
    FROM entity WHERE state_version > 0;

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
