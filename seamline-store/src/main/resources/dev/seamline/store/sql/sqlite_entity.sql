-- Otherwise an operator's views would follow the table, and see only the start of each column.
PRAGMA legacy_alter_table = ON;
ALTER TABLE entity RENAME TO entity_row;
PRAGMA legacy_alter_table = OFF;
ALTER TABLE entity_row ADD COLUMN timer_failed_on bigint;

CREATE TRIGGER entity_row_deleted AFTER DELETE ON entity_row BEGIN
    DELETE FROM entity_chunk WHERE entity = OLD.id;
END;

-- An ORDER BY inside group_concat would keep a sqlite3 shell older than 3.44 from opening the file.
CREATE VIEW entity AS
SELECT id, owner, epoch, leader, handoff, wake_at_ms, problem, version,
    state || (SELECT coalesce(group_concat(text, ''), '')
        FROM (SELECT text FROM entity_chunk WHERE entity = e.id AND field = 0 ORDER BY place)) AS state,
    state_version,
    wallet || (SELECT coalesce(group_concat(text, ''), '')
        FROM (SELECT text FROM entity_chunk WHERE entity = e.id AND field = 1 ORDER BY place)) AS wallet,
    pending || (SELECT coalesce(group_concat(text, ''), '')
        FROM (SELECT text FROM entity_chunk WHERE entity = e.id AND field = 2 ORDER BY place)) AS pending,
    runtime || (SELECT coalesce(group_concat(text, ''), '')
        FROM (SELECT text FROM entity_chunk WHERE entity = e.id AND field = 3 ORDER BY place)) AS runtime,
    timer_failed_on
FROM entity_row e;

-- Windows in place of GROUP BY, through which SQLite would not take a condition on the holder down to the indexes.
CREATE VIEW entity_balance AS
SELECT DISTINCT holder, asset, sum(held + pending + on_the_way) OVER same AS total,
    sum(held) OVER same AS held, sum(pending) OVER same AS pending, sum(on_the_way) OVER same AS on_the_way
FROM (
    SELECT e.id AS holder, key AS asset, value AS held, 0 AS pending, 0 AS on_the_way FROM entity e, json_each(e.wallet)
    UNION ALL SELECT e.id, key, 0, value, 0 FROM entity e, json_each(e.pending)
    UNION ALL SELECT receiver, key, 0, 0, CASE type WHEN 'object' THEN 1 ELSE value END FROM message, json_each(goods)) goods
WINDOW same AS (PARTITION BY holder, asset);

-- The window brings an item's place and its data together, where a join would search the JSON once for each item.
CREATE VIEW entity_item AS
SELECT holder, item, place, json_extract(record, '$.type') AS type,
    json_extract(record, '$.version') AS version, json_extract(record, '$.json') AS data
FROM (
    SELECT holder, item, place, max(record) OVER (PARTITION BY holder, item) AS record
    FROM (
        SELECT e.id AS holder, key AS item, 'held' AS place, NULL AS record FROM entity e, json_each(e.wallet)
        UNION ALL SELECT e.id, key, 'pending', NULL FROM entity e, json_each(e.pending)
        UNION ALL SELECT e.id, key, NULL, value FROM entity e, json_each(e.runtime, '$.items')
        UNION ALL SELECT receiver, key, 'on the way', CASE type WHEN 'object' THEN value END FROM message, json_each(goods))
    WHERE substr(item, 1, 5) = 'item:')
WHERE place IS NOT NULL;

CREATE VIEW entity_state AS
SELECT id, substr(id, 1, instr(id, '/') - 1) AS kind, state, state_version,
    json_extract(runtime, '$.position') AS position, leader, owner
FROM entity WHERE state_version > 0;
