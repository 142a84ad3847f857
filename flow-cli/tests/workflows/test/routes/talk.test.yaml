scenarios:
  a script may have every key:
    {input: bye, env: {}, agents: {}, tools: {}, answers: [], executors: {}, predicates: {},
     selectors: {}, http: [], mcp: {}, expect: {outputs: [1.1000000000000000000000000001]}}
