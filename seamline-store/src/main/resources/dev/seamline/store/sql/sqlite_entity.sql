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
