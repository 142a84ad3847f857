start: parse
executors:
  parse: {input: HashMap<String>, output: u64}
#                ^^^^^^^ invalid_type: wrong number of type arguments for `HashMap`
#= it is written `HashMap<K, V>`
  store: {input: u64, output: u64}
edges:
  - {from: parse, to: store}
outputs: [store]
