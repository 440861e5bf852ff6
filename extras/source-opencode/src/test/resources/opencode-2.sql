CREATE TABLE session_v2 (id, parent_id, directory, agent, revert, time_created, time_updated);
CREATE TABLE session_message (id, session_id, type, seq, time_created, data);
INSERT INTO session_v2 VALUES
  ('one', NULL, '/srv/shop', 'build', '{"messageID":"m8"}', 1767607200000, 1767607200100),
  ('child', 'one', '/srv/shop', 'explore', NULL, 1767607200000, 1767607200100);
INSERT INTO session_message VALUES
  ('m0', 'one', 'user', 0, 1767607100000, '{"text":"CANARY_EXCLUDED"}'),
  ('m2', 'one', 'synthetic', 2, 1767607200001, '{"text":"CANARY_EXCLUDED"}'),
  ('m1', 'one', 'user', 1, 1767607200001, '{"text":"Add a logger","skills":[{"name":"logs","text":"CANARY_EXCLUDED"}]}'),
  ('m3', 'one', 'assistant', 3, 1767607200002, '{"finish":"tool-calls","content":[
    {"type":"reasoning","text":"CANARY_EXCLUDED"},
    {"type":"tool","name":"shell","state":{"error":{"type":"permission.rejected","message":"use pnpm"}}},
    {"type":"tool","name":"shell","state":{"error":{"type":"permission.rejected","message":"use pnpm"}}},
    {"type":"tool","name":"shell","state":{"error":{"type":"permission.rejected","message":"Permission denied: shell"}}},
    {"type":"tool","name":"shell","state":{"error":{"type":"tool.execution","message":"CANARY_EXCLUDED"}}}]}'),
  ('m4', 'one', 'assistant', 4, 1767607200003, '{"finish":"stop","content":[{"type":"text","text":"Added."}]}'),
  ('m5', 'one', 'compaction', 5, 1767607200004, '{"summary":"CANARY_EXCLUDED"}'),
  ('m6', 'one', 'user', 6, 1767607200005, '{"text":"Now deploy it"}'),
  ('m7', 'one', 'assistant', 7, 1767607200006, '{"content":[],"error":{"type":"aborted"}}'),
  ('m8', 'one', 'user', 8, 1767607200007, '{"text":"CANARY_EXCLUDED"}'),
  ('m9', 'child', 'user', 0, 1767607200007, '{"text":"CANARY_EXCLUDED"}');
