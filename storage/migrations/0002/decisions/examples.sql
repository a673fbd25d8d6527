-- Passages that people gave as examples of a provision. answer: yes, no or unrelated.
-- Taking one back deletes it, because it quotes a document.
CREATE TABLE examples (
    example_id INTEGER PRIMARY KEY AUTOINCREMENT,
    dataset TEXT NOT NULL,
    provision TEXT NOT NULL,
    text TEXT NOT NULL,
    answer TEXT NOT NULL,
    made_at TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
    UNIQUE (dataset, provision, text)
);
