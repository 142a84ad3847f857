input: {amount: 1234567890.123456789012345678}
env: {REGION: eu}
tools:
  pay: [{fee: 0.1000000000000000000000000001}]
agents:
  Writer: [Sorry about that.]
