SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;
CREATE FUNCTION public.seamline_fence(changed bigint, expected bigint, step bigint) RETURNS void
    LANGUAGE plpgsql
    AS $$ BEGIN
    IF changed <> expected THEN
        RAISE 'fence: % of % rows matched', changed, expected USING ERRCODE = 'SL001', DETAIL = step;
    END IF;
END $$;
SET default_tablespace = '';
SET default_table_access_method = heap;
CREATE TABLE public.entity (
    id text NOT NULL COLLATE pg_catalog."C",
    owner bigint,
    epoch bigint NOT NULL,
    leader text COLLATE pg_catalog."C",
    handoff text,
    wake_at_ms bigint,
    problem text,
    version bigint NOT NULL,
    state text,
    state_version integer NOT NULL,
    wallet text NOT NULL,
    pending text NOT NULL,
    runtime text NOT NULL
)
WITH (fillfactor='45', toast_tuple_target='4000');
CREATE TABLE public.ledger (
    id bigint NOT NULL,
    from_account text COLLATE pg_catalog."C",
    to_account text COLLATE pg_catalog."C",
    asset text NOT NULL COLLATE pg_catalog."C",
    amount bigint NOT NULL,
    node bigint NOT NULL,
    operation text NOT NULL,
    rule text NOT NULL,
    key text COLLATE pg_catalog."C",
    at_ms bigint NOT NULL
)
WITH (autovacuum_analyze_threshold='2000000000');
ALTER TABLE public.ledger ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.ledger_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);
CREATE TABLE public.match_result (
    match_id text NOT NULL COLLATE pg_catalog."C",
    result text NOT NULL,
    digest bigint NOT NULL,
    at_ms bigint NOT NULL
)
WITH (autovacuum_analyze_threshold='2000000000');
CREATE TABLE public.message (
    receiver text NOT NULL COLLATE pg_catalog."C",
    origin bigint NOT NULL,
    number bigint NOT NULL,
    sender text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    body_type text,
    body_version integer,
    body text,
    goods text NOT NULL,
    hops integer NOT NULL,
    wake_at_ms bigint NOT NULL
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE public.node (
    id bigint NOT NULL,
    server bigint NOT NULL,
    address text NOT NULL,
    alive boolean NOT NULL,
    last_batch bigint NOT NULL,
    renewed_at_ms bigint NOT NULL,
    died_at_ms bigint,
    draining boolean NOT NULL,
    cells text NOT NULL
)
WITH (fillfactor='45', toast_tuple_target='4000');
CREATE TABLE public.node_build (
    node bigint NOT NULL,
    rule_version text NOT NULL,
    build text NOT NULL
);
CREATE TABLE public.outbox (
    id text NOT NULL COLLATE pg_catalog."C",
    type text NOT NULL,
    body text NOT NULL,
    at_ms bigint NOT NULL,
    routed_at_ms bigint
);
CREATE TABLE public.outbox_cleaned (
    id integer NOT NULL,
    until_ms bigint NOT NULL,
    CONSTRAINT outbox_cleaned_id_check CHECK ((id = 1))
);
CREATE TABLE public.outbox_delivery (
    event text NOT NULL COLLATE pg_catalog."C",
    target text NOT NULL COLLATE pg_catalog."C",
    tries bigint NOT NULL,
    due_at_ms bigint,
    problem text,
    answer text
)
WITH (autovacuum_vacuum_scale_factor='0.02');
CREATE TABLE public.outbox_target (
    name text NOT NULL COLLATE pg_catalog."C",
    seen_at_ms bigint NOT NULL
);
CREATE TABLE public.replay_page (
    match_id text NOT NULL COLLATE pg_catalog."C",
    epoch bigint NOT NULL,
    steps_before bigint NOT NULL,
    page text NOT NULL,
    at_ms bigint NOT NULL
);
CREATE TABLE public.seamline_schema (
    installed_rank integer NOT NULL,
    version character varying(50),
    description character varying(200) NOT NULL,
    type character varying(20) NOT NULL,
    script character varying(1000) NOT NULL,
    checksum integer,
    installed_by character varying(100) NOT NULL,
    installed_on timestamp without time zone DEFAULT now() NOT NULL,
    execution_time integer NOT NULL,
    success boolean NOT NULL
);
CREATE TABLE public.used_key (
    entity text NOT NULL COLLATE pg_catalog."C",
    key text NOT NULL COLLATE pg_catalog."C",
    digest bigint NOT NULL,
    operation text NOT NULL,
    result text NOT NULL
)
WITH (autovacuum_analyze_threshold='2000000000');
CREATE TABLE public.world (
    id integer NOT NULL,
    game text,
    last_node bigint NOT NULL,
    CONSTRAINT world_id_check CHECK ((id = 1))
);
INSERT INTO public.entity VALUES ('cell/0,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/0,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/0,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/0,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/0,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/0,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/0,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/0,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/1,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/2,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/3,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/4,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/4,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/4,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/4,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/5,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/6,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,0', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,1', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,2', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/7,7', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('player/dee', NULL, 1, NULL, NULL, 1799073037367, NULL, 23, '{"name":"dee","level":1,"calling":"SMITH","deeds":["Pet/2-1-qr2nef0w"]}', 2, '{"gold":42,"item:Sword:2-2-nbrlky5v6":1}', '{}', '{"items":{"item:Sword:2-2-nbrlky5v6":{"type":"Sword","version":2,"json":"{\"least\":1,\"most\":9}"}},"lastTimer":1,"position":{"x":100.0,"y":100.0,"z":0.0},"revision":5,"seat":{"blank":false,"credit":{"spentUntilMs":1799069436386},"events":{"acked":0,"kept":[{"type":"Loot","json":"{\"gold\":21}"},{"type":"Loot","json":"{\"gold\":22}"}],"last":2},"generation":1,"lastSession":1,"sessions":[{"attempt":1,"floor":7,"number":1,"secretDigest":7774902136151460540,"usedMs":1799069438400}]},"timers":[{"number":1,"dueMs":1799073037367,"body":{"type":"Harvest","version":1,"json":"{\"grain\":7}"}}]}');
INSERT INTO public.entity VALUES ('player/ada', NULL, 1, NULL, NULL, NULL, NULL, 10, '{"name":"ada","experience":700}', 1, '{"gold":99,"item:Sword:1-1-myvc6l9x9":1}', '{}', '{"items":{"item:Sword:1-1-myvc6l9x9":{"type":"Sword","version":1,"json":"{\"damage\":12}"}},"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069435142},"events":{"acked":0,"kept":[{"type":"Loot","json":"{\"coins\":11}"}],"last":1},"generation":1,"lastSession":1,"sessions":[{"attempt":1,"floor":3,"number":1,"secretDigest":7353666505870056103,"usedMs":1799069437150}]}}');
INSERT INTO public.entity VALUES ('player/bob', 2, 2, NULL, NULL, NULL, NULL, 26, '{"name":"bob","level":7,"calling":"KNIGHT","deeds":[]}', 2, '{}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437108},"events":{"acked":4,"last":4},"generation":2,"lastSession":2,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":6},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":-1566742688745423569,"usedMs":1799069437547},{"attempt":1,"floor":2,"number":2,"secretDigest":3879494791256910227}]}}');
INSERT INTO public.entity VALUES ('cell/4,3', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/4,4', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/4,5', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('cell/4,6', 2, 2, NULL, NULL, NULL, NULL, 1, '{}', 1, '{}', '{}', '{"revision":1}');
INSERT INTO public.entity VALUES ('Pet/2-1-qr2nef0w', NULL, 1, 'player/dee', NULL, NULL, NULL, 1, '{"name":"Rex"}', 1, '{}', '{}', '{}');
INSERT INTO public.entity VALUES ('player/eli', 2, 1, NULL, NULL, NULL, NULL, 18, '{"name":"eli","level":1,"calling":"SMITH","deeds":["bought apple","bought bread","bought cheese","bought date"]}', 2, '{"apple":1,"bread":1,"cheese":1,"date":1}', '{"pearl":3}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":6,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437435},"events":{"acked":1,"last":1},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":2},"sessions":[{"attempt":1,"floor":5,"lastInSequence":{"Buy":4},"number":1,"secretDigest":-1295715125819509786}]}}');
INSERT INTO public.entity VALUES ('player/cy', 2, 1, NULL, NULL, NULL, NULL, 23, '{"name":"cy","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":70}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437108},"events":{"acked":4,"last":4},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":7},"sessions":[{"attempt":1,"floor":5,"number":1,"secretDigest":2462796772194437751}]}}');
INSERT INTO public.entity VALUES ('Guild/north', NULL, 1, NULL, NULL, NULL, NULL, 3, '{"members":["player/dee"]}', 1, '{"gold":8}', '{}', '{"revision":2}');
INSERT INTO public.entity VALUES ('Trade/2-6-rr4yss2ah', NULL, 1, NULL, NULL, 1799073037575, NULL, 5, '{"updates":4,"revision":2,"sides":[{"player":"player/cy","offer":{"gold":30},"confirmed":true},{"player":"player/bob","offer":{"item:Sword:1-2-ycmf06uyp":{"type":"Sword","version":1,"json":"{\"damage\":20}"}},"confirmed":false}]}', 1, '{"gold":30,"item:Sword:1-2-ycmf06uyp":1}', '{}', '{"items":{"item:Sword:1-2-ycmf06uyp":{"type":"Sword","version":1,"json":"{\"damage\":20}"}},"lastTimer":1,"revision":4,"timers":[{"number":1,"dueMs":1799073037575,"body":{"type":"TradeEnd","version":1,"json":"{}"}}]}');
INSERT INTO public.entity VALUES ('MatchQueue/duel', NULL, 1, NULL, NULL, NULL, NULL, 8, '{"tickets":[]}', 1, '{}', '{}', '{"lastTimer":3,"revision":7}');
INSERT INTO public.entity VALUES ('player/max', 2, 1, NULL, NULL, NULL, NULL, 24, '{"name":"max","level":1,"calling":"SMITH","deeds":[]}', 2, '{"cup":1,"gold":90}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":4,"seat":{"blank":false,"credit":{"spentUntilMs":1799069436723},"events":{"acked":3,"last":3},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":8},"sessions":[{"attempt":1,"floor":5,"number":1,"secretDigest":4165279461326259130}]}}');
INSERT INTO public.entity VALUES ('player/ned', 2, 1, NULL, NULL, NULL, NULL, 21, '{"name":"ned","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":90}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069436723},"events":{"acked":3,"last":3},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":9},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":-6294630699011297763}]}}');
INSERT INTO public.entity VALUES ('player/kim', 2, 1, NULL, NULL, NULL, NULL, 17, '{"name":"kim","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":90}', '{}', '{"attending":"Duel/2-1a-1cqqgm79je","cameFrom":{"x":100.0,"y":100.0,"z":0.0},"position":{"x":5.0,"y":6.0,"z":0.0,"space":"Duel/2-1a-1cqqgm79je"},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069436818},"events":{"acked":2,"last":2},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":10},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":7527033019924162852}]}}');
INSERT INTO public.entity VALUES ('player/lee', 2, 1, NULL, NULL, NULL, NULL, 17, '{"name":"lee","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":90}', '{}', '{"attending":"Duel/2-1a-1cqqgm79je","cameFrom":{"x":100.0,"y":100.0,"z":0.0},"position":{"x":5.0,"y":6.0,"z":0.0,"space":"Duel/2-1a-1cqqgm79je"},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069436818},"events":{"acked":2,"last":2},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":11},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":-780587552840634723}]}}');
INSERT INTO public.entity VALUES ('Duel/2-q-ct933e6v8', NULL, 1, NULL, NULL, 1799070037718, NULL, 7, '{"warned":false}', 1, '{}', '{}', '{"expiresAtMs":1799070037718,"match":{"stage":"SETTLED","firstTick":35981388754,"deadlineMs":0,"reviewAtMs":0,"entrants":[{"player":"player/max","fee":{"gold":10},"present":false,"asOf":23},{"player":"player/ned","fee":{"gold":10},"present":false,"asOf":20}],"result":{"match":"Duel/2-q-ct933e6v8","ruleVersion":"r2","serverBuild":"dev","firstTick":35981388754,"lastTick":35981388754,"players":[{"player":"player/max","outcome":"win","score":409,"rewards":{"cup":1}},{"player":"player/ned","outcome":"loss","score":0,"rewards":{}}],"replayDigest":"9f778765795fda9d"}},"revision":1,"steps":2,"stepsDigest":-6955942229552670051}');
INSERT INTO public.entity VALUES ('Duel/2-1a-1cqqgm79je', 2, 1, NULL, NULL, NULL, NULL, 5, '{"warned":true}', 1, '{"gold":20}', '{}', '{"match":{"stage":"PLAYING","firstTick":35981388756,"deadlineMs":1799076637814,"reviewAtMs":0,"entrants":[{"player":"player/kim","fee":{"gold":10},"present":true,"asOf":16},{"player":"player/lee","fee":{"gold":10},"present":true,"asOf":16}]},"revision":1,"steps":2,"stepsDigest":-4718927357802742665}');
INSERT INTO public.entity VALUES ('player/hal', 2, 1, NULL, NULL, NULL, NULL, 14, '{"name":"hal","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":90}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437363},"events":{"acked":1,"last":1},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":12},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":-4248154254699388313}]}}');
INSERT INTO public.entity VALUES ('player/ivy', 2, 1, NULL, NULL, NULL, NULL, 11, '{"name":"ivy","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":90}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437363},"events":{"acked":1,"last":1},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":13},"sessions":[{"attempt":1,"floor":3,"number":1,"secretDigest":-4455405626861623186}]}}');
INSERT INTO public.entity VALUES ('ReadyCheck/2-1h-2hxo9a2pdf', NULL, 1, NULL, NULL, 1799073037848, NULL, 6, '{"mode":"duel","tickets":[{"player":"player/hal","party":{"digest":"36338980-9514-3946-8948-953075b8fd3b","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:37.832Z"},{"player":"player/ivy","party":{"digest":"10ff79ce-be47-32cf-a97c-5d6656f0bee1","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:37.848Z"}],"ready":["player/hal"]}', 1, '{"gold":20}', '{}', '{"lastTimer":2,"revision":2,"timers":[{"number":1,"dueMs":1799073037848,"body":{"type":"ReadyTimeOver","version":1,"json":"{}"}}]}');
INSERT INTO public.entity VALUES ('player/oz', NULL, 1, NULL, NULL, NULL, NULL, 2, NULL, 0, '{"gold":40}', '{}', '{"revision":1,"seat":{"blank":true,"credit":{"spentUntilMs":0},"events":{"acked":0,"last":0},"generation":0,"lastSession":0}}');
INSERT INTO public.entity VALUES ('player/rob', 2, 1, NULL, NULL, NULL, NULL, 4, '{"name":"rob","level":1,"calling":"SMITH","deeds":["bought rope"]}', 2, '{"rope":1}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":2,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437429},"events":{"acked":0,"last":0},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":20},"sessions":[{"attempt":1,"lastInSequence":{"Buy":1},"number":1,"receipts":[{"sequence":1,"digest":-994802162054139331,"outcome":"APPLIED","detail":"{\"asset\":\"rope\"}"}],"secretDigest":-1492265587165315439}]}}');
INSERT INTO public.entity VALUES ('player/gus', 2, 1, NULL, NULL, NULL, NULL, 9, '{"name":"gus","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":90}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437379},"events":{"acked":0,"last":0},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":14},"sessions":[{"attempt":1,"floor":3,"number":1,"secretDigest":4643436186169343551}]}}');
INSERT INTO public.entity VALUES ('player/joy', 2, 1, NULL, NULL, NULL, NULL, 18, '{"name":"joy","level":1,"calling":"SMITH","deeds":[]}', 2, '{"gold":90}', '{}', '{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069437394},"events":{"acked":0,"last":0},"generation":1,"lastSession":1,"link":{"gateway":{"server":1090114447135912517,"index":0},"connection":15},"sessions":[{"attempt":1,"floor":6,"number":1,"secretDigest":-2862903363968329344}]}}');
INSERT INTO public.entity VALUES ('MatchQueue/trio', NULL, 1, NULL, NULL, 1799070037885, NULL, 4, '{"tickets":[{"player":"player/gus","party":{"digest":"e084a9c3-7fce-3e24-9a65-2907a137d86b","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:37.885Z"},{"player":"player/joy","party":{"digest":"2537ac1d-26f1-3bc9-b3ad-a70ab90f6b94","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:37.908Z"}]}', 1, '{"gold":20}', '{}', '{"lastTimer":2,"revision":3,"timers":[{"number":2,"dueMs":1799070037885,"body":{"type":"QueueSweep","version":1,"json":"{}"}}]}');
INSERT INTO public.entity VALUES ('player/fay', 2, 1, NULL, NULL, NULL, NULL, 0, NULL, 0, '{}', '{}', '{}');
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (1, NULL, 'player/ada', 'gold', 99, 1, 'action:player/ada:1:1', 'Claim', 'quest:wolves', 1799069436126);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (2, NULL, 'player/ada', 'item:Sword:1-1-myvc6l9x9', 1, 1, 'action:player/ada:1:2', 'Forge', NULL, 1799069436132);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (3, NULL, 'player/bob', 'item:Sword:1-2-ycmf06uyp', 1, 1, 'action:player/bob:1:1', 'Forge', NULL, 1799069436153);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (4, NULL, 'player/dee', 'gold', 50, 2, 'action:player/dee:1:2', 'Claim', 'quest:bears', 1799069437361);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (5, NULL, 'player/dee', 'item:Sword:2-2-nbrlky5v6', 1, 2, 'action:player/dee:1:3', 'Forge', NULL, 1799069437364);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (6, 'player/dee', 'Guild/north', 'gold', 8, 2, 'action:player/dee:1:5', 'Donate', NULL, 1799069437369);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (7, NULL, 'player/eli', 'apple', 1, 2, 'action:player/eli:1:1', 'Buy', NULL, 1799069437394);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (8, NULL, 'player/eli', 'bread', 1, 2, 'action:player/eli:1:2', 'Buy', NULL, 1799069437402);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (9, NULL, 'player/eli', 'cheese', 1, 2, 'action:player/eli:1:3', 'Buy', NULL, 1799069437405);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (10, NULL, 'player/eli', 'date', 1, 2, 'action:player/eli:1:4', 'Buy', NULL, 1799069437408);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (11, NULL, 'player/eli', 'pearl', 3, 2, 'result:match/m0', 'match', NULL, 1799069437417);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (12, NULL, 'player/erased-01aa3c2f-3bd5-4d17-b81d-47afb76c5284', 'gold', 5, 2, 'action:player/erased-01aa3c2f-3bd5-4d17-b81d-47afb76c5284:1:1', 'Claim', 'b876ce0457933d1c29c4aef9347dbddc', 1799069437448);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (13, 'player/erased-01aa3c2f-3bd5-4d17-b81d-47afb76c5284', NULL, 'gold', 5, 2, 'api:player/erased-01aa3c2f-3bd5-4d17-b81d-47afb76c5284:erase:2-5-1rv2wkezi3', 'erase', NULL, 1799069437481);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (14, NULL, 'player/cy', 'gold', 100, 2, 'action:player/cy:1:1', 'Claim', 'quest:rats', 1799069437569);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (15, 'player/bob', 'Trade/2-6-rr4yss2ah', 'item:Sword:1-2-ycmf06uyp', 1, 2, 'action:player/bob:2:1', 'OfferTrade', NULL, 1799069437585);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (16, 'player/cy', 'Trade/2-6-rr4yss2ah', 'gold', 30, 2, 'action:player/cy:1:3', 'OfferTrade', NULL, 1799069437591);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (17, NULL, 'player/max', 'gold', 100, 2, 'action:player/max:1:1', 'Claim', 'quest:rats', 1799069437619);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (18, NULL, 'player/ned', 'gold', 100, 2, 'action:player/ned:1:1', 'Claim', 'quest:rats', 1799069437639);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (19, 'player/max', 'MatchQueue/duel', 'gold', 10, 2, 'action:player/max:1:2', 'JoinQueue', NULL, 1799069437642);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (20, 'player/ned', 'MatchQueue/duel', 'gold', 10, 2, 'action:player/ned:1:2', 'JoinQueue', NULL, 1799069437653);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (21, 'MatchQueue/duel', 'ReadyCheck/2-k-221vfy92qm', 'gold', 20, 2, 'message:2:19', 'JoinQueue', NULL, 1799069437653);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (22, 'ReadyCheck/2-k-221vfy92qm', 'Duel/2-q-ct933e6v8', 'gold', 20, 2, 'message:2:25', 'AcceptMatch', NULL, 1799069437714);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (23, 'Duel/2-q-ct933e6v8', NULL, 'gold', 20, 2, 'message:2:31', 'Strike', NULL, 1799069437718);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (24, NULL, 'player/max', 'cup', 1, 2, 'result:Duel/2-q-ct933e6v8', 'Duel', NULL, 1799069437718);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (25, NULL, 'player/kim', 'gold', 100, 2, 'action:player/kim:1:1', 'Claim', 'quest:rats', 1799069437741);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (26, NULL, 'player/lee', 'gold', 100, 2, 'action:player/lee:1:1', 'Claim', 'quest:rats', 1799069437765);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (27, 'player/kim', 'MatchQueue/duel', 'gold', 10, 2, 'action:player/kim:1:2', 'JoinQueue', NULL, 1799069437768);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (28, 'player/lee', 'MatchQueue/duel', 'gold', 10, 2, 'action:player/lee:1:2', 'JoinQueue', NULL, 1799069437772);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (29, 'MatchQueue/duel', 'ReadyCheck/2-12-130b1n7q4u', 'gold', 20, 2, 'message:2:37', 'JoinQueue', NULL, 1799069437773);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (30, 'ReadyCheck/2-12-130b1n7q4u', 'Duel/2-1a-1cqqgm79je', 'gold', 20, 2, 'message:2:45', 'AcceptMatch', NULL, 1799069437814);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (31, NULL, 'player/hal', 'gold', 100, 2, 'action:player/hal:1:1', 'Claim', 'quest:rats', 1799069437829);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (32, 'player/hal', 'MatchQueue/duel', 'gold', 10, 2, 'action:player/hal:1:2', 'JoinQueue', NULL, 1799069437831);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (33, NULL, 'player/ivy', 'gold', 100, 2, 'action:player/ivy:1:1', 'Claim', 'quest:rats', 1799069437844);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (34, 'player/ivy', 'MatchQueue/duel', 'gold', 10, 2, 'action:player/ivy:1:2', 'JoinQueue', NULL, 1799069437848);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (35, 'MatchQueue/duel', 'ReadyCheck/2-1h-2hxo9a2pdf', 'gold', 20, 2, 'message:2:52', 'JoinQueue', NULL, 1799069437848);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (36, NULL, 'player/gus', 'gold', 100, 2, 'action:player/gus:1:1', 'Claim', 'quest:rats', 1799069437879);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (37, 'player/gus', 'MatchQueue/trio', 'gold', 10, 2, 'action:player/gus:1:2', 'JoinQueue', NULL, 1799069437881);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (38, NULL, 'player/joy', 'gold', 100, 2, 'action:player/joy:1:1', 'Claim', 'quest:rats', 1799069437903);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (39, 'player/joy', 'MatchQueue/trio', 'gold', 10, 2, 'action:player/joy:1:2', 'JoinQueue', NULL, 1799069437907);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (40, NULL, 'player/oz', 'gold', 40, 2, 'api:player/oz:api/operation/order-1', 'operate', 'api/operation/order-1', 1799069437927);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (41, NULL, 'player/fay', 'gem', 5, 2, 'result:match/m1', 'match', NULL, 1799069437934);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (42, NULL, 'player/player/fay', 'gem', 5, 2, 'result:match/m2', 'match', NULL, 1799069437940);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (43, NULL, 'player/rob', 'rope', 1, 2, 'action:player/rob:1:1', 'Buy', NULL, 1799069438433);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (44, NULL, 'Duel/2-1a-1cqqgm79je', 'ticket', 2, 2, 'shutdown:Duel/2-1a-1cqqgm79je:4', 'Duel', NULL, 1799069438450);
INSERT INTO public.ledger OVERRIDING SYSTEM VALUE VALUES (45, 'Duel/2-1a-1cqqgm79je', 'player/fay', 'ticket', 2, 2, 'shutdown:Duel/2-1a-1cqqgm79je:4', 'Duel', NULL, 1799069438450);
INSERT INTO public.match_result VALUES ('match/m0', '{"match":"match/m0","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/eli","outcome":"played","score":0,"rewards":{"pearl":3}}]}', -9152882127831864139, 1799069437417);
INSERT INTO public.match_result VALUES ('Duel/2-q-ct933e6v8', '{"match":"Duel/2-q-ct933e6v8","ruleVersion":"r2","serverBuild":"dev","firstTick":35981388754,"lastTick":35981388754,"players":[{"player":"player/max","outcome":"win","score":409,"rewards":{"cup":1}},{"player":"player/ned","outcome":"loss","score":0,"rewards":{}}],"replayDigest":"9f778765795fda9d"}', -9197111910132635197, 1799069437718);
INSERT INTO public.match_result VALUES ('match/m1', '{"match":"match/m1","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}', -8287458485242682491, 1799069437934);
INSERT INTO public.match_result VALUES ('match/m2', '{"match":"match/m2","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}', -1498780891368915940, 1799069437940);
INSERT INTO public.match_result VALUES ('match/m3', '{"match":"match/m3","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[],"voidReason":"rain"}', -8169398070070689071, 1799069437952);
INSERT INTO public.message VALUES ('player/fay', 2, 66, 'match/m1', 'REWARD', 'MatchSettled', 1, '{"match":"match/m1","outcome":"win","score":3,"rewards":{"gem":5}}', '{"gem":5}', 0, 1799069497934);
INSERT INTO public.message VALUES ('player/player/fay', 2, 67, 'match/m2', 'REWARD', 'MatchSettled', 1, '{"match":"match/m2","outcome":"win","score":3,"rewards":{"gem":5}}', '{"gem":5}', 0, 1799069497940);
INSERT INTO public.message VALUES ('player/fay', 2, 68, 'Duel/2-1a-1cqqgm79je', 'ORDINARY', 'Letter', 1, '{"text":"Back soon"}', '{"ticket":2}', 0, 1799069438450);
INSERT INTO public.node VALUES (2, 1090114447135912517, '{"terms":{"version":1,"world":"a world of 200.0 by 200.0 in cells of 25.0 and a tick of 50 ms","leaseMs":3000},"host":"127.0.0.1","port":36377,"key":"ccd915e51706e9f0cf59d678e8c9fec207fa3623a0c56452edf8d48d0dd92ab8","publicUrl":"","localUrl":"ws://127.0.0.1:41625/ws"}', false, 109, 1799069438455, 1799069438461, true, '{"36":155}');
INSERT INTO public.node VALUES (1, 817449637031234565, '{"terms":{"version":1,"world":"a world of 200.0 by 200.0 in cells of 25.0 and a tick of 50 ms","leaseMs":3000},"host":"127.0.0.1","port":46731,"key":"6016d3f71b9213d65253bb24a14e2dfe01df3985e37fbb6fd1648058f662c3de","publicUrl":"","localUrl":"ws://127.0.0.1:35101/ws"}', false, 15, 1799069437201, 1799069437204, true, '{"36":29}');
INSERT INTO public.node_build VALUES (1, 'r1', 'dev');
INSERT INTO public.node_build VALUES (2, 'r2', 'dev');
INSERT INTO public.outbox VALUES ('event:1-4-2gbh2wmk2z', 'Report', '{"text":"first"}', 1799069436162, 1799069436178);
INSERT INTO public.outbox VALUES ('result:match/m0', 'match.settled', '{"match":"match/m0","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/eli","outcome":"played","score":0,"rewards":{"pearl":3}}]}', 1799069437417, 1799069437442);
INSERT INTO public.outbox VALUES ('result:Duel/2-q-ct933e6v8', 'match.settled', '{"match":"Duel/2-q-ct933e6v8","ruleVersion":"r2","serverBuild":"dev","firstTick":35981388754,"lastTick":35981388754,"players":[{"player":"player/max","outcome":"win","score":409,"rewards":{"cup":1}},{"player":"player/ned","outcome":"loss","score":0,"rewards":{}}],"replayDigest":"9f778765795fda9d"}', 1799069437718, 1799069437763);
INSERT INTO public.outbox VALUES ('event:2-1s-zp1jf8x1h', 'Report', '{"text":"second"}', 1799069437916, 1799069437976);
INSERT INTO public.outbox VALUES ('call:2-1t-8as862c5g', '(call)', '{"service":"moderation","caller":"player/joy","type":"Report","request":"{\"text\":\"second\"}"}', 1799069437916, 1799069437976);
INSERT INTO public.outbox VALUES ('result:match/m1', 'match.settled', '{"match":"match/m1","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}', 1799069437934, 1799069437976);
INSERT INTO public.outbox VALUES ('result:match/m2', 'match.settled', '{"match":"match/m2","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}', 1799069437940, 1799069437976);
INSERT INTO public.outbox VALUES ('result:match/m3', 'match.voided', '{"match":"match/m3","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[],"voidReason":"rain"}', 1799069437952, 1799069437976);
INSERT INTO public.outbox_cleaned VALUES (1, -1);
INSERT INTO public.outbox_delivery VALUES ('event:1-4-2gbh2wmk2z', 'sink:crm', 1, NULL, 'java.io.IOException', NULL);
INSERT INTO public.outbox_delivery VALUES ('result:match/m0', 'sink:crm', 1, 1799069465833, 'java.io.IOException', NULL);
INSERT INTO public.outbox_delivery VALUES ('result:Duel/2-q-ct933e6v8', 'sink:crm', 1, 1799069467601, 'java.io.IOException', NULL);
INSERT INTO public.outbox_delivery VALUES ('call:2-1t-8as862c5g', 'service:moderation', 1, 1799069466195, 'java.io.IOException', NULL);
INSERT INTO public.outbox_delivery VALUES ('event:2-1s-zp1jf8x1h', 'sink:crm', 1, 1799069466004, 'java.io.IOException', NULL);
INSERT INTO public.outbox_delivery VALUES ('result:match/m1', 'sink:crm', 1, 1799069464846, 'java.io.IOException', NULL);
INSERT INTO public.outbox_delivery VALUES ('result:match/m2', 'sink:crm', 1, 1799069461043, 'java.io.IOException', NULL);
INSERT INTO public.outbox_delivery VALUES ('result:match/m3', 'sink:crm', 1, 1799069463784, 'java.io.IOException', NULL);
INSERT INTO public.outbox_target VALUES ('service:moderation', 1799069437320);
INSERT INTO public.outbox_target VALUES ('sink:crm', 1799069437320);
INSERT INTO public.replay_page VALUES ('Duel/2-q-ct933e6v8', 1, 0, '{"match":"Duel/2-q-ct933e6v8","epoch":1,"stepsBefore":0,"digestBefore":0,"state":{"type":"Duel","version":1,"json":"{\"warned\":false}"},"steps":[{"trigger":"SPAWN","atMs":1799069437714,"seed":7398715171790006483,"wallet":{"gold":20},"status":{"stage":"PLAYING","firstTick":35981388754,"deadlineMs":1799076637714,"reviewAtMs":0,"entrants":[{"player":"player/max","fee":{"gold":10},"present":false,"asOf":0},{"player":"player/ned","fee":{"gold":10},"present":false,"asOf":0}]}},{"trigger":"MESSAGE","atMs":1799069437718,"seed":7914411756323172596,"record":{"type":"Strike","version":1,"json":"{\"match\":\"Duel/2-q-ct933e6v8\"}"},"delivery":{"sender":"player/max","goods":{}}}]}', 1799069437890);
INSERT INTO public.replay_page VALUES ('Duel/2-1a-1cqqgm79je', 1, 0, '{"match":"Duel/2-1a-1cqqgm79je","epoch":1,"stepsBefore":0,"digestBefore":0,"state":{"type":"Duel","version":1,"json":"{\"warned\":false}"},"steps":[{"trigger":"SPAWN","atMs":1799069437814,"seed":2514197906909239213,"wallet":{"gold":20},"status":{"stage":"PLAYING","firstTick":35981388756,"deadlineMs":1799076637814,"reviewAtMs":0,"entrants":[{"player":"player/kim","fee":{"gold":10},"present":false,"asOf":0},{"player":"player/lee","fee":{"gold":10},"present":false,"asOf":0}]}},{"trigger":"SHUTDOWN","atMs":1799069438450,"seed":-3784351108606620538,"status":{"stage":"PLAYING","firstTick":35981388756,"deadlineMs":1799076637814,"reviewAtMs":0,"entrants":[{"player":"player/kim","fee":{"gold":10},"present":true,"asOf":16},{"player":"player/lee","fee":{"gold":10},"present":true,"asOf":16}]}}]}', 1799069438503);
INSERT INTO public.seamline_schema VALUES (1, '1', 'tables', 'SQL', 'V1__tables.sql', -1261443633, 'postgres', '2027-01-04 13:30:35.504538', 50, true);
INSERT INTO public.used_key VALUES ('player/ada', 'quest:wolves', -6511513318171214477, 'action:player/ada:1:1', '{"coins":99}');
INSERT INTO public.used_key VALUES ('player/dee', 'quest:bears', 1760616802876798338, 'action:player/dee:1:2', '{"gold":50}');
INSERT INTO public.used_key VALUES ('player/dee', 'vow', 4975415272056926893, 'action:player/dee:1:6', '');
INSERT INTO public.used_key VALUES ('erased/d9a08a40dfd671ed3e26d3d9b68fef87', 'b876ce0457933d1c29c4aef9347dbddc', -5985705856287359465, 'action:player/erased-01aa3c2f-3bd5-4d17-b81d-47afb76c5284:1:1', '');
INSERT INTO public.used_key VALUES ('player/cy', 'quest:rats', 8566535754754462364, 'action:player/cy:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/max', 'quest:rats', 8566535754754462364, 'action:player/max:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/ned', 'quest:rats', 8566535754754462364, 'action:player/ned:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/kim', 'quest:rats', 8566535754754462364, 'action:player/kim:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/lee', 'quest:rats', 8566535754754462364, 'action:player/lee:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/hal', 'quest:rats', 8566535754754462364, 'action:player/hal:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/ivy', 'quest:rats', 8566535754754462364, 'action:player/ivy:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/gus', 'quest:rats', 8566535754754462364, 'action:player/gus:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/joy', 'quest:rats', 8566535754754462364, 'action:player/joy:1:1', '{"gold":100}');
INSERT INTO public.used_key VALUES ('player/oz', 'api/operation/order-1', 6918581513831148023, 'api:player/oz:api/operation/order-1', '{"debit":{},"credit":{"gold":40}}');
INSERT INTO public.world VALUES (1, 'released', 2);
SELECT pg_catalog.setval('public.ledger_id_seq', 45, true);
ALTER TABLE ONLY public.entity
    ADD CONSTRAINT entity_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.ledger
    ADD CONSTRAINT ledger_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.match_result
    ADD CONSTRAINT match_result_pkey PRIMARY KEY (match_id);
ALTER TABLE ONLY public.message
    ADD CONSTRAINT message_pkey PRIMARY KEY (wake_at_ms, origin, number);
ALTER TABLE ONLY public.node_build
    ADD CONSTRAINT node_build_pkey PRIMARY KEY (node);
ALTER TABLE ONLY public.node
    ADD CONSTRAINT node_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox_cleaned
    ADD CONSTRAINT outbox_cleaned_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox_delivery
    ADD CONSTRAINT outbox_delivery_pkey PRIMARY KEY (event, target);
ALTER TABLE ONLY public.outbox
    ADD CONSTRAINT outbox_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.outbox_target
    ADD CONSTRAINT outbox_target_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.replay_page
    ADD CONSTRAINT replay_page_pkey PRIMARY KEY (match_id, epoch, steps_before);
ALTER TABLE ONLY public.seamline_schema
    ADD CONSTRAINT seamline_schema_pk PRIMARY KEY (installed_rank);
ALTER TABLE ONLY public.used_key
    ADD CONSTRAINT used_key_pkey PRIMARY KEY (entity, key);
ALTER TABLE ONLY public.world
    ADD CONSTRAINT world_pkey PRIMARY KEY (id);
CREATE INDEX entity_cell ON public.entity USING btree (substr(id, 1, 5)) WHERE ((COALESCE(owner, (0)::bigint) > 0) AND (substr(id, 1, 5) = 'cell/'::text));
CREATE INDEX entity_leader ON public.entity USING btree (leader) WHERE (leader IS NOT NULL);
CREATE INDEX entity_owner ON public.entity USING btree (owner, id) WHERE (owner IS NOT NULL);
CREATE INDEX entity_problem ON public.entity USING btree (epoch) WHERE (problem IS NOT NULL);
CREATE INDEX entity_wake ON public.entity USING btree (wake_at_ms) WHERE ((owner IS NULL) AND (wake_at_ms IS NOT NULL));
CREATE INDEX ledger_from ON public.ledger USING btree (((id >> 18)), hashtext(from_account), ((id + 0))) WHERE (from_account IS NOT NULL);
CREATE INDEX ledger_item ON public.ledger USING btree (asset, ((id + 0))) WHERE (substr(asset, 1, 5) = 'item:'::text);
CREATE INDEX ledger_to ON public.ledger USING btree (((id >> 18)), hashtext(to_account), ((id + 0))) WHERE (to_account IS NOT NULL);
CREATE INDEX message_inbox ON public.message USING btree (receiver, ((wake_at_ms + 0)), origin, number);
CREATE INDEX outbox_due ON public.outbox_delivery USING btree (target, due_at_ms) WHERE (due_at_ms IS NOT NULL);
CREATE INDEX outbox_new ON public.outbox USING btree (at_ms) WHERE (routed_at_ms IS NULL);
CREATE INDEX outbox_routed ON public.outbox USING btree (routed_at_ms) WHERE (routed_at_ms IS NOT NULL);
CREATE INDEX replay_age ON public.replay_page USING btree (at_ms);
CREATE INDEX seamline_schema_s_idx ON public.seamline_schema USING btree (success);
