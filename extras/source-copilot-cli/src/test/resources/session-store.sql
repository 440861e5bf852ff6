PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE sessions (id, cwd, branch, summary, created_at, updated_at);
CREATE TABLE turns (session_id, turn_index, user_message, assistant_response, timestamp);
CREATE TABLE session_files (session_id, file_path, tool_name, turn_index);
INSERT INTO sessions VALUES
  ('one', '/srv/shop', 'main', 'CANARY_EXCLUDED', '2026-01-05 10:00:00', '2026-01-05 10:00:02'),
  ('nowhere', NULL, NULL, NULL, '2026-01-05T10:00:00.000Z', '2026-01-05T10:00:00.000Z');
INSERT INTO turns VALUES
  ('one', 1, 'No, that''s wrong. Always return JSON from routes.', 'It returns JSON now.', '2026-01-05T10:00:02.000Z'),
  ('one', 0, 'Add a health route', 'The route returns plain text.', '2026-01-05 10:00:01'),
  ('one', 2, 'Now deploy it', NULL, '2026-01-05T10:00:03.000Z'),
  ('nowhere', 0, 'CANARY_EXCLUDED', 'CANARY_EXCLUDED', '2026-01-05T10:00:00.000Z');
INSERT INTO session_files VALUES
  ('one', 'CANARY_EXCLUDED', 'shell', 0);
