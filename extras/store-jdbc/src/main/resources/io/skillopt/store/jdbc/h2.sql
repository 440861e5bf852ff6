-- skillopt's tables, version 1, for H2. The stores run this when they find no version.
-- If you apply it by hand, they need only SELECT, INSERT, UPDATE and DELETE on the tables.

-- A value is its content, followed by its parts in order.
CREATE TABLE IF NOT EXISTS skillopt_value (
  tenant   VARCHAR_CASESENSITIVE NOT NULL,
  name     VARCHAR_CASESENSITIVE NOT NULL,
  content  VARBINARY NOT NULL,
  size     BIGINT NOT NULL,
  modified TIMESTAMP WITH TIME ZONE NOT NULL,
  PRIMARY KEY (tenant, name)
);

CREATE TABLE IF NOT EXISTS skillopt_value_part (
  tenant  VARCHAR_CASESENSITIVE NOT NULL,
  name    VARCHAR_CASESENSITIVE NOT NULL,
  ends_at BIGINT NOT NULL,
  content VARBINARY NOT NULL,
  PRIMARY KEY (tenant, name, ends_at),
  FOREIGN KEY (tenant, name) REFERENCES skillopt_value ON DELETE CASCADE
);

-- A lock is held while its holder is in this table, whose rows are never committed.
CREATE TABLE IF NOT EXISTS skillopt_holder (holder BIGINT PRIMARY KEY);

CREATE TABLE IF NOT EXISTS skillopt_lock (
  tenant VARCHAR_CASESENSITIVE NOT NULL,
  name   VARCHAR_CASESENSITIVE NOT NULL,
  holder BIGINT NOT NULL,
  token  BIGINT NOT NULL,
  PRIMARY KEY (tenant, name)
);

CREATE TABLE IF NOT EXISTS skillopt_memory (
  namespace  VARCHAR_CASESENSITIVE NOT NULL,
  kind       VARCHAR_CASESENSITIVE NOT NULL,
  topic      VARCHAR_CASESENSITIVE NOT NULL,
  revision   BIGINT NOT NULL,
  content    VARCHAR NOT NULL,
  evidence   VARCHAR NOT NULL,
  archived   BOOLEAN NOT NULL,
  attributes VARCHAR NOT NULL,
  updated    TIMESTAMP WITH TIME ZONE NOT NULL,
  PRIMARY KEY (namespace, kind, topic)
);

CREATE TABLE IF NOT EXISTS skillopt_memory_history (
  namespace  VARCHAR_CASESENSITIVE NOT NULL,
  kind       VARCHAR_CASESENSITIVE NOT NULL,
  topic      VARCHAR_CASESENSITIVE NOT NULL,
  revision   BIGINT NOT NULL,
  content    VARCHAR NOT NULL,
  evidence   VARCHAR NOT NULL,
  archived   BOOLEAN NOT NULL,
  attributes VARCHAR NOT NULL,
  updated    TIMESTAMP WITH TIME ZONE NOT NULL,
  PRIMARY KEY (namespace, kind, topic, revision),
  FOREIGN KEY (namespace, kind, topic) REFERENCES skillopt_memory ON DELETE CASCADE
);

CREATE TABLE IF NOT EXISTS skillopt_schema (version INTEGER PRIMARY KEY);

INSERT INTO skillopt_schema SELECT 1 WHERE NOT EXISTS (SELECT 1 FROM skillopt_schema);
