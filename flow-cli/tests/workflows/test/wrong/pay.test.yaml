workflow: ../../run/refund.yaml
x-script: &script
  input: {amount: 0.1000000000000000000000000001}
  env: {REGION: eu}
  answers: [late, true]
  tools: {pay: [{fee: 1}]}
  agents: {Writer: [Sorry.]}
scenarios:
  right: {<<: *script, expect: {result: {receipt: {fee: 1}}}}
  wrong:
    <<: *script
    expect:
      outputs: [Refunding 0.1000000000000000000000000001 in eu, Thanks.]
      calls:
        - {tool: pay, arguments: {amount: 0.1000000000000000000000000002, reason: late}}
        - {agent: Writer}
      result: {receipt: {fee: 2}}
  unanswered: {<<: *script, answers: [], expect: {}}
  malformed: {tools: {pay: 1}, expect: {status: failed}}
