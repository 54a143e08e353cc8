-- A database as the first release wrote it; test_spellings.py says what it holds. Never regenerate it.
BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE consents (
	subject TEXT NOT NULL,
	network TEXT NOT NULL,
	wish TEXT NOT NULL,
	strength INTEGER NOT NULL,
	asker TEXT NOT NULL,
	time DOUBLE NOT NULL,
	CONSTRAINT pk_consents PRIMARY KEY (subject, network)
);
INSERT INTO "consents" VALUES('da280c7c4a42f90c7a7e26693c9b42d8','one','out',0,'da280c7c4a42f90c7a7e26693c9b42d8',1799064360.0);
INSERT INTO "consents" VALUES('cd36402ec5193f146fd7aa4b72048f83','one','out',0,'838061d4212bf65a99d7c34d6f072255',1799064420.0);
INSERT INTO "consents" VALUES('838061d4212bf65a99d7c34d6f072255','one','out',0,'838061d4212bf65a99d7c34d6f072255',1799064420.0);
INSERT INTO "consents" VALUES('d13dea704711ad567c876538dd68579d','*','erase',2,'49d8caf4a048396df805139d917a7b7d',1799420705.1954551);
INSERT INTO "consents" VALUES('49d8caf4a048396df805139d917a7b7d','*','out',2,'49d8caf4a048396df805139d917a7b7d',1799420705.1954551);
INSERT INTO "consents" VALUES('37d4e6f447bfffda315c83e423692c2f','*','erase',2,'49d8caf4a048396df805139d917a7b7d',1799420705.1954551);
INSERT INTO "consents" VALUES('ffce2c2b8a30526d606d76afa1beab29','*','erase',2,'9d231f0f8fa3406ea1cbdac0a7bb7e9a',1799420705.2480941);
INSERT INTO "consents" VALUES('9d231f0f8fa3406ea1cbdac0a7bb7e9a','*','out',2,'9d231f0f8fa3406ea1cbdac0a7bb7e9a',1799420705.2480941);
INSERT INTO "consents" VALUES('4be2068db61637ddc0f8f160f5a6de4d','*','erase',2,'9d231f0f8fa3406ea1cbdac0a7bb7e9a',1799420705.2480941);
CREATE TABLE counters (
	owner TEXT NOT NULL,
	name TEXT NOT NULL,
	value BIGINT NOT NULL,
	CONSTRAINT pk_counters PRIMARY KEY (owner, name)
);
INSERT INTO "counters" VALUES('store','revision',10);
INSERT INTO "counters" VALUES('store','consents',9);
INSERT INTO "counters" VALUES('store','erasures',4);
INSERT INTO "counters" VALUES('store','deletions',2);
CREATE TABLE deliveries (
	id INTEGER NOT NULL,
	post_id INTEGER NOT NULL,
	account TEXT NOT NULL,
	channel TEXT NOT NULL,
	follows INTEGER,
	"key" TEXT NOT NULL,
	text TEXT NOT NULL,
	route JSON NOT NULL,
	state TEXT NOT NULL,
	reason TEXT NOT NULL,
	tries INTEGER NOT NULL,
	doubted BOOLEAN NOT NULL,
	due DOUBLE,
	expires DOUBLE NOT NULL,
	first_try DOUBLE,
	sent DOUBLE,
	remote_id TEXT NOT NULL,
	CONSTRAINT pk_deliveries PRIMARY KEY (id),
	CONSTRAINT fk_deliveries_post_id FOREIGN KEY(post_id) REFERENCES posts (id) ON DELETE CASCADE
);
INSERT INTO "deliveries" VALUES(1,1,'one','#a',NULL,'5c1d30a400784aed9594765e34d772db','','{}','sent','',1,0,NULL,1799064480.0,1799064360.0,1799064360.0,'');
INSERT INTO "deliveries" VALUES(2,2,'one','#a',NULL,'d81d9b2a3fee4582911bda95a292a29b','','{}','sent','',1,0,NULL,1799064540.0,1799064420.0,1799064420.0,'');
INSERT INTO "deliveries" VALUES(3,3,'one','#a',NULL,'b4fc56be137745e59dcc02daaf72af01','heardreed heardrush heardsedge loggedfern loggedmoss loggedrush teapot','{}','pending','',0,0,1799064420.0,1799064540.0,NULL,NULL,'');
INSERT INTO "deliveries" VALUES(4,4,'one','#a',NULL,'d29bbec9984848999d4f1a7844c3f8df','heardsedge','{}','pending','',0,0,1799064420.0,1799064540.0,NULL,NULL,'');
CREATE TABLE documents (
	id INTEGER NOT NULL,
	file_id INTEGER NOT NULL,
	title TEXT NOT NULL,
	format TEXT NOT NULL,
	genre TEXT NOT NULL,
	rating TEXT NOT NULL,
	part TEXT NOT NULL,
	time DOUBLE NOT NULL,
	CONSTRAINT pk_documents PRIMARY KEY (id),
	CONSTRAINT fk_documents_file_id FOREIGN KEY(file_id) REFERENCES files (id) ON DELETE CASCADE
);
INSERT INTO "documents" VALUES(1,1,'day.log','irc','chat','','log',1799420704.6990049);
CREATE TABLE files (
	id INTEGER NOT NULL,
	corpus TEXT NOT NULL,
	path TEXT NOT NULL,
	state TEXT NOT NULL,
	size BIGINT NOT NULL,
	modified BIGINT NOT NULL,
	digest TEXT NOT NULL,
	options TEXT NOT NULL,
	chat_lines INTEGER NOT NULL,
	withheld BOOLEAN NOT NULL,
	reading TEXT NOT NULL,
	CONSTRAINT pk_files PRIMARY KEY (id)
);
INSERT INTO "files" VALUES(1,'talk','/srv/bot/logs/day.log','read',220,1799420704699005040,'1d30d8611817afdbdf573ef84bb4284b5f8b07736bac5d7148c96fa43a315415','9 ReadOptions(format=None, text_column=None, author_column=None, bridges=(''relay'',), explicit=False, timezone=zoneinfo.ZoneInfo(key=''UTC''))',6,1,'ed404ede1bd57dd9');
CREATE TABLE marks (
	owner TEXT NOT NULL,
	name TEXT NOT NULL,
	time DOUBLE NOT NULL,
	CONSTRAINT pk_marks PRIMARY KEY (owner, name)
);
CREATE TABLE notes (
	owner TEXT NOT NULL,
	name TEXT NOT NULL,
	value JSON NOT NULL,
	CONSTRAINT pk_notes PRIMARY KEY (owner, name)
);
INSERT INTO "notes" VALUES('store','keys','["4774fc7f71f8d45b35c8c137e1daa69fbed0be9dd09740230667495368fc2020"]');
INSERT INTO "notes" VALUES('networks','account one','"one"');
INSERT INTO "notes" VALUES('networks','server 127.0.0.1:1','"one"');
INSERT INTO "notes" VALUES('epochs','talk','"70157388719405b3"');
INSERT INTO "notes" VALUES('store','scrubbed',2);
CREATE TABLE passages (
	id INTEGER NOT NULL,
	speaker_id INTEGER NOT NULL,
	document_id INTEGER,
	nick TEXT NOT NULL,
	text TEXT NOT NULL,
	time DOUBLE,
	stamp TEXT NOT NULL,
	fingerprint BIGINT NOT NULL,
	CONSTRAINT pk_passages PRIMARY KEY (id),
	CONSTRAINT fk_passages_speaker_id FOREIGN KEY(speaker_id) REFERENCES speakers (id) ON DELETE CASCADE,
	CONSTRAINT fk_passages_document_id FOREIGN KEY(document_id) REFERENCES documents (id) ON DELETE CASCADE
);
INSERT INTO "passages" VALUES(1,1,1,'Fern Green','loggedfern',NULL,'00:00',4141456923);
INSERT INTO "passages" VALUES(2,2,1,'Old Moss','loggedmoss',NULL,'00:01',8256070629);
INSERT INTO "passages" VALUES(4,4,1,'Tall Sedge','loggedsedge',NULL,'00:03',12997278457);
INSERT INTO "passages" VALUES(5,5,1,'Wild Rush','loggedrush',NULL,'00:04',20237737585);
INSERT INTO "passages" VALUES(6,6,1,'ivy','teapot',NULL,'00:05',24259961647);
INSERT INTO "passages" VALUES(7,7,NULL,'Fern_Green','heardfern',1799064060.0,'',1162626497);
INSERT INTO "passages" VALUES(9,9,NULL,'Reed_B_Mace','heardreed',1799064180.0,'',22425774);
INSERT INTO "passages" VALUES(10,10,NULL,'Tall_Sedge','heardsedge',1799064240.0,'',2645170819);
INSERT INTO "passages" VALUES(11,11,NULL,'Wild_Rush','heardrush',1799064300.0,'',4217866504);
CREATE TABLE posts (
	id INTEGER NOT NULL,
	bot TEXT NOT NULL,
	occasion TEXT NOT NULL,
	time DOUBLE NOT NULL,
	draft JSON,
	speech JSON NOT NULL,
	scope TEXT NOT NULL,
	voice TEXT NOT NULL,
	asker TEXT NOT NULL,
	private BOOLEAN NOT NULL,
	depth INTEGER NOT NULL,
	verdict TEXT NOT NULL,
	review JSON,
	CONSTRAINT pk_posts PRIMARY KEY (id)
);
INSERT INTO "posts" VALUES(1,'bot','notice',1799064360.0,'{"parts": ["Done. I''ve stopped all use of this nick''s words. Anyone can take a nick, so to have them erased too, log in to the services account of that name and ask again, or ask my operator. \"learn me\" undoes this."], "layout": "prose", "shorter": [], "fields": {}, "sources": [], "state": null, "repeatable": true, "pace": 0.0}','[]','','','',0,1,'',NULL);
INSERT INTO "posts" VALUES(2,'bot','notice',1799064420.0,'{"parts": ["Done. I''ve stopped all use of this nick''s words. Anyone can take a nick, so to have them erased too, log in to the services account of that name and ask again, or ask my operator. \"learn me\" undoes this."], "layout": "prose", "shorter": [], "fields": {}, "sources": [], "state": null, "repeatable": true, "pace": 0.0}','[]','','','',0,1,'',NULL);
INSERT INTO "posts" VALUES(3,'bot','mention',1799064420.0,'{"parts": ["heardreed heardrush heardsedge loggedfern loggedmoss loggedrush teapot"], "layout": "prose", "shorter": [], "fields": {}, "sources": ["talk"], "state": null, "repeatable": true, "pace": 0.0}','["talk"]','one #a','','',0,1,'',NULL);
INSERT INTO "posts" VALUES(4,'bot','mention',1799064420.0,'{"parts": ["heardsedge"], "layout": "prose", "shorter": [], "fields": {}, "sources": ["talk"], "state": null, "repeatable": true, "pace": 0.0}','["talk"]','one #a','0480b618ab895cf9982d8bf76591779c 49544865b579474c1bd37253a250a443','',0,1,'',NULL);
CREATE TABLE speakers (
	id INTEGER NOT NULL,
	corpus TEXT NOT NULL,
	origin TEXT NOT NULL,
	network TEXT NOT NULL,
	channel TEXT NOT NULL,
	nick TEXT NOT NULL,
	account TEXT NOT NULL,
	size BIGINT NOT NULL,
	revision BIGINT NOT NULL,
	CONSTRAINT pk_speakers PRIMARY KEY (id),
	CONSTRAINT uq_speakers_corpus_origin_network_channel_nick_account UNIQUE (corpus, origin, network, channel, nick, account)
);
INSERT INTO "speakers" VALUES(1,'talk','log','','','fern green','',10,1);
INSERT INTO "speakers" VALUES(2,'talk','log','','','old moss','',10,1);
INSERT INTO "speakers" VALUES(4,'talk','log','','','tall sedge','',11,1);
INSERT INTO "speakers" VALUES(5,'talk','log','','','wild rush','',10,1);
INSERT INTO "speakers" VALUES(6,'talk','log','','','ivy','',6,1);
INSERT INTO "speakers" VALUES(7,'talk','live','one','#a','fern_green','',9,2);
INSERT INTO "speakers" VALUES(9,'talk','live','one','#a','reed_b_mace','',9,4);
INSERT INTO "speakers" VALUES(10,'talk','live','one','#a','tall_sedge','',10,5);
INSERT INTO "speakers" VALUES(11,'talk','live','one','#a','wild_rush','',9,6);
CREATE TABLE states (
	bot TEXT NOT NULL,
	scope TEXT NOT NULL,
	speech JSON NOT NULL,
	version INTEGER NOT NULL,
	value JSON NOT NULL,
	CONSTRAINT pk_states PRIMARY KEY (bot, scope)
);
CREATE TABLE subscriptions (
	network TEXT NOT NULL,
	account TEXT NOT NULL,
	reader TEXT NOT NULL,
	nick TEXT NOT NULL,
	due DOUBLE NOT NULL,
	CONSTRAINT pk_subscriptions PRIMARY KEY (network, account, reader)
);
CREATE INDEX ix_marks_owner_time ON marks (owner, time);
CREATE INDEX ix_speakers_corpus_revision ON speakers (corpus, revision);
CREATE INDEX ix_posts_bot_id ON posts (bot, id);
CREATE INDEX ix_documents_file_id ON documents (file_id);
CREATE INDEX ix_deliveries_post_id ON deliveries (post_id);
CREATE INDEX ix_deliveries_account_remote_id ON deliveries (account, remote_id);
CREATE INDEX ix_deliveries_account_state ON deliveries (account, state);
CREATE INDEX ix_deliveries_due ON deliveries (due);
CREATE INDEX ix_passages_speaker_id ON passages (speaker_id);
CREATE INDEX ix_passages_document_id ON passages (document_id);
CREATE INDEX ix_passages_fingerprint ON passages (fingerprint);
COMMIT;
