PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE IF NOT EXISTS "seamline_schema" (
    "installed_rank" INT NOT NULL PRIMARY KEY,
    "version" VARCHAR(50),
    "description" VARCHAR(200) NOT NULL,
    "type" VARCHAR(20) NOT NULL,
    "script" VARCHAR(1000) NOT NULL,
    "checksum" INT,
    "installed_by" VARCHAR(100) NOT NULL,
    "installed_on" TEXT NOT NULL DEFAULT (strftime('%Y-%m-%d %H:%M:%f','now')),
    "execution_time" INT NOT NULL,
    "success" BOOLEAN NOT NULL
);
INSERT INTO seamline_schema VALUES(1,'1','tables','SQL','V1__tables.sql',-1261443633,'','2027-01-04 13:30:31.063',6,1);
CREATE TABLE world (
    id        integer PRIMARY KEY CHECK (id = 1),
    game      text,
    last_node bigint NOT NULL
);
INSERT INTO world VALUES(1,'released',2);
CREATE TABLE node (
    id            bigint PRIMARY KEY,
    server        bigint NOT NULL,
    address       text NOT NULL,
    alive         boolean NOT NULL,
    last_batch    bigint NOT NULL,
    renewed_at_ms bigint NOT NULL,
    died_at_ms    bigint,
    draining      boolean NOT NULL,
    cells         text NOT NULL
);
INSERT INTO node VALUES(1,6434554310601886411,'',0,17,1799069432802,1799069432804,1,'{"36":29}');
INSERT INTO node VALUES(2,2666567348794725766,'',0,109,1799069434158,1799069434162,1,'{"36":152}');
CREATE TABLE node_build (
    node         bigint PRIMARY KEY,
    rule_version text NOT NULL,
    build        text NOT NULL
);
INSERT INTO node_build VALUES(1,'r1','dev');
INSERT INTO node_build VALUES(2,'r2','dev');
CREATE TABLE entity (
    id            text NOT NULL PRIMARY KEY,
    owner         bigint,
    epoch         bigint NOT NULL,
    leader        text,
    handoff       text,
    wake_at_ms    bigint,
    problem       text,
    version       bigint NOT NULL,
    state         text,
    state_version integer NOT NULL,
    wallet        text NOT NULL,
    pending       text NOT NULL,
    runtime       text NOT NULL
);
INSERT INTO entity VALUES('cell/0,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/0,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/0,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/0,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/0,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/0,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/0,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/0,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/1,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/2,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/3,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/4,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/5,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/6,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,0',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,1',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,2',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,3',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,4',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,5',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,6',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('cell/7,7',2,2,NULL,NULL,NULL,NULL,1,'{}',1,'{}','{}','{"revision":1}');
INSERT INTO entity VALUES('player/ada',NULL,1,NULL,NULL,NULL,NULL,10,'{"name":"ada","experience":700}',1,'{"gold":99,"item:Sword:1-1-1vr80swb76":1}','{}','{"items":{"item:Sword:1-1-1vr80swb76":{"type":"Sword","version":1,"json":"{\"damage\":12}"}},"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069430711},"events":{"acked":0,"kept":[{"type":"Loot","json":"{\"coins\":11}"}],"last":1},"generation":1,"lastSession":1,"sessions":[{"attempt":1,"floor":3,"number":1,"secretDigest":5367988647673109766,"usedMs":1799069432750}]}}');
INSERT INTO entity VALUES('player/bob',2,2,NULL,NULL,NULL,NULL,26,'{"name":"bob","level":7,"calling":"KNIGHT","deeds":[]}',2,'{}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432936},"events":{"acked":4,"last":4},"generation":2,"lastSession":2,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":6},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":8059830323862514949,"usedMs":1799069433369},{"attempt":1,"floor":2,"number":2,"secretDigest":-5520205678979072113}]}}');
INSERT INTO entity VALUES('player/dee',NULL,1,NULL,NULL,1799073033052,NULL,23,'{"name":"dee","level":1,"calling":"SMITH","deeds":["Pet/2-1-2pkmvtn1em"]}',2,'{"gold":42,"item:Sword:2-2-1d1fbz0kiz":1}','{}','{"items":{"item:Sword:2-2-1d1fbz0kiz":{"type":"Sword","version":2,"json":"{\"least\":1,\"most\":9}"}},"lastTimer":1,"position":{"x":100.0,"y":100.0,"z":0.0},"revision":5,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432090},"events":{"acked":0,"kept":[{"type":"Loot","json":"{\"gold\":21}"},{"type":"Loot","json":"{\"gold\":22}"}],"last":2},"generation":1,"lastSession":1,"sessions":[{"attempt":1,"floor":7,"number":1,"secretDigest":1657233469058769783,"usedMs":1799069434100}]},"timers":[{"number":1,"dueMs":1799073033052,"body":{"type":"Harvest","version":1,"json":"{\"grain\":7}"}}]}');
INSERT INTO entity VALUES('Pet/2-1-2pkmvtn1em',NULL,1,'player/dee',NULL,NULL,NULL,1,'{"name":"Rex"}',1,'{}','{}','{}');
INSERT INTO entity VALUES('Guild/north',NULL,1,NULL,NULL,NULL,NULL,3,'{"members":["player/dee"]}',1,'{"gold":8}','{}','{"revision":2}');
INSERT INTO entity VALUES('player/eli',2,1,NULL,NULL,NULL,NULL,18,'{"name":"eli","level":1,"calling":"SMITH","deeds":["bought apple","bought bread","bought cheese","bought date"]}',2,'{"apple":1,"bread":1,"cheese":1,"date":1}','{"pearl":3}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":6,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432799},"events":{"acked":1,"last":1},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":2},"sessions":[{"attempt":1,"floor":5,"lastInSequence":{"Buy":4},"number":1,"secretDigest":-9221573217448354396}]}}');
INSERT INTO entity VALUES('player/cy',2,1,NULL,NULL,NULL,NULL,23,'{"name":"cy","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":70}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432934},"events":{"acked":4,"last":4},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":7},"sessions":[{"attempt":1,"floor":5,"number":1,"secretDigest":-4029549002009892282}]}}');
INSERT INTO entity VALUES('Trade/2-6-2dtynsw32k',NULL,1,NULL,NULL,1799073033389,NULL,5,'{"updates":4,"revision":2,"sides":[{"player":"player/cy","offer":{"gold":30},"confirmed":true},{"player":"player/bob","offer":{"item:Sword:1-2-qunree7e5":{"type":"Sword","version":1,"json":"{\"damage\":20}"}},"confirmed":false}]}',1,'{"gold":30,"item:Sword:1-2-qunree7e5":1}','{}','{"items":{"item:Sword:1-2-qunree7e5":{"type":"Sword","version":1,"json":"{\"damage\":20}"}},"lastTimer":1,"revision":4,"timers":[{"number":1,"dueMs":1799073033389,"body":{"type":"TradeEnd","version":1,"json":"{}"}}]}');
INSERT INTO entity VALUES('player/max',2,1,NULL,NULL,NULL,NULL,24,'{"name":"max","level":1,"calling":"SMITH","deeds":[]}',2,'{"cup":1,"gold":90}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":4,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432543},"events":{"acked":3,"last":3},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":8},"sessions":[{"attempt":1,"floor":5,"number":1,"secretDigest":8386143143716108227}]}}');
INSERT INTO entity VALUES('player/ned',2,1,NULL,NULL,NULL,NULL,21,'{"name":"ned","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":90}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432542},"events":{"acked":3,"last":3},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":9},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":-3974516622870920653}]}}');
INSERT INTO entity VALUES('MatchQueue/duel',NULL,1,NULL,NULL,NULL,NULL,8,'{"tickets":[]}',1,'{}','{}','{"lastTimer":3,"revision":7}');
INSERT INTO entity VALUES('Duel/2-q-1mimni93au',NULL,1,NULL,NULL,1799070033535,NULL,7,'{"warned":false}',1,'{}','{}','{"expiresAtMs":1799070033535,"match":{"stage":"SETTLED","firstTick":35981388670,"deadlineMs":0,"reviewAtMs":0,"entrants":[{"player":"player/max","fee":{"gold":10},"present":false,"asOf":23},{"player":"player/ned","fee":{"gold":10},"present":false,"asOf":20}],"result":{"match":"Duel/2-q-1mimni93au","ruleVersion":"r2","serverBuild":"dev","firstTick":35981388670,"lastTick":35981388670,"players":[{"player":"player/max","outcome":"win","score":568,"rewards":{"cup":1}},{"player":"player/ned","outcome":"loss","score":0,"rewards":{}}],"replayDigest":"5cf7916297ec9f8b"}},"revision":1,"steps":2,"stepsDigest":6698982823378591627}');
INSERT INTO entity VALUES('player/kim',2,1,NULL,NULL,NULL,NULL,17,'{"name":"kim","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":90}','{}','{"attending":"Duel/2-1a-2561sp8j5h","cameFrom":{"x":100.0,"y":100.0,"z":0.0},"position":{"x":5.0,"y":6.0,"z":0.0,"space":"Duel/2-1a-2561sp8j5h"},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432615},"events":{"acked":2,"last":2},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":10},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":-7855114584962520895}]}}');
INSERT INTO entity VALUES('player/lee',2,1,NULL,NULL,NULL,NULL,17,'{"name":"lee","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":90}','{}','{"attending":"Duel/2-1a-2561sp8j5h","cameFrom":{"x":100.0,"y":100.0,"z":0.0},"position":{"x":5.0,"y":6.0,"z":0.0,"space":"Duel/2-1a-2561sp8j5h"},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432615},"events":{"acked":2,"last":2},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":11},"sessions":[{"attempt":1,"floor":4,"number":1,"secretDigest":6881643538782476622}]}}');
INSERT INTO entity VALUES('Duel/2-1a-2561sp8j5h',2,1,NULL,NULL,NULL,NULL,5,'{"warned":true}',1,'{"gold":20}','{}','{"match":{"stage":"PLAYING","firstTick":35981388672,"deadlineMs":1799076633611,"reviewAtMs":0,"entrants":[{"player":"player/kim","fee":{"gold":10},"present":true,"asOf":16},{"player":"player/lee","fee":{"gold":10},"present":true,"asOf":16}]},"revision":1,"steps":2,"stepsDigest":-3194690673050152893}');
INSERT INTO entity VALUES('player/hal',2,1,NULL,NULL,NULL,NULL,12,'{"name":"hal","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":90}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432707},"events":{"acked":1,"last":1},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":12},"sessions":[{"attempt":1,"floor":3,"number":1,"receipts":[{"sequence":3,"digest":-1694638459077425605,"outcome":"APPLIED"}],"secretDigest":-7975552356422055542}]}}');
INSERT INTO entity VALUES('player/ivy',2,1,NULL,NULL,NULL,NULL,11,'{"name":"ivy","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":90}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432708},"events":{"acked":1,"last":1},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":13},"sessions":[{"attempt":1,"floor":3,"number":1,"secretDigest":5695788535350479354}]}}');
INSERT INTO entity VALUES('ReadyCheck/2-1j-q3mils8ga',NULL,1,NULL,NULL,1799073033673,NULL,6,'{"mode":"duel","tickets":[{"player":"player/hal","party":{"digest":"36338980-9514-3946-8948-953075b8fd3b","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:33.631Z"},{"player":"player/ivy","party":{"digest":"10ff79ce-be47-32cf-a97c-5d6656f0bee1","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:33.673Z"}],"ready":["player/hal"]}',1,'{"gold":20}','{}','{"lastTimer":2,"revision":2,"timers":[{"number":1,"dueMs":1799073033673,"body":{"type":"ReadyTimeOver","version":1,"json":"{}"}}]}');
INSERT INTO entity VALUES('player/gus',2,1,NULL,NULL,NULL,NULL,7,'{"name":"gus","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":90}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432726},"events":{"acked":0,"last":0},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":14},"sessions":[{"attempt":1,"floor":2,"number":1,"receipts":[{"sequence":2,"digest":8265640983900255027,"outcome":"APPLIED"}],"secretDigest":-965577751492330326}]}}');
INSERT INTO entity VALUES('MatchQueue/trio',NULL,1,NULL,NULL,1799070033732,NULL,4,'{"tickets":[{"player":"player/gus","party":{"digest":"e084a9c3-7fce-3e24-9a65-2907a137d86b","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:33.732Z"},{"player":"player/joy","party":{"digest":"2537ac1d-26f1-3bc9-b3ad-a70ab90f6b94","size":1},"fee":{"gold":10},"since":"2027-01-04T13:30:33.741Z"}]}',1,'{"gold":20}','{}','{"lastTimer":2,"revision":3,"timers":[{"number":2,"dueMs":1799070033732,"body":{"type":"QueueSweep","version":1,"json":"{}"}}]}');
INSERT INTO entity VALUES('player/joy',2,1,NULL,NULL,NULL,NULL,16,'{"name":"joy","level":1,"calling":"SMITH","deeds":[]}',2,'{"gold":90}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":3,"seat":{"blank":false,"credit":{"spentUntilMs":1799069432738},"events":{"acked":0,"last":0},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":15},"sessions":[{"attempt":1,"floor":5,"number":1,"receipts":[{"sequence":5,"digest":-3145053818213480891,"outcome":"APPLIED"}],"secretDigest":-3446504464186706226}]}}');
INSERT INTO entity VALUES('player/oz',NULL,1,NULL,NULL,NULL,NULL,2,NULL,0,'{"gold":40}','{}','{"revision":1,"seat":{"blank":true,"credit":{"spentUntilMs":0},"events":{"acked":0,"last":0},"generation":0,"lastSession":0}}');
INSERT INTO entity VALUES('player/rob',2,1,NULL,NULL,NULL,NULL,4,'{"name":"rob","level":1,"calling":"SMITH","deeds":["bought rope"]}',2,'{"rope":1}','{}','{"position":{"x":100.0,"y":100.0,"z":0.0},"revision":2,"seat":{"blank":false,"credit":{"spentUntilMs":1799069433116},"events":{"acked":0,"last":0},"generation":1,"lastSession":1,"link":{"gateway":{"server":2666567348794725766,"index":0},"connection":20},"sessions":[{"attempt":1,"lastInSequence":{"Buy":1},"number":1,"receipts":[{"sequence":1,"digest":-994802162054139331,"outcome":"APPLIED","detail":"{\"asset\":\"rope\"}"}],"secretDigest":-1485510119425098302}]}}');
CREATE TABLE message (
    receiver     text NOT NULL,
    origin       bigint NOT NULL,
    number       bigint NOT NULL,
    sender       text NOT NULL,
    kind         text NOT NULL,
    body_type    text,
    body_version integer,
    body         text,
    goods        text NOT NULL,
    hops         integer NOT NULL,
    wake_at_ms   bigint NOT NULL,
    PRIMARY KEY (wake_at_ms, origin, number)
);
INSERT INTO message VALUES('player/fay',2,66,'match/m1','REWARD','MatchSettled',1,'{"match":"match/m1","outcome":"win","score":3,"rewards":{"gem":5}}','{"gem":5}',0,1799069493773);
INSERT INTO message VALUES('player/player/fay',2,67,'match/m2','REWARD','MatchSettled',1,'{"match":"match/m2","outcome":"win","score":3,"rewards":{"gem":5}}','{"gem":5}',0,1799069493779);
INSERT INTO message VALUES('player/fay',2,68,'Duel/2-1a-2561sp8j5h','ORDINARY','Letter',1,'{"text":"Back soon"}','{"ticket":2}',0,1799069434150);
CREATE TABLE ledger (
    id           INTEGER PRIMARY KEY,
    from_account text,
    to_account   text,
    asset        text NOT NULL,
    amount       bigint NOT NULL,
    node         bigint NOT NULL,
    operation    text NOT NULL,
    rule         text NOT NULL,
    key          text,
    at_ms        bigint NOT NULL
);
INSERT INTO ledger VALUES(1,NULL,'player/ada','gold',99,1,'action:player/ada:1:1','Claim','quest:wolves',1799069431673);
INSERT INTO ledger VALUES(2,NULL,'player/ada','item:Sword:1-1-1vr80swb76',1,1,'action:player/ada:1:2','Forge',NULL,1799069431696);
INSERT INTO ledger VALUES(3,NULL,'player/bob','item:Sword:1-2-qunree7e5',1,1,'action:player/bob:1:1','Forge',NULL,1799069431723);
INSERT INTO ledger VALUES(4,NULL,'player/dee','gold',50,2,'action:player/dee:1:2','Claim','quest:bears',1799069433041);
INSERT INTO ledger VALUES(5,NULL,'player/dee','item:Sword:2-2-1d1fbz0kiz',1,2,'action:player/dee:1:3','Forge',NULL,1799069433048);
INSERT INTO ledger VALUES(6,'player/dee','Guild/north','gold',8,2,'action:player/dee:1:5','Donate',NULL,1799069433058);
INSERT INTO ledger VALUES(7,NULL,'player/eli','apple',1,2,'action:player/eli:1:1','Buy',NULL,1799069433102);
INSERT INTO ledger VALUES(8,NULL,'player/eli','bread',1,2,'action:player/eli:1:2','Buy',NULL,1799069433107);
INSERT INTO ledger VALUES(9,NULL,'player/eli','cheese',1,2,'action:player/eli:1:3','Buy',NULL,1799069433110);
INSERT INTO ledger VALUES(10,NULL,'player/eli','date',1,2,'action:player/eli:1:4','Buy',NULL,1799069433112);
INSERT INTO ledger VALUES(11,NULL,'player/eli','pearl',3,2,'result:match/m0','match',NULL,1799069433278);
INSERT INTO ledger VALUES(12,NULL,'player/erased-ae0bd47c-898d-4713-9f31-b7faa5b29b07','gold',5,2,'action:player/erased-ae0bd47c-898d-4713-9f31-b7faa5b29b07:1:1','Claim','b876ce0457933d1c29c4aef9347dbddc',1799069433320);
INSERT INTO ledger VALUES(13,'player/erased-ae0bd47c-898d-4713-9f31-b7faa5b29b07',NULL,'gold',5,2,'api:player/erased-ae0bd47c-898d-4713-9f31-b7faa5b29b07:erase:2-5-10lz6vq6do','erase',NULL,1799069433335);
INSERT INTO ledger VALUES(14,NULL,'player/cy','gold',100,2,'action:player/cy:1:1','Claim','quest:rats',1799069433385);
INSERT INTO ledger VALUES(15,'player/bob','Trade/2-6-2dtynsw32k','item:Sword:1-2-qunree7e5',1,2,'action:player/bob:2:1','OfferTrade',NULL,1799069433407);
INSERT INTO ledger VALUES(16,'player/cy','Trade/2-6-2dtynsw32k','gold',30,2,'action:player/cy:1:3','OfferTrade',NULL,1799069433419);
INSERT INTO ledger VALUES(17,NULL,'player/max','gold',100,2,'action:player/max:1:1','Claim','quest:rats',1799069433449);
INSERT INTO ledger VALUES(18,NULL,'player/ned','gold',100,2,'action:player/ned:1:1','Claim','quest:rats',1799069433462);
INSERT INTO ledger VALUES(19,'player/max','MatchQueue/duel','gold',10,2,'action:player/max:1:2','JoinQueue',NULL,1799069433466);
INSERT INTO ledger VALUES(20,'player/ned','MatchQueue/duel','gold',10,2,'action:player/ned:1:2','JoinQueue',NULL,1799069433480);
INSERT INTO ledger VALUES(21,'MatchQueue/duel','ReadyCheck/2-k-2fchvm3uf6','gold',20,2,'message:2:19','JoinQueue',NULL,1799069433480);
INSERT INTO ledger VALUES(22,'ReadyCheck/2-k-2fchvm3uf6','Duel/2-q-1mimni93au','gold',20,2,'message:2:25','AcceptMatch',NULL,1799069433517);
INSERT INTO ledger VALUES(23,'Duel/2-q-1mimni93au',NULL,'gold',20,2,'message:2:31','Strike',NULL,1799069433535);
INSERT INTO ledger VALUES(24,NULL,'player/max','cup',1,2,'result:Duel/2-q-1mimni93au','Duel',NULL,1799069433535);
INSERT INTO ledger VALUES(25,NULL,'player/kim','gold',100,2,'action:player/kim:1:1','Claim','quest:rats',1799069433560);
INSERT INTO ledger VALUES(26,NULL,'player/lee','gold',100,2,'action:player/lee:1:1','Claim','quest:rats',1799069433571);
INSERT INTO ledger VALUES(27,'player/kim','MatchQueue/duel','gold',10,2,'action:player/kim:1:2','JoinQueue',NULL,1799069433573);
INSERT INTO ledger VALUES(28,'player/lee','MatchQueue/duel','gold',10,2,'action:player/lee:1:2','JoinQueue',NULL,1799069433576);
INSERT INTO ledger VALUES(29,'MatchQueue/duel','ReadyCheck/2-12-14l1nx4mk3','gold',20,2,'message:2:37','JoinQueue',NULL,1799069433577);
INSERT INTO ledger VALUES(30,'ReadyCheck/2-12-14l1nx4mk3','Duel/2-1a-2561sp8j5h','gold',20,2,'message:2:45','AcceptMatch',NULL,1799069433611);
INSERT INTO ledger VALUES(31,NULL,'player/hal','gold',100,2,'action:player/hal:1:1','Claim','quest:rats',1799069433628);
INSERT INTO ledger VALUES(32,'player/hal','MatchQueue/duel','gold',10,2,'action:player/hal:1:2','JoinQueue',NULL,1799069433630);
INSERT INTO ledger VALUES(33,NULL,'player/ivy','gold',100,2,'action:player/ivy:1:1','Claim','quest:rats',1799069433668);
INSERT INTO ledger VALUES(34,'player/ivy','MatchQueue/duel','gold',10,2,'action:player/ivy:1:2','JoinQueue',NULL,1799069433672);
INSERT INTO ledger VALUES(35,'MatchQueue/duel','ReadyCheck/2-1j-q3mils8ga','gold',20,2,'message:2:54','JoinQueue',NULL,1799069433673);
INSERT INTO ledger VALUES(36,NULL,'player/gus','gold',100,2,'action:player/gus:1:1','Claim','quest:rats',1799069433727);
INSERT INTO ledger VALUES(37,'player/gus','MatchQueue/trio','gold',10,2,'action:player/gus:1:2','JoinQueue',NULL,1799069433729);
INSERT INTO ledger VALUES(38,NULL,'player/joy','gold',100,2,'action:player/joy:1:1','Claim','quest:rats',1799069433739);
INSERT INTO ledger VALUES(39,'player/joy','MatchQueue/trio','gold',10,2,'action:player/joy:1:2','JoinQueue',NULL,1799069433741);
INSERT INTO ledger VALUES(40,NULL,'player/oz','gold',40,2,'api:player/oz:api/operation/order-1','operate','api/operation/order-1',1799069433759);
INSERT INTO ledger VALUES(41,NULL,'player/fay','gem',5,2,'result:match/m1','match',NULL,1799069433773);
INSERT INTO ledger VALUES(42,NULL,'player/player/fay','gem',5,2,'result:match/m2','match',NULL,1799069433779);
INSERT INTO ledger VALUES(43,NULL,'player/rob','rope',1,2,'action:player/rob:1:1','Buy',NULL,1799069434118);
INSERT INTO ledger VALUES(44,NULL,'Duel/2-1a-2561sp8j5h','ticket',2,2,'shutdown:Duel/2-1a-2561sp8j5h:4','Duel',NULL,1799069434150);
INSERT INTO ledger VALUES(45,'Duel/2-1a-2561sp8j5h','player/fay','ticket',2,2,'shutdown:Duel/2-1a-2561sp8j5h:4','Duel',NULL,1799069434150);
CREATE TABLE used_key (
    entity    text NOT NULL,
    key       text NOT NULL,
    digest    bigint NOT NULL,
    operation text NOT NULL,
    result    text NOT NULL,
    PRIMARY KEY (entity, key)
);
INSERT INTO used_key VALUES('player/ada','quest:wolves',-6511513318171214477,'action:player/ada:1:1','{"coins":99}');
INSERT INTO used_key VALUES('player/dee','quest:bears',1760616802876798338,'action:player/dee:1:2','{"gold":50}');
INSERT INTO used_key VALUES('player/dee','vow',4975415272056926893,'action:player/dee:1:6','');
INSERT INTO used_key VALUES('erased/d9a08a40dfd671ed3e26d3d9b68fef87','b876ce0457933d1c29c4aef9347dbddc',-5985705856287359465,'action:player/erased-ae0bd47c-898d-4713-9f31-b7faa5b29b07:1:1','');
INSERT INTO used_key VALUES('player/cy','quest:rats',8566535754754462364,'action:player/cy:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/max','quest:rats',8566535754754462364,'action:player/max:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/ned','quest:rats',8566535754754462364,'action:player/ned:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/kim','quest:rats',8566535754754462364,'action:player/kim:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/lee','quest:rats',8566535754754462364,'action:player/lee:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/hal','quest:rats',8566535754754462364,'action:player/hal:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/ivy','quest:rats',8566535754754462364,'action:player/ivy:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/gus','quest:rats',8566535754754462364,'action:player/gus:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/joy','quest:rats',8566535754754462364,'action:player/joy:1:1','{"gold":100}');
INSERT INTO used_key VALUES('player/oz','api/operation/order-1',6918581513831148023,'api:player/oz:api/operation/order-1','{"debit":{},"credit":{"gold":40}}');
CREATE TABLE match_result (
    match_id text NOT NULL PRIMARY KEY,
    result   text NOT NULL,
    digest   bigint NOT NULL,
    at_ms    bigint NOT NULL
);
INSERT INTO match_result VALUES('match/m0','{"match":"match/m0","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/eli","outcome":"played","score":0,"rewards":{"pearl":3}}]}',-9152882127831864139,1799069433278);
INSERT INTO match_result VALUES('Duel/2-q-1mimni93au','{"match":"Duel/2-q-1mimni93au","ruleVersion":"r2","serverBuild":"dev","firstTick":35981388670,"lastTick":35981388670,"players":[{"player":"player/max","outcome":"win","score":568,"rewards":{"cup":1}},{"player":"player/ned","outcome":"loss","score":0,"rewards":{}}],"replayDigest":"5cf7916297ec9f8b"}',8290596848895791244,1799069433535);
INSERT INTO match_result VALUES('match/m1','{"match":"match/m1","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}',-8287458485242682491,1799069433773);
INSERT INTO match_result VALUES('match/m2','{"match":"match/m2","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}',-1498780891368915940,1799069433779);
INSERT INTO match_result VALUES('match/m3','{"match":"match/m3","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[],"voidReason":"rain"}',-8169398070070689071,1799069433785);
CREATE TABLE outbox (
    id           text NOT NULL PRIMARY KEY,
    type         text NOT NULL,
    body         text NOT NULL,
    at_ms        bigint NOT NULL,
    -- Null until it has its deliveries. Its retention counts from here, and starts again while one is left.
    routed_at_ms bigint
);
INSERT INTO outbox VALUES('event:1-4-65oa9iyl3','Report','{"text":"first"}',1799069431738,1799069431785);
INSERT INTO outbox VALUES('result:match/m0','match.settled','{"match":"match/m0","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/eli","outcome":"played","score":0,"rewards":{"pearl":3}}]}',1799069433278,1799069433297);
INSERT INTO outbox VALUES('result:Duel/2-q-1mimni93au','match.settled','{"match":"Duel/2-q-1mimni93au","ruleVersion":"r2","serverBuild":"dev","firstTick":35981388670,"lastTick":35981388670,"players":[{"player":"player/max","outcome":"win","score":568,"rewards":{"cup":1}},{"player":"player/ned","outcome":"loss","score":0,"rewards":{}}],"replayDigest":"5cf7916297ec9f8b"}',1799069433535,1799069433604);
INSERT INTO outbox VALUES('event:2-1s-ncyhdcrx','Report','{"text":"second"}',1799069433748,1799069433811);
INSERT INTO outbox VALUES('call:2-1t-2c979cb1yo','(call)','{"service":"moderation","caller":"player/joy","type":"Report","request":"{\"text\":\"second\"}"}',1799069433748,1799069433811);
INSERT INTO outbox VALUES('result:match/m1','match.settled','{"match":"match/m1","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}',1799069433773,1799069433811);
INSERT INTO outbox VALUES('result:match/m2','match.settled','{"match":"match/m2","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[{"player":"player/player/fay","outcome":"win","score":3,"rewards":{"gem":5}}]}',1799069433779,1799069433811);
INSERT INTO outbox VALUES('result:match/m3','match.voided','{"match":"match/m3","ruleVersion":"","serverBuild":"","firstTick":0,"lastTick":0,"players":[],"voidReason":"rain"}',1799069433785,1799069433811);
CREATE TABLE outbox_target (
    name       text NOT NULL PRIMARY KEY,
    seen_at_ms bigint NOT NULL
);
INSERT INTO outbox_target VALUES('service:moderation',1799069432987);
INSERT INTO outbox_target VALUES('sink:crm',1799069432987);
CREATE TABLE outbox_delivery (
    event     text NOT NULL,
    target    text NOT NULL,
    tries     bigint NOT NULL,
    -- The next try, or the end of the lease of the one under way. Null for a dead letter.
    due_at_ms bigint,
    problem   text,
    -- A service's reply, on its way to the caller.
    answer    text,
    PRIMARY KEY (event, target)
);
INSERT INTO outbox_delivery VALUES('event:1-4-65oa9iyl3','sink:crm',1,NULL,'java.io.IOException',NULL);
INSERT INTO outbox_delivery VALUES('result:match/m0','sink:crm',1,1799069457964,'java.io.IOException',NULL);
INSERT INTO outbox_delivery VALUES('result:Duel/2-q-1mimni93au','sink:crm',1,1799069459429,'java.io.IOException',NULL);
INSERT INTO outbox_delivery VALUES('event:2-1s-ncyhdcrx','sink:crm',1,1799069458095,'java.io.IOException',NULL);
INSERT INTO outbox_delivery VALUES('call:2-1t-2c979cb1yo','service:moderation',1,1799069461787,'java.io.IOException',NULL);
INSERT INTO outbox_delivery VALUES('result:match/m1','sink:crm',1,1799069462675,'java.io.IOException',NULL);
INSERT INTO outbox_delivery VALUES('result:match/m2','sink:crm',1,1799069457390,'java.io.IOException',NULL);
INSERT INTO outbox_delivery VALUES('result:match/m3','sink:crm',1,1799069462171,'java.io.IOException',NULL);
CREATE TABLE outbox_cleaned (
    id       integer PRIMARY KEY CHECK (id = 1),
    until_ms bigint NOT NULL
);
INSERT INTO outbox_cleaned VALUES(1,-1);
CREATE TABLE replay_page (
    match_id     text NOT NULL,
    epoch        bigint NOT NULL,
    steps_before bigint NOT NULL,
    page         text NOT NULL,
    at_ms        bigint NOT NULL,
    PRIMARY KEY (match_id, epoch, steps_before)
);
INSERT INTO replay_page VALUES('Duel/2-q-1mimni93au',1,0,'{"match":"Duel/2-q-1mimni93au","epoch":1,"stepsBefore":0,"digestBefore":0,"state":{"type":"Duel","version":1,"json":"{\"warned\":false}"},"steps":[{"trigger":"SPAWN","atMs":1799069433517,"seed":1802727199739451527,"wallet":{"gold":20},"status":{"stage":"PLAYING","firstTick":35981388670,"deadlineMs":1799076633517,"reviewAtMs":0,"entrants":[{"player":"player/max","fee":{"gold":10},"present":false,"asOf":0},{"player":"player/ned","fee":{"gold":10},"present":false,"asOf":0}]}},{"trigger":"MESSAGE","atMs":1799069433535,"seed":-8572428675542558103,"record":{"type":"Strike","version":1,"json":"{\"match\":\"Duel/2-q-1mimni93au\"}"},"delivery":{"sender":"player/max","goods":{}}}]}',1799069433722);
INSERT INTO replay_page VALUES('Duel/2-1a-2561sp8j5h',1,0,'{"match":"Duel/2-1a-2561sp8j5h","epoch":1,"stepsBefore":0,"digestBefore":0,"state":{"type":"Duel","version":1,"json":"{\"warned\":false}"},"steps":[{"trigger":"SPAWN","atMs":1799069433611,"seed":-6091162412113495374,"wallet":{"gold":20},"status":{"stage":"PLAYING","firstTick":35981388672,"deadlineMs":1799076633611,"reviewAtMs":0,"entrants":[{"player":"player/kim","fee":{"gold":10},"present":false,"asOf":0},{"player":"player/lee","fee":{"gold":10},"present":false,"asOf":0}]}},{"trigger":"SHUTDOWN","atMs":1799069434150,"seed":9095618249967550808,"status":{"stage":"PLAYING","firstTick":35981388672,"deadlineMs":1799076633611,"reviewAtMs":0,"entrants":[{"player":"player/kim","fee":{"gold":10},"present":true,"asOf":16},{"player":"player/lee","fee":{"gold":10},"present":true,"asOf":16}]}}]}',1799069434323);
CREATE INDEX "seamline_schema_s_idx" ON "seamline_schema" ("success");
CREATE INDEX entity_owner ON entity (owner, id) WHERE owner IS NOT NULL;
CREATE INDEX entity_cell ON entity (substr(id, 1, 5))
    WHERE coalesce(owner, 0) > 0 AND substr(id, 1, 5) = 'cell/';
CREATE INDEX entity_leader ON entity (leader) WHERE leader IS NOT NULL;
CREATE INDEX entity_wake ON entity (wake_at_ms) WHERE owner IS NULL AND wake_at_ms IS NOT NULL;
CREATE INDEX entity_problem ON entity (epoch) WHERE problem IS NOT NULL;
CREATE INDEX message_inbox ON message (receiver, (wake_at_ms + 0), origin, number);
CREATE INDEX ledger_to ON ledger ((id >> 18), (to_account), (id + 0))
    WHERE to_account IS NOT NULL;
CREATE INDEX ledger_from ON ledger ((id >> 18), (from_account), (id + 0))
    WHERE from_account IS NOT NULL;
CREATE INDEX ledger_item ON ledger (asset, (id + 0)) WHERE substr(asset, 1, 5) = 'item:';
CREATE INDEX outbox_new ON outbox (at_ms) WHERE routed_at_ms IS NULL;
CREATE INDEX outbox_routed ON outbox (routed_at_ms) WHERE routed_at_ms IS NOT NULL;
CREATE INDEX outbox_due ON outbox_delivery (target, due_at_ms) WHERE due_at_ms IS NOT NULL;
CREATE INDEX replay_age ON replay_page (at_ms);
COMMIT;
