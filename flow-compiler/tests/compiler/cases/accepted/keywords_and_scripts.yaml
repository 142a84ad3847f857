start: type
executors:
  type: {input: u64, output: u64}
  self: {input: u64, output: u64}
  größe: {input: u64, output: u64}
  確認: {input: u64, output: u64}
  2fa: {input: u64, output: u64}
edges:
  - {chain: [type, self, größe, 確認, 2fa]}
outputs: [2fa]
