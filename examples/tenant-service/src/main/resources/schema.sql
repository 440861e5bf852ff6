-- db-scheduler's table. skillopt creates its own. The lock is for replicas that start together.
DO $$
BEGIN
  PERFORM pg_advisory_xact_lock(hashtext('scheduled_tasks'));
  CREATE TABLE IF NOT EXISTS scheduled_tasks (
    task_name text NOT NULL,
    task_instance text NOT NULL,
    task_data bytea,
    execution_time timestamptz NOT NULL,
    picked boolean NOT NULL,
    picked_by text,
    last_success timestamptz,
    last_failure timestamptz,
    consecutive_failures int,
    last_heartbeat timestamptz,
    version bigint NOT NULL,
    priority smallint,
    PRIMARY KEY (task_name, task_instance)
  );
  CREATE INDEX IF NOT EXISTS execution_time_idx ON scheduled_tasks (execution_time);
END
$$
