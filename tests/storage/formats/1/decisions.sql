BEGIN TRANSACTION;
CREATE TABLE edits (
    edit_id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset TEXT NOT NULL,
    body TEXT NOT NULL,
    sentence TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    undone_at TEXT
);
INSERT INTO "edits" VALUES(1,'contracts','{"kind":"set_key_term","item_id":1,"term":"governing_law","value":"Jersey"}','Set the governing law of policy-00001.txt to “Jersey”.','2027-01-02 14:40:18',NULL);
INSERT INTO "edits" VALUES(2,'contracts','{"kind":"rename_cluster","cluster_id":2,"name":"Cars"}','Renamed “Private Car Insurance Policy” to “Cars”.','2027-01-02 14:40:18',NULL);
INSERT INTO "edits" VALUES(3,'contracts','{"kind":"accept_deviation","deviation_id":278559894963865}','Accepted a deviation of policy-00001.txt: Says “£50,000” for “£5,000,000”: a figure far from the usual one.','2027-01-02 14:40:18',NULL);
CREATE TABLE feedback (
    dataset TEXT NOT NULL,
    wording TEXT NOT NULL,
    specialist TEXT NOT NULL,
    helpful INTEGER NOT NULL,
    made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (dataset, wording, specialist)
);
INSERT INTO "feedback" VALUES('contracts','what changed since the last run','runs',1,'2027-01-02 14:40:18');
CREATE TABLE pairings (
    pairing_id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset TEXT NOT NULL,
    wording TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    rejected_at TEXT
);
INSERT INTO "pairings" VALUES(1,'contracts','island paperwork','Island paperwork?','Which contracts are governed by Jersey law?','2027-01-02 14:40:18',NULL);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('edits',3);
INSERT INTO "sqlite_sequence" VALUES('pairings',1);
COMMIT;
PRAGMA user_version = 1;
