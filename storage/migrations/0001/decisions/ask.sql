-- `wording` is a question without its letter case, spacing and closing punctuation.
-- `dataset` is empty where a lesson holds for the whole workspace.
CREATE TABLE feedback (
    dataset TEXT NOT NULL,
    wording TEXT NOT NULL,
    specialist TEXT NOT NULL,
    helpful INTEGER NOT NULL,
    made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (dataset, wording, specialist)
);

CREATE TABLE pairings (
    pairing_id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset TEXT NOT NULL,
    wording TEXT NOT NULL,
    first TEXT NOT NULL,
    second TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    rejected_at TEXT
);
