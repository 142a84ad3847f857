input: 1
selectors: {channels: [[text]]}
predicates: {is_awake: [true]}
expect: {outputs: ["1.1000000000000000000000000001"]}
