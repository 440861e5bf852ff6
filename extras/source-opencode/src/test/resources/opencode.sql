PRAGMA journal_mode = WAL;
PRAGMA synchronous = OFF;
CREATE TABLE session (id, parent_id, directory, agent, metadata, time_created, time_updated);
CREATE TABLE message (id, session_id, time_created, data);
CREATE TABLE part (id, message_id, session_id, time_created, data);
INSERT INTO session VALUES
  ('one', NULL, '/srv/shop', 'build', '{"gitBranch":"main"}', 1767607200000, 1767607200008),
  ('child', 'one', '/srv/shop', 'explore', NULL, 1767607200000, 1767607200002),
  ('replay', NULL, '/srv/shop', 'skillopt-sleep-00000000000000000000000000000000', NULL, 1767607200000, 1767607200002);
INSERT INTO message VALUES
  ('m00', 'one', 1767607200001, '{"role":"user"}'),
  ('m01', 'one', 1767607200002, '{"role":"assistant","finish":"tool-calls"}'),
  ('m02', 'one', 1767607200003, '{"role":"assistant","finish":"stop"}'),
  ('m03', 'one', 1767607200004, '{"role":"user"}'),
  ('m04', 'one', 1767607200005, '{"role":"assistant","finish":"stop","summary":true}'),
  ('m05', 'one', 1767607200006, '{"role":"user"}'),
  ('m06', 'one', 1767607200007, '{"role":"assistant","finish":"stop"}'),
  ('m07', 'one', 1767607200008, '{"role":"user"}'),
  ('m08', 'one', 1767607200009, '{"role":"assistant","error":{"name":"APIError","data":{"message":"CANARY_EXCLUDED"}}}'),
  ('m09', 'child', 1767607200002, '{"role":"user"}'),
  ('m10', 'replay', 1767607200002, '{"role":"user"}');
INSERT INTO part VALUES
  ('p00', 'm00', 'one', 1767607200001, '{"type":"text","text":"CANARY_EXCLUDED","synthetic":true}'),
  ('p01', 'm00', 'one', 1767607200001, '{"type":"text","text":"Add a health route"}'),
  ('p02', 'm01', 'one', 1767607200002, '{"type":"reasoning","text":"CANARY_EXCLUDED"}'),
  ('p03', 'm01', 'one', 1767607200002, '{"type":"tool","tool":"shell","state":{"input":{"name":"CANARY_EXCLUDED"},"output":"CANARY_EXCLUDED"}}'),
  ('p04', 'm02', 'one', 1767607200003, '{"type":"text","text":"The route returns plain text."}'),
  ('p05', 'm03', 'one', 1767607200004, '{"type":"compaction"}'),
  ('p06', 'm04', 'one', 1767607200005, '{"type":"text","text":"CANARY_EXCLUDED"}'),
  ('p07', 'm05', 'one', 1767607200006, '{"type":"text","text":"\"No, that''s wrong. Always return JSON from routes.\""}'),
  ('p08', 'm06', 'one', 1767607200007, '{"type":"text","text":"It returns JSON now."}'),
  ('p09', 'm07', 'one', 1767607200008, '{"type":"text","text":"Now deploy it"}'),
  ('p10', 'm09', 'child', 1767607200002, '{"type":"text","text":"CANARY_EXCLUDED"}'),
  ('p11', 'm10', 'replay', 1767607200002, '{"type":"text","text":"CANARY_EXCLUDED"}');
