-- The readings that users chose: for one question, how each word or point of doubt (`subject`) was taken.
CREATE TABLE choices (
    dataset TEXT NOT NULL,
    wording TEXT NOT NULL,
    subject TEXT NOT NULL,
    option TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    PRIMARY KEY (dataset, wording, subject)
);
