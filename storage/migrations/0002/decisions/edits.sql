-- anchors: JSON that names the edit's subjects by what lasts. Until it is filled, `body` has the state's ids.
-- sentence: only format 1 kept one, and it goes when the anchors come. request: a hash of what was entered.
ALTER TABLE edits ADD COLUMN anchors TEXT;
ALTER TABLE edits ADD COLUMN request TEXT;
UPDATE edits SET sentence = '' WHERE undone_at IS NOT NULL;
