-- skillopt's tables, version 1, for PostgreSQL. The stores run this when they find no version.
-- If you apply it by hand, they need only SELECT, INSERT, UPDATE and DELETE on the tables.

-- A value is its content, followed by its parts in order.
CREATE TABLE IF NOT EXISTS skillopt_value (
  tenant   TEXT COLLATE "C" NOT NULL,
  name     TEXT COLLATE "C" NOT NULL,
  content  BYTEA NOT NULL,
  size     BIGINT NOT NULL,
  modified TIMESTAMP WITH TIME ZONE NOT NULL,
  PRIMARY KEY (tenant, name)
);

CREATE TABLE IF NOT EXISTS skillopt_value_part (
  tenant  TEXT COLLATE "C" NOT NULL,
  name    TEXT COLLATE "C" NOT NULL,
  ends_at BIGINT NOT NULL,
  content BYTEA NOT NULL,
  PRIMARY KEY (tenant, name, ends_at),
  FOREIGN KEY (tenant, name) REFERENCES skillopt_value ON DELETE CASCADE
);

-- A lock is held while a transaction has the advisory lock whose number is its holder.
CREATE TABLE IF NOT EXISTS skillopt_lock (
  tenant TEXT COLLATE "C" NOT NULL,
  name   TEXT COLLATE "C" NOT NULL,
  holder BIGINT NOT NULL,
  token  BIGINT NOT NULL,
  PRIMARY KEY (tenant, name)
);

CREATE TABLE IF NOT EXISTS skillopt_memory (
  namespace  TEXT COLLATE "C" NOT NULL,
  kind       TEXT COLLATE "C" NOT NULL,
  topic      TEXT COLLATE "C" NOT NULL,
  revision   BIGINT NOT NULL,
  content    TEXT NOT NULL,
  evidence   TEXT NOT NULL,
  archived   BOOLEAN NOT NULL,
  attributes TEXT NOT NULL,
  updated    TIMESTAMP WITH TIME ZONE NOT NULL,
  PRIMARY KEY (namespace, kind, topic)
);

CREATE TABLE IF NOT EXISTS skillopt_memory_history (
  namespace  TEXT COLLATE "C" NOT NULL,
  kind       TEXT COLLATE "C" NOT NULL,
  topic      TEXT COLLATE "C" NOT NULL,
  revision   BIGINT NOT NULL,
  content    TEXT NOT NULL,
  evidence   TEXT NOT NULL,
  archived   BOOLEAN NOT NULL,
  attributes TEXT NOT NULL,
  updated    TIMESTAMP WITH TIME ZONE NOT NULL,
  PRIMARY KEY (namespace, kind, topic, revision),
  FOREIGN KEY (namespace, kind, topic) REFERENCES skillopt_memory ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS skillopt_schema (version INTEGER PRIMARY KEY);

INSERT INTO skillopt_schema SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM skillopt_schema);
