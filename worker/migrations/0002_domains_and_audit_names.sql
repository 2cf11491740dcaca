-- The local platform splits this file at blank lines: keep one between statements, and none inside.
CREATE TABLE domains (
  id INTEGER PRIMARY KEY AUTOINCREMENT,
  tenant_id TEXT NOT NULL,
  domain TEXT NOT NULL,
  state TEXT NOT NULL CHECK (state IN ('pending', 'approved', 'declined')),
  synced INTEGER NOT NULL DEFAULT 1,
  requested_at INTEGER NOT NULL,
  UNIQUE (tenant_id, domain)
);

CREATE INDEX domains_by_state ON domains (state, id);

-- The entries of Google's list that this deployment put there. It removes no others.
CREATE TABLE added_domains (domain TEXT PRIMARY KEY);

ALTER TABLE audit ADD COLUMN project_name TEXT;

ALTER TABLE audit ADD COLUMN owner_email TEXT;

ALTER TABLE audit ADD COLUMN user_email TEXT;

-- An entry from before its tenant existed has the row's display name at the start of its detail.
UPDATE audit SET (project_name, owner_email) = (
  SELECT project_name, owner_email FROM tenants
  WHERE tenant_id = audit.tenant_id OR display_name = substr(audit.detail, 1, instr(audit.detail || ':', ':') - 1)
) WHERE action != 'quota.set';

UPDATE audit SET user_email = (
  SELECT owner_email FROM tenants WHERE owner_uid = substr(audit.detail, 1, instr(audit.detail, ': ') - 1) AND holds_slot = 1
) WHERE action = 'quota.set';

CREATE INDEX audit_by_time ON audit (at);

CREATE INDEX audit_by_action ON audit (action, id);

CREATE INDEX audit_by_outcome ON audit (outcome, id);

CREATE VIEW audit_words AS
SELECT id, actor || ' ' || coalesce(actor_email, '') || ' ' || coalesce(project_name, '') || ' ' || coalesce(owner_email, '') || ' ' || coalesce(user_email, '') || ' ' || coalesce(tenant_id, '') || ' ' || coalesce(detail, '') || ' ' || request_id AS words
FROM audit;

CREATE VIRTUAL TABLE audit_search USING fts5 (
  words,
  tokenize = "unicode61 remove_diacritics 2 categories 'L* N* Co So'"
);

INSERT INTO audit_search (rowid, words) SELECT id, words FROM audit_words;

CREATE TRIGGER audit_added AFTER INSERT ON audit
BEGIN
  INSERT INTO audit_search (rowid, words) SELECT id, words FROM audit_words WHERE id = new.id;
END;

CREATE TRIGGER audit_removed AFTER DELETE ON audit
BEGIN
  DELETE FROM audit_search WHERE rowid = old.id;
END;
